"""A board's rows as a diagram, in text or in SVG."""

CELL, MARGIN = 40, 22


def file_name(column: int) -> str:
    return chr(ord("a") + column)


def text(rows: list[str]) -> str:
    lines = [f"{len(rows) - index:2}  {' '.join(row)}" for index, row in enumerate(rows)]
    return "\n".join([*lines, "    " + " ".join(map(file_name, range(len(rows[0]))))])


def label(x: float, y: float, words: str, colour: str = "#333") -> str:
    return f'<text x="{x}" y="{y}" dy="0.35em" fill="{colour}">{words}</text>'


def square(row: int, column: int, cell: str) -> str:
    x, y = MARGIN + CELL * column, CELL * row
    fill = "#4a4a52" if cell == "*" else ("#f0d9b5", "#d9b88c")[(row + column) % 2]
    parts = f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}"/>'
    if cell.isalpha():
        body, ink = ("#fff", "#111") if cell.isupper() else ("#111", "#fff")
        x, y = x + CELL // 2, y + CELL // 2
        parts += f'<circle cx="{x}" cy="{y}" r="15" fill="{body}" stroke="#111"/>'
        parts += label(x, y, cell.upper(), ink)
    return parts


def svg(rows: list[str], title: str, caption: str) -> str:
    width, bottom = max(MARGIN + CELL * len(rows[0]), 180), CELL * len(rows)
    height = bottom + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" text-anchor="middle">',
        f'<title>{title}</title><rect width="100%" height="100%" fill="#fff"/>',
        *(square(r, c, cell) for r, row in enumerate(rows) for c, cell in enumerate(row)),
        *(label(MARGIN / 2, CELL * (r + 0.5), str(len(rows) - r)) for r in range(len(rows))),
        *(label(MARGIN + CELL * (c + 0.5), bottom + MARGIN / 2, file_name(c)) for c in range(len(rows[0]))),
        label(width / 2, bottom + 1.5 * MARGIN, caption),
    ]
    return "".join(parts) + "</svg>"
