"""A child process that is spoken to in lines, and an engine that speaks UCI."""

from __future__ import annotations

import contextlib
import os
import re
import selectors
import signal
import subprocess
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from typing import IO, Any, cast

from .errors import IsoldeError

MAX_LINE_BYTES = 1 << 20
PROBLEM = re.compile(r"info string (?:ERROR|WARNING): (.*)")

_children: weakref.WeakSet[Child] = weakref.WeakSet()
# A fork waits while a child starts, or it would inherit pipes that it cannot find to close.
_starting = threading.Lock()


def _disown_children() -> None:
    """A forked process must not read from its parent's children, end them, or keep their pipes open."""
    _starting.release()
    for child in list(_children):
        child.close.detach()
        child.process.returncode = 0  # So that Popen neither waits for the process nor signals it.
        _end(child.process)


os.register_at_fork(
    before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_disown_children
)


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    for pipe in filter(None, (process.stdin, process.stdout)):
        pipe.close()
    if process.returncode is None:
        process.wait()


class Child:
    """`close` ends the process. So does dropping this object, and Python's exit."""

    def __init__(self, command: Sequence[str], **settings: Any) -> None:
        with _starting:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe, **settings)
            self.close = weakref.finalize(self, _end, self.process)
            _children.add(self)
        self._input, self._output = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)
        self._unread = bytearray()

    def send(self, *lines: str) -> None:
        """Where the process has ended, `receive` says so."""
        data = "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")
        with contextlib.suppress(OSError, ValueError):
            while data:
                data = data[self._input.write(data) :]

    def receive(self, deadline: float | None = None) -> str:
        """Raises TimeoutError at `deadline`, a time of time.monotonic(), and EOFError at the output's end."""
        while (end := self._unread.find(b"\n")) < 0 and len(self._unread) < MAX_LINE_BYTES:
            if not (data := self._read(deadline)):
                raise EOFError
            self._unread += data
        line = self._unread[: end + 1 or MAX_LINE_BYTES]
        del self._unread[: len(line)]
        return line.decode(errors="replace").rstrip("\r\n")

    def _read(self, deadline: float | None) -> bytes:
        try:
            if deadline is not None:
                with selectors.DefaultSelector() as selector:
                    selector.register(self._output, selectors.EVENT_READ)
                    if not selector.select(deadline - time.monotonic()):
                        raise TimeoutError
            return self._output.read(1 << 16)
        except ValueError:  # Another thread has closed the pipe.
            return b""


class UciProcess(Child):
    def __init__(self, command: Sequence[str]) -> None:
        self.name = command[0]
        # Ctrl-C goes to every process of the terminal's job. The engine inherits this mask, and so lives on.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            super().__init__(command)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def lines_until(self, last: str, deadline: float | None = None) -> Iterator[str]:
        """The output, up to and including the first line that starts with `last`."""
        line = ""
        while not line.startswith(last):
            try:
                line = self.receive(deadline)
            except EOFError:
                raise IsoldeError(f"{self.name} ended without an answer") from None
            yield line

    def ask(self, commands: Sequence[str], last: str, deadline: float | None = None) -> list[str]:
        """Sends the commands and returns `lines_until`. An error or a warning raises IsoldeError."""
        self.send(*commands)
        return list(map(checked, list(self.lines_until(last, deadline))))


def checked(line: str) -> str:
    if problem := PROBLEM.match(line):
        raise IsoldeError(problem[1])
    return line


def setoption(name: str, value: object) -> str:
    line = f"setoption name {name}" + ("" if value is None else f" value {value}")
    if not line.isprintable():
        raise ValueError(f"an option cannot hold a line end or another control character: {line!r}")
    return line
