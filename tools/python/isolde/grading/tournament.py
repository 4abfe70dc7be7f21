"""The games of `grade`: who plays, the refereeing, and the records that let a stopped run go on."""

from __future__ import annotations

import hashlib
import random
import re
import threading
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ..board import Board, random_game
from ..commands.output import Progress, replace_file
from ..courses.printouts import read_games
from ..engine import Engine
from ..errors import Fault, ForfeitError, IsoldeError, one_line
from ..records import Game
from .roster import Student
from .worker import LOAD_SECONDS, Worker

# The agent's own process times each move. This much later, it is taken to be stuck and is ended.
STUCK_SECONDS = 1.0
TERMINATIONS: dict[Fault, str] = {
    "crash": "abandoned",
    "timeout": "time forfeit",
    "illegal": "rules infraction",
    "giving_up": "rules infraction",
}


@dataclass(frozen=True)
class Conditions:
    """All that decides a game but its players."""

    start: Board
    limit_ms: float
    opening_plies: int
    seed: int
    agent: str | None
    memory_mb: int

    def opening(self, number: int) -> Board:
        """The same for every pairing."""
        return random_game(self.start, random.Random(f"{self.seed} {number}"), self.opening_plies)


@dataclass(frozen=True)
class Rung:
    """One of the engine's agents: "random", "isolde", or a heuristic and a depth such as "improved:3"."""

    name: str

    def settings(self) -> tuple[dict[str, object], int | None]:
        """The engine's options, and the depth. With no depth it takes the students' time."""
        if self.name == "isolde":
            return {}, None
        if self.name == "random":
            return {"Algorithm": "random", "Hash": 1}, 1
        if not (found := re.fullmatch(r"(\w+):([1-9]\d?)", self.name)):
            raise IsoldeError(
                f"a rung is random, isolde, or a heuristic and a depth as in improved:3; not {self.name!r}"
            )
        return {"Algorithm": "alphabeta", "Heuristic": found[1], "Hash": 1}, int(found[2])

    @property
    def digest(self) -> str:
        return self.name


class RungPlayer:
    def __init__(self, rung: Rung, conditions: Conditions, stack: ExitStack) -> None:
        options, self.depth = rung.settings()
        self.engine, self.conditions = stack.enter_context(Engine(options=options)), conditions

    def new_game(self, seat: int, number: int) -> None:
        self.engine.configure({"Seed": random.Random(f"{self.conditions.seed} {number}").randrange(1, 2**31)})
        self.engine.new_game()

    def move(self, board: Board) -> str:
        return self.engine.play(
            board, None if self.depth else self.conditions.limit_ms / 1000, depth=self.depth
        )


class StudentPlayer:
    def __init__(self, student: Student, conditions: Conditions, stack: ExitStack) -> None:
        self.worker = stack.enter_context(Worker(student.path(), student.referee, conditions.memory_mb))
        self.conditions = conditions

    def new_game(self, seat: int, number: int) -> None:
        self.worker.call(LOAD_SECONDS, "new_game", self.conditions.agent, seat)

    def move(self, board: Board) -> str:
        limit_ms = self.conditions.limit_ms
        move = self.worker.call(limit_ms / 1000 + STUCK_SECONDS, "move", board.move_stack, limit_ms)
        if move not in board.legal_moves:
            raise ForfeitError("illegal", f"the move {move!r:.40} is illegal")
        return str(move)


def play_game(
    players: list[RungPlayer | StudentPlayer], board: Board, number: int, stop: threading.Event
) -> Game | None:
    """None where it was stopped."""
    seat = 0
    try:
        for seat, player in enumerate(players):
            player.new_game(seat, number)
        while not board.is_game_over():
            if stop.is_set():
                return None
            seat = int(not board.turn)
            board.push(players[seat].move(board))
    except ForfeitError as error:
        tags = {
            "Termination": TERMINATIONS[error.fault],
            "TerminationDetails": str(error),
            "Fault": error.fault,
        }
        return Game(board, {"Result": "1-0" if seat else "0-1", **tags})
    return Game(board, {"Termination": "normal"})


class Records:
    """One student's PGN file. Games of other conditions or of an earlier submission stay, uncounted."""

    def __init__(self, folder: Path, student: Student) -> None:
        name = re.sub(r"[^\w.-]", "_", student.name)[:50]
        # Some disks do not tell names apart by their case.
        is_exact = name == student.name.lower()
        suffix = "" if is_exact else "-" + hashlib.sha256(ascii(student.name).encode()).hexdigest()[:8]
        self.path, self.lock = folder / f"{name}{suffix}.pgn", threading.Lock()
        try:
            self.games = read_games(self.path) if self.path.exists() else []
        except ValueError as error:
            raise IsoldeError(f"{self.path}: {error}") from None

    def add(self, game: Game) -> None:
        with self.lock:
            earlier = self.path.read_bytes().rstrip() + b"\n\n" if self.path.exists() else b""
            replace_file(self.path, earlier + game.pgn().encode())
            self.games.append(game)


class Pairing:
    """A student and an opponent. Games 2n and 2n + 1 share an opening; the student is White in the first."""

    def __init__(
        self, student: Student, opponent: Student | Rung, conditions: Conditions, records: Records, games: int
    ) -> None:
        self.student, self.opponent, self.conditions, self.records = student, opponent, conditions, records
        self.rounds = [f"{number // 2 + 1}.{number % 2 + 1}" for number in range(games)]
        identity = ascii([student.name, student.digest, opponent.name, opponent.digest, conditions])
        self.match_id = hashlib.sha256(identity.encode()).hexdigest()[:16]

    def games(self) -> list[Game | None]:
        """By number; None for one that is yet to be played."""
        own = (game for game in self.records.games if game.headers.get("MatchId") == self.match_id)
        by_round = {game.headers.get("Round"): game for game in own if game.result() != "*"}
        return [by_round.get(name) for name in self.rounds]

    def play(self, progress: Progress, stop: threading.Event) -> None:
        if not (numbers := [number for number, game in enumerate(self.games()) if not game]):
            return
        entrants, conditions = (self.student, self.opponent), self.conditions
        with ExitStack() as stack:
            players = [
                RungPlayer(e, conditions, stack)
                if isinstance(e, Rung)
                else StudentPlayer(e, conditions, stack)
                for e in entrants
            ]
            for number in numbers:
                order = -1 if number % 2 else 1
                if not (game := play_game(players[::order], conditions.opening(number // 2), number, stop)):
                    return
                white, black = (one_line(entrant.name) for entrant in entrants[::order])
                game.headers |= {"Event": "isolde grade", "Date": f"{date.today():%Y.%m.%d}", "White": white}
                game.headers |= {"Black": black, "Round": self.rounds[number], "MatchId": self.match_id}
                self.records.add(game)
                progress.advance()
