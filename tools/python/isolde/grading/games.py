"""The game loop and its players. The judge's board is in a sandbox of its own, which no student reaches."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import Protocol

from ..board import Board
from ..engine import Engine
from ..errors import Fault, ForfeitError
from .alphabeta import NAMES
from .saved_games import FINISHED, Tags
from .worker import GraderError, Worker

# A student's process times its own moves exactly, but could lie. So the system's count is held to the limit
# too, with this much for our own work in that process.
OVERHEAD_SECONDS = 0.2
TERMINATIONS: dict[Fault, str] = {
    "crash": "abandoned",
    "timeout": "time forfeit",
    "illegal": "rules infraction",
    "giving_up": "rules infraction",
}


@dataclass(frozen=True)
class Rules:
    """What the judge says of its course."""

    start: Board | None
    """None where Isolde does not have the referee's game."""
    limit_ms: float
    hang_seconds: float
    opening_plies: int
    games: int

    @staticmethod
    def of(judge: Worker, seconds: float | None = None) -> Rules:
        fields = judge.call("rules", seconds and 1000 * seconds, kind=dict, wall=300)
        return Rules(**fields | {"start": fields["start"] and Board(*fields["start"])})

    @property
    def name(self) -> str:
        return self.start.variant if self.start else "the referee's own game"


@dataclass
class Turn:
    moves: list[str]
    """The game so far, as the referee spells it."""
    legal: dict[str, str]
    """With Isolde's name for each."""
    board: Board | None
    """The same game, for as long as Isolde's rules agree with the referee."""

    def move_named(self, name: str) -> str:
        return min(move for move in self.legal if self.legal[move] == name)


class Player(Protocol):
    def new_game(self, seat: int, seed: str) -> None: ...

    def move(self, turn: Turn) -> str: ...


@dataclass
class Agent:
    """A student's or the staff's."""

    worker: Worker
    expression: str | None
    rules: Rules

    def new_game(self, seat: int, seed: str) -> None:
        self.worker.call("new_agent", self.expression, seat, wall=self.worker.settings.arguments.load_time)

    def move(self, turn: Turn) -> str:
        limit_ms, wall = self.rules.limit_ms, self.rules.hang_seconds
        processor = limit_ms / 1000 + OVERHEAD_SECONDS
        return str(self.worker.call("move", turn.moves, limit_ms, kind=str, wall=wall, processor=processor))


@dataclass
class Textbook:
    """Alpha-beta on the referee's board. In a student's sandbox, `heuristic` is a function of theirs."""

    worker: Worker
    heuristic: str
    depth: int
    """0 for random moves."""
    seconds: float | None = None
    seed: str = ""

    def new_game(self, seat: int, seed: str) -> None:
        self.seed = seed
        if self.worker.student:
            self.worker.call(
                "new_function", self.heuristic, seat, wall=self.worker.settings.arguments.load_time
            )

    def move(self, turn: Turn) -> str:
        seed = f"{self.seed} {len(turn.moves)}"
        if not self.depth and not self.seconds:
            return random.Random(seed).choice(sorted(turn.legal))
        return str(
            self.worker.call("textbook_move", turn.moves, self.heuristic, self.depth, self.seconds, seed)
        )


@dataclass
class EnginePlayer:
    """The engine at full strength, or as a far faster `textbook` for as long as its rules agree."""

    engine: Engine
    textbook: Textbook

    def new_game(self, seat: int, seed: str) -> None:
        self.textbook.new_game(seat, seed)
        self.engine.configure({"Seed": random.Random(seed).randrange(1, 2**31)})
        self.engine.new_game()

    def move(self, turn: Turn) -> str:
        if turn.board:
            depth = self.textbook.depth or None
            return turn.move_named(self.engine.play(turn.board, self.textbook.seconds, depth=depth))
        if self.textbook.heuristic not in NAMES:
            raise GraderError(f"Isolde's rules differ from the referee's after {' '.join(turn.moves)}")
        return self.textbook.move(turn)


def play_game(
    judge: Worker, rules: Rules, pair: tuple[Player, Player], number: int, seed: int
) -> tuple[Tags, Board | None]:
    """Games 2n and 2n + 1 share an opening, and the first of the pair moves first in the even one."""
    players, dice = pair[:: -1 if number % 2 else 1], random.Random(f"{seed} {number // 2}")
    turn, tags, seat = Turn([], {}, rules.start and rules.start.copy()), {"Termination": "normal"}, 0
    judge.call("new_game")
    try:
        for seat, player in enumerate(players):
            player.new_game(seat, f"{seed} {number}")
        while True:
            turn.legal, winner = judge.call("look", turn.moves, bool(turn.board))
            if turn.board and (
                set(turn.board.legal_moves) != set(turn.legal.values())
                or turn.board.result() not in ("*", FINISHED[winner])
            ):
                turn.board = None
            if not turn.legal:
                break
            seat = len(turn.moves) % 2
            if len(turn.moves) >= rules.opening_plies:
                move = players[seat].move(turn)
            else:
                move = turn.move_named(
                    dice.choice(turn.board.legal_moves if turn.board else sorted(turn.legal.values()))
                )
            if move not in turn.legal:
                raise ForfeitError("illegal", f"the move {move!r:.40} is illegal")
            turn.moves.append(move)
            if turn.board:
                turn.board.push(turn.legal[move])
    except ForfeitError as error:
        tags = {
            "Termination": TERMINATIONS[error.fault],
            "TerminationDetails": str(error),
            "Fault": error.fault,
        }
        winner = 1 - seat
    moves = turn.board.move_stack if turn.board else turn.moves
    return {"Result": FINISHED[winner], **tags, "Moves": " ".join(moves)}, turn.board


def is_won(game: Tags, seat: int) -> bool:
    return game["Result"] == FINISHED[seat]
