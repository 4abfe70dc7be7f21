"""Measure a scoring function against named heuristics, in the same search at equal depth or time."""

from __future__ import annotations

import argparse
import contextlib
import math
import numbers
import random
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..commands import plot
from ..commands.options import add_referee, add_seed, seconds, whole
from ..commands.output import Progress, check_replaceable
from ..courses.course import Course, Opponent
from ..errors import IsoldeError, describe
from .alphabeta import NAMES, Heuristic, Searcher, named_heuristic
from .submission import Submission

DEFAULT_RIVALS = ("open", "improved", "center")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "function", metavar="FILE:FUNCTION", help="a function, or a class with a method `score`"
    )
    rivals = f"from {', '.join(NAMES)} (default {' '.join(DEFAULT_RIVALS)})"
    parser.add_argument(
        "--against", nargs="+", choices=NAMES, default=DEFAULT_RIVALS, metavar="NAME", help=rivals
    )
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--depth", type=whole(1, 20), default=3, help="for both players (default 3)")
    limit.add_argument("--time", type=seconds, help="seconds a move for both, in place of a depth")
    parser.add_argument("--games", type=whole(1, 1_000_000), default=200, help="against each (default 200)")
    parser.add_argument(
        "--out", type=Path, default=Path("compare"), help="write OUT.md and OUT.svg (default compare)"
    )
    add_referee(parser)
    add_seed(parser)


def load_function(argument: str, referee: Path | None) -> tuple[Course, Callable[..., Any]]:
    file, _, name = argument.rpartition(":")
    if not file or not name.isidentifier():
        raise IsoldeError(f"expected FILE:FUNCTION, such as game_agent.py:custom_score, not {argument!r}")
    try:
        submission = Submission(Path(file), referee)
        function = getattr(submission.module, name)
        return submission.course, function().score if isinstance(function, type) else function
    except (Exception, SystemExit) as error:
        raise IsoldeError(f"cannot load {name} from {file}: {describe(error)}") from None


def as_heuristic(course: Course, function: Callable[..., Any], player: object, side: int) -> Heuristic:
    def heuristic(game: Any, is_to_move: bool) -> float:
        try:
            value = function(game, course.viewpoint(player, is_to_move, side))
        except (Exception, SystemExit) as error:
            raise IsoldeError(f"the function raised {describe(error)} in {course.position(game)}") from None
        if not isinstance(value, numbers.Real) or math.isnan(value):
            raise IsoldeError(
                f"the function returned {value!r:.60}, and no number, in {course.position(game)}"
            )
        return float(value)

    return heuristic


def wins_game(
    course: Course,
    function: Callable[..., Any],
    rival: str,
    side: int,
    number: int,
    arguments: argparse.Namespace,
) -> bool:
    """Whether the function wins from this seat. The seed and the number decide the opening."""
    players, dice = (Opponent(), Opponent()), random.Random(f"{arguments.seed} {number}")
    heuristics = [as_heuristic(course, function, players[side], side), named_heuristic(course, rival)]
    searchers = [Searcher(course, heuristic, arguments.depth, arguments.time) for heuristic in heuristics]
    game, result, ply = course.new_game(players), 0, 0
    while not result and (moves := course.moves(game)):
        actions = [moves[move] for move in sorted(moves)]
        is_opening = ply < max(course.opening_plies, 2)
        action = (
            dice.choice(actions)
            if is_opening
            else searchers[ply % 2 != side].best_action(game, actions, dice)
        )
        game, result = course.play(game, action)
        ply += 1
    has_moved_last = (ply - 1) % 2 == side
    return has_moved_last == (result >= 0)


def verdict(score: plot.Score) -> str:
    low, high = plot.interval(score)
    return "stronger" if low > 50 else "weaker" if high < 50 else "too close to call"


def run(arguments: argparse.Namespace) -> int:
    stem = re.sub(r"\.(md|svg)$", "", str(arguments.out))
    page, figure = (Path(stem + suffix).absolute() for suffix in (".md", ".svg"))
    check_replaceable(page, "\n| against | games | score, % |")
    check_replaceable(figure, " against named heuristics")
    page.parent.mkdir(parents=True, exist_ok=True)
    rivals, pairs, rows = list(dict.fromkeys(arguments.against)), (arguments.games + 1) // 2, []
    with contextlib.redirect_stdout(sys.stderr), Progress(2 * pairs * len(rivals), "games") as progress:
        course, function = load_function(arguments.function, arguments.referee)
        for rival in rivals:
            shares = []
            for number in range(pairs):
                shares.append(
                    sum(wins_game(course, function, rival, s, number, arguments) for s in (0, 1)) / 2
                )
                progress.advance(2)
            rows.append((rival, plot.score_of_pairs(shares)))
    limit = f"{arguments.time:g} s a move" if arguments.time else f"depth {arguments.depth}"
    name = arguments.function.rpartition(":")[2][:60]
    title = f"{name} against named heuristics: {course.start.variant}, {limit}"
    lines = [f"# {title}", "", "| against | games | score, % | the function is |", "|---|--:|--:|---|"]
    lines += [f"| {rival} | {score.games:,} | {score} | {verdict(score)} |" for rival, score in rows]
    lines += ["", "Each opening is played from both seats. The errors are half-widths of 95% intervals.", ""]
    page.write_text("\n".join(lines), encoding="utf-8")
    figure.write_text(plot.svg(title, rows), encoding="utf-8")
    print("\n".join(lines), end="")
    print(f"Wrote {page} and {figure}", file=sys.stderr)
    return 0
