"""Play every submission in a folder against a ladder of agents, or against each other.

Submissions run with your own rights: they can read and change your files.
"""

from __future__ import annotations

import argparse
import itertools
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from ..board import Board
from ..commands.options import add_referee, add_seed, seconds, whole
from ..commands.output import Progress, check_replaceable, replace_file
from ..engine import Engine
from ..errors import IsoldeError
from . import report
from .report import Standing
from .roster import Student, find_students
from .tournament import Conditions, Pairing, Records, Rung
from .worker import DEFAULT_MEMORY_MB, LOAD_SECONDS, Worker

LADDER = ("random", "open:1", "open:3", "center:3", "improved:3", "improved:5")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="with a subfolder or a .py file for each student")
    parser.add_argument(
        "--out", type=Path, default=Path("grades"), help="the folder to write in (default grades)"
    )
    opponents = parser.add_mutually_exclusive_group()
    rungs = f"random, isolde or HEURISTIC:DEPTH (default {' '.join(LADDER)})"
    opponents.add_argument("--ladder", nargs="+", default=LADDER, metavar="RUNG", help=rungs)
    opponents.add_argument("--round-robin", action="store_true", help="play the students against each other")
    parser.add_argument("--games", type=whole(1, 1000), help="for each pairing (default: the course's)")
    parser.add_argument("--time", type=seconds, help="seconds for each move (default: the course's)")
    parser.add_argument("--agent", help="a class or an expression (default AlphaBetaPlayer or CustomPlayer)")
    parser.add_argument("--concurrency", type=whole(1, 256), default=1, help="games at once (default 1)")
    memory = f"MB for each submission, on Linux (default {DEFAULT_MEMORY_MB})"
    parser.add_argument("--memory", type=whole(64, 1 << 20), default=DEFAULT_MEMORY_MB, help=memory)
    add_referee(parser)
    add_seed(parser)


def load_all(standings: dict[Student, Standing], arguments: argparse.Namespace) -> dict[Student, Any]:
    """The course of each submission that loads. The others get their error."""
    courses = {}
    with Progress(len(standings), "submissions loaded") as progress:
        for student, standing in standings.items():
            try:
                with Worker(student.path(), student.referee, arguments.memory) as worker:
                    worker.call(LOAD_SECONDS, "new_game", arguments.agent, 0)
                    courses[student] = worker.call(LOAD_SECONDS, "course")
            except IsoldeError as error:
                standing.first_error = f"it does not load: {error}"
            progress.advance()
    return courses


def keep_commonest_game(courses: dict[Student, Any], standings: dict[Student, Standing]) -> None:
    """Students bring their own copies of the referee, and one may be of another term."""
    games = {student: (course["variant"], course["fen"]) for student, course in courses.items()}
    for student, game in games.items():
        if game != (commonest := Counter(games.values()).most_common(1)[0][0]):
            standings[student].first_error = f"its referee plays {game[0]}, and the others' {commonest[0]}"
            del courses[student]


def play_all(pairings: list[Pairing], concurrency: int) -> None:
    left = sum(not game for pairing in pairings for game in pairing.games())
    if kept := sum(len(pairing.rounds) for pairing in pairings) - left:
        print(f"Keeping {kept} games that were played before.", file=sys.stderr)
    stop = threading.Event()
    with Progress(left, "games") as progress, ThreadPoolExecutor(concurrency) as pool:
        try:
            list(pool.map(lambda pairing: pairing.play(progress, stop), pairings))
        except KeyboardInterrupt:
            print("\nStopping. The same command goes on from here.", file=sys.stderr)
            raise
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def hold_tournament(
    courses: dict[Student, Any],
    standings: dict[Student, Standing],
    rungs: list[Rung],
    arguments: argparse.Namespace,
) -> str:
    """Fills in the standings, and describes the conditions."""
    course = next(iter(courses.values()))
    limit_ms = 1000 * arguments.time if arguments.time else course["limit_ms"]
    start = Board(course["variant"], course["fen"])
    conditions = Conditions(
        start, limit_ms, course["opening_plies"], arguments.seed, arguments.agent, arguments.memory
    )
    games = 2 * (((arguments.games or course["grading_games"]) + 1) // 2)
    records = {student: Records(arguments.out / "games", student) for student in courses}
    pairs: list[tuple[Student, Student | Rung]] = list(
        itertools.product(courses, rungs) if rungs else itertools.combinations(courses, 2)
    )
    if not pairs:
        raise IsoldeError("a round robin needs two submissions that load")
    pairings = [
        Pairing(student, opponent, conditions, records[student], games) for student, opponent in pairs
    ]
    play_all(pairings, arguments.concurrency)
    for pairing in pairings:
        for number, game in enumerate(pairing.games()):
            assert game
            standings[pairing.student].add(pairing.opponent.name, game, number % 2 == 0)
            if isinstance(pairing.opponent, Student):
                standings[pairing.opponent].add(pairing.student.name, game, number % 2 == 1)
    openings = "from random placements" if conditions.opening_plies else "from the empty board"
    return f"{start.variant} at {limit_ms:g} ms a move: {games} games against each opponent, {openings}."


def run(arguments: argparse.Namespace) -> int:
    students = find_students(arguments.folder, arguments.referee, arguments.out)
    rungs = [] if arguments.round_robin else [Rung(name) for name in dict.fromkeys(arguments.ladder)]
    for rung in rungs:
        Engine(options=rung.settings()[0]).close()  # Refuses an unknown heuristic before any game.
    table, page = arguments.out / "grades.csv", arguments.out / "grades.html"
    check_replaceable(table, report.CSV_MARK)
    check_replaceable(page, report.PAGE_MARK)
    (arguments.out / "games").mkdir(parents=True, exist_ok=True)
    print(report.RIGHTS, file=sys.stderr)
    standings = {student: Standing(student) for student in students}
    courses = load_all(standings, arguments)
    keep_commonest_game(courses, standings)
    conditions = hold_tournament(courses, standings, rungs, arguments) if courses else "No submission loads."
    results, names = list(standings.values()), [rung.name for rung in rungs]
    replace_file(table, report.csv_file(results, names))
    replace_file(page, report.page(results, names, conditions))
    print(
        conditions,
        report.summary(results),
        f"Wrote {table}, {page} and {arguments.out / 'games'}",
        sep="\n",
    )
    return 0 if courses else 1
