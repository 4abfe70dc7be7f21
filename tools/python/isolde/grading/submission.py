"""A student's file: loading it beside its course's referee, and asking its agent for moves."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
import io
import os
import sys
import time
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from ..board import Board
from ..courses.course import Course, move_named
from ..courses.referees import Udacity, course_of
from ..errors import ForfeitError, IsoldeError, describe

AGENT_CLASSES = ("AlphaBetaPlayer", "CustomPlayer")
MAX_SOURCE_BYTES = 16 << 20


def referee_in(folder: Path) -> str | None:
    """The name of the referee's module there. One term calls it game.py, and so may a student call a file."""
    if (folder / "isolation/__init__.py").is_file() or (folder / "isolation.py").is_file():
        return "isolation"
    game = folder / "game.py"
    is_small = game.is_file() and game.stat().st_size <= MAX_SOURCE_BYTES
    return "game" if is_small and b"def play_isolation" in game.read_bytes() else None


def require_referee(folder: Path) -> Path:
    if not referee_in(folder):
        raise IsoldeError(f"the course's `isolation` module is not in {folder}; --referee says where it is")
    return folder


def load_course(folder: Path) -> Course:
    name = str(referee_in(require_referee(folder)))
    sys.modules.setdefault("StringIO", io)  # All that Python 3 lacks for the referee of 2017.
    path = list(sys.path)
    sys.path.insert(0, str(folder))
    try:
        referee = importlib.import_module(name)
    finally:
        sys.path[:] = path  # CS 6601's referees overwrite its first entry.
    if not (board_class := getattr(referee, "Isolation", None) or getattr(referee, "Board", None)):
        raise IsoldeError(f"the referee {referee.__file__} has no class Board")
    course = course_of(board_class)
    _ = course.start  # Refuses an unknown game now, and not in the middle of one.
    return course


def load_module(path: Path) -> ModuleType:
    """Takes any file name, such as `Jane Doe (2).py`."""
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise IsoldeError(f"{path.name} is larger than {MAX_SOURCE_BYTES >> 20} MB")
    name = path.stem if path.stem.isidentifier() and path.stem not in sys.modules else "submission"
    if (
        not (spec := importlib.util.spec_from_loader(name, SourceFileLoader(name, str(path))))
        or not spec.loader
    ):
        raise IsoldeError(f"{path.name} is not a module")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def accepted(maker: type, **arguments: object) -> dict[str, object]:
    """Those of the arguments that a class takes, itself or by passing **kwargs on to a base class."""
    names: set[str] = set()
    for base in maker.__mro__[:-1]:
        parameters = inspect.signature(base).parameters
        names |= parameters.keys()
        if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
            break
    return {name: value for name, value in arguments.items() if name in names}


class Submission:
    """Loading one runs the student's code, and moves this process into the student's folder."""

    def __init__(self, path: Path, referee: Path | None = None) -> None:
        path = path.resolve(strict=True)
        folders = [referee.resolve()] if referee else [path.parent, *list(path.parents)[1:3]]
        folder = next(filter(referee_in, folders), folders[0])
        os.chdir(path.parent)
        self.course = load_course(folder)
        sys.path[:0] = [str(path.parent), str(folder)]
        self.module = load_module(path)

    def evaluate(self, expression: str, **names: object) -> Any:
        return eval(expression, vars(self.module), names)

    def new_agent(self, expression: str | None, seat: int) -> Any:
        """From a class or any expression in the module's names, or else from the course's usual class."""
        expression = expression or next((name for name in AGENT_CLASSES if hasattr(self.module, name)), None)
        if not expression:
            raise IsoldeError(f"it has no class {' or '.join(AGENT_CLASSES)}")
        agent = self.evaluate(expression, player_id=seat)
        if not isinstance(agent, type):
            return agent
        # AIND's older class plays plain minimax by default, but its tournament asks for alpha-beta.
        is_udacity = isinstance(self.course, Udacity)
        arguments = {"player_id": seat} if is_udacity else accepted(agent, method="alphabeta")
        try:
            inspect.signature(agent).bind(**arguments)
        except TypeError as error:
            raise IsoldeError(f"{expression}: {error}; name the agent as '{expression}(...)'") from None
        return agent(**arguments)

    def best_move(self, agent: Any, board: Board, limit_ms: float, is_strict: bool = True) -> str:
        """Raises ForfeitError where the course's referee would end the game. Only a strict limit ends it."""
        game = self.course.to_game(board, agent)
        moves = self.course.moves(game)  # The agent may change its board.
        deadline = time.monotonic() + limit_ms / 1000
        try:
            answer = self.course.ask(agent, game, deadline)
        except ForfeitError:
            raise
        except (Exception, SystemExit) as error:
            raise ForfeitError("crash", describe(error)) from error
        if is_strict and self.course.times_the_return and (late := time.monotonic() - deadline) > 0:
            raise ForfeitError(
                "timeout", f"the agent took {limit_ms + 1000 * late:.0f} ms of its {limit_ms:.0f}"
            )
        if move := move_named(moves, answer):
            return move
        if is_no_move(answer):
            raise ForfeitError(
                "giving_up", f"the agent gave up with the move {answer!r}, though it could move"
            )
        raise ForfeitError("illegal", f"the agent's move {answer!r:.80} is illegal")


def is_no_move(answer: object) -> bool:
    """None, (), (-1, -1) and the like."""
    if isinstance(answer, (tuple, list)):
        return not answer or is_no_move(answer[0]) or (isinstance(answer[0], int) and answer[0] == -1)
    return answer is None
