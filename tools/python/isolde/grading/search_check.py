"""The sandboxes' side of `check`: the judge's plain minimax, and calling a student's searches."""

from __future__ import annotations

import itertools
import math
import numbers
import random
from collections.abc import Iterator
from typing import Any

from ..courses.course import Course, Replay, move_named
from ..courses.referees import Aind, Cs6601, TwoQueens, Udacity
from ..errors import IsoldeError
from .submission import Submission, accepted, is_no_move

# The classes in which the courses put each search.
OWNERS = {"minimax": ("MinimaxPlayer", "CustomPlayer"), "alphabeta": ("AlphaBetaPlayer", "CustomPlayer")}
EVALUATION = "OpenMoveEvalFn"
# Keeps the trees small enough for Python.
MOST_LEAVES = 1000


class Improved:
    """The heuristic `improved`, in the shapes that the courses ask for. It counts its calls."""

    def __init__(self, course: Course) -> None:
        self.course, self.calls = course, 0

    def score(self, game: Any, viewpoint: object = True, **named: object) -> float:
        self.calls += 1
        viewpoint = next(iter(named.values()), viewpoint)
        is_to_move = viewpoint if isinstance(viewpoint, bool) else self.course.is_to_move(game, viewpoint)
        own = len(self.course.actions(game))
        is_lost = not own and isinstance(self.course, Aind)
        value = -math.inf if is_lost else own - len(self.course.opponent_actions(game))
        return float(value if is_to_move else -value)


def solved(course: Course, moves: list[str], depth: int) -> dict[str, Any]:
    """A position with the value of each move."""
    heuristic, player, seat, endings = Improved(course), object(), len(moves) % 2, []
    replay = Replay(course, player, seat).follow(moves)

    def value_after(game: Any, action: Any, depth: int, is_own: bool) -> float:
        game, result = course.forecast(game, action)
        if result or not (replies := course.actions(game)):
            endings.append(action)
            return math.inf if (result >= 0) == is_own else -math.inf
        if depth == 1:
            return heuristic.score(game, course.viewpoint(player, not is_own, seat))
        return (min if is_own else max)(value_after(game, reply, depth - 1, not is_own) for reply in replies)

    return {
        "moves": moves,
        "depth": depth,
        "values": {
            move: value_after(replay.game, a, depth, True) for move, a in sorted(replay.legal.items())
        },
        # CS 6601 leaves it to the student what a finished game is worth.
        "is_exact": isinstance(course, Aind) or not endings,
        "score": heuristic.score(replay.game),
        "leaves": heuristic.calls,
        "picture": course.position(replay.game).rows(),
    }


def random_games(course: Course, count: int, dice: random.Random) -> Iterator[tuple[list[str], int, int]]:
    """Their positions, each with the most moves that it or the next one has, and the plies that were left."""
    for _ in range(count):
        replay, widths = Replay(course), []
        while replay.legal:
            widths.append(len(replay.legal))
            replay.follow([*replay.moves, dice.choice(sorted(replay.legal))])
        for ply in range(5, len(widths)):
            yield replay.moves[:ply], max(widths[ply : ply + 2]), len(widths) - ply


def samples(course: Course, most_depth: int, count: int, dice: random.Random) -> list[dict[str, Any]]:
    """For each depth, the smallest trees first.

    A third are sought out because every move loses, which is where a search gives up with a move left.
    """
    if isinstance(course, Udacity):
        raise IsoldeError("this course sets no interface for a search, so there is none to call")
    positions, found = list(random_games(course, max(count, 30), dice)), []
    for depth in range(1, most_depth + 1):
        small = [(moves, left) for moves, width, left in positions if width**depth <= MOST_LEAVES]
        dice.shuffle(small)
        ending = (solved(course, moves, depth) for moves, left in small if left <= depth and left % 2 == 0)
        lost = (sample for sample in ending if max(sample["values"].values()) == -math.inf)
        chosen = list(itertools.islice(lost, max(count // 3, 1)))
        others = (
            solved(course, moves, depth) for moves, left in small[: 3 * count] if left > depth or left % 2
        )
        chosen += itertools.islice((sample for sample in others if sample["is_exact"]), count - len(chosen))
        found += sorted(chosen, key=lambda sample: (sample["leaves"], -len(sample["moves"])))
    return found


def owner_of(submission: Submission, name: str) -> type | None:
    """The class of the player for a search, where the module has that search."""
    module = submission.module
    owners = filter(None, (getattr(module, owner, None) for owner in OWNERS[name]))
    return next((owner for owner in owners if hasattr(owner, name) or hasattr(module, name)), None)


def parts(submission: Submission) -> dict[str, bool]:
    """Whether the module has each part that its course asks for."""
    found = {name: bool(owner_of(submission, name)) for name in OWNERS}
    if isinstance(submission.course, Cs6601) and not isinstance(submission.course, TwoQueens):
        found[EVALUATION] = hasattr(submission.module, EVALUATION)
    return found


def ample_time() -> float:
    return 1e9


def run_search(submission: Submission, name: str, moves: list[str], depth: int) -> dict[str, object]:
    """The courses' searches return a move, (move, value), (value, move) or (square, piece, value)."""
    course, owner, heuristic = submission.course, owner_of(submission, name), Improved(submission.course)
    assert owner
    random.seed(str(moves))  # AIND's board shuffles its moves.
    settings = {"search_depth": depth, "score_fn": heuristic.score, "eval_fn": heuristic, "method": name}
    with submission.running():
        player = owner(**accepted(owner, **settings, iterative=False))
        player.time_left = ample_time
    replay = Replay(course, player, len(moves) % 2).follow(moves)
    game, legal = course.copy(replay.game), replay.legal
    with submission.running():
        if isinstance(course, Aind):
            answer = getattr(player, name)(game, depth)
        elif hasattr(player, name):
            answer = getattr(player, name)(game, ample_time, depth)
        else:
            answer = getattr(submission.module, name)(player, game, ample_time, depth)
    pieces = [answer, *answer, tuple(answer[:2])] if isinstance(answer, (tuple, list)) else [answer]
    move = next(filter(None, (move_named(legal, piece) for piece in pieces)), None)
    is_bare = move is None or move_named(legal, answer)
    values = [] if is_bare else [float(piece) for piece in answer if isinstance(piece, numbers.Real)]
    return {
        "answer": f"{answer!r:.80}",
        "move": move,
        "gave_up": not move and any(map(is_no_move, pieces)),
        "value": values[-1] if values else None,
        "evaluations": heuristic.calls,
    }
