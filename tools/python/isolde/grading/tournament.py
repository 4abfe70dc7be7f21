"""Who plays whom in `grade`."""

from __future__ import annotations

import hashlib
import re
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ..board import Board
from ..commands.output import Progress
from ..engine import Engine
from ..errors import IsoldeError, one_line
from .alphabeta import NAMES
from .games import Agent, EnginePlayer, Player, Rules, Textbook, is_won, play_game
from .roster import Student, lone_student
from .saved_games import SavedGames, Tags, identities
from .worker import GraderError, Settings, Worker

NUMBER = r"\d{1,5}(?:\.\d+)?|\.\d+"
RUNG_FORMS = "random, isolde, HEURISTIC:DEPTH, HEURISTIC:0.5s, a folder or FILE.py[:AGENT]"


@dataclass(frozen=True)
class Conditions:
    """All that decides a game but its players. Its repr() is part of each saved game's MatchId."""

    start: Board | str
    """The referee's digest, where Isolde does not have its game."""
    limit_ms: float
    opening_plies: int
    seed: int
    agent: str | None
    memory_mb: int


class Rung:
    """An opponent, and after an @ the percentage of games that earns its points, as in `improved:2@70=20`."""

    def __init__(self, text: str, rules: Rules, scratch: Path) -> None:
        rubric = re.fullmatch(rf"(.+)@({NUMBER})%?=({NUMBER})", text)
        self.name = rubric[1] if rubric else text
        self.threshold = float(rubric[2]) if rubric else 0.0
        self.points = float(rubric[3]) if rubric else None
        self.heuristic, self.depth = "", 0
        self.seconds: float | None = None
        self.staff: Student | None = None
        self.options: dict[str, object] | None = None
        """The engine's, where the engine plays."""
        if self.name == "isolde":
            self.options, self.seconds = {}, rules.limit_ms / 1000
        elif found := re.fullmatch(rf"(\w+):(?:([1-9]\d?)|({NUMBER})s)", self.name):
            self.heuristic, self.depth, self.seconds = (
                found[1],
                int(found[2] or 0),
                float(found[3] or 0) or None,
            )
            if self.heuristic not in NAMES and not (rules.start and self.depth):
                raise IsoldeError(f"the heuristic {self.heuristic!r} is none of {', '.join(NAMES)}")
            if rules.start and self.depth:
                self.options = {"Algorithm": "alphabeta", "Heuristic": self.heuristic, "Hash": 1}
                Engine(options=self.options).close()  # Refuses an unknown heuristic before any game.
        elif self.name != "random" and (found := re.fullmatch(r"(.+?\.py):(.+)|(.+)", self.name)):
            self.expression = found[2]
            if (path := Path(found[1] or found[3])).exists():
                self.staff = lone_student(path.resolve(), scratch)
        if not (self.depth or self.seconds or self.staff or self.name == "random") or self.threshold > 100:
            raise IsoldeError(f"a rung is {RUNG_FORMS}, perhaps with @PERCENT=POINTS; not {text!r}")
        if self.name == "isolde" and not rules.start:
            raise IsoldeError("the rung isolde cannot play, since Isolde does not have this referee's rules")

    def player(self, judge: Worker, rules: Rules, stack: ExitStack) -> Player:
        if self.staff:
            return Agent(stack.enter_context(Worker(judge.settings, self.staff)), self.expression, rules)
        textbook = Textbook(judge, self.heuristic, self.depth, self.seconds)
        if self.options is None:
            return textbook
        return EnginePlayer(stack.enter_context(Engine(options=self.options)), textbook)


class Tournament:
    def __init__(self, settings: Settings, rules: Rules, students: list[Student], rungs: list[Rung]) -> None:
        arguments, referee = settings.arguments, settings.referee
        self.settings, self.rules = settings, rules
        self.games = 2 * (((arguments.games or rules.games) + 1) // 2)
        self.conditions = Conditions(
            rules.start or referee.digest,
            rules.limit_ms,
            rules.opening_plies,
            arguments.seed,
            arguments.agent,
            arguments.memory,
        )
        self.saved = {student: SavedGames(arguments.out / "games", student) for student in students}
        self.identities: dict[Student | Rung, list[list[str]]] = {s: identities(s, referee) for s in students}
        for rung in rungs:
            own = identities(rung.staff, referee)[0][1:] if rung.staff else [rung.name]
            self.identities[rung] = [[rung.name, *own]] * 3

    def match_ids(self, student: Student, opponent: Student | Rung) -> list[str]:
        """Today's first."""
        return [
            hashlib.sha256(ascii([*own, *other, self.conditions]).encode()).hexdigest()[:16]
            for own, other in zip(self.identities[student], self.identities[opponent])
        ]

    def games_of(self, student: Student, opponent: Student | Rung) -> list[Tags | None]:
        """By number; None for one that is yet to be played. The student moves first in the even ones."""
        saved, ids = self.saved[student].games, self.match_ids(student, opponent)
        return [
            next(filter(None, (saved.get((match_id, round_of(number))) for match_id in ids)), None)
            for number in range(self.games)
        ]

    def play(self, student: Student, opponent: Student | Rung, progress: Progress) -> None:
        """Plays and saves the missing games. Raises GraderError where we cannot."""
        with ExitStack() as stack:
            judge = stack.enter_context(Worker(self.settings))
            first, second = (
                entrant.player(judge, self.rules, stack)
                if isinstance(entrant, Rung)
                else Agent(
                    stack.enter_context(Worker(self.settings, entrant)), self.conditions.agent, self.rules
                )
                for entrant in (student, opponent)
            )
            for number in [
                number for number, game in enumerate(self.games_of(student, opponent)) if not game
            ]:
                game, board = play_game(judge, self.rules, (first, second), number, self.conditions.seed)
                if isinstance(opponent, Rung) and game.get("Fault") == "crash" and is_won(game, number % 2):
                    raise GraderError(f"the rung {opponent.name} crashed: {game['TerminationDetails']}")
                white, black = (one_line(e.name) for e in (student, opponent)[:: -1 if number % 2 else 1])
                game |= {"Event": "isolde grade", "Date": f"{date.today():%Y.%m.%d}", "White": white}
                game |= {
                    "Black": black,
                    "Round": round_of(number),
                    "MatchId": self.match_ids(student, opponent)[0],
                }
                self.saved[student].add(game, board)
                progress.advance()


def round_of(number: int) -> str:
    return f"{number // 2 + 1}.{number % 2 + 1}"
