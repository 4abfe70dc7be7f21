"""Plain alpha-beta on a course's own board, so that it plays whatever the rules are."""

from __future__ import annotations

import itertools
import math
import random
import time
from collections.abc import Callable
from typing import Any

from ..courses.course import Course

Heuristic = Callable[[Any, bool], float]
"""Scores a game for the player at the root, and is told whether that player is to move."""

# The weights of the player's own moves and of the opponent's.
IMPROVED, OFFENSIVE, DEFENSIVE = (1, 1), (1, 2), (2, 1)
WEIGHTS = {
    "naive": (0, 0),
    "open": (1, 0),
    "improved": IMPROVED,
    "aggressive": OFFENSIVE,
    "superaggressive": (1, 3),
    "defensive": DEFENSIVE,
}
ALIASES = {"simple": "open", "baseline": "improved", "offensive": "aggressive", "center_score": "center"}
NAMES = (*WEIGHTS, "center", "defensive_to_offensive", "offensive_to_defensive", "walls", *ALIASES)


def named_heuristic(course: Course, name: str) -> Heuristic:
    """The engine's heuristic of that name, with the moves counted by the course's board."""
    name = ALIASES.get(name, name)

    def offsets(game: Any, is_to_move: bool) -> list[tuple[int, int, int, int]]:
        """Each of the player's pieces' distances from the top, the left, the bottom and the right."""
        width, height = course.size(game)
        squares = filter(None, course.places(game)[not is_to_move])
        return [(row, column, height - 1 - row, width - 1 - column) for row, column in squares]

    def center(game: Any, is_to_move: bool) -> float:
        edges = offsets(game, is_to_move)
        return (
            sum((below + 1 - above) ** 2 + (right + 1 - left) ** 2 for above, left, below, right in edges) / 4
        )

    def weights(game: Any, is_to_move: bool) -> tuple[int, int]:
        if name == "walls":
            return DEFENSIVE if any(min(edges) >= 2 for edges in offsets(game, is_to_move)) else IMPROVED
        is_early = 2 * len(course.empty_squares(game)) >= math.prod(course.size(game))
        return DEFENSIVE if is_early == (name == "defensive_to_offensive") else OFFENSIVE

    def mobility(game: Any, is_to_move: bool) -> float:
        own, other = WEIGHTS.get(name) or weights(game, is_to_move)
        own_moves, other_moves = (course.actions, course.opponent_actions)[:: 1 if is_to_move else -1]
        return (own and own * len(own_moves(game))) - (other and other * len(other_moves(game)))

    return center if name == "center" else mobility


class Searcher:
    """Searches to `depth`, or deepens for `seconds` of processor time. Ties fall at random."""

    def __init__(self, course: Course, heuristic: Heuristic, depth: int, seconds: float | None) -> None:
        self.course, self.heuristic, self.depth, self.seconds = course, heuristic, depth, seconds
        self.deadline = math.inf

    def value_after(
        self, game: Any, action: Any, depth: int, alpha: float, beta: float, is_own: bool
    ) -> float:
        """For the player at the root, who makes the action if `is_own`. `depth` plies follow it."""
        if time.process_time() > self.deadline:
            raise TimeoutError
        game, result = self.course.forecast(game, action)
        if result or not (replies := self.course.actions(game)):
            return math.inf if (result >= 0) == is_own else -math.inf
        if depth == 0:
            return self.heuristic(game, not is_own)
        for reply in replies:
            value = self.value_after(game, reply, depth - 1, alpha, beta, not is_own)
            alpha, beta = (alpha, min(beta, value)) if is_own else (max(alpha, value), beta)
            if alpha >= beta:
                break
        return beta if is_own else alpha

    def best_action(self, game: Any, actions: list[Any], dice: random.Random) -> Any:
        actions = dice.sample(actions, len(actions))
        best, began = actions[0], time.process_time()
        for depth in itertools.count(1) if self.seconds else [self.depth]:
            self.deadline = began + self.seconds if self.seconds and depth > 1 else math.inf
            choice, alpha = best, -math.inf
            try:
                for action in actions:
                    if (value := self.value_after(game, action, depth - 1, alpha, math.inf, True)) > alpha:
                        choice, alpha = action, value
            except TimeoutError:
                break
            best = choice
            if math.isinf(alpha) or len(actions) == 1:
                break
        return best
