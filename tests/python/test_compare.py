"""How the speed benchmark sets up a peer."""

import shlex
import unittest
from contextlib import closing

import compare

import isolde

# Like Fairy-Stockfish, this engine lists queen7x7 only after it has been given a file of variants.
PEER = """
variants="var chess"
while read -r line; do
    case $line in
    uci) printf 'option name UCI_Variant type combo default chess %s\\nuciok\\n' "$variants" ;;
    *VariantPath*) variants="$variants var queen7x7" ;;
    isready) echo readyok ;;
    quit) exit ;;
    esac
done
"""


def peer(**options):
    return closing(compare.Engine(compare.Program(shlex.join(["sh", "-c", PEER]), options)))


class Peers(unittest.TestCase):
    def test_a_variant_is_known_only_with_the_option_that_adds_it(self):
        position = compare.Position("queen7x7", "7/7/7/7/7/7/7 w", 1)
        with peer(VariantPath="isolde.ini") as engine:
            engine.set_up(position)
        with peer() as engine, self.assertRaisesRegex(isolde.IsoldeError, "does not list queen7x7"):
            engine.set_up(position)
