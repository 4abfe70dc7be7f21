"""The interfaces of the courses' referees."""

from __future__ import annotations

import functools
import inspect
import resource
from collections.abc import Callable, Sequence
from typing import Any

from ..errors import IsoldeError
from .course import Course
from .position import UDACITY_HEIGHT, UDACITY_WIDTH, Position, Square, cell_of, square_of, udacity_position
from .thinker import last_action


def takes_legal_moves(method: Callable[..., Any]) -> bool:
    """Whether it is the older `(game, legal_moves, time_left)`."""
    parameters = inspect.signature(method).parameters
    required = [p for p in parameters.values() if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD]
    return len(required) == 3 or list(parameters)[1:2] == ["legal_moves"]


def call_agent(
    method: Callable[..., Any], game: Any, legal_moves: object, time_left: Callable[[], float]
) -> Any:
    return method(game, *[legal_moves] * takes_legal_moves(method), time_left)


def visits(position: Position) -> list[Square]:
    """Some boards can be set up only by moves, but do not check them: the pieces visit each block in turn."""
    own, other = position.placed(position.side), position.placed(1 - position.side)
    if not own or len(own) != len(other):
        raise IsoldeError("this course's board cannot hold a missing piece after the first turn")
    squares = position.blocked() + [square for pair in zip(own, other) for square in pair]
    return squares[:1] * ((len(squares) + position.side) % 2) + squares


def placed(square: Sequence[float]) -> Square | None:
    """CS 6601 has (-1, -1) for a piece that is not placed, and in one term 4.0 for 4."""
    return None if square[0] < 0 else (int(square[0]), int(square[1]))


class Aind(Course):
    """Udacity's AIND-Isolation."""

    limit_ms = 150.0
    grading_games = 10

    def size(self, game: Any) -> tuple[int, int]:
        return game.width, game.height

    def places(self, game: Any) -> tuple[Sequence[Square | None], Sequence[Square | None]]:
        return [game.get_player_location(game.active_player)], [
            game.get_player_location(game.inactive_player)
        ]

    def empty_squares(self, game: Any) -> frozenset[Square]:
        return frozenset(game.get_blank_spaces())

    def actions(self, game: Any) -> list[Any]:
        return list(game.get_legal_moves())

    def opponent_actions(self, game: Any) -> list[Any]:
        return list(game.get_legal_moves(game.inactive_player))

    def squares_of(self, game: Any, action: Any) -> tuple[Square | None, Square]:
        return game.get_player_location(game.active_player), action

    def play(self, game: Any, action: Any) -> tuple[Any, int]:
        game.apply_move(action)
        return game, 0

    def load(self, position: Position, players: Sequence[object]) -> Any:
        game = self.new_game(players, (position.width, position.height))
        for square in visits(position):
            game.apply_move(square)
        return game

    def ask(self, agent: Any, game: Any, time_left: Callable[[], float]) -> Any:
        return call_agent(agent.get_move, game, game.get_legal_moves(), time_left)

    def is_to_move(self, game: Any, viewpoint: object) -> bool:
        return bool(game.active_player == viewpoint)


class Cs6601(Course):
    """Georgia Tech's CS 6601 from 2019 on. An action is (row, column), perhaps with a third value."""

    limit_ms = 1000.0
    grading_games = 20
    closed_mark = "O"

    def clock(self) -> float:
        return resource.getrusage(resource.RUSAGE_SELF).ru_utime

    def hang_seconds(self, limit_ms: float) -> float:
        """A busy machine may give the agent a tenth of a core."""
        return 10 * limit_ms / 1000 + 2

    def size(self, game: Any) -> tuple[int, int]:
        return game.width, game.height

    def places(self, game: Any) -> tuple[Sequence[Square | None], Sequence[Square | None]]:
        return [placed(game.get_active_position())], [placed(game.get_inactive_position())]

    def empty_squares(self, game: Any) -> frozenset[Square]:
        if not hasattr(game, "get_state"):
            return frozenset(game.get_first_moves())
        rows, marks = enumerate(game.get_state()), (game.BLANK, self.closed_mark)
        return frozenset((r, c) for r, row in rows for c, mark in enumerate(row) if mark in marks)

    def actions(self, game: Any) -> list[Any]:
        return list(game.get_active_moves())

    def opponent_actions(self, game: Any) -> list[Any]:
        return list(game.get_inactive_moves())

    def squares_of(self, game: Any, action: Any) -> tuple[Square | None, Square]:
        return self.places(game)[0][0], (int(action[0]), int(action[1]))

    def play(self, game: Any, action: Any) -> tuple[Any, int]:
        is_over, _ = game.__apply_move__(action) or (False, None)
        return game, int(is_over)

    def marks(self, position: Position) -> dict[Square | None, str]:
        letter = "K" if self.start.variant.startswith("knight") else "Q"
        return {position.pieces[0]: f"{letter}1", position.pieces[1]: f"{letter}2"}

    def load(self, position: Position, players: Sequence[object]) -> Any:
        game = self.new_game(players, (position.width, position.height))
        marks = dict.fromkeys(position.empty, game.BLANK) | self.marks(position)
        rows = [[marks.get((r, c), game.BLOCKED) for c in range(game.width)] for r in range(game.height)]
        game.set_state(rows, p1_turn=position.side == 0)
        return game

    def ask(self, agent: Any, game: Any, time_left: Callable[[], float]) -> Any:
        return call_agent(agent.move, game, self.actions(game), time_left)


class TwoRooks(Cs6601):
    """The term in which an action is (the piece's name, row, column)."""

    opening_plies = 4

    def places(self, game: Any) -> tuple[Sequence[Square | None], Sequence[Square | None]]:
        return list(map(placed, game.get_active_position())), list(map(placed, game.get_inactive_position()))

    def squares_of(self, game: Any, action: Any) -> tuple[Square | None, Square]:
        return self.places(game)[0][game.get_active_players_rooks().index(action[0])], action[1:]

    def marks(self, position: Position) -> dict[Square | None, str]:
        return {s: f"R{2 * side + n + 1}" for side in (0, 1) for n, s in enumerate(position.placed(side))}


class Cs6601Before2019(Cs6601):
    """An action is (row, column, whether it shoves)."""

    no_action: Any = None

    def places(self, game: Any) -> tuple[Sequence[Square | None], Sequence[Square | None]]:
        where = game.__last_queen_move__
        return [placed(where[game.get_active_players_queen()])], [
            placed(where[game.get_inactive_players_queen()])
        ]

    def actions(self, game: Any) -> list[Any]:
        return list(game.get_legal_moves())

    def opponent_actions(self, game: Any) -> list[Any]:
        return list(game.get_opponent_moves())

    def load(self, position: Position, players: Sequence[object]) -> Any:
        game = self.new_game(players, (position.width, position.height))
        for square in visits(position):
            game.__apply_move__((*square, False))
        return game

    def viewpoint(self, player: object, is_to_move: bool, side: int) -> object:
        return is_to_move


class TwoQueens(Cs6601Before2019):
    """The term in which an action is ((row, column), the piece's number)."""

    opening_plies = 4
    no_action = (None, None)

    def place_of(self, game: Any, queen: int) -> Square | None:
        return placed(game.__last_queen_move__[game.get_queen_name(queen)])

    def places(self, game: Any) -> tuple[Sequence[Square | None], Sequence[Square | None]]:
        own, other = game.get_active_players_queen(), game.get_inactive_players_queen()
        return [self.place_of(game, queen) for queen in own], [self.place_of(game, queen) for queen in other]

    def actions(self, game: Any) -> list[Any]:
        return [(square, queen) for queen, squares in game.get_legal_moves().items() for square in squares]

    def opponent_actions(self, game: Any) -> list[Any]:
        return [(square, queen) for queen, squares in game.get_opponent_moves().items() for square in squares]

    def squares_of(self, game: Any, action: Any) -> tuple[Square | None, Square]:
        return self.place_of(game, action[1]), action[0]

    def play(self, game: Any, action: Any) -> tuple[Any, int]:
        game.set_active_queen(action[1])
        game.__apply_move__(action[0])
        return game, 0

    def load(self, position: Position, players: Sequence[object]) -> Any:
        game, squares = self.new_game(players, (position.width, position.height)), visits(position)
        for index, square in enumerate(squares):
            self.play(game, (square, game.get_active_players_queen()[index >= len(squares) - 2]))
        return game

    def ask(self, agent: Any, game: Any, time_left: Callable[[], float]) -> Any:
        return call_agent(agent.move, game, game.get_legal_moves(), time_left)


class Udacity(Course):
    """Udacity's "Adversarial Search". An action is a cell, or once the piece is placed, an offset."""

    limit_ms = 150.0
    grading_games = 10
    opening_plies = 0
    times_the_return = False

    def hang_seconds(self, limit_ms: float) -> float:
        """The referee itself waits 5 s beyond the limit."""
        return limit_ms / 1000 + 7

    def new_game(self, players: Sequence[object], size: tuple[int, int] | None = None) -> Any:
        return self.board_class()

    def size(self, game: Any) -> tuple[int, int]:
        return UDACITY_WIDTH, UDACITY_HEIGHT

    def places(self, game: Any) -> tuple[Sequence[Square | None], Sequence[Square | None]]:
        own, other = game.locs[game.player()], game.locs[1 - game.player()]
        return [None if own is None else square_of(own)], [None if other is None else square_of(other)]

    def empty_squares(self, game: Any) -> frozenset[Square]:
        return self.position(game).empty

    def position(self, game: Any) -> Position:
        return udacity_position(game.board, game.ply_count, game.locs)

    def actions(self, game: Any) -> list[Any]:
        return list(game.actions())

    def opponent_actions(self, game: Any) -> list[Any]:
        return list(game.liberties(game.locs[1 - game.player()]))

    def squares_of(self, game: Any, action: Any) -> tuple[Square | None, Square]:
        return self.places(game)[0][0], square_of((game.locs[game.player()] or 0) + action)

    def play(self, game: Any, action: Any) -> tuple[Any, int]:
        after = game.result(action)
        if not after.terminal_test():
            return after, 0
        return after, -1 if any(after.liberties(after.locs[after.player()])) else 1

    def copy(self, game: Any) -> Any:
        return game

    def load(self, position: Position, players: Sequence[object]) -> Any:
        filled = position.width * position.height - len(position.empty)
        return self.board_class(
            board=sum(1 << cell_of(square) for square in position.empty),
            ply_count=filled + (filled + position.side) % 2,
            locs=tuple(cell_of(piece) if piece else None for piece in position.pieces),
        )

    def ask(self, agent: Any, game: Any, time_left: Callable[[], float]) -> Any:
        return last_action(agent, game, time_left())

    def viewpoint(self, player: object, is_to_move: bool, side: int) -> object:
        return side


@functools.cache
def course_of(board_class: Any) -> Course:
    """The family of a referee's board class, by the shape of its interface."""
    if hasattr(board_class, "liberties"):
        return Udacity(board_class)
    if hasattr(board_class, "apply_move"):
        return Aind(board_class)
    if hasattr(board_class, "get_active_players_rooks"):
        return TwoRooks(board_class)
    if hasattr(board_class, "get_active_moves"):
        return Cs6601(board_class)
    return (
        TwoQueens(board_class) if hasattr(board_class, "set_active_queen") else Cs6601Before2019(board_class)
    )
