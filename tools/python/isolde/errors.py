"""The package's own exception, and the wording of other people's."""

import traceback
from pathlib import Path
from typing import Literal


class IsoldeError(Exception):
    """Something that the user can put right."""


Fault = Literal["crash", "timeout", "illegal", "giving_up"]


class ForfeitError(IsoldeError):
    """An agent gave no legal move in time."""

    def __init__(self, fault: Fault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


def is_users(filename: str) -> bool:
    folders = (Path(__file__).parent, Path(traceback.__file__).parent)
    return not filename.startswith("<") and not any(
        Path(filename).is_relative_to(folder) for folder in folders
    )


def describe(error: BaseException) -> str:
    """One line of at most 300 characters, with the last place in the user's code that the error passed."""
    text = str(error) if isinstance(error, IsoldeError) else f"{type(error).__name__}: {error}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if is_users(frame.filename)]
    has_place = frames and not isinstance(error, (IsoldeError, SyntaxError))
    place = f" ({Path(frames[-1].filename).name[:40]}, line {frames[-1].lineno})" if has_place else ""
    return one_line(text[:1000])[:240].removesuffix(":") + place


def one_line(text: str) -> str:
    """Makes outside text safe for a terminal, a tag or a cell."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
