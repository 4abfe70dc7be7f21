#!/usr/bin/env python3
"""Prints an SVG of what the engine's book proves of a game's placements: a board for each first move."""

import argparse
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "python"))

import isolde

CELL, GAP, CAPTION, COLUMNS = 24, 20, 22, 5
# Blue and amber are the players' colours on the board too.
FIRST_WINS, SECOND_WINS, OPEN = "#8fc1e8", "#f3c26b", "#eeeeee"


def results(engine: isolde.Engine, board: isolde.Board) -> dict[str, isolde.Line]:
    """A line for each move. One ply of search proves nothing this early, so each result is the book's."""
    return {line.move: line for line in engine.analyse(board, depth=1)}


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{words}</text>'


def square(x: int, y: int, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{colour}" stroke="#fff"/>'


def draw_replies(engine: isolde.Engine, board: isolde.Board, left: int, top: int) -> list[str]:
    """Colours each reply by who then wins, and writes the first player's winning answer on it."""
    lines, shapes = results(engine, board), []
    width, height = board.size()
    for rank in range(height):
        for file in range(width):
            line = lines.get(f"{chr(ord('a') + file)}{rank + 1}")
            x, y = left + file * CELL, top + (height - 1 - rank) * CELL
            if line is None:
                colour, label = "#fff", "&#9679;"
            elif line.result == "loss":
                colour, label = FIRST_WINS, line.pv[1][2:] if len(line.pv) > 1 else ""
            else:
                colour, label = SECOND_WINS if line.result == "win" else OPEN, ""
            shapes.append(square(x, y, colour) + (text(x + CELL / 2, y + 16, label) if label else ""))
    return shapes


def draw(variant: str) -> str:
    start = isolde.Board(variant)
    width, height = start.size()
    first_moves = [
        f"{chr(ord('a') + file)}{rank + 1}"
        for rank in reversed(range((height + 1) // 2))
        for file in reversed(range(rank if width == height else 0, (width + 1) // 2))
    ]
    across, down = width * CELL + GAP, height * CELL + CAPTION + GAP
    shapes = []
    with isolde.Engine() as engine:
        lines = results(engine, start)
        for index, move in enumerate(first_moves):
            left, top = GAP + index % COLUMNS * across, index // COLUMNS * down + CAPTION
            verdict = {"win": "wins", "loss": "loses"}.get(lines[move].result or "", "is open")
            shapes.append(text(left, top - 6, f"{move} {verdict}", "start"))
            shapes += draw_replies(engine, start.after([move]), left, top)
    bottom = (len(first_moves) + COLUMNS - 1) // COLUMNS * down
    legend = {FIRST_WINS: "the first player wins", SECOND_WINS: "the second player wins", OPEN: "not solved"}
    used = [(colour, words) for colour, words in legend.items() if any(colour in shape for shape in shapes)]
    for index, (colour, words) in enumerate(used):
        left = GAP + index * across
        shapes.append(square(left, bottom, colour) + text(left + CELL + 6, bottom + 16, words, "start"))
    size = f'width="{COLUMNS * across + GAP}" height="{bottom + CELL + GAP}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([head, f'<rect {size} fill="#fff"/>', *shapes, "</svg>"])


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("variant", nargs="?", default="queen7x7")
print(draw(parser.parse_args().variant))
