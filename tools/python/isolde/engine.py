"""The engine as an object: one process that plays, solves, analyses and reviews."""

from __future__ import annotations

import contextlib
import math
import os
import re
import threading
import weakref
from collections.abc import Generator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .board import Board
from .errors import IsoldeError
from .process import UciProcess, checked, setoption
from .programs import engine_path

Result = Literal["win", "loss", "draw"]

PROVEN = 20000
MOST_LINES = 784
DEFAULT_SECONDS = 1.0
RANKS: dict[Result, int] = {"loss": 0, "draw": 1, "win": 2}
BEST_MOVE = re.compile(r"(?:bestmove|info .* multipv 1 .* pv) (\S+)")
INFO = re.compile(r"info depth (\d+) .*multipv (\d+) score (cp|mate) (-?\d+) .*?nodes (\d+) .* pv (.*)")


@dataclass(frozen=True)
class Line:
    """A move and what follows it. The score and the result are for the side to move."""

    move: str
    score: int
    """±20000 where a win or a loss is proven, and between those for an estimate."""
    result: Result | None
    """None unless it is proven."""
    mate: int | None
    """Won (above 0) or lost within this many of one's own moves, where that is known."""
    pv: tuple[str, ...]
    depth: int
    nodes: int


@dataclass(frozen=True)
class ReviewedMove:
    """The results are for the side that moved, and None where they are not proven."""

    ply: int
    """From 1."""
    move: str
    before: Result | None
    after: Result | None
    better: str | None = None
    """For a mistake, a move that keeps the result."""

    @property
    def is_mistake(self) -> bool:
        return bool(self.before and self.after and RANKS[self.after] < RANKS[self.before])


def result_named(word: str) -> Result | None:
    return word if word in RANKS else None


def milliseconds(seconds: float) -> int:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"time is a number of seconds from 0, not {seconds!r}")
    return math.ceil(min(seconds, 1e9) * 1000)


def limit_words(time: float | None, **counts: int | None) -> str:
    words = [] if time is None else [f"movetime {milliseconds(time)}"]
    return " ".join(words + [f"{name} {count:d}" for name, count in counts.items() if count is not None])


def replaces(new: tuple[str, object], old: tuple[str, object]) -> bool:
    """Whether one setting makes an earlier one needless. An EvalFile may be of another kind than the last."""
    return new[0] == old[0] and (new[0] != "evalfile" or new[1] in (old[1], "<empty>"))


def position_command(board: Board) -> str:
    return f"position fen {board.root().fen()} moves {' '.join(board.move_stack)}"


def improving_moves(
    path: str, options: Mapping[str, object], board: Board, time: float, depth: int | None, deadline: float
) -> Generator[str, None, None]:
    """Ever better moves from a new engine, which is ended at `deadline`, a time of time.monotonic()."""
    commands = [setoption(*option) for option in {"UCI_Variant": board.variant, **options}.items()]
    commands += [setoption("Notation", "plain"), position_command(board)]
    with contextlib.closing(UciProcess([path])) as process, contextlib.suppress(TimeoutError):
        process.send(*commands, f"go {limit_words(time, depth=depth)}")
        for line in process.lines_until("bestmove", deadline):
            if found := BEST_MOVE.match(checked(line)):
                yield found[1]


class Engine:
    """Keeps one engine process, and with it what earlier calls learned. Times are in seconds.

    Threads take turns. A forked process and an unpickled copy each start a process of their own, with the
    same options. So does the next call after a crash, or after a KeyboardInterrupt during a call.
    """

    def __init__(
        self, path: str | os.PathLike[str] | None = None, options: Mapping[str, object] | None = None
    ) -> None:
        self._path = engine_path(path)
        self._options: list[tuple[str, object]] = []
        self._start_afresh()
        _engines.add(self)
        self.configure(options or {})

    def _start_afresh(self) -> None:
        self._process: UciProcess | None = None
        self._variant = ""
        self._lock = threading.RLock()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._path,), self._options

    def __setstate__(self, options: list[tuple[str, object]]) -> None:
        for name, value in options:
            self.configure({name: value})

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    quit = close

    def _ask(self, commands: list[str], last: str, board: Board | None = None) -> list[str]:
        """The output up to the line that starts with `last`."""
        with self._lock:
            # A shell script around the engine unblocks Ctrl-C, which may have ended it while idle.
            if self._process and self._process.process.poll() is not None:
                self.close()
            try:
                if not (process := self._process):
                    process = self._process = UciProcess([self._path])
                    process.ask([*(setoption(*option) for option in self._options), "isready"], "readyok")
                    self._variant = ""
                # Setting the variant empties the tables, so it is sent only where it changes.
                if board and board.variant != self._variant:
                    self._variant = board.variant
                    process.send(setoption("UCI_Variant", board.variant))
                process.send(*([position_command(board)] if board else []), *commands)
                lines = list(process.lines_until(last))
            except BaseException:
                self.close()  # The rest of this answer would be taken for the next one.
                raise
            try:
                return list(map(checked, lines))
            except IsoldeError:
                if board:
                    self._variant = ""  # It may be the variant that was refused.
                raise

    def configure(self, options: Mapping[str, object]) -> None:
        """Sets engine options, such as {"Threads": 2}. A bad one raises IsoldeError."""
        for name, value in options.items():
            if name.lower() in ("uci_variant", "multipv"):
                raise IsoldeError(f"{name} is not set here: it follows from each call's board and arguments")
            with self._lock:
                # A process that starts now is not sent the old value, which may name a file that is gone.
                before, process = self._options, self._process
                self._options = [old for old in before if not replaces((name.lower(), value), old)]
                try:
                    self._ask([setoption(name, value), "isready"], "readyok")
                except BaseException:
                    if self._process is not process:
                        self.close()
                    self._options = before
                    raise
                self._options.append((name.lower(), value))

    def new_game(self) -> None:
        """Forgets what earlier calls learned."""
        self._ask(["ucinewgame", "isready"], "readyok")

    def _search(self, board: Board, words: str, count: int) -> list[Line]:
        output = self._ask([setoption("MultiPV", count), f"go {words}"], "bestmove", board)
        algorithm, heuristic = (
            str(dict(self._options).get(name, "best")) for name in ("algorithm", "heuristic")
        )
        zero_is_draw = words.startswith("solve") or algorithm.lower() == heuristic.lower() == "best"
        lines: list[Line] = []
        for found in filter(None, map(INFO.match, output)):
            number = int(found[4])
            mate = number if found[3] == "mate" else None
            score = number if mate is None else PROVEN if mate > 0 else -PROVEN
            word = {PROVEN: "win", -PROVEN: "loss", 0: "draw" if zero_is_draw else ""}.get(score, "")
            pv = tuple(found[6].split())
            line = Line(pv[0], score, result_named(word), mate, pv, int(found[1]), int(found[5]))
            lines[int(found[2]) - 1 :] = [line]
        return lines

    def play(
        self, board: Board, time: float | None = None, *, depth: int | None = None, nodes: int | None = None
    ) -> str:
        """The move to play. With no limit it takes a second. A finished game raises ValueError."""
        if board.is_game_over():
            raise ValueError("the game is over")
        return self.analyse(board, time, depth=depth, nodes=nodes, multipv=1)[0].move

    def analyse(
        self,
        board: Board,
        time: float | None = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        mate: int | None = None,
        multipv: int = MOST_LINES,
    ) -> list[Line]:
        """A line for each legal move, or for the best `multipv`, best first. The default limit is 1 s."""
        words = limit_words(time, depth=depth, nodes=nodes, mate=mate) or limit_words(DEFAULT_SECONDS)
        return self._search(board, words, multipv)

    def solve(self, board: Board, time: float | None = None, *, nodes: int | None = None) -> Result | None:
        """The result for the side to move, or None at a limit. With no limit it runs until it knows."""
        commands = [setoption("MultiPV", 1), f"go solve {limit_words(time, nodes=nodes)}"]
        return result_named(self._ask(commands, "bestmove", board)[-2].split()[-1])

    def solve_moves(
        self, board: Board, time: float | None = None, *, nodes: int | None = None, multipv: int = MOST_LINES
    ) -> list[Line]:
        """As `analyse`, but spends its time on proving each move's result."""
        return self._search(board, f"solve {limit_words(time, nodes=nodes)}", multipv)

    def review(self, board: Board, time: float = 10) -> list[ReviewedMove]:
        """Judges each move that led to the board, in about `time` in all. See `ReviewedMove.is_mistake`."""
        output = self._ask([f"review movetime {milliseconds(time)}"], "info string review done", board)
        moves, position = [], board.root()
        for line in output[:-1]:
            if line.startswith("info string review "):
                ply, move, before, after = line.split()[3:]
                judged = ReviewedMove(int(ply), move, result_named(before), result_named(after))
                if judged.is_mistake:
                    # The position is proven, so this costs next to nothing unless the table has dropped it.
                    better = self.solve_moves(position, multipv=1)[0].move
                    judged = ReviewedMove(judged.ply, move, judged.before, judged.after, better)
                moves.append(judged)
                position.push(move)
        return moves


_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def _leave_parents_processes() -> None:
    """The locks are replaced too, since a thread that held one does not exist after a fork."""
    for engine in _engines:
        engine._start_afresh()


os.register_at_fork(after_in_child=_leave_parents_processes)
