"""Calls a student's minimax or alpha-beta as the course's tests do, with a scoring function of our own."""

from __future__ import annotations

import math
import numbers
import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..board import Board
from ..courses.course import Course, move_named
from ..courses.position import Position
from ..courses.referees import Aind, Udacity
from ..errors import IsoldeError
from .submission import Submission, accepted, is_no_move

# The classes in which the courses put each search.
OWNERS = {"minimax": ("MinimaxPlayer", "CustomPlayer"), "alphabeta": ("AlphaBetaPlayer", "CustomPlayer")}


class Improved:
    """The heuristic `improved`, in the shapes that the courses ask for. It counts its calls."""

    def __init__(self, course: Course) -> None:
        self.course, self.calls = course, 0

    def score(self, game: Any, viewpoint: object = True, **named: object) -> float:
        self.calls += 1
        viewpoint = next(iter(named.values()), viewpoint)
        is_to_move = viewpoint if isinstance(viewpoint, bool) else self.course.is_to_move(game, viewpoint)
        if isinstance(self.course, Aind):
            own = len(self.course.actions(game))
            value = own - len(self.course.opponent_actions(game)) if own else -math.inf
        else:
            # The engine counts each side's moves as if it were to move, and some of these referees do not.
            board = self.course.to_board(game)
            passed = replace(Position.of(board), side=1).board(board)
            value = len(board.legal_moves) - len(passed.legal_moves)
        return float(value if is_to_move else -value)


def find_searches(submission: Submission) -> dict[str, type]:
    """Each search that the module has, with the class of its player."""
    if isinstance(submission.course, Udacity):
        raise IsoldeError("this course sets no interface for a search, so there is none to call")
    module, found = submission.module, {}
    for name, owners in OWNERS.items():
        for owner in filter(None, (getattr(module, owner, None) for owner in owners)):
            if name not in found and (hasattr(owner, name) or hasattr(module, name)):
                found[name] = owner
    if not found:
        raise IsoldeError("it has no minimax and no alphabeta, in the classes that the course names")
    return found


def ample_time() -> float:
    return 1e9


def new_player(owner: type, name: str, depth: int, heuristic: Improved) -> Any:
    settings = {"search_depth": depth, "score_fn": heuristic.score, "eval_fn": heuristic, "method": name}
    player = owner(**accepted(owner, **settings, iterative=False))
    player.time_left = ample_time
    return player


def call_search(submission: Submission, name: str, player: Any, game: Any, depth: int) -> Any:
    if isinstance(submission.course, Aind):
        return getattr(player, name)(game, depth)
    method: Callable[..., Any] | None = getattr(player, name, None)
    return (
        method(game, ample_time, depth)
        if method
        else getattr(submission.module, name)(player, game, ample_time, depth)
    )


def run_search(submission: Submission, name: str, board: Board, depth: int) -> dict[str, object]:
    """The courses' searches return a move, (move, value), (value, move) or (square, piece, value)."""
    course = submission.course
    heuristic = Improved(course)
    random.seed(board.fen())  # AIND's board shuffles its moves.
    player = new_player(find_searches(submission)[name], name, depth, heuristic)
    game = course.to_game(board, player)
    moves = course.moves(game)
    answer = call_search(submission, name, player, game, depth)
    parts = [answer, *answer, tuple(answer[:2])] if isinstance(answer, (tuple, list)) else [answer]
    move = next(filter(None, (move_named(moves, part) for part in parts)), None)
    is_bare = move is None or move_named(moves, answer)
    values = [] if is_bare else [float(part) for part in answer if isinstance(part, numbers.Real)]
    return {
        "answer": f"{answer!r:.80}",
        "move": move,
        "gave_up": not move and any(map(is_no_move, parts)),
        "value": values[-1] if values else None,
        "evaluations": heuristic.calls,
    }
