"""Scores with their errors, as a Markdown table and as an SVG plot."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

Z_95 = 1.96

LABEL_WIDTH, PLOT_WIDTH, FIGURE_WIDTH, ROW_HEIGHT, TOP, BOTTOM = 270, 400, 130, 24, 48, 52


@dataclass(frozen=True)
class Score:
    """A share of the points, and its standard error, both in percent."""

    percent: float
    error: float
    games: int

    def __str__(self) -> str:
        return f"{self.percent:.1f} ± {Z_95 * self.error:.1f}"


Row = tuple[str, Score]


def table(rows: Sequence[Row]) -> str:
    lines = [f"| {label} | {score.games:,} | {score} |\n" for label, score in rows]
    return "| agent | games | score, % |\n|---|--:|--:|\n" + "".join(lines)


def interval(score: Score) -> tuple[float, float]:
    return max(0.0, score.percent - Z_95 * score.error), min(100.0, score.percent + Z_95 * score.error)


def ticks(rows: Sequence[Row]) -> range:
    """Round numbers that span every interval, and an even score."""
    ends = [49.0, 51.0, *(end for _, score in rows for end in interval(score))]
    step = next(step for step in (1, 2, 5, 10) if max(ends) - min(ends) <= 10 * step)
    return range(step * math.floor(min(ends) / step), step * math.ceil(max(ends) / step) + 1, step)


def text(x: float, y: float, anchor: str, words: str) -> str:
    return f'<text x="{x:.1f}" y="{y}" dy="0.35em" text-anchor="{anchor}">{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, colour: str, width: int = 1) -> str:
    return f'<path d="M{x1:.1f} {y1}L{x2:.1f} {y2}" stroke="{colour}" stroke-width="{width}"/>'


def svg(title: str, rows: Sequence[Row]) -> str:
    """A dot for each score, on a bar for its 95% interval."""
    axis, bottom = ticks(rows), TOP + ROW_HEIGHT * len(rows)
    width, height = LABEL_WIDTH + PLOT_WIDTH + FIGURE_WIDTH, bottom + BOTTOM

    def x(percent: float) -> float:
        return LABEL_WIDTH + PLOT_WIDTH * (percent - axis[0]) / (axis[-1] - axis[0])

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#222">',
        f'<title>{escape(title)}</title><rect width="100%" height="100%" fill="#fff"/>',
        f'<g font-weight="bold">{text(width / 2, TOP / 2, "middle", title)}</g>',
        text(LABEL_WIDTH + PLOT_WIDTH / 2, bottom + 36, "middle", "score in percent, with its 95% interval"),
    ]
    for tick in axis:
        parts.append(line(x(tick), TOP, x(tick), bottom, "#666" if tick == 50 else "#e4e4e4"))
        parts.append(text(x(tick), bottom + 14, "middle", str(tick)))
    for index, (label, score) in enumerate(rows):
        y, (low, high) = TOP + ROW_HEIGHT * (index + 0.5), interval(score)
        parts.append(text(LABEL_WIDTH - 16, y, "end", label))
        parts.append(line(x(low), y, x(high), y, "#1f63b5", 2))
        parts.append(f'<circle cx="{x(score.percent):.1f}" cy="{y}" r="3" fill="#1f63b5"/>')
        parts.append(text(width - 24, y, "end", str(score)))
    return "\n".join([*parts, "</svg>\n"])


def score_of_pairs(pairs: Sequence[float]) -> Score:
    """From each pair's share of its points, since the two games of an opening are not independent."""
    mean = sum(pairs) / len(pairs)
    # As in isolde-match: where all pairs ended alike, half a won and half a lost one give a rough error.
    squares = sum((pair - mean) ** 2 for pair in pairs) or (mean**2 + (1 - mean) ** 2) / 2
    return Score(100 * mean, min(100 * math.sqrt(squares) / len(pairs), 100 / Z_95), 2 * len(pairs))
