"""Finds the submissions in a folder."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..errors import IsoldeError, one_line
from .submission import referee_in, require_referee

# What the courses tell their students to hand in, and the files that they hand out.
AGENT_FILES = ("game_agent.py", "my_custom_player.py", "submission.py", "player_submission.py")
COURSE_FILES = {
    "isolation.py",
    "sample_players.py",
    "test_players.py",
    "tournament.py",
    "run_match.py",
    "agent_test.py",
    "competition_agent.py",
    "player_submission_tests.py",
    "board_viz.py",
}
ARCHIVES = (".zip", ".ipynb", ".gz", ".tgz", ".tar", ".rar", ".7z")
MAX_STUDENTS, MAX_DEPTH, MAX_HASHED_BYTES = 2000, 5, 16 << 20


@dataclass(frozen=True)
class Student:
    name: str
    root: Path
    """The folder or the file that was handed in."""
    file: Path | None
    """The agent's. None where nothing that can be run was handed in."""
    referee: Path | None = None

    def path(self) -> Path:
        if not self.file:
            raise IsoldeError(
                f"it has none of {', '.join(AGENT_FILES)}, nor one other .py file; unpack any archive"
            )
        return self.file

    @cached_property
    def digest(self) -> str:
        """Changes with any file that was handed in, and with the referee."""
        paths = (
            [self.root] if self.root.is_file() else [p for p in files_below(self.root) if p.suffix != ".log"]
        )
        if self.referee:
            paths += sorted([*self.referee.glob("isolation/*.py"), *self.referee.glob("isolation.py")])
        digest = hashlib.sha256()
        for path in paths:
            with path.open("rb") as file:
                digest.update(file.read(MAX_HASHED_BYTES) + b"%d" % path.stat().st_size)
        return digest.hexdigest()


def is_hidden(path: Path) -> bool:
    return path.name.startswith(".") or path.name in ("__pycache__", "__MACOSX")


def is_the_courses(path: Path) -> bool:
    is_referee = path.name in ("isolation", "game.py") and referee_in(path.parent) == path.stem
    return is_referee or path.name in COURSE_FILES


def is_results(folder: Path) -> bool:
    names = {path.name for path in folder.glob("[!.]*")}
    return "games" in names and names <= {"games", "grades.csv", "grades.html"}


def files_below(folder: Path, depth: int = MAX_DEPTH) -> Iterator[Path]:
    """But for the results of `grade`, which may lie among them."""
    is_readable = os.access(folder, os.R_OK | os.X_OK)
    for path in sorted(folder.iterdir()) if depth and is_readable else []:
        if path.is_dir() and not is_hidden(path) and not is_results(path):
            yield from files_below(path, depth - 1)
        elif path.is_file() and not is_hidden(path) and os.access(path, os.R_OK):
            yield path


def agent_file(folder: Path) -> Path | None:
    """The one nearest the top. CS 6601 has one for each section of the assignment, and the last is whole."""
    files = [
        path for path in files_below(folder) if path.suffix.lower() == ".py" and not is_the_courses(path)
    ]
    named = sorted(
        (path for path in reversed(files) if path.name.lower() in AGENT_FILES), key=lambda p: len(p.parts)
    )
    if len(named) > 1:
        print(one_line(f"Of {len(named)} agents in {folder}, taking {named[0]}"), file=sys.stderr)
    others = [path for path in files if not is_the_courses(path.parent) and path.name != "__init__.py"]
    return named[0] if named else others[0] if len(others) == 1 else None


def is_one_submission(folder: Path) -> bool:
    has_sections = any(folder.glob("section*/submission.py"))
    has_students = any(any(folder.glob(f"*/{name}")) for name in AGENT_FILES)
    return has_sections or (any((folder / name).is_file() for name in AGENT_FILES) and not has_students)


def student_at(path: Path, referee: Path | None) -> Student | None:
    has_folder = (path.parent / path.stem).is_dir() and not is_the_courses(path.parent / path.stem)
    if path.is_dir():
        return Student(path.name, path, agent_file(path), referee)
    if path.suffix.lower() == ".py":
        return Student(path.name if has_folder else path.stem, path, path, referee)
    return Student(path.name, path, None) if path.suffix.lower() in ARCHIVES and not has_folder else None


def find_students(folder: Path, referee: Path | None, skipped: Path | None = None) -> list[Student]:
    """One for each subfolder, .py file and archive. A referee at the top serves them all."""
    referee = require_referee(referee) if referee else folder if referee_in(folder) else None
    if is_one_submission(folder):
        return [Student(folder.resolve().name, folder, agent_file(folder), referee)]
    ours = [path.resolve() for path in (skipped, referee) if path]
    paths = [path for path in sorted(folder.iterdir()) if not is_hidden(path) and path.resolve() not in ours]
    found = {path: None if is_the_courses(path) else student_at(path, referee) for path in paths}
    if others := [path.name for path, student in found.items() if not student]:
        print(one_line(f"Not taken for submissions: {', '.join(others)}"), file=sys.stderr)
    if not 0 < len(students := list(filter(None, found.values()))) <= MAX_STUDENTS:
        raise IsoldeError(f"{folder} holds {len(students)} submissions, and must hold 1 to {MAX_STUDENTS}")
    return students
