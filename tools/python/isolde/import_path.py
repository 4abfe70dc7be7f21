"""Keeps the working directory, which may hold a student's random.py, out of the package's own imports.

This module runs first, so it may import only what Python has loaded at its start.
"""

import os
import sys


def without_working_directory() -> list[str]:
    """`sys.path` less that folder, whether `python3 -m` or PYTHONPATH put it there."""

    def is_here(entry: str) -> bool:
        try:
            return os.path.samefile(entry or os.curdir, os.curdir)  # noqa: PTH121
        except OSError:
            return False

    return [entry for entry in sys.path if not is_here(entry)]
