"""The results of `grade`: the table's rows, a page, and Gradescope's results.json."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from ..commands import plot
from ..commands.output import csv_cell, replace_file
from ..errors import one_line
from .games import TERMINATIONS, is_won
from .roster import Student, note
from .saved_games import Tags, file_name
from .table import Row, Table, key, number
from .tournament import Rung

PAGE_MARK = '<meta name="generator" content="isolde grade">'
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
.wide { overflow-x: auto } table { border-collapse: collapse } svg { max-width: 100%; height: auto }
th, td { padding: .25rem .6rem; text-align: right; border-bottom: 1px solid #ddd; white-space: nowrap }
th:nth-child(2), td:nth-child(2) { text-align: left } dt { font-weight: bold } dd { overflow-wrap: anywhere }
"""


@dataclass
class Standing:
    student: Student
    first_error: str = ""
    is_graded: bool = True
    wins: dict[str, list[bool]] = field(default_factory=dict)
    """Of each game, by opponent."""
    faults: Counter[str] = field(default_factory=Counter)
    distinct_pairs: dict[tuple[str, ...], float] = field(default_factory=dict)
    """The share of the points in each pair of games, by its opponent and its moves."""

    def leave_ungraded(self, error: Exception) -> None:
        self.is_graded, self.first_error = False, f"NOT GRADED, through no fault of the student's: {error}"

    def add(self, opponent: str, games: list[Tags], first_seat: int) -> None:
        wins = self.wins[opponent] = [is_won(game, (n + first_seat) % 2) for n, game in enumerate(games)]
        for n in range(0, len(games), 2):
            self.distinct_pairs[opponent, games[n]["Moves"], games[n + 1]["Moves"]] = sum(wins[n : n + 2]) / 2
        for game, is_win in zip(games, wins):
            if not is_win and (fault := game.get("Fault")):
                self.faults[fault] += 1
                self.first_error = self.first_error or game.get("TerminationDetails", "")

    def score(self) -> plot.Score:
        """Repeats of a pair of games count for the score, but do not narrow its error."""
        if not (wins := [win for wins in self.wins.values() for win in wins]):
            return plot.Score(0, 0, 0)
        error = plot.score_of_pairs(list(self.distinct_pairs.values())).error
        return plot.Score(100 * sum(wins) / len(wins), error, len(wins))

    def percent(self, rung: Rung) -> float:
        wins = self.wins.get(rung.name, [False])
        return 100 * sum(wins) / len(wins)

    def points(self, rung: Rung) -> float:
        return rung.points or 0 if self.wins and self.percent(rung) >= rung.threshold else 0

    def marks(self, rungs: list[Rung]) -> Row:
        score, wins = self.score(), sum(map(sum, self.wins.values()))
        has_points = any(rung.points is not None for rung in rungs)
        marks: Row = {
            "score": round(score.percent, 1),
            "error": round(plot.Z_95 * score.error, 1) if score.games else "",
            "games": score.games,
            "wins": wins,
            "losses": score.games - wins,
            **{f"lost_{fault}": self.faults[fault] for fault in TERMINATIONS},
            **{f"against {rung.name}": round(self.percent(rung), 1) if self.wins else "" for rung in rungs},
            "rubric_points": round(sum(map(self.points, rungs)), 6) if has_points else "",
        }
        return marks if self.is_graded else dict.fromkeys(marks, "")

    def gradescope(self, rungs: list[Rung], conditions: str) -> bytes:
        """Without points in the ladder, the score is the percentage of games won."""
        marks, tests = self.marks(rungs), []
        for rung in rungs if self.is_graded else []:
            test: Row = {
                "name": f"Against {rung.name}",
                "output": f"Won {self.percent(rung):.1f}% of the games.",
            }
            if rung.points is not None:
                test["name"] = f"Win {rung.threshold:g}% against {rung.name}"
                test |= {"score": self.points(rung), "max_score": rung.points}
            tests.append(test)
        results: Row = {"output": f"{conditions}.\n{self.first_error}".strip(), "tests": tests}
        if self.is_graded:
            results["score"] = marks["score"] if marks["rubric_points"] == "" else marks["rubric_points"]
        return json.dumps(results, indent=2).encode()


def page(table: Table, conditions: str) -> bytes:
    def text(value: str) -> str:
        return escape(one_line(value))

    shown = [
        n for n, name in enumerate(table.header) if key(name) not in ("first_error", "file", "conditions")
    ]
    head = "".join(
        f"<th>{text(table.header[n]).replace('lost_', 'lost by<br>').replace('_', ' ')}</th>" for n in shown
    )
    body = "\n".join(
        "<tr>" + "".join(f"<td>{text(row[n])}</td>" for n in shown) + "</tr>" for row in table.rows
    )
    errors, scores = "", []
    for row in table.rows:
        name, first_error = table.get(row, "student"), table.get(row, "first_error")
        score, error, games = (number(table.get(row, heading)) for heading in ("score", "error", "games"))
        if first_error:
            errors += f"<dt>{text(name)}</dt><dd>{text(first_error)}</dd>\n"
        if all(0 <= figure < 1e9 for figure in (score, error, games)):
            scores.append((one_line(name)[:36], plot.Score(min(score, 100), error / plot.Z_95, int(games))))
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8">{PAGE_MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Grades</title><style>{STYLE}</style>
<h1>Grades</h1>
<p>{text(conditions)}.
A score is the percentage of games won, and its error is the half-width of its 95% interval.
Students whose intervals overlap may well be equally strong.</p>
<div class="wide"><table><tr>{head}</tr>
{body}</table></div>
<h2>First errors</h2>
{f"<dl>{errors}</dl>" if errors else "<p>None.</p>"}
<h2>Scores</h2>
{plot.svg("Scores", scores)}
</html>
""".encode()


def write(out: Path, standings: list[Standing], rungs: list[Rung], conditions: str) -> None:
    """Writes the files, and prints this run's students, best first."""
    table, lines = Table(out / "grades.csv"), []
    for standing in sorted(standings, key=lambda standing: -standing.score().percent):
        student, marks = standing.student, standing.marks(rungs)
        is_whole = student.origin.suffix == ".py" or not student.agent
        rest = {
            "first_error": standing.first_error,
            "file": str(student.origin / ("" if is_whole else student.agent)),
        }
        for name, identity in student.people:
            row: Row = {"rank": "", "student": name, **marks, **rest}
            row |= {
                "rubric_points": row.pop("rubric_points"),
                "student_id": identity,
                "conditions": conditions,
            }
            table.put(row)
            figure = f"{marks['score']:>5} ± {marks['error']}" if marks["error"] != "" else ""
            points = f"{marks['rubric_points']:g} points" if marks["rubric_points"] != "" else ""
            lines.append([one_line(name), figure, points, one_line(standing.first_error)[:120]])
        (folder := out / "results" / file_name(student.name)).mkdir(parents=True, exist_ok=True)
        replace_file(folder / "results.json", standing.gradescope(rungs, conditions))
    table.rank()
    table.write()
    if others := sum(
        table.get(row, "conditions").strip() not in ("", csv_cell(conditions)) for row in table.rows
    ):
        note(f"{others} rows of the table were graded under other conditions: see its column `conditions`.")
    replace_file(
        out / "grades.html", page(table, "Conditions differ between the rows" if others else conditions)
    )
    widths = [max(map(len, column)) for column in zip(*lines)]
    print(f"{conditions}.", *("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines), sep="\n")
    print(f"Wrote grades.csv, grades.html, games/ and results/ in {out}")
