"""Types of command-line arguments, and the arguments that several commands share."""

import argparse
import math
import sys
from collections.abc import Callable
from pathlib import Path

from ..courses.printouts import SQUARE_NAMINGS, Hints, games_in, read_text
from ..errors import IsoldeError
from ..records import Game


def whole(least: int, most: int) -> Callable[[str], int]:
    def parse(word: str) -> int:
        if not word.isdecimal() or not least <= int(word[:20]) <= most:
            raise argparse.ArgumentTypeError(f"expected a whole number from {least} to {most}, not {word!r}")
        return int(word)

    return parse


def seconds(word: str) -> float:
    try:
        number = float(word)
    except ValueError:
        number = math.nan
    if not 0 < number <= 86400:
        raise argparse.ArgumentTypeError(
            f"expected seconds above 0 and up to 86400, such as 0.15, not {word!r}"
        )
    return number


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=whole(0, 2**31 - 1), default=1, help="decides what is random (default 1)"
    )


def add_referee(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--referee", type=Path, metavar="FOLDER", help="where the course's `isolation` is")


def add_games_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", help="PGN, a matches.log, move histories or printed boards; - is standard input"
    )
    parser.add_argument("--variant", help="where the file does not say")
    parser.add_argument(
        "--fen", help="where a move history starts: a FEN, or startpos for the variant's start"
    )
    parser.add_argument(
        "--turn", choices=("w", "b"), help="who is to move, where a printed board does not say"
    )
    squares = "whether the letter of A5 names a row from the top, or a file as in chess"
    parser.add_argument("--squares", choices=SQUARE_NAMINGS, help=squares)


def games_of(arguments: argparse.Namespace, needs_start: bool = False) -> list[Game]:
    if Path(arguments.file).is_dir():
        raise IsoldeError(f"{arguments.file} is a folder: name one of its files")
    turn = None if arguments.turn is None else arguments.turn == "w"
    hints = Hints(arguments.variant, arguments.fen, turn, arguments.squares, needs_start)
    try:
        with sys.stdin.buffer if arguments.file == "-" else Path(arguments.file).open("rb") as file:
            games = games_in(read_text(file), hints)
    except ValueError as error:
        raise IsoldeError(f"{arguments.file}: {error}") from None
    if not games:
        raise IsoldeError(f"{arguments.file} holds no game and no board")
    return games
