"""The command's side of a sandbox. This is the one way in which a referee or a submission is run."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import secrets
import shutil
import signal
import site
import sys
import tempfile
import threading
import time
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from ..commands.options import add_referee, add_seed, seconds, whole
from ..errors import Fault, ForfeitError, IsoldeError, one_line
from ..process import Child
from .roster import Referee, Student
from .sandbox import python_command
from .service import REFUSAL

START_SECONDS, POLL_SECONDS = 120, 0.1


def add_sandbox_arguments(parser: argparse.ArgumentParser) -> None:
    add_referee(parser)
    add_seed(parser)
    loading = "seconds to load a submission, and to make an agent (default 20)"
    parser.add_argument("--load-time", type=seconds, default=20.0, metavar="SECONDS", help=loading)
    memory = "MB for each process of a submission (default 2048)"
    parser.add_argument("--memory", type=whole(64, 1 << 20), default=2048, help=memory)
    parser.add_argument("--trusted", action="store_true", help="run the code with your own rights")


@dataclass(frozen=True)
class Settings:
    referee: Referee
    arguments: argparse.Namespace
    stop: threading.Event = field(default_factory=threading.Event)
    """Once it is set, every call raises CancelledError."""


class GraderError(IsoldeError):
    """A failure of ours or of the referee's, which must count against nobody."""

    def __init__(self, message: str, student: Student | None = None) -> None:
        super().__init__(message)
        self.student = student
        """In whose process it happened."""


def environment() -> dict[str, str]:
    """Only what Python needs in order to start, and to find its packages and Isolde's library."""
    engine = shutil.which(os.environ.get("ISOLDE") or "isolde")
    variables = {
        "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH"),
        "PYTHONPYCACHEPREFIX": sys.pycache_prefix,
        "PYTHONUSERBASE": site.getuserbase(),
        "ISOLDE": engine and str(Path(engine).absolute()),
    }
    ones = "PYTHONUTF8 PYTHONHASHSEED MALLOC_ARENA_MAX OMP_NUM_THREADS OPENBLAS_NUM_THREADS MKL_NUM_THREADS"
    return {name: value for name, value in variables.items() if value} | dict.fromkeys(ones.split(), "1")


def user_seconds(pid: int) -> float:
    """The processor time that Linux has counted for a process, or 0 where that is not known."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
        return int(fields[11]) / os.sysconf("SC_CLK_TCK")
    except (OSError, IndexError):
        return 0


class Worker:
    """A student's sandbox, or without a student the judge's. After a failure the next call starts anew."""

    def __init__(self, settings: Settings, student: Student | None = None) -> None:
        self.settings, self.student = settings, student
        self.child: Child | None = None
        self.pid = self.lifeline = 0
        self.has_run_submission = False
        """From then on, all that comes out of the sandbox may be forged."""

    def __enter__(self) -> Worker:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        child, self.child, self.has_run_submission = self.child, None, False
        if child:
            os.close(self.lifeline)
            for pipe in filter(None, (child.process.stdin, child.process.stdout)):
                pipe.close()
            child.process.wait()
            child.close()

    def start(self) -> None:
        if self.student and self.student.problem:
            raise ForfeitError("crash", self.student.problem)
        arguments, (lifeline, self.lifeline) = self.settings.arguments, os.pipe()
        files = {f"referee/{name}": path for name, path in self.settings.referee.files.items()}
        files |= {
            f"submission/{name}": path for name, path in (self.student.files if self.student else {}).items()
        }
        job = {
            "files": {name: str(path.absolute()) for name, path in files.items()},
            "temporary": tempfile.gettempdir(),
            "lifeline": lifeline,
            "memory_mb": arguments.memory,
            "is_trusted": arguments.trusted,
        }
        command = python_command("sandbox")
        self.child = Child(command, cwd="/", env=environment(), pass_fds=[lifeline], start_new_session=True)
        os.close(lifeline)
        try:
            self.request([job], object, START_SECONDS)
            self.pid = self.request(["load_referee", arguments.trusted], int, START_SECONDS)
        except ForfeitError as error:
            is_refused = sys.platform == "darwin" and not arguments.trusted
            raise GraderError(
                (REFUSAL if is_refused else "cannot start the referee: {}").format(error)
            ) from None
        if self.student:
            self.has_run_submission = True
            try:
                self.request(["load_submission", self.student.agent], object, arguments.load_time)
            except IsoldeError:
                self.close()
                raise

    def call(self, *request: object, kind: type = object, wall: float = 0, processor: float = 0) -> Any:
        """Calls a method of `Service`, within so many seconds where they are given. The answer is a `kind`.

        Raises ForfeitError for a failure of the student's, and GraderError for any other.
        """
        if not self.child:
            self.start()
        try:
            return self.request(list(request), kind, wall, processor)
        except ForfeitError as error:
            if self.student:
                raise
            raise GraderError(f"the referee fails: {error}") from None

    def request(self, request: list[object], kind: type, wall: float, processor: float = 0) -> Any:
        """The token makes the other side read each request, so that sending never blocks."""
        assert self.child
        token, keeper, may_be_forged = secrets.token_hex(8), self.child.process, self.has_run_submission
        try:
            echo, fault, answer = json.loads(self.exchange(json.dumps([token, *request]), wall, processor))
        except ForfeitError:
            self.close()
            raise
        except EOFError:
            self.close()
            raise GraderError("the process that keeps the sandbox has ended", self.student) from None
        except (ValueError, TypeError, RecursionError):
            echo = fault = answer = None
        if echo == token and fault is None and isinstance(answer, kind):
            return answer
        if fault not in (*get_args(Fault), "ours") or not isinstance(answer, str):
            echo, fault, answer = None, "crash", "its process sent something that is no answer"
        if echo != token or fault == "ours" or answer.startswith("MemoryError"):
            self.close()
        message = one_line(answer[:400])
        if fault != "ours":
            raise ForfeitError(fault, message)
        # Or else a submission could call off each game that it is losing, and have it played again.
        if may_be_forged and not keeper.returncode and not self.settings.referee.explains(message):
            raise ForfeitError("crash", message)
        raise GraderError(message, self.student)

    def signal_submission(self, number: signal.Signals) -> None:
        """It is stopped between requests, so that it cannot take the processors during another's move."""
        if self.has_run_submission:
            with contextlib.suppress(ProcessLookupError, PermissionError):  # It has ended.
                os.killpg(self.pid, number)

    def exchange(self, line: str, wall: float, processor: float) -> str:
        assert self.child
        began, used, answer = time.monotonic(), processor and user_seconds(self.pid), None
        self.signal_submission(signal.SIGCONT)
        self.child.send(line)
        while answer is None:
            if self.settings.stop.is_set():
                raise CancelledError
            try:
                answer = self.child.receive(time.monotonic() + POLL_SECONDS)
            except TimeoutError:
                if wall and time.monotonic() - began > wall:
                    raise ForfeitError("timeout", f"it was still running after {wall:g} s") from None
            if processor and user_seconds(self.pid) - used > processor:
                raise ForfeitError("timeout", f"it was still running after {processor:g} s of processor time")
        self.signal_submission(signal.SIGSTOP)
        return answer
