"""Measure a scoring function against named heuristics, in the same search at equal depth or time."""

from __future__ import annotations

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

from ..commands import plot
from ..commands.options import seconds, whole
from ..commands.output import Progress, check_replaceable
from ..errors import IsoldeError
from .alphabeta import NAMES
from .games import Rules, Textbook, play_game
from .report import Standing
from .roster import find_class
from .worker import Settings, Worker, add_sandbox_arguments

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
    add_sandbox_arguments(parser)


def measure(arguments: argparse.Namespace, file: str, name: str) -> tuple[Rules, list[plot.Row]]:
    rivals, count, rows = list(dict.fromkeys(arguments.against)), 2 * ((arguments.games + 1) // 2), []
    with find_class(Path(file), arguments.referee) as ((student, *others), referee, _):
        if others:
            raise IsoldeError(f"{file} holds several submissions: name one file")
        settings = Settings(referee, arguments)
        with Worker(settings) as judge, Worker(settings, student) as worker:
            rules = Rules.of(judge)
            # Both players are deterministic but for ties, so only random openings make the games differ.
            openings = replace(rules, start=None, opening_plies=max(rules.opening_plies, 2))
            with Progress(count * len(rivals), "games") as progress:
                for rival in rivals:
                    own = Textbook(worker, name, arguments.depth, arguments.time)
                    pair, games = (own, replace(own, worker=judge, heuristic=rival)), []
                    for number in range(count):
                        games.append(game := play_game(judge, openings, pair, number, arguments.seed)[0])
                        if "Fault" in game:
                            place = f"after the moves {game['Moves']}" if game["Moves"] else "to load"
                            raise IsoldeError(f"{name} in {file} fails {place}: {game['TerminationDetails']}")
                        progress.advance()
                    (standing := Standing(student)).add(rival, games, 0)
                    rows.append((rival, standing.score()))
    return rules, rows


def verdict(score: plot.Score) -> str:
    low, high = plot.interval(score)
    return "stronger" if low > 50 else "weaker" if high < 50 else "too close to call"


def run(arguments: argparse.Namespace) -> int:
    file, _, name = arguments.function.rpartition(":")
    if not file or not name.isidentifier():
        raise IsoldeError(
            f"expected FILE:FUNCTION, such as game_agent.py:custom_score, not {arguments.function!r}"
        )
    stem = re.sub(r"\.(md|svg)$", "", str(arguments.out))
    page, figure = (Path(stem + suffix).absolute() for suffix in (".md", ".svg"))
    check_replaceable(page, "\n| against | games | score, % |")
    check_replaceable(figure, " against named heuristics")
    page.parent.mkdir(parents=True, exist_ok=True)
    rules, rows = measure(arguments, file, name)
    limit = f"{arguments.time:g} s a move" if arguments.time else f"depth {arguments.depth}"
    title = f"{name[:60]} against named heuristics: {rules.name}, {limit}"
    lines = [f"# {title}", "", "| against | games | score, % | the function is |", "|---|--:|--:|---|"]
    lines += [f"| {rival} | {score.games:,} | {score} | {verdict(score)} |" for rival, score in rows]
    lines += ["", "Each opening is played from both seats. The errors are half-widths of 95% intervals.", ""]
    page.write_text("\n".join(lines), encoding="utf-8")
    figure.write_text(plot.svg(title, rows), encoding="utf-8")
    print("\n".join(lines), end="")
    print(f"Wrote {page} and {figure}", file=sys.stderr)
    return 0
