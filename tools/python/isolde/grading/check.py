"""Compare a student's minimax, alpha-beta and OpenMoveEvalFn with right ones, and show where they differ."""

from __future__ import annotations

import argparse
import math
from pathlib import Path
from typing import Any

from ..commands.options import whole
from ..commands.output import Progress
from ..errors import ForfeitError, IsoldeError, one_line
from .games import Rules
from .roster import find_class
from .search_check import EVALUATION, OWNERS
from .worker import GraderError, Settings, Worker, add_sandbox_arguments

Sample = dict[str, Any]
"""A position as `search_check.solved` gives it."""

PROCESSOR_SECONDS, WALL_SECONDS = 10, 60
GIVES_UP, ENDLESS = "gives up with a move left", "does not end"
IGNORES = "never calls the scoring function that it is given"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a student's module, or submissions as for grade")
    parser.add_argument("--depth", type=whole(1, 8), default=4, help="the deepest search (default 4)")
    parser.add_argument("--positions", type=whole(1, 10_000), default=60, help="for each depth (default 60)")
    add_sandbox_arguments(parser)


def value_text(value: float) -> str:
    return {math.inf: "a win", -math.inf: "a loss"}.get(value, f"{value:g}")


class Examiner:
    """Tries one part of one submission. The right answers never enter the student's process."""

    def __init__(self, worker: Worker, name: str) -> None:
        self.worker, self.name = worker, name
        self.evaluations = self.compared = 0
        self.failures: dict[str, tuple[Sample, str]] = {}
        """The first of each kind, which is among the smallest."""

    def ask(self, *request: object, kind: type) -> Any:
        return self.worker.call(*request, kind=kind, wall=WALL_SECONDS, processor=PROCESSOR_SECONDS)

    def try_evaluation(self, sample: Sample) -> tuple[str, str] | None:
        self.compared += 1
        mover = len(sample["moves"]) % 2
        for seat, right, case in (
            (mover, sample["score"], "upper"),
            (1 - mover, 0 - sample["score"], "lower"),
        ):
            if (value := self.ask("evaluate", sample["moves"], seat, kind=float)) != right:
                detail = (
                    f"For {case} case it returned {value:g}. Own moves less the opponent's are {right:g}."
                )
                return "returns a wrong value", detail
        return None

    def try_search(self, sample: Sample) -> tuple[str, str] | None:
        """Any move of the best value is right, so ties and the order of moves make no difference."""
        found = self.ask("search", self.name, sample["moves"], sample["depth"], kind=dict)
        move, value, evaluations = str(found.get("move")), found.get("value"), found.get("evaluations")
        self.evaluations += evaluations if isinstance(evaluations, int) else 0
        values, best = sample["values"], max(sample["values"].values())
        right = ", ".join(other for other in values if values[other] == best)
        expected = f"The best is {right}, worth {value_text(best)}."
        returned = f"It returned {found.get('answer')!s:.80}. {expected}"
        if move not in values:
            return GIVES_UP if found.get("gave_up") else "returns no legal move", returned
        if not sample["is_exact"]:
            return None
        self.compared += 1
        if not evaluations and math.isfinite(best) and len(values) > 1:
            return IGNORES, "Its own function cannot be compared with the oracle's."
        if values[move] < best:
            return "chooses a worse move", f"It chose {move}, worth {value_text(values[move])}. {expected}"
        if isinstance(value, float) and math.isfinite(best) and not math.isclose(value, best):
            return "returns a wrong value", returned
        return None

    def examine(self, samples: list[Sample]) -> None:
        for sample in samples:
            try:
                failure = self.try_evaluation(sample) if self.name == EVALUATION else self.try_search(sample)
            except ForfeitError as error:
                failure = ENDLESS if error.fault == "timeout" else "crashes", str(error)
            if failure:
                if failure[0] == IGNORES:
                    self.failures.clear()
                self.failures.setdefault(failure[0], (sample, failure[1]))
                if failure[0] == IGNORES or not self.worker.child:
                    return

    def lines(self) -> list[str]:
        lines = []
        for kind, (sample, detail) in self.failures.items():
            search = f", at depth {sample['depth']} with `improved`" * (self.name != EVALUATION)
            lines += [f"  {self.name} {kind}{search}, with upper case to move:", ""]
            lines.append(" " * 8 + " ".join(str(n % 10) for n in range(len(sample["picture"][0]))))
            lines += [f"{n:6}  {' '.join(row)}" for n, row in enumerate(sample["picture"])]
            lines += ["", f"    The game so far: {', '.join(sample['moves'])}", f"    {one_line(detail)}", ""]
        unit = "positions" if self.name == EVALUATION else "searches"
        return lines or [f"  {self.name} agrees with the oracle in {self.compared} {unit}."]


def check_student(worker: Worker, samples: list[Sample]) -> tuple[bool, list[str]]:
    """Whether it passed, and the report's lines."""
    parts = worker.call("parts", kind=dict, wall=WALL_SECONDS)
    passed, lines, evaluations = True, list[str](), {}
    for name in (*OWNERS, EVALUATION):
        if parts.get(name):
            examiner = Examiner(worker, name)
            examiner.examine([s for s in samples if name != EVALUATION or s["depth"] == 1])
            passed, lines = passed and not examiner.failures, lines + examiner.lines()
            if examiner.failures.keys() <= {GIVES_UP}:
                evaluations[name] = examiner.evaluations
        elif name in OWNERS:
            passed = False
            lines.append(f"  {name} is not in {' or '.join(OWNERS[name])}, nor a function.")
        elif name in parts:
            lines.append(f"  {name} is not there, and was not checked.")
    pruned, whole_trees = evaluations.get("alphabeta", 0), evaluations.get("minimax", 0)
    if samples[-1]["depth"] > 2 and pruned >= whole_trees > 0:
        passed = False
        lines.append(f"  alphabeta prunes nothing: it scores {pruned} leaves, and minimax {whole_trees}.")
    return passed, lines


def run(arguments: argparse.Namespace) -> int:
    verdicts = []
    with find_class(arguments.file, arguments.referee) as (students, referee, _):
        settings, is_file = Settings(referee, arguments), arguments.file.suffix.lower() == ".py"
        with Worker(settings) as judge:
            Rules.of(judge)
            count = judge.call("choose_samples", arguments.depth, arguments.positions, arguments.seed)
            samples = [judge.call("sample", number) for number in range(count)]
        if not samples:
            raise IsoldeError("random games on this referee's board give no position to check")
        with Progress(len(students), "submissions") as progress:
            for student in students:
                try:
                    with Worker(settings, student) as worker:
                        passed, lines = check_student(worker, samples)
                    verdicts.append("passed" if passed else "FAILED")
                except (ForfeitError, GraderError) as error:
                    if is_file:
                        raise IsoldeError(f"cannot check {arguments.file}: {error}") from None
                    is_ours = isinstance(error, GraderError)
                    verdicts.append("NOT CHECKED, through no fault of the student's" if is_ours else "FAILED")
                    lines = [f"  It cannot be checked: {one_line(str(error))}"]
                progress.clear()
                name = str(arguments.file) if is_file else student.name
                print(f"{one_line(name)}: {verdicts[-1]}", *lines, sep="\n", flush=True)
                progress.advance()
    if not is_file:
        print(f"{verdicts.count('passed')} of {len(verdicts)} passed.")
    return int(set(verdicts) != {"passed"})
