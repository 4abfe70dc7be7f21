#!/usr/bin/env python3
"""Plays the winning side of solved games against varied opponents, and fails if a win is given away."""

import argparse
import itertools
import random
import sys
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "python"))

import isolde

# The seconds for a move: from the empty board, and as in the courses from a pair of placements.
FROM_START = dict.fromkeys(
    (
        "queen5x5",
        "queen6x5",
        "queen6x6",
        "queen7x6",
        "queen7x7",
        "cross",
        "skid7x7",
        "knight7x7",
        "knight9x7",
    ),
    0.02,
)
FROM_PAIRS = {"queen7x7": 1, "skid7x7": 1, "knight7x7": 0.15}

OPPONENT_NODES = 20000


@dataclass(frozen=True)
class Opponent:
    heuristic: str  # Any but "best" makes it a textbook agent.
    random_moves: int  # Its first moves, so that the games differ.
    random_share: float  # Of the later ones.


OPPONENTS = (
    Opponent("best", 1, 0),
    Opponent("best", 2, 0),
    Opponent("best", 3, 0),
    Opponent("best", 0, 0.25),
    Opponent("improved", 1, 0.1),
)


def least_image(moves: list[str], size: int) -> list[tuple[int, int]]:
    """The same for every mirror image of some placements on a square board."""
    squares = [(ord(move[0]) - ord("a"), int(move[1:]) - 1) for move in moves]
    images = []
    for _ in range(4):
        squares = [(rank, size - 1 - file) for file, rank in squares]
        images += [squares, [(rank, file) for file, rank in squares]]
    return min(images)


def proven_pairs(variant: str, judge: isolde.Engine) -> list[isolde.Board]:
    """One mirror image of each pair of placements that the book decides, in a random order."""
    start = isolde.Board(variant)
    pairs = [
        [first, line.move]
        for first in start.legal_moves
        for line in judge.analyse(start.after([first]), depth=1)
        if line.result
    ]
    random.Random(0).shuffle(pairs)
    distinct = {str(least_image(pair, start.size()[0])): pair for pair in pairs}
    return [start.after(pair) for pair in distinct.values()]


@dataclass
class Players:
    engine: isolde.Engine
    rival: isolde.Engine
    judge: isolde.Engine
    seconds: float
    unproven: int = 0  # The engine's moves that came with no proof.

    def keeps_win(self, board: isolde.Board) -> bool:
        """Makes the engine's move. One that loses counts as a lost game, even if the rival would miss it."""
        line = self.engine.analyse(board, self.seconds, multipv=1)[0]
        board.push(line.move)
        self.unproven += line.result != "win"
        return line.result == "win" or board.is_game_over() or self.judge.solve(board) == "loss"

    def play(self, board: isolde.Board, number: int) -> bool:
        dice, opponent = random.Random(number), OPPONENTS[number % len(OPPONENTS)]
        winner = board.turn == (self.judge.solve(board) == "win")
        self.rival.configure({"Heuristic": opponent.heuristic})
        self.engine.new_game()
        replies = 0
        while not board.is_game_over():
            if board.turn != winner:
                replies += 1
                if replies <= opponent.random_moves or dice.random() < opponent.random_share:
                    board.push(dice.choice(board.legal_moves))
                else:
                    board.push(self.rival.play(board, nodes=OPPONENT_NODES))
            elif not self.keeps_win(board):
                break
        else:
            if board.turn != winner:
                return True
        print(f"lost {board.variant}: {' '.join(board.move_stack)}")
        return False


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help=f"some of {', '.join(FROM_START)} (all)")
    parser.add_argument(
        "--pairs", action="store_true", help="start from each proven pair of placements in turn"
    )
    parser.add_argument("--games", type=int, default=400, help="for each variant (400)")
    parser.add_argument(
        "--seconds", type=float, help="for a move (0.02; with --pairs 1, or 0.15 for knights)"
    )
    flags = parser.parse_args()
    times = FROM_PAIRS if flags.pairs else FROM_START
    if unknown := set(flags.variants) - set(times):
        parser.error(f"no book covers {', '.join(sorted(unknown))}{' from pairs' if flags.pairs else ''}")
    has_lost = False
    with isolde.Engine() as engine, isolde.Engine() as rival, isolde.Engine() as judge:
        for variant in flags.variants or times:
            players = Players(engine, rival, judge, flags.seconds or times[variant])
            starts = proven_pairs(variant, judge) if flags.pairs else [isolde.Board(variant)]
            games = zip(itertools.cycle(starts), range(flags.games))
            wins = sum(players.play(start.copy(), number) for start, number in games)
            print(
                f"{variant}: won {wins} of {flags.games}; starts: {len(starts)}; "
                f"moves with no proof: {players.unproven}",
                flush=True,
            )
            has_lost |= wins < flags.games
    return has_lost


sys.exit(main())
