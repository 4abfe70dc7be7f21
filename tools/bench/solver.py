#!/usr/bin/env python3
"""Times two builds of Isolde as they solve the same positions, and prints how much faster the second is."""

from __future__ import annotations

import argparse
import math
import random
import statistics
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "python"))

import isolde

OPTIONS = {"OwnBook": False, "Hash": 256}
PLACEMENTS, RANDOM_SHARE, PLAYING_NODES = 2, 0.1, 3000


def played_position(engine: isolde.Engine, variant: str, plies: int, dice: random.Random) -> isolde.Board:
    """A position from the engine's own play, with a few random moves. Its game is not over."""
    board = isolde.Board(variant)
    while len(board.move_stack) < plies:
        is_random = len(board.move_stack) < PLACEMENTS or dice.random() < RANDOM_SHARE
        board.push(dice.choice(board.legal_moves) if is_random else engine.play(board, nodes=PLAYING_NODES))
        if board.is_game_over():
            board.reset()
    return board


def timed_solve(engine: isolde.Engine, board: isolde.Board) -> tuple[str | None, float]:
    engine.new_game()
    start = time.perf_counter()
    return engine.solve(board), time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", help="the engine to compare with, which also plays the positions")
    parser.add_argument("new")
    parser.add_argument("--variant", default="queen7x7")
    parser.add_argument("--plies", type=int, default=13, help="played before each solve, or one more (13)")
    parser.add_argument("--positions", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    if flags.positions < 2:
        parser.error("--positions must be at least 2")
    dice, times = random.Random(flags.seed), []
    with isolde.Engine(flags.old, OPTIONS) as old, isolde.Engine(flags.new, OPTIONS) as new:
        for index in range(flags.positions):
            board = played_position(old, flags.variant, flags.plies + index % 2, dice)
            new.play(board, depth=1)  # So that opening the variant is not timed.
            (old_result, old_seconds), (new_result, new_seconds) = (timed_solve(e, board) for e in (old, new))
            if old_result != new_result:
                sys.exit(f"the builds disagree on {board.fen()}")
            times.append((old_seconds, new_seconds))
    old_total, new_total = map(sum, zip(*times))
    logs = [math.log(before / after) for before, after in times]
    error = statistics.stdev(logs) / math.sqrt(len(logs))
    print(f"{old_total:.1f} s against {new_total:.1f} s: {old_total / new_total:.2f} times as fast in all")
    print(f"geometric mean {math.exp(statistics.mean(logs)):.2f}, with a standard error of {error:.0%}")


main()
