"""A student's file: loading it beside its course's referee, and asking its agent for moves."""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import inspect
import io
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from ..courses.course import Course, move_named, spelling
from ..courses.referees import Udacity, course_of
from ..errors import ForfeitError, IsoldeError, describe

AGENT_CLASSES = ("AlphaBetaPlayer", "CustomPlayer")
MAX_SOURCE_BYTES = 16 << 20
PYTHON_2 = re.compile(
    r"SyntaxError|TabError|'(xrange|iter(items|keys|values)|has_key|cPickle|cStringIO|unicode)'"
)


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


def referee_near(folder: Path) -> Path:
    """The folder or one of the two above it, whichever is the first to have a referee."""
    return require_referee(next(filter(referee_in, [folder, *list(folder.parents)[:2]]), folder))


def referee_error(error: BaseException) -> IsoldeError:
    text = describe(error)
    cause = "seems to be in Python 2, and must be ported to Python 3" if PYTHON_2.search(text) else "fails"
    return IsoldeError(f"the referee {cause}: {text}")


def load_course(folder: Path) -> Course:
    name = str(referee_in(require_referee(folder)))
    sys.modules.setdefault("StringIO", io)  # All that Python 3 lacks for the referee of 2017.
    path = list(sys.path)
    sys.path.insert(0, str(folder))
    try:
        referee = importlib.import_module(name)
    except Exception as error:
        raise referee_error(error) from None
    finally:
        sys.path[:] = [str(folder), *path]  # CS 6601's referees overwrite the first entry.
    if not (board_class := getattr(referee, "Isolation", None) or getattr(referee, "Board", None)):
        raise IsoldeError(f"the referee's `{name}` has no class Board")
    if isinstance(course := course_of(board_class), Udacity) and not hasattr(referee, "fork_get_action"):
        raise IsoldeError("the referee has no fork_get_action: give the folder that holds the whole package")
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
    """Loading one runs the student's code. Whatever that code raises becomes a ForfeitError."""

    def __init__(self, path: Path, course: Course) -> None:
        self.course = course
        sys.path.insert(0, str(path.parent))
        with self.running():
            self.module = load_module(path)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Put only calls of the student's code in it, or our own errors would count against the student."""
        try:
            yield
        except (ForfeitError, KeyboardInterrupt):
            raise
        except BaseException as error:
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            is_the_referees = frame.f_globals.get("__name__") == self.course.board_class.__module__
            if is_the_referees and PYTHON_2.search(describe(error)):
                raise referee_error(error) from None
            raise ForfeitError("crash", describe(error)) from error

    def new_agent(self, expression: str | None, seat: int) -> Any:
        """From a class or any expression in the module's names, or else from the course's usual class."""
        expression = expression or next((name for name in AGENT_CLASSES if hasattr(self.module, name)), None)
        if not expression:
            raise ForfeitError("crash", f"it has no class {' or '.join(AGENT_CLASSES)}")
        with self.running():
            agent = eval(expression, vars(self.module), {"player_id": seat})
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

    def best_move(
        self, agent: Any, game: Any, limit_ms: float, clock: Callable[[], float], is_strict: bool = True
    ) -> str:
        """The `spelling` of its action. Raises ForfeitError where the course's referee would end the game.

        Only a strict limit ends it.
        """
        moves = {spelling(action): action for action in self.course.actions(game)}
        game = self.course.copy(game)
        deadline = clock() + limit_ms / 1000
        with self.running():
            answer = self.course.ask(agent, game, lambda: 1000 * (deadline - clock()))
            if is_strict and self.course.times_the_return and (late := clock() - deadline) > 0:
                took = limit_ms + 1000 * late
                raise ForfeitError("timeout", f"the agent took {took:.0f} ms of its {limit_ms:.0f}")
            if move := move_named(moves, answer):
                return move
            if is_no_move(answer):
                raise ForfeitError(
                    "giving_up", f"the agent gave up with {answer!r:.80}, though it could move"
                )
            raise ForfeitError("illegal", f"the agent's move {answer!r:.80} is illegal")


def is_no_move(answer: object) -> bool:
    """None, (), (-1, -1) and the like."""
    if isinstance(answer, (tuple, list)):
        return not answer or is_no_move(answer[0]) or (isinstance(answer[0], int) and answer[0] == -1)
    return answer is None
