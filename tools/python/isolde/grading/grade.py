"""Play every submission against a ladder of agents, or against each other."""

from __future__ import annotations

import argparse
import contextlib
import fcntl
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from ..commands.options import seconds, whole
from ..commands.output import Progress, check_replaceable
from ..errors import ForfeitError, IsoldeError
from . import report
from .games import Agent, Rules
from .report import Standing
from .roster import Student, find_class
from .table import Table
from .tournament import RUNG_FORMS, Rung, Tournament
from .worker import GraderError, Settings, Worker, add_sandbox_arguments

# The last is left out where the engine cannot play it, since Python takes too long over it.
LADDER = ("random", "open:1", "open:3", "center:3", "improved:3", "improved:5")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="a class as a folder or a zip archive, or one submission")
    parser.add_argument(
        "--out", type=Path, default=Path("grades"), help="the folder to write in (default grades)"
    )
    opponents = parser.add_mutually_exclusive_group()
    rungs = f"{RUNG_FORMS}, perhaps with @PERCENT=POINTS (default {' '.join(LADDER)})"
    opponents.add_argument("--ladder", nargs="+", metavar="RUNG", help=rungs)
    opponents.add_argument("--round-robin", action="store_true", help="play the students against each other")
    parser.add_argument("--games", type=whole(1, 1000), help="for each pairing (default: the course's)")
    parser.add_argument("--time", type=seconds, help="seconds for each move (default: the course's)")
    parser.add_argument("--agent", help="a class or an expression (default AlphaBetaPlayer or CustomPlayer)")
    parser.add_argument("--concurrency", type=whole(1, 256), default=1, help="games at once (default 1)")
    add_sandbox_arguments(parser)


@contextlib.contextmanager
def locked(out: Path) -> Iterator[None]:
    (out / "games").mkdir(parents=True, exist_ok=True)
    with (out / ".lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise IsoldeError(
                f"another run is grading into {out}: wait for it, or give another --out"
            ) from None
        yield


def for_each(items: Iterable[Any], work: Callable[[Any], None], settings: Settings) -> None:
    with ThreadPoolExecutor(settings.arguments.concurrency) as pool:
        try:
            list(pool.map(work, items))
        except BaseException:
            settings.stop.set()
            pool.shutdown(cancel_futures=True)
            print("\nStopping. The same command goes on from here.", file=sys.stderr)
            raise


def try_loading(settings: Settings, rules: Rules, student: Student, expression: str | None) -> None:
    with Worker(settings, student) as worker:
        Agent(worker, expression, rules).new_game(0, "")


def ladder_of(settings: Settings, rules: Rules, scratch: Path) -> list[Rung]:
    texts = settings.arguments.ladder or (LADDER if rules.start else LADDER[:-1])
    rungs = [Rung(text, rules, scratch) for text in dict.fromkeys(texts)]
    for rung in rungs:
        if sum(other.name == rung.name for other in rungs) > 1:
            raise IsoldeError(f"the rung {rung.name} is given twice, with different points")
        try:
            if rung.staff:
                try_loading(settings, rules, rung.staff, rung.expression)
        except ForfeitError as error:
            raise IsoldeError(f"the rung {rung.name} does not load: {error}") from None
    return rungs


def load_all(settings: Settings, rules: Rules, standings: dict[Student, Standing]) -> list[Student]:
    """The submissions that load. The others get their error."""

    def load(student: Student) -> None:
        try:
            try_loading(settings, rules, student, settings.arguments.agent)
        except ForfeitError as error:
            advice = "; --load-time gives it longer" * (error.fault == "timeout")
            standings[student].first_error = f"it does not load: {error}{advice}"
        except GraderError as error:
            standings[student].leave_ungraded(error)
        progress.advance()

    with Progress(len(standings), "submissions loaded") as progress:
        for_each(standings, load, settings)
    return [student for student, standing in standings.items() if not standing.first_error]


def play_all(
    tournament: Tournament, pairs: list[tuple[Student, Any]], standings: dict[Student, Standing]
) -> None:
    def play(pair: tuple[Student, Any]) -> None:
        try:
            tournament.play(*pair, progress)
        except GraderError as error:
            for entrant in [error.student] if error.student in pair else pair:
                if entrant in standings:
                    standings[entrant].leave_ungraded(error)

    missing = {pair: tournament.games_of(*pair).count(None) for pair in pairs}
    if kept := len(pairs) * tournament.games - sum(missing.values()):
        print(f"Keeping {kept} games that were played before.", file=sys.stderr)
    with Progress(sum(missing.values()), "games") as progress:
        for_each(filter(missing.get, pairs), play, tournament.settings)
    for student, opponent in pairs:
        if len(games := list(filter(None, tournament.games_of(student, opponent)))) == tournament.games:
            standings[student].add(opponent.name, games, 0)
            if opponent in standings:
                standings[opponent].add(student.name, games, 1)


def run(arguments: argparse.Namespace) -> int:
    out: Path = arguments.out
    # Both refuse a file that they could not replace, before any game is played.
    Table(out / "grades.csv")
    check_replaceable(out / "grades.html", report.PAGE_MARK)
    with find_class(arguments.folder, arguments.referee, out) as (students, referee, scratch):
        settings = Settings(referee, arguments)
        with Worker(settings) as judge:
            rules = Rules.of(judge, arguments.time)
        rungs = [] if arguments.round_robin else ladder_of(settings, rules, scratch)
        with locked(out):
            standings = {student: Standing(student) for student in students}
            loaded = load_all(settings, rules, standings)
            pairs: list[tuple[Student, Any]] = list(
                itertools.product(loaded, rungs) if rungs else itertools.combinations(loaded, 2)
            )
            if not rungs and not pairs:
                raise IsoldeError("a round robin needs two submissions that load")
            tournament = Tournament(settings, rules, loaded, rungs)
            play_all(tournament, pairs, standings)
            openings = "from random placements" if rules.opening_plies else "from the empty board"
            opponents = " ".join(rung.name for rung in rungs) or f"{len(loaded) - 1} classmates"
            conditions = (
                f"{rules.name} at {rules.limit_ms:g} ms a move: "
                f"{tournament.games} games against each of {opponents}, {openings}"
            )
            report.write(out, list(standings.values()), rungs, conditions)
    return int(not loaded or not all(standing.is_graded for standing in standings.values()))
