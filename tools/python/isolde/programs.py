"""Finds Isolde's programs and its shared library."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

from .errors import IsoldeError

PACKAGE = Path(__file__).resolve().parent
# Where a wheel keeps the programs, and where `make` leaves them.
OWN_FOLDERS = (PACKAGE / "bin", (PACKAGE / "../../../build").resolve())


def locate(name: str) -> str | None:
    """The file of that name in the package, or in build/, or beside $ISOLDE or the `isolde` on PATH."""
    folders = list(OWN_FOLDERS)
    if installed := shutil.which(os.environ.get("ISOLDE") or "isolde"):
        folders += [Path(installed).resolve().parent / place for place in (".", "../lib", "../lib64")]
    return next((str(folder / name) for folder in folders if (folder / name).is_file()), None)


def engine_path(choice: str | os.PathLike[str] | None = None) -> str:
    """The absolute path of the engine that the caller or $ISOLDE names, or else of the usual one."""
    name = os.fspath(choice or os.environ.get("ISOLDE") or locate("isolde") or "isolde")
    if not (path := shutil.which(name)):
        raise IsoldeError(f"there is no engine at {name!r}: run make, or set ISOLDE to its path")
    return str(Path(path).absolute())


def run_bundled() -> None:
    """The commands `isolde` and `isolde-match` that pip installs. On PATH they would find themselves."""
    name = Path(sys.argv[0]).name
    for folder in OWN_FOLDERS:
        if (folder / name).is_file():
            os.execv(folder / name, [name, *sys.argv[1:]])
    sys.exit(f"{name} is not built: run make")
