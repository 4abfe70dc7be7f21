"""Present a student's agent as a UCI or UGI engine."""

from __future__ import annotations

import argparse
import itertools
import os
import re
import sys
import time
import traceback
from pathlib import Path
from typing import Any, TextIO

from ..board import Board
from ..commands.options import add_referee
from ..courses.course import piece_type, spelling
from ..courses.position import Position, destination, name_of
from ..errors import ForfeitError, IsoldeError, describe
from .submission import Submission, load_course, referee_near

RESULT_WORDS = {"1-0": "p1win", "0-1": "p2win", "1/2-1/2": "draw", "*": "none"}
# The answers where there is no position are the engine's: those of an abandoned game.
NO_POSITION = {"gameover": "true", "result": "none", "p1turn": "false", "moves": ""}
# The words of `go` that end a list of searchmoves.
GO_WORD = re.compile(r"ponder|infinite|move(time|stogo)|depth|nodes|mate|(w|b|p1|p2)(time|inc)")


class AgentEngine:
    """Answers for the agent that `expression` makes in the module at `path`."""

    def __init__(
        self, path: Path, expression: str | None, output: TextIO, referee: Path | None = None
    ) -> None:
        path = path.resolve(strict=True)
        referee = (referee or referee_near(path.parent)).resolve()
        os.chdir(path.parent)
        self.course = load_course(referee)
        self.start: Board | None = self.course.start
        self.submission = Submission(path, self.course)
        self.expression, self.output = expression, output
        self.name = expression or path.stem
        self.variant = self.course.start.variant
        self.position = "startpos"
        self.held = ""
        """The answer to `go infinite` or `go ponder`, until `stop` or `ponderhit`."""
        self.has_warned = False
        self.agents = self.new_agents()

    def new_agents(self) -> list[Any]:
        """One for each seat."""
        return [self.submission.new_agent(self.expression, seat) for seat in (0, 1)]

    def say(self, line: str) -> None:
        print(line, file=self.output, flush=True)

    def read_position(self) -> Board:
        own = self.course.start.variant
        if not self.start:
            if piece_type(self.variant) != piece_type(own):
                raise IsoldeError(f"this agent plays {own}, not {self.variant}")
            self.start = self.course.start if self.variant == own else Board(self.variant)
        setup, _, moves = self.position.partition(" moves")
        board = self.start if setup == "startpos" else self.start.at(setup.removeprefix("fen "))
        return board.after(moves.split())

    def limit_ms(self, numbers: dict[str, int], side: int) -> tuple[float, bool]:
        """The time for this move, and whether a later move loses. Under a clock, that is for the referee."""
        letter, player = "wb"[side], f"p{side + 1}"
        clock = numbers.get(f"{letter}time", numbers.get(f"{player}time"))
        if "movetime" in numbers or clock is None:
            return numbers.get("movetime", self.course.limit_ms), True
        increment = numbers.get(f"{letter}inc", numbers.get(f"{player}inc", 0))
        return min(clock / 2, clock / 15 + increment), False

    def warn_of_ignored(self, numbers: dict[str, int]) -> None:
        if (
            ignored := [word for word in ("depth", "nodes", "mate") if word in numbers]
        ) and not self.has_warned:
            self.has_warned = True
            advice = "give the agent its depth where it is made"
            self.say(f"info string WARNING: the limit '{ignored[0]}' cannot reach this agent; {advice}")

    def search_moves(self, board: Board, limits: str) -> list[str]:
        words = itertools.takewhile(
            lambda word: not GO_WORD.fullmatch(word), limits.partition("searchmoves")[2].split()
        )
        return [board.after([word]).peek() for word in words] or board.legal_moves

    def best_move(self, limits: str, is_held: bool) -> str:
        numbers = {word: int(number) for word, number in re.findall(r"\b(\w+) (-?\d{1,15})", limits)}
        self.warn_of_ignored(numbers)
        board = self.read_position()
        if board.is_game_over():
            return "(none)"
        side = int(not board.turn)
        allowed, agent = self.search_moves(board, limits), self.agents[side]
        game, (limit_ms, is_strict) = self.course.to_game(board, agent), self.limit_ms(numbers, side)
        actions = self.course.actions(game)
        names = {spelling(action): self.course.name(game, action) for action in actions}
        # The protocol's times are by the wall clock, whatever the course counts.
        move = names[
            self.submission.best_move(agent, game, limit_ms, time.monotonic, is_strict and not is_held)
        ]
        if move not in allowed:
            self.say(f"info string the agent chose {move}, which is not among searchmoves")
            move = allowed[0]
        position = Position.of(board)
        has_two_pieces = len(position.placed(side)) > 1
        return move if has_two_pieces else name_of(destination(move, position.height), position.height)

    def go(self, limits: str) -> None:
        is_held = bool({"infinite", "ponder"} & set(limits.split()))
        try:
            move = self.best_move(limits, is_held)
        except Exception as error:  # Whatever an agent raises costs it this game, and not the match.
            if error.__cause__:
                traceback.print_exception(None, error.__cause__, error.__cause__.__traceback__)
            is_late = isinstance(error, ForfeitError) and error.fault == "timeout"
            self.say(f"info string ERROR: {'time forfeit: ' * is_late}{describe(error)}")
            move = "(none)"
        self.held = f"bestmove {move}"
        if not is_held:
            self.release()

    def release(self) -> None:
        if self.held:
            self.say(self.held)
        self.held = ""

    def query(self, question: str) -> None:
        try:
            board = self.read_position()
            answers = {
                "gameover": str(board.is_game_over()).lower(),
                "result": RESULT_WORDS[board.result()],
                "p1turn": str(board.turn).lower(),
                "moves": " ".join(board.legal_moves),
                "fen": board.fen(),
            }
        except (IsoldeError, ValueError) as error:
            self.say(f"info string ERROR: query: {describe(error)}")
            answers = NO_POSITION
        self.say(f"response {answers.get(question, 'unknown')}".strip())

    def obey(self, command: str, rest: str) -> None:
        if command in ("uci", "ugi"):
            self.say(f"id name {self.name}")
            self.say(f"option name UCI_Variant type combo default {self.variant} var {self.variant}")
            self.say(f"{command}ok")
        elif command == "isready":
            self.say("readyok")
        elif command in ("ucinewgame", "uginewgame"):
            self.agents = self.new_agents()
        elif command == "setoption" and rest.lower().startswith("name uci_variant value "):
            self.variant, self.start = rest.lower().split()[-1], None
        elif command == "position":
            self.position = rest
        elif command == "query":
            self.query(rest.lower())
        elif command in ("stop", "ponderhit"):
            self.release()
        elif command == "go":
            self.release()
            self.go(rest)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the agent's module")
    parser.add_argument(
        "agent", nargs="?", help="a class in that module, or an expression that makes the agent"
    )
    add_referee(parser)


def run(arguments: argparse.Namespace) -> int:
    # The protocol gets standard output to itself: what the agent prints goes to standard error.
    output = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(2, 1)
    try:
        engine = AgentEngine(arguments.file, arguments.agent, output, arguments.referee)
    except Exception as error:
        agent = arguments.agent or "an agent"
        raise IsoldeError(f"cannot load {agent} from {arguments.file}: {describe(error)}") from None
    for command, *rest in filter(None, map(str.split, sys.stdin)):
        if command == "quit":
            break
        engine.obey(command, " ".join(rest))
    engine.release()
    return 0
