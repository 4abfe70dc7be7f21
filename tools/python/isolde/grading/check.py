"""Compare a student's minimax and alpha-beta with the engine's, and show where they differ."""

from __future__ import annotations

import argparse
import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..board import Board, random_game
from ..commands.options import add_referee, add_seed, whole
from ..commands.output import Progress
from ..courses.position import Position, destination
from ..engine import PROVEN, Engine
from ..errors import ForfeitError, IsoldeError, one_line
from .roster import Student, find_students
from .search_check import OWNERS
from .worker import LOAD_SECONDS, Worker

SEARCH_SECONDS = 10.0
GIVES_UP, ENDLESS = "gives up with a move left", "does not end"
IGNORES = "never calls the scoring function that it is given"
# Keeps the trees small enough for Python.
MOST_LEAVES = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a student's module, or a folder of submissions as for grade")
    parser.add_argument("--depth", type=whole(1, 8), default=4, help="the deepest search (default 4)")
    parser.add_argument("--positions", type=whole(1, 10_000), default=60, help="for each depth (default 60)")
    add_referee(parser)
    add_seed(parser)


@dataclass(frozen=True)
class Failure:
    kind: str
    board: Board
    depth: int
    detail: str


def has_ending(board: Board, depth: int) -> bool:
    return board.is_game_over() or (
        depth > 0 and any(has_ending(board.after([m]), depth - 1) for m in board.legal_moves)
    )


def sample_positions(
    start: Board, depth: int, count: int, most_endings: int, dice: random.Random
) -> list[Board]:
    """From the middle and the end of random games, the fullest boards first.

    At most `most_endings` of them have a finished game within the depth.
    """
    boards: dict[str, Board] = {}
    for _ in range(50 * count):
        board = random_game(start, dice)
        for _ in range(1 + dice.randrange(max(1, len(board.move_stack) * 2 // 3))):
            board.pop()
        position, moves = Position.of(board), len(board.legal_moves)
        is_placed = len(position.placed(0)) == len(position.placed(1)) and len(board.move_stack) > 4
        replies = len(board.after(board.legal_moves[:1]).legal_moves)
        if is_placed and max(moves, replies) ** depth <= MOST_LEAVES:
            most_endings -= (ends := has_ending(board, depth))
            if most_endings >= 0 or not ends:
                boards[board.fen()] = board.at(board.fen())
        if len(boards) == count:
            break
    return sorted(boards.values(), key=lambda board: len(Position.of(board).empty))


def smaller_cases(failure: Failure) -> Iterator[tuple[Board, int]]:
    """Less depth, a position further down the tree, or one more block."""
    board, depth, position = failure.board, failure.depth, Position.of(failure.board)
    yield from ((board, less) for less in range(1, depth))
    for move in board.legal_moves if depth > 2 else []:
        for reply in board.after([move]).legal_moves:
            yield board.at(board.after([move, reply]).fen()), depth - 2
    for square in sorted(position.empty):
        yield replace(position, empty=position.empty - {square}).board(board), depth


def value_text(score: int) -> str:
    return {PROVEN: "a win", -PROVEN: "a loss"}.get(score, f"{score / 100:g}")


def move_text(move: str, board: Board) -> str:
    return f"{move} {destination(move, board.size()[1])}"


class Examiner:
    """Tries one search of one student."""

    def __init__(self, worker: Worker, oracle: Engine, name: str, scores_endings: bool) -> None:
        self.worker, self.oracle, self.name = worker, oracle, name
        self.scores_endings = scores_endings
        self.evaluations = self.compared = 0

    def examine(self, board: Board, depth: int) -> Failure | None:
        """Any move of the best value is right, so ties and the order of moves make no difference."""
        try:
            found = self.worker.call(SEARCH_SECONDS, "search", self.name, board.fen(), depth)
        except ForfeitError as error:
            return Failure(ENDLESS if error.fault == "timeout" else "crashes", board, depth, str(error))
        self.evaluations += found["evaluations"]
        values = {line.move: line.score for line in self.oracle.analyse(board, depth=depth)}
        best = max(values.values())
        right = ", ".join(move_text(move, board) for move, value in values.items() if value == best)
        expected = f"The best is {right}, worth {value_text(best)}."
        if not found["move"]:
            kind = GIVES_UP if found["gave_up"] else "returns no legal move"
            return Failure(kind, board, depth, f"It returned {found['answer']}. {expected}")
        # CS 6601 leaves it to the student what a finished game is worth.
        if not self.scores_endings and has_ending(board, depth):
            return None
        self.compared += 1
        if not found["evaluations"] and abs(best) != PROVEN and len(values) > 1:
            return Failure(IGNORES, board, depth, "Its own function cannot be compared with the oracle's.")
        if values[found["move"]] < best:
            chosen = f"It chose {move_text(found['move'], board)}, worth {value_text(values[found['move']])}."
            return Failure("chooses a worse move", board, depth, f"{chosen} {expected}")
        if (
            found["value"] is not None
            and abs(best) != PROVEN
            and not math.isclose(found["value"], best / 100)
        ):
            return Failure(
                "returns a wrong value", board, depth, f"It returned {found['answer']}. {expected}"
            )
        return None

    def shrink(self, failure: Failure) -> Failure:
        """Goes on to a smaller case for as long as one fails in the same way."""
        while failure.kind != ENDLESS:
            cases = ((board, depth) for board, depth in smaller_cases(failure) if not board.is_game_over())
            failures = filter(None, itertools.starmap(self.examine, cases))
            if not (smaller := next((other for other in failures if other.kind == failure.kind), None)):
                break
            failure = smaller
        return failure

    def failures(self, samples: dict[int, list[Board]]) -> list[Failure]:
        """The first of each kind."""
        first: dict[str, Failure] = {}
        for depth, boards in samples.items():
            for board in boards:
                if failure := self.examine(board, depth):
                    first.setdefault(failure.kind, failure)
                if failure and failure.kind in (ENDLESS, IGNORES):
                    return [failure] if failure.kind == IGNORES else list(first.values())
        return list(first.values())


def failure_lines(name: str, failure: Failure) -> Iterator[str]:
    board = failure.board
    letter = "upper" if board.turn else "lower"
    yield f"  {name} {failure.kind}, at depth {failure.depth} with `improved`, moving {letter} case:"
    yield from ("", *(f"    {line}" for line in str(board).splitlines()), "")
    yield f"    {board.variant} {board.fen()}"
    yield from (f"    {one_line(failure.detail)}", "")


def check_student(student: Student, oracle: Engine, arguments: argparse.Namespace) -> tuple[bool, list[str]]:
    """Whether it passed, and the report's lines."""
    with Worker(student.path(), student.referee) as worker:
        course = worker.call(LOAD_SECONDS, "course")
        start, dice = Board(course["variant"], course["fen"]), random.Random(arguments.seed)
        count, searches = arguments.positions, worker.call(LOAD_SECONDS, "searches")
        endings = count if course["scores_endings"] else count // 3
        samples = {d: sample_positions(start, d, count, endings, dice) for d in range(1, arguments.depth + 1)}
        lines = [
            f"  {name} is not in {' or '.join(owners)}, nor a function."
            for name, owners in OWNERS.items()
            if name not in searches
        ]
        passed, evaluations = not lines, {}
        for name in searches:
            examiner = Examiner(worker, oracle, name, course["scores_endings"])
            failures = examiner.failures(samples)
            if all(failure.kind == GIVES_UP for failure in failures):
                evaluations[name] = examiner.evaluations
            for failure in failures:
                passed = False
                lines += failure_lines(name, examiner.shrink(failure))
            if not failures:
                lines.append(f"  {name} agrees with the oracle in {examiner.compared} searches.")
    if (
        len(evaluations) == 2
        and arguments.depth > 2
        and evaluations["alphabeta"] >= evaluations["minimax"] > 0
    ):
        passed = False
        lines.append(
            "  alphabeta prunes nothing: it scores {alphabeta} leaves, and minimax {minimax}.".format(
                **evaluations
            )
        )
    return passed, lines


def run(arguments: argparse.Namespace) -> int:
    path: Path = arguments.file
    is_folder = path.resolve(strict=True).is_dir()
    students = (
        find_students(path, arguments.referee)
        if is_folder
        else [Student(str(path), path, path, arguments.referee)]
    )
    passes = 0
    oracle_options = {"Algorithm": "minimax", "Heuristic": "improved", "Hash": 1}
    with Engine(options=oracle_options) as oracle, Progress(len(students), "submissions") as progress:
        for student in students:
            try:
                passed, lines = check_student(student, oracle, arguments)
            except IsoldeError as error:
                if not is_folder:
                    raise IsoldeError(f"cannot check {path}: {error}") from None
                passed, lines = False, [f"  It cannot be checked: {one_line(str(error))}"]
            progress.clear()
            print(
                f"{one_line(student.name)}: {'passed' if passed else 'FAILED'}", *lines, sep="\n", flush=True
            )
            progress.advance()
            passes += passed
    if is_folder:
        print(f"{passes} of {len(students)} passed.")
    return int(passes < len(students))
