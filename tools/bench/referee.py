#!/usr/bin/env python3
"""Measures the referee's games a second, and whether its memory stays flat. See README.md."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

LEAST_GAMES_PER_SECOND = 500
MOST_GROWTH_KIB = 512


@dataclass(frozen=True)
class Measurement:
    games: int
    seconds: float
    peak_kib: int


def peak_kib(pid: int) -> int:
    """The most that this process alone has had resident, or 0 once it has ended."""
    for line in Path(f"/proc/{pid}/status").read_text().splitlines():
        if line.startswith("VmHWM:"):
            return int(line.split()[1])
    return 0


def measure(build: Path, games: int, algorithm: str, affinity: bool) -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        command = [str(build / "isolde-match"), "-variant", "udacity11x9", "-engine", "-engine"]
        command += ["-each", f"cmd={build / 'isolde'}", "depth=3", f"option.Algorithm={algorithm}"]
        command += ["option.Seed={seed}", "-concurrency", "2", "-rounds", str(games // 2), "-quiet"]
        command += ["-pgnout", f"file={folder}/games.pgn", "-json", str(report)]
        if algorithm != "best":
            command += ["-each", "option.Heuristic=improved"]
        if affinity:
            command.append("-use-affinity")
        start = time.monotonic()
        peak = 0
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as referee:
            while referee.poll() is None:
                peak = max(peak, peak_kib(referee.pid))
                time.sleep(0.02)
        seconds = time.monotonic() - start
        if referee.returncode != 0:
            sys.exit(f"the referee ended with status {referee.returncode}")
        result = json.loads(report.read_text())
    if any(player["lost_rules"] != player["losses"] for player in result["players"]):
        sys.exit("some games were forfeited, so the figures mean nothing")
    return Measurement(result["games"], seconds, peak)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder of the programs")
    parser.add_argument("--games", type=int, default=10_000, help="the second match has ten times as many")
    parser.add_argument("--algorithm", default="alphabeta", help="the engines' Algorithm option")
    parser.add_argument("--affinity", action="store_true", help="give the referee -use-affinity")
    arguments = parser.parse_args()

    print("| games | seconds | games a second | referee's peak memory |\n|---|---|---|---|")
    runs = []
    for games in (arguments.games, 10 * arguments.games):
        run = measure(arguments.build, games, arguments.algorithm, arguments.affinity)
        print(
            f"| {run.games} | {run.seconds:.1f} | {run.games / run.seconds:.0f} | {run.peak_kib} KiB |",
            flush=True,
        )
        runs.append(run)
    short, long = runs
    is_fast = long.games / long.seconds >= LEAST_GAMES_PER_SECOND
    is_flat = long.peak_kib - short.peak_kib <= MOST_GROWTH_KIB
    print(f"\nAt least {LEAST_GAMES_PER_SECOND} games a second: {'yes' if is_fast else 'NO'}")
    print(f"At most {MOST_GROWTH_KIB} KiB more memory: {'yes' if is_flat else 'NO'}")
    return 0 if is_fast and is_flat else 1


if __name__ == "__main__":
    sys.exit(main())
