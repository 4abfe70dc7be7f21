"""Every experiment at a tiny size, and the arithmetic behind their figures."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import experiment
import isolde
import referee
import wdl
from isolde.commands import plot
from isolde.commands.plot import Score

SVG = "{http://www.w3.org/2000/svg}"


def run(*words):
    command = [sys.executable, experiment.__file__, *words]
    return subprocess.run(command, text=True, capture_output=True, timeout=300, check=False)


class Experiments(unittest.TestCase):
    def test_each_writes_a_table_and_a_plot_of_the_same_scores(self):
        rows = {"heuristics": 8, "depth": 5, "roundrobin": 5, "aggression": 20, "skid": 2}
        self.assertEqual(rows.keys(), experiment.EXPERIMENTS.keys())
        for name, count in rows.items():
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                result = run(name, "--games", "2", "--out", folder)
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertEqual(Path(folder, f"{name}.md").read_text(), result.stdout)
                scores = re.findall(r"^\| [^|]+ \| \d+ \| (.+) \|$", result.stdout, re.MULTILINE)
                texts = [text.text for text in ElementTree.parse(f"{folder}/{name}.svg").iter(f"{SVG}text")]
                self.assertEqual(len(scores), count)
                self.assertEqual([text for text in texts if "±" in text], scores)

    def test_only_an_earlier_result_is_replaced(self):
        for name, text in [("depth.md", "# My notes\n"), ("depth.svg", "<svg><title>Mine</title></svg>")]:
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                Path(folder, name).write_text(text)
                result = run("depth", "--games", "2", "--out", folder)
                self.assertEqual(result.returncode, 2)
                self.assertIn(f"{name} is a file of another kind", result.stderr)
                self.assertEqual(Path(folder, name).read_text(), text)

    def test_figures_depend_on_the_seed_and_not_on_the_concurrency(self):
        with tempfile.TemporaryDirectory() as folder:
            pages = [
                run("heuristics", "--games", "40", "--out", folder, "--concurrency", n, "--seed", seed).stdout
                for n, seed in ("11", "31", "12")
            ]
        self.assertEqual(pages[0], pages[1])
        self.assertNotEqual(pages[0], pages[2])
        self.assertLess(float(re.search(r"random \| 40 \| ([\d.]+)", pages[0])[1]), 25)

    def test_mistakes_are_named(self):
        with tempfile.TemporaryDirectory() as folder:
            for words, cause in ((["--build", folder], "run make"), (["--games", "0"], "'0'")):
                result = run("depth", "--out", folder, *words)
                self.assertEqual(result.returncode, 2)
                self.assertIn(cause, result.stderr)


class Arithmetic(unittest.TestCase):
    def test_a_report_gives_a_standard_error_and_no_forfeit_passes(self):
        agent = {"name": "agent", "games": 10, "score": 60, "score_error": 3.92, "losses": 4, "lost_rules": 4}
        rival = {"name": "rival", "losses": 6, "lost_rules": 6}
        self.assertEqual(referee.read_score(json.dumps({"players": [rival, agent]})), Score(60, 2, 10))
        with self.assertRaisesRegex(referee.RefereeError, "the rival forfeited 1"):
            referee.read_score(json.dumps({"players": [rival | {"lost_rules": 5}, agent]}))

    def test_each_score_is_tallied_with_its_movers_result(self):
        text = '[Variant "tictactoe"]\n[FEN "3/3/P2 b"]\n'
        text += "1... a2 {-0.50/3 0s} 2. b1 {+1.25/3} b2 {-M1/2} 3. c1 1-0"
        self.assertEqual(wdl.tally_of(isolde.parse_games(text)), {(-50, -1): 1, (125, 1): 1})

    def test_pooling(self):
        self.assertEqual(referee.pooled([Score(40, 3, 10), Score(50, 4, 10)]), Score(45, 2.5, 20))

    def test_the_best_factor_is_as_sharp_as_the_scores(self):
        def scores(error):
            return {factor: Score(mean, error, 1) for factor, mean in enumerate([30, 54, 55, 54, 30])}

        self.assertEqual(experiment.range_of_best(scores(0.1)), (2, 2))
        self.assertEqual(experiment.range_of_best(scores(1)), (1, 3))

    def test_dots_stand_at_their_scores_and_labels_stay_text(self):
        page = ElementTree.fromstring(plot.svg("<&>", [("a<b", Score(60, 1, 2)), ("c", Score(100, 9, 2))]))
        places = {text.text: text.get("x") for text in page.iter(f"{SVG}text")}
        self.assertEqual([dot.get("cx") for dot in page.iter(f"{SVG}circle")], [places["60"], places["100"]])
        self.assertIn("a<b", places)
