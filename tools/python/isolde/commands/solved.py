"""Positions of random games in which every move's result is proven, for `puzzles` and `export`."""

from __future__ import annotations

import argparse
import random
from collections.abc import Hashable, Iterator
from pathlib import Path

from ..board import Board, random_game
from ..engine import Engine, Line
from .options import add_seed, whole
from .output import check_replaceable, replace_file

# A small game runs out of positions. It is taken to have done so after this many games with nothing new.
PATIENCE_GAMES = 2000


def add_sampling(parser: argparse.ArgumentParser, count: int, counted: str) -> None:
    parser.add_argument("--variant", default="knight7x7", help="the game (default knight7x7)")
    parser.add_argument(
        "--count", type=whole(1, 1_000_000), default=count, help=f"{counted} (default {count})"
    )
    nodes = "the most that solving one position may take (default 100000)"
    parser.add_argument("--nodes", type=whole(1, 10**12), default=100_000, help=nodes)
    parser.add_argument("--out", type=Path, help="a file to write, in place of standard output")
    add_seed(parser)


def solved_ending(
    engine: Engine, start: Board, dice: random.Random, nodes: int
) -> Iterator[tuple[Board, list[Line]]]:
    """The positions of one random game from its end backwards, up to the first that is too hard."""
    board = random_game(start, dice)
    while board.move_stack:
        board.pop()
        lines = engine.solve_moves(board, nodes=nodes)
        if len(lines) < len(board.legal_moves) or not all(line.result for line in lines):
            return
        yield board.at(board.fen()), lines


def identity(board: Board) -> Hashable:
    """Equal for positions that differ only in their move number."""
    diagram = board.diagram()
    return diagram.cells, diagram.pocket, diagram.side, diagram.origin, diagram.quiet_plies


def check_out(path: Path | None, mark: str) -> None:
    if path:
        check_replaceable(path, mark)
        path.parent.resolve(strict=True)


def write_out(path: Path | None, text: str) -> None:
    if path:
        replace_file(path, text.encode())
    else:
        print(text, end="")
