"""Isolde as a player in a course's referee."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from typing import Any

from ..board import Board
from ..engine import improving_moves
from ..errors import IsoldeError
from ..programs import engine_path
from .position import UDACITY, Square
from .referees import Aind, Cs6601, Udacity, course_of


class Player:
    """What the three players share.

    Each move starts an engine of its own, so a referee may copy, pickle or fork a player at any time.
    """

    course_limit_ms = Aind.limit_ms

    def __init__(
        self,
        *,
        depth: int | None = None,
        options: Mapping[str, object] | None = None,
        limit_ms: float | None = None,
        margin_ms: float = 30.0,
        engine: str | None = None,
    ) -> None:
        self.depth = depth
        self.limit_ms = self.course_limit_ms if limit_ms is None else limit_ms
        self.margin_ms = margin_ms
        # Every move pays for touching its table's memory, so a short search is faster with a small one.
        self.options = {"Hash": int(min(1 + self.limit_ms / 50, 64)), "Move Overhead": 0, **(options or {})}
        self.engine = engine_path(engine)

    def think(self, board: Board, left_ms: float) -> Generator[str, None, None]:
        """Ever better moves. The engine has until the margin begins, and is ended halfway through it."""
        think_ms = min(left_ms, self.limit_ms) - self.margin_ms
        deadline = time.monotonic() + (think_ms + self.margin_ms / 2) / 1000
        seconds = max(0, think_ms) / 1000
        return improving_moves(self.engine, self.options, board, seconds, self.depth, deadline)

    def answer(self, game: Any, left_ms: float) -> Any:
        """The best move by the deadline, as the referee spells it."""
        began = time.monotonic()
        course = course_of(game.__class__)
        if not (moves := course.moves(game)):
            return course.no_action
        board = course.to_board(game)
        left_ms = min(left_ms, self.limit_ms) - 1000 * (time.monotonic() - began)
        found = list(moves) if len(moves) == 1 else list(self.think(board, left_ms))
        if not found:
            warnings.warn("Isolde had no move in time, and plays the first legal one", stacklevel=3)
        return moves[found[-1] if found else next(iter(moves))]


class AindPlayer(Player):
    """Plays in Udacity's AIND-Isolation."""

    def get_move(
        self, game: Any, legal_moves: Any = None, time_left: Callable[[], float] | None = None
    ) -> Square:
        """Takes `(game, time_left)`, or the older `(game, legal_moves, time_left)`."""
        square: Square = self.answer(game, (time_left or legal_moves)())
        return square


class SkidPlayer(Player):
    """Plays in every term of CS 6601."""

    course_limit_ms = Cs6601.limit_ms

    def get_name(self) -> str:
        return "Isolde"

    def move(self, game: Any, legal_moves: Any = None, time_left: Callable[[], float] | None = None) -> Any:
        """Takes `(game, time_left)`, or the older `(game, legal_moves, time_left)`."""
        left_ms = (time_left or legal_moves)()
        # `time_limit=0` means no limit, and then the referee counts down from 0.
        return self.answer(game, left_ms if left_ms > 0 else self.limit_ms)


class UdacityPlayer(Player):
    """Plays in Udacity's "Adversarial Search" project."""

    def __init__(self, player_id: int, **settings: Any) -> None:
        super().__init__(**settings)
        self.player_id = player_id
        self.queue: Any = None
        self.context: Any = None

    def get_action(self, state: Any) -> None:
        """Each move has a new process, which has no time to learn the game. It is always `udacity11x9`."""
        self.queue.put(state.actions()[0])
        began, course = time.monotonic(), Udacity(type(state))
        actions, board = course.moves(state), course.position(state).board(Board(UDACITY))
        with closing(self.think(board, self.limit_ms - 1000 * (time.monotonic() - began))) as moves:
            for move in moves:
                if move not in actions:
                    raise IsoldeError(f"this referee's moves are not those of {UDACITY}")
                self.queue.put(actions[move])
