#!/usr/bin/env python3
"""Plays the winning side of solved games against varied opponents, and fails if the engine loses one."""

import argparse
import random
import sys
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "python"))

import isolde

FIRST_PLAYER_WINS = {
    "queen5x5": False,
    "queen6x5": False,
    "queen6x6": False,
    "queen7x6": False,
    "queen7x7": True,
    "cross": False,
    "knight7x7": False,
    "knight9x7": False,
    "skid7x7": True,
}

# Their books cover every pair of placements, so all but one game in ten starts from a random pair.
FROM_PLACEMENTS = ("knight7x7", "skid7x7")

OPPONENT_SECONDS = 0.05


@dataclass(frozen=True)
class Opponent:
    heuristic: str  # Any but "best" makes it a textbook agent.
    random_moves: int  # Its first moves, so that the games differ.
    random_share: float  # Of the later ones.


OPPONENTS = (
    Opponent("best", 1, 0),
    Opponent("best", 2, 0),
    Opponent("best", 0, 0.25),
    Opponent("improved", 1, 0.1),
)


def won_start(
    variant: str, number: int, dice: random.Random, oracle: isolde.Engine
) -> tuple[isolde.Board, bool]:
    """Returns a start, and the side that wins it."""
    board = isolde.Board(variant)
    if variant not in FROM_PLACEMENTS or number % 10 == 0:
        return board, FIRST_PLAYER_WINS[variant]
    for _ in range(2):
        board.push(dice.choice(board.legal_moves))
    oracle.configure({"Heuristic": "best"})
    return board, oracle.solve(board) == "win"


def play(
    variant: str, number: int, seconds: float, engine: isolde.Engine, rival: isolde.Engine
) -> tuple[bool, int]:
    """Returns whether the engine won, and how many of its moves had no proof."""
    dice, opponent = random.Random(number), OPPONENTS[number % len(OPPONENTS)]
    board, winner = won_start(variant, number, dice, rival)
    rival.configure({"Heuristic": opponent.heuristic})
    engine.new_game()
    unproven = replies = 0
    while not board.is_game_over():
        if board.turn == winner:
            line = engine.analyse(board, seconds, multipv=1)[0]
            unproven += line.result != "win"
            board.push(line.move)
            continue
        replies += 1
        is_random = replies <= opponent.random_moves or dice.random() < opponent.random_share
        board.push(dice.choice(board.legal_moves) if is_random else rival.play(board, OPPONENT_SECONDS))
    if board.turn == winner:
        print(f"lost {variant}: {' '.join(board.move_stack)}")
    return board.turn != winner, unproven


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help=f"some of {', '.join(FIRST_PLAYER_WINS)} (all)")
    parser.add_argument("--games", type=int, default=200, help="for each variant (200)")
    parser.add_argument("--seconds", type=float, default=1, help="for each of the engine's moves (1)")
    flags = parser.parse_args()
    if unknown := set(flags.variants) - set(FIRST_PLAYER_WINS):
        parser.error(f"no book covers {', '.join(sorted(unknown))}")
    has_lost = False
    with isolde.Engine() as engine, isolde.Engine() as rival:
        for variant in flags.variants or FIRST_PLAYER_WINS:
            games = [play(variant, number, flags.seconds, engine, rival) for number in range(flags.games)]
            wins, unproven = sum(won for won, _ in games), sum(count for _, count in games)
            print(f"{variant}: won {wins} of {len(games)}; {unproven} moves had no proof")
            has_lost |= wins < len(games)
    return has_lost


sys.exit(main())
