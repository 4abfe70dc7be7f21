"""Usage: seeds.py PARSER FOLDER. Writes the inputs from which fuzzing starts."""

import sys
from pathlib import Path

TESTS = Path(__file__).parent.parent


def rows(name):
    lines = (TESTS / "vectors" / name).read_text().splitlines()
    return [[field.strip() for field in line.split("|")] for line in lines if "|" in line and line[0] != "#"]


def request(path, body):
    return f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1:7749\r\nOrigin: http://localhost:7749\r\n\r\n{body}"


def samples(ending):
    return [path.read_bytes()[:4096] for path in sorted(TESTS.glob(f"formats/*.{ending}"))]


def without_checksums(ledger):
    return b"\n".join(line.rpartition(b" ")[0] for line in ledger.splitlines())


def certificate(variant, claim, *positions):
    """A proof under a correct checksum, with moves for the fuzzer to change."""
    proof = "\n".join(["isolde-proof 1", f"variant {variant}", claim, *positions, ""]).encode()
    checksum = 0xCBF29CE484222325
    for byte in proof:
        checksum = (checksum ^ byte) * 0x100000001B3 % 2**64
    proof += b"end %d %016x\n" % (len(positions), checksum)
    moves = bytes([9, 10, 1, 2, 17, 18, 8, 0, 16, 3, 11, 19] * 4)
    header = b"isolde-certificate 2\nshard 1/1\ntable 1\nproof %d\nmoves %d\n" % (len(proof), len(moves))
    return header + proof + moves


POSITIONS = [(row[0], row[1]) for row in rows("perft.txt") + rows("values.txt")]
GAMES = [
    "queen7x7 d4 c2 d4g7 c2c1",
    "knight11x9 N@a1 N@k9 a1b3,b3a1 i8",
    "skid7x7 a1 g7 e5 g1",
    "tictactoe b2 P@a1 c3",
    "isolation c1d2,a1 d8c7,c7c3",
    "quartofree A@a1 B@b2",
    "quarto C a1,D b2,E",
    "bonzee d3e3 f3e3",
]
EDITED = (
    '[Variant "king4x3"]\n[FEN "K3/4/3k w"]\n\n1. b3! $1 {+M3/2 0.1s} (1. a2 {x} d2) 1... d2 ; rest\n%\n*\n'
)
OPTIONS = ["MultiPV value 3", "Algorithm value alphabeta", "Notation value plain", "Skill Level value 3"]
SEEDS = {
    "commands": [
        f"setoption name UCI_Variant value {variant}\nposition fen {fen}\nd\neval\ngo solve\n"
        for variant, fen in dict(POSITIONS).items()
    ]
    + [f"uci\nsetoption name {option}\nmove d4 c2\ngo depth 2 searchmoves d5\nundo 2\n" for option in OPTIONS]
    + [
        "ugi\ndebug on\nposition startpos moves a1\nquery moves\n"
        "go ponder wtime 9 binc 1\nponderhit\ngo perft 1\n"
    ],
    "fen": [f"{variant} {fen}" for variant, fen in POSITIONS],
    "moves": GAMES,
    "pgn": [
        *samples("pgn"),
        EDITED,
        *('[Variant "{}"]\n\n{} *'.format(*game.split(" ", 1)) for game in GAMES),
    ],
    "openings": ["K3/4/3k w - - 0 1\n# note\nK*2/4/3k b - - id x;\n", EDITED],
    # Small weights get past the limit on those of a head. The length's parity picks the kind.
    "network": [*samples("net"), b"\x05\x00\xf9\xff\x7f\x00", b"\x05\x00\xf9\xff\x7f\x00\x00"],
    "book": samples("book"),
    "proof": samples("proof"),
    "certificate": [
        *samples("cert"),
        certificate("king4x3", "win 4/4/4 w"),
        certificate("skid9x2", "loss 9/9 w", "9/9 w"),
    ],
    "task": samples("task/task"),
    "ledger": [*samples("task/*.ledger"), *map(without_checksums, samples("task/*.ledger"))],
    "strategy": ["skid4x4 fc1a3c1c4e", "knight11x9 +a2b"],
    "data": samples("data"),
    "http": [
        request("/api/open", EDITED),
        request(
            "/api/save", "variant=king4x3&moves=a1+d3&tag=White+A&token=ma1&token=cx&token=md3&result=1-0"
        ),
        *(request("/api/game", "variant={}&moves={}".format(*game.split(" ", 1))) for game in GAMES),
    ],
}

for number, seed in enumerate(SEEDS[sys.argv[1]]):
    Path(sys.argv[2], f"seed{number}").write_bytes(seed.encode() if isinstance(seed, str) else seed)
