#!/usr/bin/env python3
"""Measures Isolde and a peer UCI engine side by side. README.md describes each figure."""

import argparse
import os
import re
import shlex
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import TypeVar

sys.path.append(str(Path(__file__).resolve().parents[1] / "python"))

from isolde import IsoldeError
from isolde.process import UciProcess, setoption

ROOT = Path(__file__).resolve().parents[2]
REPLY_SECONDS = 120
HASH_MB = 64
SEARCH_MS = 400
MEMORY_SEARCH_MS = 3000
LATENCY_SEARCH_MS = 30
LATENCY_SAMPLES = 21
START_SAMPLES = 9

Subject = TypeVar("Subject")
Case = TypeVar("Case")
Sample = TypeVar("Sample")


@dataclass(frozen=True)
class Position:
    variant: str
    fen: str
    perft_depth: int


@dataclass(frozen=True)
class Work:
    nodes: int
    seconds: float
    only_ordered: int = 0  # Of the nodes: those that Isolde evaluated for move ordering, and never searched.


@dataclass(frozen=True)
class Figure:
    """One value for each engine."""

    name: str
    values: list[float]


@dataclass(frozen=True)
class Program:
    """How to start an engine."""

    command: str
    options: dict[str, str]


class Engine(UciProcess):
    def __init__(self, program: Program) -> None:
        start = time.perf_counter()
        super().__init__(shlex.split(program.command))
        self.timed("uci", "uciok")
        self.uciok_seconds = time.perf_counter() - start
        self.send(*(setoption(*option) for option in program.options.items()))
        # An option can add variants, as Fairy-Stockfish's VariantPath does.
        self.handshake, _ = self.timed("uci", "uciok")

    def timed(self, command: str, last: str) -> tuple[list[str], float]:
        """The answer, and the seconds that it took."""
        start = time.perf_counter()
        return self.ask([command], last, time.monotonic() + REPLY_SECONDS), time.perf_counter() - start

    def set_up(self, position: Position, threads: int = 1) -> None:
        """Starts a new game, with empty tables and no book."""
        # Fairy-Stockfish silently plays chess where it does not know a name.
        if not any("UCI_Variant" in line and position.variant in line.split() for line in self.handshake):
            raise IsoldeError(f"{self.name} does not list {position.variant} under UCI_Variant")
        options = {"Threads": threads, "OwnBook": "false", "UCI_Variant": position.variant}
        self.send(*(setoption(*option) for option in options.items()))
        self.send("ucinewgame", f"position fen {position.fen}")
        self.timed("isready", "readyok")

    def resident_megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def read_positions() -> list[Position]:
    lines = Path(__file__).with_name("positions.txt").read_text().splitlines()
    rows = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [Position(variant, fen, int(depth)) for variant, fen, depth in rows]


def interleave(
    subjects: Sequence[Subject], cases: Sequence[Case], measure: Callable[[Subject, Case], Sample]
) -> list[list[Sample]]:
    """Each subject's samples. They take turns, and turns at going first, so that drift hits all alike."""
    samples: list[list[Sample]] = [[] for _ in subjects]
    for index, case in enumerate(cases):
        for who, subject in list(enumerate(subjects))[:: -1 if index % 2 else 1]:
            samples[who].append(measure(subject, case))
    return samples


def millions_a_second(samples: Sequence[Work]) -> float:
    return sum(work.nodes for work in samples) / sum(work.seconds for work in samples) / 1e6


def perft(engine: Engine, position: Position) -> Work:
    engine.set_up(position)
    lines, seconds = engine.timed(f"go perft {position.perft_depth}", "Nodes searched")
    return Work(int(lines[-1].split()[-1]), seconds)


def search(engine: Engine, position: Position, threads: int = 1, movetime_ms: int = SEARCH_MS) -> Work:
    engine.set_up(position, threads)
    lines, seconds = engine.timed(f"go movetime {movetime_ms}", "bestmove")
    counts = re.findall(r"^info .*\bnodes (\d+)", "\n".join(lines), re.MULTILINE)
    if not counts:
        raise IsoldeError(f"{engine.name} reported no nodes at {position.fen}")
    if movetime_ms >= SEARCH_MS and seconds < movetime_ms / 2000:
        print(f"warning: {engine.name} answered in {seconds:.3f} s at {position.fen}", file=sys.stderr)
    only_ordered = [int(line.split()[-1]) for line in lines if line.startswith("info string only ordered")]
    return Work(int(counts[-1]), seconds, sum(only_ordered))


def speed_figures(engines: list[Engine], variant: str, positions: list[Position]) -> Iterator[Figure]:
    perfts = interleave(engines, positions, perft)
    for position, *works in zip(positions, *perfts):
        counts = [work.nodes for work in works]
        if len(set(counts)) > 1:
            raise IsoldeError(f"the engines disagree on perft at {position.fen}: {counts}")
    yield Figure(f"{variant} perft, M leaves/s", [millions_a_second(works) for works in perfts])

    pairs = interleave(engines, positions, lambda engine, at: (search(engine, at), search(engine, at, 2)))
    one, two = ([millions_a_second([pair[i] for pair in own]) for own in pairs] for i in range(2))
    yield Figure(f"{variant} search, M nodes/s", one)
    searched = [[Work(work.nodes - work.only_ordered, work.seconds) for work, _ in own] for own in pairs]
    yield Figure(f"{variant} search, M searched/s", [millions_a_second(works) for works in searched])
    yield Figure(f"{variant} two threads against one", [b / a for a, b in zip(one, two)])


def stop_latency_ms(engine: Engine, position: Position) -> float:
    engine.set_up(position)
    engine.send("go infinite")
    time.sleep(LATENCY_SEARCH_MS / 1000)
    engine.timed("isready", "readyok")  # Drains the lines printed so far.
    return 1000 * engine.timed("stop", "bestmove")[1]


def overrun_ms(engine: Engine, position: Position) -> float:
    return 1000 * search(engine, position, movetime_ms=100).seconds - 100


def latency_figures(engines: list[Engine], positions: list[Position]) -> Iterator[Figure]:
    cases = [positions[i % len(positions)] for i in range(LATENCY_SAMPLES)]
    for name, measure in (("stop to bestmove", stop_latency_ms), ("movetime 100 overrun", overrun_ms)):
        samples = interleave(engines, cases, measure)
        yield Figure(f"{name}, median ms", [median(own) for own in samples])
        yield Figure(f"{name}, worst ms", [max(own) for own in samples])


def start_up(position: Position, program: Program, _: int) -> tuple[float, float]:
    """Milliseconds to `uciok`, and megabytes resident once the engine is ready to search."""
    with closing(Engine(program)) as engine:
        engine.set_up(position)
        return 1000 * engine.uciok_seconds, engine.resident_megabytes()


def memory_after_search(program: Program, position: Position) -> float:
    with closing(Engine(program)) as engine:
        engine.send(setoption("Hash", HASH_MB))
        search(engine, position, movetime_ms=MEMORY_SEARCH_MS)
        return engine.resident_megabytes()


def process_figures(programs: list[Program], position: Position) -> Iterator[Figure]:
    starts = interleave(programs, range(START_SAMPLES), partial(start_up, position))
    yield Figure("start to uciok, median ms", [median(ms for ms, _ in own) for own in starts])
    yield Figure("resident before a search, MB", [median(mb for _, mb in own) for own in starts])
    resident = [memory_after_search(program, position) for program in programs]
    yield Figure(f"resident after a search, Hash {HASH_MB}, MB", resident)


def figures(programs: list[Program], rounds: int) -> Iterator[Figure]:
    positions = read_positions()
    variants = {at.variant: [p for p in positions if p.variant == at.variant] for at in positions}
    with closing(Engine(programs[0])) as own, closing(Engine(programs[1])) as peer:
        own.send("debug on")
        engines = [own, peer]
        for engine in engines:
            engine.send(setoption("Hash", HASH_MB))
        for variant, cases in variants.items():
            yield from speed_figures(engines, variant, cases * rounds)
        yield from latency_figures(engines, positions)
    yield from process_figures(programs, positions[0])


def parse_option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=VALUE")
    return name, value


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="the peer's command line")
    parser.add_argument("--engine", default=f"'{ROOT}/build/isolde'", help="default: build/isolde")
    for flag, owner in (("--option", "the engine"), ("--peer-option", "the peer")):
        parser.add_argument(
            flag,
            type=parse_option,
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help=f"a UCI option for {owner}; may be repeated",
        )
    parser.add_argument("--rounds", type=int, default=1, help="passes over the positions for the speeds")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")
    return arguments


def print_row(name: str, *cells: str) -> None:
    print(f"| {name:<40} |" + "".join(f" {cell:>9} |" for cell in cells), flush=True)


def main() -> None:
    arguments = parse_arguments()
    programs = [
        Program(arguments.engine, dict(arguments.option)),
        Program(arguments.peer, dict(arguments.peer_option)),
    ]
    print_row("figure", "Isolde", "peer", "ratio")
    print_row("---", "---:", "---:", "---:")
    try:
        for figure in figures(programs, arguments.rounds):
            own, peer = figure.values
            ratio = f"{own / peer:.3g}" if own > 0 and peer > 0 else ""
            print_row(figure.name, f"{own:.2f}", f"{peer:.2f}", ratio)
    except TimeoutError:
        sys.exit(f"error: an engine gave no answer in {REPLY_SECONDS} s")
    except (IsoldeError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
