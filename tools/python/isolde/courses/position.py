"""Squares and positions in the courses' coordinates."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Optional

from .. import drawing
from ..board import Board
from ..errors import IsoldeError
from ..library import Diagram

Square = tuple[int, int]
"""A row and a column, from the top left."""

Pair = tuple[Optional[Square], Optional[Square]]


@dataclass(frozen=True)
class Position:
    """A board of Isolation with one or two pieces a side. A piece that is not placed yet is None."""

    width: int
    height: int
    empty: frozenset[Square]
    pieces: Pair
    """The first player's, and the second's."""
    side: int = 0
    second_pieces: Pair = (None, None)
    """The same, in a game with two pieces a side."""

    def squares(self) -> list[Square]:
        return [(row, column) for row in range(self.height) for column in range(self.width)]

    def placed(self, side: int) -> list[Square]:
        return [square for square in (self.pieces[side], self.second_pieces[side]) if square]

    def blocked(self) -> list[Square]:
        return sorted(set(self.squares()) - self.empty - {*self.pieces, *self.second_pieces})

    def layout(self) -> tuple[frozenset[Square], ...]:
        """What a picture shows: the empty squares and each player's pieces."""
        return self.empty, frozenset(self.placed(0)), frozenset(self.placed(1))

    def rows(self) -> list[str]:
        """As `Board.rows`. In Isolation the library takes any letter for a piece."""
        marks = dict.fromkeys(self.empty, ".")
        marks |= dict.fromkeys(self.placed(0), "Q") | dict.fromkeys(self.placed(1), "q")
        return ["".join(marks.get((r, c), "*") for c in range(self.width)) for r in range(self.height)]

    def __str__(self) -> str:
        return "/".join(self.rows())

    @staticmethod
    def with_pieces(
        width: int, height: int, empty: frozenset[Square], first: list[Square], second: list[Square]
    ) -> Position:
        one, two = [*first, None, None], [*second, None, None]
        return Position(width, height, empty, (one[0], two[0]), 0, (one[1], two[1]))

    @staticmethod
    def of(board: Board) -> Position:
        cells = {(r, c): cell for r, row in enumerate(board.rows()) for c, cell in enumerate(row)}
        empty, first, second = (
            [square for square, cell in cells.items() if is_wanted(cell)]
            for is_wanted in (".".__eq__, str.isupper, str.islower)
        )
        position = Position.with_pieces(*board.size(), frozenset(empty), first, second)
        return replace(position, side=int(not board.turn))

    def check_size(self, like: Board) -> None:
        if like.size() != (self.width, self.height):
            raise ValueError(
                f"the board is {self.width}x{self.height}, which is not the size of {like.variant}"
            )

    def board(self, like: Board, origin: Square | None = None) -> Board:
        """This position in the variant of `like`. `origin` is the square that the last move left."""
        self.check_size(like)
        index = (self.height - 1 - origin[0]) * self.width + origin[1] if origin else -1
        cells = "".join(reversed(self.rows())).encode()
        return like.at_diagram(Diagram(cells=cells, side=self.side, origin=index, move_number=1))

    def board_with_moves(self, like: Board, moves: Collection[str]) -> Board | None:
        """This position in the variant of `like`, such that exactly these moves are legal.

        In some games the moves also depend on where the last one came from, which a course's board does not
        say. So each square is tried as the origin. All that give the same moves are equivalent.
        """
        for origin in [None, *self.placed(self.side), *self.blocked()]:
            with contextlib.suppress(ValueError):
                if set((board := self.board(like, origin)).legal_moves) == set(moves):
                    return board
        return None


def origin_of(board: Board) -> Square | None:
    """The square that the last move left, where the rules depend on it."""
    (width, height), index = board.size(), board.diagram().origin
    return None if index < 0 else (height - 1 - index // width, index % width)


def name_of(square: Square, height: int) -> str:
    return f"{drawing.file_name(square[1])}{height - square[0]}"


def destination(move: str, height: int) -> Square:
    """Where a move lands, in any of the engine's notations."""
    found = re.fullmatch(r"(?:[a-z]@|[a-z]\d+)?([a-z])(\d+)(?:,.*)?", move.lower())
    if not found:
        raise IsoldeError(f"{move!r} is not a move")
    return height - int(found[2]), ord(found[1]) - ord("a")


# Udacity's later referee numbers its cells from a1, with two unused ones after each rank.
UDACITY = "udacity11x9"
UDACITY_WIDTH, UDACITY_HEIGHT, UDACITY_STRIDE = 11, 9, 13


def cell_of(square: Square) -> int:
    return (UDACITY_HEIGHT - 1 - square[0]) * UDACITY_STRIDE + square[1]


def square_of(cell: int) -> Square:
    return UDACITY_HEIGHT - 1 - cell // UDACITY_STRIDE, cell % UDACITY_STRIDE


def udacity_position(open_cells: int, ply_count: int, places: Collection[int | None]) -> Position:
    """From the three fields of that referee's state."""
    cells = range(UDACITY_HEIGHT * UDACITY_STRIDE)
    empty = frozenset(square_of(cell) for cell in cells if open_cells >> cell & 1)
    first, second = (None if cell is None else square_of(cell) for cell in places)
    return Position(UDACITY_WIDTH, UDACITY_HEIGHT, empty, (first, second), ply_count % 2)
