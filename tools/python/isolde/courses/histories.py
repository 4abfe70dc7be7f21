"""Plays out a move history as a course's referee records it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple, Union

from ..board import Board
from ..records import Game
from .pictures import Picture
from .position import UDACITY_HEIGHT, UDACITY_WIDTH, Position, Square, cell_of, name_of, square_of

TIME, ILLEGAL, RULES = "time forfeit", "rules infraction", "normal"
GIVE_START = "give the position before its first move as the FEN (--fen), or startpos for the variant's start"


class Step(NamedTuple):
    square: Square
    piece: str = ""
    """Its name, where a side has two."""


class Action(NamedTuple):
    """In Adversarial Search: a cell, or once the piece is placed, an offset."""

    number: int
    is_offset: bool
    """Whether it is written as one, like <Action.NNE: 25>."""


# None is the answer of an agent that gave up.
Move = Union[Step, Action, None]


class Ending(NamedTuple):
    termination: str
    loser: int | None = None
    """The side that the referee names, where it does."""


@dataclass
class History:
    form: str
    """How it was printed: one of the FORMS of scanner.py."""
    offset: int
    """Where it begins in the text."""
    moves: list[Move] = field(default_factory=list)
    has_last_answer: bool = False
    """Whether the referee records an answer before it checks it, so that the last may be late or illegal."""
    side: int | None = None
    """Who moves first, where the history shows it."""
    ending: Ending | None = None
    names: dict[str, str] = field(default_factory=dict)
    pictures: dict[int, Picture] = field(default_factory=dict)
    """The boards that were printed with it, by the number of moves before each."""


class IllegalMoveError(ValueError):
    pass


def actions_in(text: str) -> list[Move]:
    return [Action(int(number), bool(end)) for number, end in re.findall(r"(-?\d{1,4})(>?)", text)]


def misfit(finding: str, board: Board) -> ValueError:
    return ValueError(f"in {board.variant}, {finding}. If that is the variant, {GIVE_START}")


def square_of_action(board: Board, action: Action) -> Square:
    origin = Position.of(board).pieces[not board.turn]
    if action.is_offset and not origin:
        raise ValueError(f"the piece is not placed, so the history begins later than this: {GIVE_START}")
    row, column = square_of((cell_of(origin) if origin else 0) + action.number)
    if not (0 <= row < UDACITY_HEIGHT and column < UDACITY_WIDTH):
        raise ValueError(f"the action {action.number} leaves the board")
    return row, column


def play_moves(history: History, start: Board, count: int) -> Board:
    """The board after so many of the moves. A printed board that differs from it raises ValueError."""
    board, height = start.copy(), start.size()[1]
    places: dict[str, str] = {}

    def check_picture(ply: int) -> None:
        if ply in history.pictures and history.pictures[ply].position.layout() != Position.of(board).layout():
            raise misfit(
                f"the board that is printed after {ply} of the moves does not follow from them", board
            )

    check_picture(0)
    for ply, move in enumerate(history.moves[:count], 1):
        if move is None:
            raise IllegalMoveError(f"move {ply} is missing")
        square, piece = (square_of_action(board, move), "") if isinstance(move, Action) else move
        try:
            board.push(places.get(piece, "") + name_of(square, height))
        except ValueError as error:
            message = f"move {ply}, {square}, in {start.variant}: {error}; is that the variant?"
            raise IllegalMoveError(message) from None
        if piece:
            places[piece] = name_of(square, height)
        # The referees of sumo do not draw the shove that ends a game.
        if not (start.variant.startswith("sumo") and board.is_game_over()):
            check_picture(ply)
    return board


def play_history(history: History, start: Board, trusts_variant: bool) -> Game:
    """Without `trusts_variant`, an illegal last move that nothing explains is an error, and no forfeit."""
    if history.side not in (None, int(not start.turn)):
        raise ValueError(f"the history begins with the other player's move: {GIVE_START}")
    ending, count = history.ending, len(history.moves)
    if history.has_last_answer and ending and ending.termination == TIME:
        return finish(play_moves(history, start, max(0, count - 1)), ending, history.names)
    try:
        board = play_moves(history, start, count)
    except IllegalMoveError:
        last = history.moves[-1]
        gave_up = last is None or last[0] == (-1, -1)
        if not (gave_up or (history.has_last_answer and (ending or trusts_variant))):
            raise
        return finish(play_moves(history, start, count - 1), ending or Ending(ILLEGAL), history.names)
    if history.has_last_answer and ending and ending.termination == ILLEGAL and not board.is_game_over():
        raise misfit("the referee refused the last move, but it is legal", board)
    return finish(board, ending, history.names)


def finish(board: Board, ending: Ending | None, names: dict[str, str]) -> Game:
    """A game that the referee ended before the rules did was forfeited by the side to move."""
    if not ending:
        return Game(board, dict(names))
    if board.is_game_over():
        return Game(board, names | {"Result": board.result(), "Termination": RULES})
    # The referees of sumo say "no legal moves" of any agent that answers None.
    if ending.termination == RULES and not board.variant.startswith("sumo"):
        raise misfit("the referee found no move left, but there is one", board)
    if ending.loser not in (None, int(not board.turn)):
        raise misfit("the referee names a loser who is not to move", board)
    termination = ILLEGAL if ending.termination == RULES else ending.termination
    return Game(board, names | {"Result": "0-1" if board.turn else "1-0", "Termination": termination})
