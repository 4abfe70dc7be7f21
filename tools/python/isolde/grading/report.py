"""The results of `grade`, as a table, a CSV file and a page."""

from collections import Counter
from dataclasses import dataclass, field
from html import escape

from ..commands import plot
from ..commands.output import csv_text
from ..errors import one_line
from ..records import Game
from .roster import Student
from .tournament import TERMINATIONS

CSV_MARK, PAGE_MARK = "rank,student,score,error,", '<meta name="generator" content="isolde grade">'
RIGHTS = "Submissions run with your own rights: they can read and change your files."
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
    points: dict[str, list[float]] = field(default_factory=dict)
    """Of each game, by opponent."""
    faults: Counter[str] = field(default_factory=Counter)

    def add(self, opponent: str, game: Game, is_white: bool) -> None:
        point = {"1-0": float(is_white), "0-1": float(not is_white)}.get(game.result(), 0.5)
        self.points.setdefault(opponent, []).append(point)
        if not point and (fault := game.headers.get("Fault")):
            self.faults[fault] += 1
            self.first_error = self.first_error or game.headers.get("TerminationDetails", "")

    def all_points(self) -> list[float]:
        return [point for points in self.points.values() for point in points]

    def score(self) -> plot.Score:
        points = self.all_points()
        pairs = [(first + second) / 2 for first, second in zip(points[::2], points[1::2])]
        return plot.score_of_pairs(pairs) if pairs else plot.Score(0, 0, 0)

    def merit(self) -> tuple[float, bool]:
        return round(self.score().percent, 9), bool(self.points)


def rows(standings: list[Standing], rungs: list[str]) -> list[list[object]]:
    """The header, and a row for each student, best first. Equal scores share a rank."""
    faults = [f"lost_{fault}" for fault in TERMINATIONS]
    header = ["rank", "student", "score", "error", "games", "wins", "losses", *faults]
    table: list[list[object]] = [[*header, *(f"against {rung}" for rung in rungs), "first_error", "file"]]
    merits = sorted((standing.merit() for standing in standings), reverse=True)
    for standing in sorted(standings, key=Standing.merit, reverse=True):
        score, points, student = standing.score(), standing.all_points(), standing.student
        against = (standing.points.get(rung) for rung in rungs)
        table.append(
            [
                merits.index(standing.merit()) + 1,
                student.name,
                round(score.percent, 1),
                round(plot.Z_95 * score.error, 1) if points else "",
                len(points),
                points.count(1),
                points.count(0),
                *(standing.faults[fault] for fault in TERMINATIONS),
                *(round(100 * sum(games) / len(games), 1) if games else "" for games in against),
                standing.first_error,
                str(student.file or ""),
            ]
        )
    return table


def csv_file(standings: list[Standing], rungs: list[str]) -> bytes:
    return csv_text(rows(standings, rungs)).encode()


def summary(standings: list[Standing]) -> str:
    _, *table = rows(standings, [])
    width = max(len(one_line(standing.student.name)) for standing in standings)
    lines = []
    for rank, name, score, error, *row in table:
        figure = f"{score:>5} ± {error}" if error else ""
        lines.append(f"{rank:>3}  {one_line(str(name)):{width}}  {figure:13}  {one_line(str(row[-2]))[:90]}")
    return "\n".join(line.rstrip() for line in lines)


def page(standings: list[Standing], rungs: list[str], conditions: str) -> bytes:
    def text(value: object) -> str:
        return escape(one_line(str(value)))

    header, *table = rows(standings, rungs)
    head = "".join(
        f"<th>{text(name).replace('lost_', 'lost by<br>').replace('_', ' ')}</th>" for name in header[:-2]
    )
    body = "\n".join(
        "<tr>" + "".join(f"<td>{text(cell)}</td>" for cell in row[:-2]) + "</tr>" for row in table
    )
    errors = "\n".join(f"<dt>{text(row[1])}</dt><dd>{text(row[-2])}</dd>" for row in table if row[-2])
    ranked = sorted(standings, key=Standing.merit, reverse=True)
    scores = [(one_line(s.student.name)[:36], s.score()) for s in ranked if s.points]
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8">{PAGE_MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Grades</title><style>{STYLE}</style>
<h1>Grades</h1>
<p>{text(conditions)}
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
