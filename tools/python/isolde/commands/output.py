"""What the commands write: files, CSV and progress."""

import csv
import io
import os
import re
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import one_line

PROGRESS_SECONDS = 5


def check_replaceable(path: Path, mark: str) -> None:
    """Refuses a file whose first kilobyte lacks the mark of the program's own output."""
    if not path.exists():
        return
    with path.open("rb") as file:
        head = file.read(1024)
    if head and mark.encode() not in head.replace(b"\r", b""):
        raise FileExistsError(f"{path} is a file of another kind, and is left alone")


def replace_file(path: Path, data: bytes) -> None:
    """A crash leaves the old file or the new one, and never a part."""
    part = path.with_name(f".{path.name}.part")
    with part.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    part.replace(path)


def csv_cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gains an apostrophe.

    In many countries a spreadsheet starts a new cell at each semicolon, even between quotes.
    """
    if not isinstance(value, str):
        return value
    return re.sub(r'(^|;)(?=[ "]*[-=+@])', r"\1'", one_line(value))


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(csv_cell, row) for row in rows)
    return text.getvalue()


class Progress:
    """Counts on standard error: in one line on a terminal, and every few seconds in a pipe."""

    def __init__(self, total: int, unit: str) -> None:
        self.total, self.unit, self.done = total, unit, 0
        self.began = self.shown = time.monotonic()
        self.is_live = sys.stderr.isatty()
        self.lock = threading.Lock()

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        """Call it before printing anything else."""
        if self.is_live:
            print("\r" + " " * 60, end="\r", file=sys.stderr, flush=True)

    def advance(self, count: int = 1) -> None:
        with self.lock:
            self.done += count
            if (now := time.monotonic()) - self.shown < (0.2 if self.is_live else PROGRESS_SECONDS):
                return
            self.shown, line = now, f"{self.done} of {self.total} {self.unit}"
            if self.done:
                left = (now - self.began) * (self.total - self.done) / self.done
                line += f", about {left:.0f} s left" if left < 120 else f", about {left / 60:.0f} min left"
            self.clear()
            print(line, end="" if self.is_live else "\n", file=sys.stderr, flush=True)
