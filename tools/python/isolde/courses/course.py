"""What is common to the courses' referees: learning their game, and moving between their boards and ours.

A *game* is an object of the referee's own board class, and an *action* is a move as the referee spells it.
"""

from __future__ import annotations

import contextlib
import copy
import functools
import random
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..board import Board, variants
from ..errors import IsoldeError, describe
from .position import Position, Square, name_of, origin_of

# Random games that a variant must agree in. The rarest twists, a shove and a swap, come up in most games.
TRIAL_GAMES = 8


class Opponent:
    """Fills a seat on a referee's board."""


def piece_type(variant: str) -> str:
    return re.sub(r"\d\d?x\d\d?(corners)?$", "", variant)


class Course(ABC):
    """One referee's board class. A subclass knows a family's interface, and nothing of its rules."""

    limit_ms: float
    grading_games: int
    """How many games the course plays against each opponent."""
    opening_plies = 2
    """How many of their first moves are random."""
    times_the_return = True
    """Whether an agent loses by returning late. Otherwise `ask` cuts it off."""
    no_action: Any = (-1, -1)

    def __init__(self, board_class: Any) -> None:
        self.board_class = board_class
        attributes = {name: value for base in board_class.__mro__[::-1] for name, value in vars(base).items()}
        self.shared_state = {
            name: copy.deepcopy(value)
            for name, value in attributes.items()
            if isinstance(value, (list, dict, set)) and not name.startswith(("__annot", "__dataclass"))
        }

    def clock(self) -> float:
        """Seconds, as the course counts them."""
        return time.monotonic()

    def hang_seconds(self, limit_ms: float) -> float:
        """By the wall clock, how long a move may take before its agent is taken to hang."""
        return limit_ms / 1000 + 1

    @abstractmethod
    def size(self, game: Any) -> tuple[int, int]:
        """The width and the height."""

    @abstractmethod
    def places(self, game: Any) -> tuple[Sequence[Square | None], Sequence[Square | None]]:
        """The pieces of the side to move, and those of the other side."""

    @abstractmethod
    def empty_squares(self, game: Any) -> frozenset[Square]:
        """Squares that are closed for one turn count as empty."""

    @abstractmethod
    def actions(self, game: Any) -> list[Any]: ...

    @abstractmethod
    def opponent_actions(self, game: Any) -> list[Any]: ...

    @abstractmethod
    def squares_of(self, game: Any, action: Any) -> tuple[Square | None, Square]:
        """Where an action starts, if its piece is placed, and where it lands."""

    @abstractmethod
    def play(self, game: Any, action: Any) -> tuple[Any, int]:
        """The next game, which may be the same object; and 1 or -1 where the referee says that the action
        won or lost, or else 0. A game with no actions is lost for the side to move, whatever this said."""

    @abstractmethod
    def load(self, position: Position, players: Sequence[object]) -> Any:
        """A game with both players' pieces on it, or with blocks that the start lacks."""

    @abstractmethod
    def ask(self, agent: Any, game: Any, time_left: Callable[[], float]) -> Any:
        """The agent's answer, as its referee would get it. `time_left` is in milliseconds."""

    def new_game(self, players: Sequence[object], size: tuple[int, int] | None = None) -> Any:
        game = self.board_class(*players, **({"width": size[0], "height": size[1]} if size else {}))
        # One referee keeps its trail in a class attribute, where one board's would reach the next.
        for name in self.shared_state.keys() - vars(game).keys():
            setattr(game, name, copy.deepcopy(self.shared_state[name]))
        return game

    def copy(self, game: Any) -> Any:
        return game.copy()

    def forecast(self, game: Any, action: Any) -> tuple[Any, int]:
        return self.play(self.copy(game), action)

    def viewpoint(self, player: object, is_to_move: bool, side: int) -> object:
        """What a scoring function takes after the game, to score for this player."""
        return player

    def is_to_move(self, game: Any, viewpoint: object) -> bool:
        return bool(game.get_active_player() == viewpoint)

    def moves(self, game: Any) -> dict[str, Any]:
        """Each action, by the engine's name for it."""
        return {self.name(game, action): action for action in self.actions(game)}

    def name(self, game: Any, action: Any) -> str:
        """Two actions may share one, such as the placements of two like pieces on one square."""
        height = self.size(game)[1]
        return "".join(name_of(square, height) for square in self.squares_of(game, action) if square)

    def position(self, game: Any) -> Position:
        """The side to move becomes the first player."""
        own, other = (list(filter(None, pieces)) for pieces in self.places(game))
        return Position.with_pieces(*self.size(game), self.empty_squares(game), own, other)

    # Learning the game.

    def candidates(self, start: Position) -> list[Board]:
        sized = [f"{piece_type(v)}{start.width}x{start.height}" for v in variants() if piece_type(v) != v]
        named = [v for v in variants() if piece_type(v) == v and start.blocked()]
        boards = []
        for name in dict.fromkeys(named + sized):
            with contextlib.suppress(ValueError):
                board = start.board(Board(name))
                if name in sized or board == Board(name):
                    boards.append(board)
        return boards

    def agreeing(self, candidates: list[Board], dice: random.Random) -> list[Board]:
        """Those whose moves are the referee's all through one random game."""
        game, result = self.new_game((Opponent(), Opponent())), 0
        boards = [candidate.copy() for candidate in candidates]
        while True:
            moves = {} if result else self.moves(game)
            nearest, boards = boards[0], [board for board in boards if set(board.legal_moves) == moves.keys()]
            if not boards:
                raise IsoldeError(
                    f"the referee {self.board_class.__module__}.{self.board_class.__name__} plays none of "
                    f"Isolde's games. The nearest is {nearest.variant}, but after "
                    f"{' '.join(nearest.move_stack) or 'no move'} they disagree on "
                    f"{min(moves.keys() ^ set(nearest.legal_moves))}"
                )
            if not moves:
                return [board.root() for board in boards]
            move = dice.choice(sorted(moves))
            game, result = self.play(game, moves[move])
            for board in boards:
                board.push(move)

    @functools.cached_property
    def start(self) -> Board:
        """The referee's game, learned on a spare board. Raises IsoldeError where it is none of ours."""
        dice = random.Random(1)
        try:
            boards = self.candidates(self.position(self.new_game((Opponent(), Opponent()))))
            for _ in range(TRIAL_GAMES):
                boards = self.agreeing(boards, dice)
        except IsoldeError:
            raise
        except Exception as error:
            name = f"{self.board_class.__module__}.{self.board_class.__name__}"
            raise IsoldeError(
                f"the referee {name} is of no course that Isolde knows: {describe(error)}"
            ) from error
        return boards[0]

    @functools.cached_property
    def sized_starts(self) -> dict[tuple[int, int], Board]:
        return {self.start.size(): self.start}

    def start_of_size(self, width: int, height: int) -> Board:
        if (width, height) not in self.sized_starts:
            # The only named games with a placement are the queen's with blocks.
            name = piece_type(self.start.variant) if self.start.variant[-1].isdigit() else "queen"
            self.sized_starts[width, height] = Board(f"{name}{width}x{height}")
        return self.sized_starts[width, height]

    # From the referee's board to ours, and back.

    def to_board(self, game: Any) -> Board:
        position = self.position(game)
        start = self.start_of_size(position.width, position.height)
        if not (board := position.board_with_moves(start, self.moves(game))):
            raise IsoldeError(f"the referee's moves are not those of {start.variant} in {position}")
        return board

    def set_up(self, root: Board, players: Sequence[object]) -> tuple[Any, list[str]]:
        """A game, and the moves that lead from it to `root`."""
        position, came_from = Position.of(root), origin_of(root)
        height, mover = position.height, 1 - position.side
        if came_from:
            # No referee can be told where the last move came from, so that move is taken back and played.
            stands_on = position.placed(mover)[0]
            swapped = {stands_on: came_from, came_from: stands_on}
            first, second = (piece and swapped.get(piece, piece) for piece in position.pieces)
            empty = (position.empty | {stands_on}) - {first, second}
            before = replace(position, empty=empty, pieces=(first, second), side=mover)
            return self.load(before, players), [name_of(came_from, height) + name_of(stands_on, height)]
        game = self.new_game(players, (position.width, height))
        firsts, seconds = position.placed(0), position.placed(1)
        if self.position(game).blocked() != position.blocked() or len(firsts) - len(seconds) != position.side:
            return self.load(position, players), []
        placements = [*position.pieces, *position.second_pieces]
        return game, [name_of(square, height) for square in placements if square]

    def to_game(self, board: Board, agent: object) -> Any:
        """The referee's own board for a game that is not over, with the agent to move."""
        players = (agent, Opponent()) if board.turn else (Opponent(), agent)
        game, moves = self.set_up(board.root(), players)
        for move in moves + board.move_stack:
            if (action := self.moves(game).get(move)) is None:
                raise IsoldeError(f"this course's board does not allow {move}")
            game, _ = self.play(game, action)
        if self.moves(game).keys() != set(board.legal_moves):
            raise IsoldeError(f"this course's board cannot be set up as {board.fen()}")
        return game


def spelling(action: Any) -> str:
    """The same on every board, though one term names a piece after its player's class: "Ann - R1"."""
    return re.sub(r"'[^']* - ", "'", repr(action))


class Replay:
    """A game on the referee's board, whatever its rules. A move is the `spelling` of its action."""

    def __init__(self, course: Course, player: object = None, seat: int = 0) -> None:
        players: list[object] = [Opponent(), Opponent()]
        players[seat] = Opponent() if player is None else player
        self.course, self.game = course, course.new_game(players)
        self.moves: list[str] = []
        self.result = 0
        self.legal = self.legal_moves()

    def legal_moves(self) -> dict[str, Any]:
        return {} if self.result else {spelling(action): action for action in self.course.actions(self.game)}

    def follow(self, moves: Sequence[str]) -> Replay:
        """Plays those of a game's moves that it has not played yet."""
        for move in moves[len(self.moves) :]:
            self.game, self.result = self.course.play(self.game, self.legal[move])
            self.moves.append(move)
            self.legal = self.legal_moves()
        return self

    def winner(self) -> int:
        """The seat that won a finished game."""
        return (len(self.moves) - (self.result >= 0)) % 2


def move_named(moves: dict[str, Any], answer: object) -> str | None:
    """Which of the moves an agent's answer is. None where the referee would call it illegal."""
    for move, action in moves.items():
        with contextlib.suppress(Exception):  # An array compares to an array, which has no truth value.
            if answer == action:
                return move
    return None
