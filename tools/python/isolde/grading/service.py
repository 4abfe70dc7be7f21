"""What runs in a sandbox. With the referee alone it is the judge, and with a submission it is a player."""

from __future__ import annotations

import contextlib
import json
import math
import numbers
import os
import random
import socket
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..courses.course import Course, Opponent, Replay, spelling
from ..errors import ForfeitError, IsoldeError, describe
from . import search_check
from .alphabeta import Heuristic, Searcher, named_heuristic
from .submission import Submission, load_course, referee_error

REFUSAL = "cannot isolate submissions on this system ({}). For code that you trust, give --trusted"


def require_confinement() -> None:
    """Tries what the sandbox forbids, since a system may accept its rules and not enforce them."""

    def bind() -> None:
        with socket.socket() as own:
            own.bind(("127.0.0.1", 0))

    trials: dict[str, Callable[[], object]] = {
        "reading": lambda: list(Path("..").iterdir()),
        "writing": lambda: tempfile.TemporaryFile(dir="..").close(),
        "signals": lambda: os.kill(os.getppid(), 0),
        "sockets": bind,
    }
    for name, trial in trials.items():
        with contextlib.suppress(OSError):
            trial()
            raise IsoldeError(REFUSAL.format(f"the sandbox does not restrict {name}"))


class Service:
    """Each public method is a request. `moves` is always the whole game so far."""

    course: Course
    submission: Submission
    replay: Replay
    agent: Any
    function: Heuristic | None = None

    def load_referee(self, is_trusted: bool) -> int:
        if not is_trusted:
            require_confinement()
        self.course = load_course(Path("referee").absolute())
        return os.getpid()

    def load_submission(self, name: str) -> None:
        path = Path("submission", name).absolute()
        os.chdir(path.parent)
        self.submission = Submission(path, self.course)

    # The judge's requests.

    def rules(self, limit_ms: float | None) -> dict[str, object]:
        """The fields of `Rules`. A trial game first finds a referee that cannot be played on.

        It is also followed as a player's process does it, where a failure would count against the student.
        """
        course, dice = self.course, random.Random(1)
        try:
            replay = Replay(course)
            while replay.legal:
                course.copy(replay.game)
                replay.follow([*replay.moves, dice.choice(sorted(replay.legal))])
            for seat in (0, 1):
                Replay(course, object(), seat).follow(replay.moves)
        except Exception as error:
            raise referee_error(error) from None
        start = None
        with contextlib.suppress(IsoldeError):
            start = [course.start.variant, course.start.fen()]
        return {
            "start": start,
            "limit_ms": limit_ms or course.limit_ms,
            "hang_seconds": course.hang_seconds(limit_ms or course.limit_ms),
            "opening_plies": course.opening_plies,
            "games": course.grading_games,
        }

    def new_game(self) -> None:
        self.replay = Replay(self.course)

    def look(self, moves: list[str], has_names: bool) -> tuple[dict[str, str], int]:
        """The legal moves with Isolde's names for them, and the winner where there are none."""
        replay = self.replay.follow(moves)
        names = {m: self.course.name(replay.game, a) if has_names else m for m, a in replay.legal.items()}
        return names, replay.winner()

    def textbook_move(self, moves: list[str], name: str, depth: int, seconds: float | None, seed: str) -> str:
        replay = self.replay.follow(moves)
        searcher = Searcher(self.course, self.function or named_heuristic(self.course, name), depth, seconds)
        actions = [replay.legal[move] for move in sorted(replay.legal)]
        return spelling(searcher.best_action(replay.game, actions, random.Random(seed)))

    def choose_samples(self, depth: int, count: int, seed: int) -> int:
        self.samples = search_check.samples(self.course, depth, count, random.Random(seed))
        return len(self.samples)

    def sample(self, number: int) -> dict[str, Any]:
        return self.samples[number]

    # A player's requests.

    def new_agent(self, expression: str | None, seat: int) -> None:
        self.agent = self.submission.new_agent(expression, seat)
        self.replay = Replay(self.course, self.agent, seat)

    def move(self, moves: list[str], limit_ms: float) -> str:
        return self.submission.best_move(
            self.agent, self.replay.follow(moves).game, limit_ms, self.course.clock
        )

    def new_function(self, name: str, seat: int) -> None:
        """From now on `textbook_move` scores with the student's function."""
        player = Opponent()
        with self.submission.running():
            function = getattr(self.submission.module, name)
            function = function().score if isinstance(function, type) else function

        def heuristic(game: Any, is_to_move: bool) -> float:
            with self.submission.running():
                value = function(game, self.course.viewpoint(player, is_to_move, seat))
            if not isinstance(value, numbers.Real) or math.isnan(value):
                raise ForfeitError("crash", f"it returned {value!r:.60}, and no number")
            return float(value)

        self.function, self.replay = heuristic, Replay(self.course, player, seat)

    def parts(self) -> dict[str, bool]:
        return search_check.parts(self.submission)

    def search(self, name: str, moves: list[str], depth: int) -> dict[str, object]:
        return search_check.run_search(self.submission, name, moves, depth)

    def evaluate(self, moves: list[str], seat: int) -> float:
        self.new_function(search_check.EVALUATION, seat)
        assert self.function
        return self.function(self.replay.follow(moves).game, seat == len(moves) % 2)


def main() -> None:
    """Answers [token, name, *arguments] with [token, None, answer] or [token, fault, message]."""
    # The student's `print` and `input` get nothing of the conversation.
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    service, sys.dont_write_bytecode = Service(), True
    for token, name, *arguments in map(json.loads, requests):
        try:
            answer = [None, getattr(service, name)(*arguments)]
        except ForfeitError as error:
            answer = [error.fault, describe(error)]
        except (MemoryError, KeyboardInterrupt) as error:
            answer = ["crash", describe(error)]
        except Exception as error:
            answer = ["ours", describe(error)]
        print(json.dumps([token, *answer]), file=answers, flush=True)
