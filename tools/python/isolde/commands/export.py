"""Write exactly labelled positions as CSV."""

import argparse
import random
import sys

from ..board import Board
from ..engine import Engine
from .output import Progress, csv_text
from .solved import PATIENCE_GAMES, add_sampling, check_out, identity, solved_ending, write_out

HEADER = ("variant", "fen", "result", "winning_moves", "drawing_moves", "losing_moves")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sampling(parser, 1000, "positions")


def run(arguments: argparse.Namespace) -> int:
    check_out(arguments.out, ",".join(HEADER))
    start, dice = Board(arguments.variant), random.Random(arguments.seed)
    rows: dict[object, list[object]] = {}
    idle_games = 0
    with Engine() as engine, Progress(arguments.count, "positions") as progress:
        while len(rows) < arguments.count and idle_games < PATIENCE_GAMES:
            idle_games += 1
            for board, lines in solved_ending(engine, start, dice, arguments.nodes):
                if len(rows) < arguments.count and identity(board) not in rows:
                    moves = (
                        sorted(line.move for line in lines if line.result == r)
                        for r in ("win", "draw", "loss")
                    )
                    rows[identity(board)] = [
                        start.variant,
                        board.fen(),
                        lines[0].result,
                        *map(" ".join, moves),
                    ]
                    idle_games = 0
                    progress.advance()
    write_out(arguments.out, csv_text([HEADER, *rows.values()]))
    if len(rows) < arguments.count:
        print(f"isolde: found only {len(rows)} positions of {arguments.count}", file=sys.stderr)
    return int(len(rows) < arguments.count)
