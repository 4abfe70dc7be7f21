"""A submission in a process of its own, so that whatever it does to itself stops nobody else.

This is no sandbox: the student's code runs with the user's rights.
"""

from __future__ import annotations

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any, TextIO

from ..courses.referees import Aind
from ..errors import ForfeitError, describe
from ..process import Child
from ..programs import PACKAGE
from .search_check import find_searches, run_search
from .submission import Submission

LOAD_SECONDS = 20.0
DEFAULT_MEMORY_MB = 2048
MAX_WRITTEN_FILE_BYTES = 256 << 20


class Worker:
    """The parent's side. After a failure it starts a new process when it is next called."""

    def __init__(self, path: Path, referee: Path | None, memory_mb: int = DEFAULT_MEMORY_MB) -> None:
        self.settings = [str(path.absolute()), referee and str(referee.absolute()), memory_mb]
        self.child: Child | None = None

    def __enter__(self) -> Worker:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        child, self.child = self.child, None
        if child:
            with contextlib.suppress(OSError):
                os.killpg(child.process.pid, signal.SIGKILL)  # With any process that it started.
            child.close()

    def call(self, seconds: float, name: str, *arguments: object) -> Any:
        """Calls a method of `Service`. Any failure raises ForfeitError."""
        if not self.child:
            program = (
                "import sys; sys.path[0] = sys.argv.pop(); from isolde.grading.worker import serve; serve()"
            )
            command = [sys.executable, "-B", "-c", program, str(PACKAGE.parent)]
            self.child = Child(command, stderr=subprocess.DEVNULL, start_new_session=True)
            self.call(LOAD_SECONDS, "load", *self.settings)
        child = self.child
        child.send(json.dumps([name, *arguments]))
        try:
            fault, answer = json.loads(child.receive(time.monotonic() + seconds))
        except TimeoutError:
            self.close()
            doing = "loading" if name == "load" else "running"
            raise ForfeitError("timeout", f"it was still {doing} after {seconds:g} s") from None
        except (EOFError, ValueError):
            self.close()
            raise ForfeitError("crash", f"its process ended with status {child.process.returncode}") from None
        if fault and (name == "load" or answer.startswith("MemoryError")):
            self.close()
        if fault:
            raise ForfeitError(fault, answer)
        return answer


class Service:
    """The child's side."""

    submission: Submission
    agent: Any

    def load(self, path: str, referee: str | None, memory_mb: int) -> None:
        if sys.platform == "linux":
            import resource

            for kind, size in (
                (resource.RLIMIT_DATA, memory_mb << 20),
                (resource.RLIMIT_FSIZE, MAX_WRITTEN_FILE_BYTES),
            ):
                with contextlib.suppress(ValueError):  # The limit is lower already.
                    resource.setrlimit(kind, (size, size))
        self.submission = Submission(Path(path), Path(referee) if referee else None)

    def course(self) -> dict[str, object]:
        course = self.submission.course
        return {
            "variant": course.start.variant,
            "fen": course.start.fen(),
            "limit_ms": course.limit_ms,
            "opening_plies": course.opening_plies,
            "grading_games": course.grading_games,
            "scores_endings": isinstance(course, Aind),
        }

    def new_game(self, expression: str | None, seat: int) -> None:
        self.agent = self.submission.new_agent(expression, seat)

    def move(self, moves: list[str], limit_ms: float) -> str:
        return self.submission.best_move(self.agent, self.submission.course.start.after(moves), limit_ms)

    def searches(self) -> list[str]:
        return list(find_searches(self.submission))

    def search(self, name: str, fen: str, depth: int) -> dict[str, object]:
        return run_search(self.submission, name, self.submission.course.start.at(fen), depth)


def pass_requests(stream: TextIO, requests: queue.Queue[str]) -> None:
    """The input ends where the parent has died, and then even an agent that loops must end."""
    for line in stream:
        requests.put(line)
    os._exit(0)


def serve() -> None:
    # The student's `print` and `input` get nothing of the conversation.
    source, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    sys.stdout = sys.stderr = os.fdopen(nothing, "w", encoding="utf-8", errors="replace")
    requests: queue.Queue[str] = queue.Queue()
    threading.Thread(target=pass_requests, args=(source, requests), daemon=True).start()
    service = Service()
    while True:
        name, *arguments = json.loads(requests.get())
        try:
            answer = [None, getattr(service, name)(*arguments)]
        except BaseException as error:
            answer = [error.fault if isinstance(error, ForfeitError) else "crash", describe(error)]
        print(json.dumps(answer), file=answers, flush=True)
