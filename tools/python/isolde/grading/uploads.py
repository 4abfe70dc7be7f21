"""What a student hands in: files, zip archives and notebooks, and the agent among them."""

from __future__ import annotations

import errno
import json
import os
import re
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path, PurePosixPath

from ..errors import IsoldeError
from .submission import AGENT_CLASSES, MAX_SOURCE_BYTES, referee_in

Files = dict[str, Path]
"""Where each file is, by its name within a submission."""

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
MAX_DEPTH, MAX_NESTED_ZIPS, MAX_DEPTH_IN_ZIP = 5, 2, 32
SUBMISSION_LIMITS, CLASS_LIMITS = (10_000, 256 << 20), (200_000, 4 << 30)


class UploadError(IsoldeError):
    """An archive or a notebook is damaged or too large."""


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "__MACOSX")


def is_the_courses(path: Path) -> bool:
    is_referee = path.name in ("isolation", "game.py") and referee_in(path.parent) == path.stem
    return is_referee or path.name in COURSE_FILES


def is_results(folder: Path) -> bool:
    names = {path.name for path in folder.glob("[!.]*")}
    return "games" in names and names <= {"games", "results", "grades.csv", "grades.html"}


def files_below(folder: Path, depth: int = MAX_DEPTH) -> Iterator[Path]:
    """But for the results of `grade`, and for links, which could lead to anybody's files."""
    for path in sorted(folder.iterdir()) if depth and os.access(folder, os.R_OK | os.X_OK) else []:
        if is_hidden(path.name) or path.is_symlink():
            continue
        if path.is_dir() and not is_results(path):
            yield from files_below(path, depth - 1)
        elif path.is_file() and os.access(path, os.R_OK):
            yield path


def files_of(path: Path) -> Files:
    if not path.is_dir():
        return {path.name: path}
    return {file.relative_to(path).as_posix(): file for file in files_below(path)}


def source(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_SOURCE_BYTES)


def with_imports(path: Path) -> Files:
    """A module or a package, with those beside it that it imports, directly or not.

    Python's own modules go first, since a classmate's file may have any name.
    """
    files, paths = {}, [path]
    for entry in paths:
        for file in files_of(entry).values():
            files[file.relative_to(path.parent).as_posix()] = file
            text = source(file).decode(errors="replace") if file.suffix.lower() == ".py" else ""
            for line in re.findall(r"(?m)(?:^|[:;])[ \t]*(from +\w+|import +[\w., ]+)", text):
                for name in re.findall(r"\w+", line):
                    if name not in sys.builtin_module_names and not PathFinder.find_spec(name, sys.path):
                        beside = (path.with_name(name), path.with_name(f"{name}.py"))
                        paths += [p for p in beside if p not in paths and p.exists() and not p.is_symlink()]
    return files


def check_size(name: str, sizes: list[int], limits: tuple[int, int]) -> None:
    if len(sizes) > limits[0] or sum(sizes) > limits[1]:
        raise UploadError(f"{name} holds more than {limits[0]:,} files or {limits[1] >> 20:,} MB")


def unzip(archive: Path, scratch: Path, limits: tuple[int, int], taken: list[int]) -> Path:
    """Unpacks into a new folder, less any that wrap the whole. `taken` has the sizes of earlier files."""
    folder = Path(tempfile.mkdtemp(dir=scratch), "unpacked")
    folder.mkdir()
    try:
        with zipfile.ZipFile(archive) as contents:
            # zipfile gives no more of a file than its stated size.
            taken += [entry.file_size for entry in contents.infolist()]
            check_size(archive.name, taken, limits)
            for entry in contents.infolist():
                name = entry.filename.replace("\\", "/")
                parts = [part for part in name.split("/") if part not in ("", ".")]
                is_left_out = any(map(is_hidden, parts))  # As ".." is.
                if name.endswith("/") or is_left_out or not 0 < len(parts) <= MAX_DEPTH_IN_ZIP:
                    continue
                if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError("it is compressed by another method than deflate")
                folder.joinpath(*parts[:-1]).mkdir(parents=True, exist_ok=True)
                with contents.open(entry) as packed, folder.joinpath(*parts).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError) as error:
        if isinstance(error, OSError) and error.errno in (
            errno.ENOSPC,
            errno.EDQUOT,
            errno.EIO,
            errno.EACCES,
        ):
            raise
        raise UploadError(f"{archive.name} cannot be unpacked: {error}") from None
    while len(entries := list(folder.iterdir())) == 1 and entries[0].is_dir():
        folder = entries[0]
    return folder


def exported(notebook: Path, scratch: Path) -> Path:
    """The module that CS 6601 makes: the cells that begin with #export, less the lines that run tests."""
    check_size(notebook.name, [notebook.stat().st_size], SUBMISSION_LIMITS)
    lines = []
    try:
        for cell in json.loads(notebook.read_bytes())["cells"]:
            first, *rest = "".join(cell["source"]).split("\n")
            if cell["cell_type"] == "code" and re.fullmatch(r"\s*#\s*export\s*", first, re.IGNORECASE):
                lines += [line for line in rest if not line.lstrip().startswith("tests")]
        path = Path(tempfile.mkdtemp(dir=scratch), notebook.name)
        path.write_bytes("\n".join([*lines, ""]).encode())
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise UploadError(f"{notebook.name} cannot be read as a notebook: {error}") from None
    return path


def modules_in(files: Files) -> list[str]:
    """The student's own."""
    return [
        name
        for name, path in files.items()
        if name.lower().endswith(".py")
        and PurePosixPath(name).name not in (*COURSE_FILES, "__init__.py")
        and not is_the_courses(path)
    ]


def defines_agent(path: Path) -> bool:
    return bool(re.search(rf"\bclass +({'|'.join(AGENT_CLASSES)})\b".encode(), source(path)))


def agent_in(files: Files) -> str | None:
    """The one nearest the top. CS 6601 has one for each section of the assignment, and the last is whole."""
    modules = modules_in(files)
    if named := [name for name in reversed(modules) if PurePosixPath(name).name.lower() in AGENT_FILES]:
        return min(named, key=lambda name: name.count("/"))
    defining = [name for name in modules if defines_agent(files[name])]
    return defining[0] if len(defining) == 1 else None


def opened(files: Files, scratch: Path, taken: list[int]) -> Files:
    """Where no file is the agent, the archives are unpacked in place, and then the notebooks exported."""
    files = dict(files)
    for suffix in [".zip"] * MAX_NESTED_ZIPS + [".ipynb"]:
        for name in [] if agent_in(files) else [name for name in files if name.lower().endswith(suffix)]:
            path, place = files.pop(name), PurePosixPath(name)
            if suffix == ".zip":
                inner = files_of(unzip(path, scratch, SUBMISSION_LIMITS, taken))
                files |= {str(place.parent / inner_name): file for inner_name, file in inner.items()}
            elif (module := exported(path, scratch)).stat().st_size:
                stem = "submission" if place.stem == "notebook" else place.stem
                files[str(place.with_name(f"{stem}.py"))] = module
    return files
