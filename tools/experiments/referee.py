"""Matches between two settings of the engine, judged by isolde-match."""

import json
import math
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isolde.commands.plot import Z_95, Score


class RefereeError(Exception):
    """A match gave no figure that can be trusted."""


@dataclass(frozen=True)
class Agent:
    limit: str
    options: Mapping[str, str]


def pooled(scores: Sequence[Score]) -> Score:
    """Of independent matches of one length."""
    mean = sum(score.percent for score in scores) / len(scores)
    error = math.hypot(*(score.error for score in scores)) / len(scores)
    return Score(mean, error, sum(score.games for score in scores))


def read_score(report: str) -> Score:
    """The score of the player named `agent`. A forfeit would measure the machine, and not the agents."""
    players = {player["name"]: player for player in json.loads(report)["players"]}
    for name, player in players.items():
        if forfeits := player["losses"] - player["lost_rules"]:
            raise RefereeError(f"the {name} forfeited {forfeits} games; is the machine overloaded?")
    agent = players["agent"]
    return Score(agent["score"], agent["score_error"] / Z_95, agent["games"])


@dataclass
class Referee:
    build: Path
    rounds: int
    concurrency: int
    seed: int
    matches_played: int = 0

    def play(self, variant: str, agent: Agent, rival: Agent) -> Score:
        """Each match has openings of its own and each game its own ties, so all errors are independent."""
        self.matches_played += 1
        build = self.build.absolute()
        command = [str(build / "isolde-match"), "-variant", variant, "-rounds", str(self.rounds)]
        command += ["-concurrency", str(self.concurrency), "-quiet", "-json", "-"]
        command += ["-srand", str(1000 * self.seed + self.matches_played)]
        command += ["-each", f"cmd={shlex.quote(str(build / 'isolde'))}", "option.Seed={seed}"]
        for name, player in (("agent", agent), ("rival", rival)):
            command += ["-engine", f"name={name}", player.limit]
            command += [f"option.{option}={value}" for option, value in player.options.items()]
        try:
            match = subprocess.run(command, capture_output=True, text=True, check=False)
        except FileNotFoundError:
            raise RefereeError(f"there is no {command[0]}: run make") from None
        if match.returncode:
            raise RefereeError(f"{shlex.join(command)} failed:\n{match.stderr.strip()}")
        return read_score(match.stdout)
