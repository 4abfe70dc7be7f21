#!/usr/bin/env python3
"""Fits the model behind UCI_ShowWDL to the scores and results of isolde-match records."""

import argparse
import math
import re
import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "python"))

import isolde

LARGEST_ESTIMATE = 9999

# How often each score of the side to move was followed by each result for it: 1, 0 or -1.
Tally = Counter[tuple[int, int]]


def tally_of(games: list[isolde.Game]) -> Tally:
    tally: Tally = Counter()
    for game in (game for game in games if game.result() != "*"):
        first_result, first_begins = {"1-0": 1, "0-1": -1}.get(game.result(), 0), game.board.root().turn
        for ply, comment in game.comments.items():
            # The referee's comment is the mover's score in pawns, the depth and the time: +0.35/7 0.5s.
            pawns = re.match(r"([+-]?\d{1,9}\.\d{1,9})/", comment)
            if pawns and 0 < abs(score := round(100 * float(pawns[1]))) <= LARGEST_ESTIMATE:
                tally[score, first_result if ply % 2 == first_begins else -first_result] += 1
    return tally


def chances(score: int, scale: int, margin: int) -> dict[int, float]:
    win, loss = (0.5 + 0.5 * math.tanh((signed - margin) / scale / 2) for signed in (score, -score))
    return {1: win, 0: 1 - win - loss, -1: loss}


def log_loss(tally: Tally, scale: int, margin: int) -> float:
    return -sum(
        count * math.log(max(chances(score, scale, margin)[result], 0.001))
        for (score, result), count in tally.items()
    )


def fit(tally: Tally) -> tuple[int, int]:
    """The maximum-likelihood scale and draw margin, by pattern search."""
    best, step = (128, 128 if any(result == 0 for _, result in tally) else 0), 64
    while step:
        moves = [(a, b) for a in (0, -step, step) for b in (0, -step, step)]
        nearby = [(max(best[0] + a, 1), max(best[1] + b, 0)) for a, b in moves]
        choice = min(nearby, key=lambda model: log_loss(tally, *model))
        best, step = choice, step // 2 if choice == best else step
    return best


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path, nargs="+", help="PGN files of Isolde against itself")
    tally: Tally = Counter()
    for path in parser.parse_args().records:
        try:
            tally += tally_of(isolde.read_games(path))
        except (OSError, ValueError, isolde.IsoldeError) as error:
            print(f"wdl: {path}: {error}", file=sys.stderr)
            return 2
    if not tally:
        print("wdl: the records hold no finished game with an estimated score", file=sys.stderr)
        return 2
    scale, margin = fit(tally)
    print(f"scale {scale}, draw margin {margin}, from {sum(tally.values())} moves")
    for band in range(5):
        rows = {
            key: n for key, n in tally.items() if min(int(5 * chances(key[0], scale, margin)[1]), 4) == band
        }
        if moves := sum(rows.values()):
            predicted = sum(n * chances(score, scale, margin)[1] for (score, _), n in rows.items()) / moves
            won = sum(n for (_, result), n in rows.items() if result == 1) / moves
            print(f"{moves:8} moves: forecast {predicted:.0%} wins, and {won:.0%} were won")
    return 0


if __name__ == "__main__":
    sys.exit(main())
