"""A UCI engine as a child process, read without threads so that its latencies can be timed."""

import os
import select
import shlex
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

REPLY_SECONDS = 120


class EngineError(Exception):
    """An engine did something that makes its figures meaningless."""


@dataclass(frozen=True)
class Program:
    """How to start an engine."""

    command: str
    options: dict[str, str] = field(default_factory=dict)


class Engine:
    """A running engine."""

    def __init__(self, name: str, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.name = name
        self.uciok_seconds = 0.0
        self._pid = process.pid
        self._input, self._output = process.stdin.fileno(), process.stdout.fileno()
        self._pending = b""

    def send(self, command: str) -> None:
        try:
            os.write(self._input, f"{command}\n".encode())
        except BrokenPipeError:
            raise EngineError(f"{self.name} exited before '{command}'") from None

    def read_until(self, prefix: str) -> list[str]:
        """Returns the lines up to and including the first that starts with `prefix`."""
        deadline = time.monotonic() + REPLY_SECONDS
        lines: list[str] = []
        while not lines or not lines[-1].startswith(prefix):
            if b"\n" not in self._pending:
                self._receive(deadline, prefix)
                continue
            line, _, self._pending = self._pending.partition(b"\n")
            lines.append(line.decode(errors="replace").strip())
            if lines[-1].startswith("info string ERROR"):
                raise EngineError(f"{self.name} said: {lines[-1]}")
        return lines

    def _receive(self, deadline: float, awaited: str) -> None:
        if not select.select([self._output], [], [], max(0, deadline - time.monotonic()))[0]:
            raise EngineError(f"{self.name} sent no '{awaited}' in {REPLY_SECONDS} s")
        data = os.read(self._output, 1 << 16)
        if not data:
            raise EngineError(f"{self.name} exited before sending '{awaited}'")
        self._pending += data

    def ask(self, command: str, prefix: str) -> tuple[list[str], float]:
        """Returns the reply up to `prefix`, and the seconds that it took."""
        start = time.perf_counter()
        self.send(command)
        return self.read_until(prefix), time.perf_counter() - start

    def set_option(self, name: str, value: object) -> None:
        self.send(f"setoption name {name} value {value}")

    def set_up(self, variant: str, fen: str) -> None:
        """Starts a new game, with empty tables and no book. An engine with no such option ignores it."""
        self.set_option("OwnBook", "false")
        self.set_option("UCI_Variant", variant)
        self.send("ucinewgame")
        self.send(f"position fen {fen}")
        self.ask("isready", "readyok")

    def require_variant(self, variant: str) -> None:
        """Fairy-Stockfish silently plays chess where it does not know a name."""
        lines, _ = self.ask("uci", "uciok")
        if not any("UCI_Variant" in line and variant in line.split() for line in lines):
            raise EngineError(f"{self.name} does not list {variant} under UCI_Variant")

    def resident_megabytes(self) -> float:
        pages = int(Path(f"/proc/{self._pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


@contextmanager
def running(program: Program) -> Iterator[Engine]:
    """Starts an engine, sets its options, and ends it afterwards."""
    start = time.perf_counter()
    try:
        process = subprocess.Popen(
            shlex.split(program.command), stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
    except (OSError, ValueError, IndexError) as error:
        raise EngineError(f"cannot start '{program.command}': {error}") from None
    with process:
        try:
            engine = Engine(program.command, process)
            engine.ask("uci", "uciok")
            engine.uciok_seconds = time.perf_counter() - start
            for name, value in program.options.items():
                engine.set_option(name, value)
            yield engine
        finally:
            process.kill()
