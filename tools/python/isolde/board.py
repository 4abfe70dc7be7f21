"""A game in progress, with python-chess's names. Every rule comes from libisolde."""

from __future__ import annotations

import ctypes
import itertools
import random
from collections.abc import Iterable
from typing import Any

from . import drawing, library
from .library import Diagram, call, text_from, to_c

WHITE, BLACK = True, False
"""The first player and the second, as values of `Board.turn`."""

RESULTS = ("*", "1-0", "0-1", "1/2-1/2")
CAPTIONS = {"1-0": "White won", "0-1": "Black won", "1/2-1/2": "Drawn"}
PLAIN_NOTATION = 0


def variants() -> list[str]:
    """The common variants. Other sizes work too, such as "knight9x6"."""
    names = map(library.load().isolde_variant_name, itertools.count())
    return [name.decode() for name in itertools.takewhile(bool, names)]


class Board:
    """A position, and the moves that led to it. A bad variant, FEN or move raises ValueError."""

    handle: ctypes.c_void_p | None = None

    def __init__(self, variant: str = "queen7x7", fen: str | None = None) -> None:
        self._c = library.load()
        self.handle = ctypes.c_void_p()
        call(self._c.isolde_position_create, to_c(variant), None if fen is None else to_c(fen), self.handle)
        self._root_fen = self.fen()

    @classmethod
    def from_handle(cls, position: ctypes.c_void_p | int) -> Board:
        """A copy of an `isolde_position`, with its moves."""
        board = object.__new__(cls)
        board._c, board.handle = library.load(), ctypes.c_void_p()
        call(board._c.isolde_position_copy, position, board.handle)
        root = board.copy()
        for _ in board.move_stack:
            root.pop()
        board._root_fen = root.fen()
        return board

    def __del__(self) -> None:
        if self.handle:
            self._c.isolde_position_destroy(self.handle)

    @property
    def variant(self) -> str:
        return str(self._c.isolde_position_variant(self.handle), "ascii")

    @property
    def rules(self) -> str:
        """In a sentence or two."""
        return str(self._c.isolde_position_rules(self.handle), "ascii")

    @property
    def turn(self) -> bool:
        """WHITE where the first player is to move."""
        return not self._c.isolde_position_side(self.handle)

    @property
    def legal_moves(self) -> list[str]:
        """In a fixed order. Empty exactly where the game is over."""
        return text_from(self._c.isolde_position_legal_moves, self.handle, PLAIN_NOTATION).split()

    @property
    def move_stack(self) -> list[str]:
        """The moves played, spelt as in `legal_moves`."""
        return [self._move_at(ply) for ply in range(self._c.isolde_position_plies(self.handle))]

    def _move_at(self, ply: int) -> str:
        return text_from(self._c.isolde_position_move, self.handle, ply, PLAIN_NOTATION)

    def push(self, move: str) -> None:
        """Plays a move in any of the engine's spellings, such as "d4e6" or "e6"."""
        text = to_c(move)
        if len(text.split()) != 1:
            raise ValueError(f"expected one move, not {move!r:.80}")
        call(self._c.isolde_position_push, self.handle, text)

    def peek(self) -> str:
        """The last move. Raises IndexError where there is none."""
        if not (move := self._move_at(self._c.isolde_position_plies(self.handle) - 1)):
            raise IndexError("no move has been played")
        return move

    def pop(self) -> str:
        """Takes back the last move, and returns it."""
        move = self.peek()
        call(self._c.isolde_position_undo, self.handle)
        return move

    def fen(self) -> str:
        return text_from(self._c.isolde_position_fen, self.handle)

    def set_fen(self, fen: str | None) -> None:
        """Starts again from `fen`, or from the variant's start."""
        call(self._c.isolde_position_set_fen, self.handle, None if fen is None else to_c(fen))
        self._root_fen = self.fen()

    def reset(self) -> None:
        self.set_fen(None)

    def size(self) -> tuple[int, int]:
        """The width and the height."""
        variant = self._c.isolde_position_describe(self.handle).contents
        return variant.width, variant.height

    def diagram(self) -> Diagram:
        """All that the FEN says, as `isolde.h` has it."""
        diagram = Diagram()
        call(self._c.isolde_position_diagram, self.handle, diagram)
        return diagram

    def rows(self) -> list[str]:
        """The ranks from the top, with a character for each square: ".", "*" or a piece's letter."""
        cells, (width, height) = self.diagram().cells.decode(), self.size()
        return [cells[rank * width : (rank + 1) * width] for rank in reversed(range(height))]

    def at_diagram(self, diagram: Diagram) -> Board:
        """As `at`."""
        other = self.copy()
        call(self._c.isolde_position_set_diagram, other.handle, diagram)
        other._root_fen = other.fen()
        return other

    def is_game_over(self) -> bool:
        return bool(self._c.isolde_position_result(self.handle))

    def result(self) -> str:
        """One of "1-0", "0-1", "1/2-1/2" and "*"."""
        return RESULTS[int(self._c.isolde_position_result(self.handle))]

    def copy(self) -> Board:
        other = object.__new__(type(self))
        vars(other).update(vars(self), handle=ctypes.c_void_p())
        call(self._c.isolde_position_copy, self.handle, other.handle)
        return other

    def root(self) -> Board:
        """A copy of the position before the first move."""
        return self.at(self._root_fen)

    def at(self, fen: str) -> Board:
        """Another position of this variant. It is much faster than a new Board."""
        other = self.copy()
        other.set_fen(fen)
        return other

    def after(self, moves: Iterable[str]) -> Board:
        """A copy with these moves played."""
        other = self.copy()
        for move in moves:
            other.push(move)
        return other

    def __copy__(self) -> Board:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.variant, self._root_fen), {"moves": self.move_stack}

    def __setstate__(self, state: dict[str, list[str]]) -> None:
        for move in state["moves"]:
            self.push(move)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and (self.variant, self.fen()) == (other.variant, other.fen())

    def __repr__(self) -> str:
        return f"Board({self.variant!r}, fen={self.fen()!r})"

    def __str__(self) -> str:
        return drawing.text(self.rows())

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        caption = CAPTIONS.get(self.result()) or f"{'White' if self.turn else 'Black'} to move"
        if pocket := self.diagram().pocket.decode():
            caption += f", with {pocket}"
        return drawing.svg(self.rows(), self.fen(), caption)


def random_game(start: Board, dice: random.Random, most_plies: int | None = None) -> Board:
    """Plays on from a copy of `start`, to the end or for so many plies."""
    board = start.copy()
    for _ in itertools.islice(itertools.count(), most_plies):
        if not (moves := board.legal_moves):
            break
        board.push(dice.choice(moves))
    return board
