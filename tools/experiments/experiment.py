#!/usr/bin/env python3
"""Runs one experiment through isolde-match, and writes its table and its plot."""

import argparse
import itertools
import math
import os
import random
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "python"))

from isolde.commands import plot
from isolde.commands.output import check_replaceable
from isolde.commands.plot import Row, Score
from referee import Agent, Referee, RefereeError, pooled


@dataclass(frozen=True)
class Result:
    rows: list[Row]
    notes: str = ""


def fixed(heuristic: str, depth: int = 3, aggression: int = 100) -> Agent:
    options = {"Algorithm": "alphabeta", "Heuristic": heuristic, "Aggression": str(aggression)}
    return Agent(f"depth={depth}", options)


def against(referee: Referee, variant: str, agents: Mapping[str, Agent], rival: Agent) -> list[Row]:
    rows = []
    for label, agent in agents.items():
        rows.append((label, referee.play(variant, agent, rival)))
        print(f"{label}: {rows[-1][1]}", file=sys.stderr)
    return rows


def heuristics(referee: Referee) -> Result:
    names = (
        "improved",
        "simple",
        "defensive",
        "offensive",
        "defensive_to_offensive",
        "offensive_to_defensive",
        "walls",
    )
    agents = {"random": Agent("depth=1", {"Algorithm": "random"})} | {name: fixed(name) for name in names}
    return Result(against(referee, "udacity11x9", agents, fixed("improved")))


def depth(referee: Referee) -> Result:
    choices = [("improved", plies) for plies in (2, 4, 5, 6)] + [("offensive_to_defensive", 6)]
    agents = {f"{name}, depth {plies}": fixed(name, plies) for name, plies in choices}
    return Result(against(referee, "udacity11x9", agents, fixed("improved")))


def roundrobin(referee: Referee) -> Result:
    names = ("naive", "open", "improved", "aggressive", "superaggressive")
    scores: dict[str, dict[str, Score]] = {name: {} for name in names}
    for name, rival in itertools.combinations(names, 2):
        [(_, score)] = against(referee, "queen7x7", {f"{name} against {rival}": fixed(name)}, fixed(rival))
        scores[name][rival], scores[rival][name] = score, Score(100 - score.percent, score.error, score.games)
    lines = [["row against column", *names], ["---", *["--:"] * len(names)]]
    lines += [[name, *(str(scores[name].get(rival, "")) for rival in names)] for name in names]
    crosstable = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
    return Result([(name, pooled(list(scores[name].values()))) for name in names], crosstable)


def range_of_best(scores: Mapping[int, Score]) -> tuple[int, int]:
    """The middle 95% of the factors that come first when each score is redrawn within its error."""
    dice = random.Random(1)
    winners = sorted(
        max(scores, key=lambda factor: dice.gauss(scores[factor].percent, scores[factor].error))
        for _ in range(4000)
    )
    return winners[100], winners[-101]


def aggression(referee: Referee) -> Result:
    factors = (0, 50, 75, 100, 125, 150, 200, 300, 500, 1000)
    rows, notes = [], ""
    for variant in ("queen7x7", "knight7x7"):
        agents = {f"{variant}, Aggression {factor}": fixed("weighted", 3, factor) for factor in factors}
        sweep = against(referee, variant, agents, fixed("improved"))
        scores = {factor: score for factor, (_, score) in zip(factors, sweep)}
        best = max(scores, key=lambda factor: scores[factor].percent)
        low, high = range_of_best(scores)
        # The highest of several noisy scores is too high on average, so it is measured anew.
        again = referee.play(variant, fixed("weighted", 3, best), fixed("improved"))
        notes += f"- {variant}: the best factor is {best} (95%: {low} to {high}). "
        notes += f"In new games it scores {again}.\n"
        rows += sweep
    return Result(rows, notes)


def skid(referee: Referee) -> Result:
    deepening = Agent("st=0.2", {"Algorithm": "alphabeta", "Heuristic": "improved"})
    agents = {"iterative deepening with improved": deepening, "the full engine": Agent("st=0.2", {})}
    return Result(against(referee, "skid7x7", agents, fixed("improved", 8)))


@dataclass(frozen=True)
class Experiment:
    run: Callable[[Referee], Result]
    games: int
    title: str


EXPERIMENTS = {
    "heuristics": Experiment(heuristics, 20_000, "udacity11x9: heuristics against improved, at depth 3"),
    "depth": Experiment(depth, 20_000, "udacity11x9: depths against improved at depth 3"),
    "roundrobin": Experiment(roundrobin, 2_000, "queen7x7: a round robin at depth 3"),
    "aggression": Experiment(aggression, 4_000, "weighted against improved, at depth 3"),
    "skid": Experiment(skid, 100, "skid7x7: 200 ms a move against improved at depth 8"),
}


def positive(word: str) -> int:
    if not word.isdecimal() or int(word) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {word!r}")
    return int(word)


def read_arguments() -> argparse.Namespace:
    listing = "".join(f"  {name:12}{e.title} ({e.games:,} games each)\n" for name, e in EXPERIMENTS.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="experiments:\n" + listing, formatter_class=argparse.RawTextHelpFormatter
    )
    build = Path(__file__).resolve().parents[2] / "build"
    parser.add_argument("experiment", choices=EXPERIMENTS)
    parser.add_argument("--games", type=positive, help="games for each pairing, rounded up to whole pairs")
    parser.add_argument("--concurrency", type=positive, default=os.cpu_count() or 1, help="games at once")
    parser.add_argument("--seed", type=positive, default=1, help="decides the openings and the ties")
    parser.add_argument("--build", type=Path, default=build, help="the folder with isolde and isolde-match")
    parser.add_argument("--out", type=Path, default=build / "experiments", help="the folder to write in")
    return parser.parse_args()


def main() -> int:
    arguments = read_arguments()
    experiment = EXPERIMENTS[arguments.experiment]
    rounds = math.ceil((arguments.games or experiment.games) / 2)
    stem = arguments.out / arguments.experiment
    try:
        referee = Referee(arguments.build, rounds, arguments.concurrency, arguments.seed)
        arguments.out.mkdir(parents=True, exist_ok=True)
        check_replaceable(stem.with_suffix(".md"), f"# {experiment.title}\n\n| agent | games |")
        check_replaceable(stem.with_suffix(".svg"), f"<title>{escape(experiment.title)}</title>")
        result = experiment.run(referee)
        page = "\n".join(filter(None, [f"# {experiment.title}\n", plot.table(result.rows), result.notes]))
        print(page, end="")
        stem.with_suffix(".md").write_text(page, encoding="utf-8")
        stem.with_suffix(".svg").write_text(plot.svg(experiment.title, result.rows), encoding="utf-8")
    except (OSError, RefereeError) as error:
        print(f"experiment: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(f"Wrote {stem}.md and {stem}.svg", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
