"""How Canvas and Gradescope name their students and their files."""

from __future__ import annotations

import re
from pathlib import Path

from ..errors import IsoldeError
from .uploads import Files

Person = tuple[str, str]
"""A name and an id."""

METADATA = "submission_metadata.yml"
CANVAS = re.compile(r"(.+?)_(?:LATE_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))", re.IGNORECASE)


def canvas_uploads(paths: list[Path]) -> dict[Person, Files]:
    """Each student's files under their first names, oldest first. A resubmission replaces its file."""
    found = [(match, path) for path in paths if path.is_file() and (match := CANVAS.fullmatch(path.name))]
    file_ids = [match[3] for match, _ in found if match[3]]
    # Numbers that repeat are something else, such as a course and a year.
    if len(set(file_ids)) < len(file_ids):
        return {}
    people: dict[str, Person] = {}
    uploads: dict[Person, Files] = {}
    for match, path in sorted(found, key=lambda pair: int(pair[0][3] or 0)):
        files = uploads.setdefault(people.setdefault(match[2], (match[1], match[2])), {})
        name = re.sub(r"(?<=.)(-\d{1,2})+(?=\.\w+$)", "", match[4] or match[5])
        files.pop(name, None)
        files[f"_{name}" if name in (".", "..") else name] = path
    return dict(sorted(uploads.items()))


def scalar(text: str) -> str:
    """A value of one line, as Ruby writes it in YAML."""
    if text.startswith("'"):
        return text[1:-1].replace("''", "'")
    if text.startswith('"'):
        return text[1:-1].encode("latin-1", "backslashreplace").decode("unicode_escape", "replace")
    return "" if text in ("~", "null") else text


def gradescope_people(path: Path) -> dict[str, list[Person]]:
    """Who handed in each folder, oldest first. The id is the student's own, or else the address."""
    people: dict[str, list[dict[str, str]]] = {}
    folder, is_listing = "", False
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for line in filter(None, map(str.rstrip, lines)):
            if found := re.fullmatch(r"(submission_\d+):", line):
                folder, is_listing = found[1], False
                people[folder] = []
            elif folder and line.startswith("  :"):
                is_listing = line.startswith("  :submitters:")
            elif is_listing and (found := re.fullmatch(r" +(- )?:(\w+): *(.*)", line)):
                people[folder] += [{}] if found[1] or not people[folder] else []
                people[folder][-1][found[2]] = scalar(found[3])
    if not any(people.values()):
        raise IsoldeError(f"{path.name} names no submitters in the form that Gradescope writes")
    return {
        folder: [(p.get("name") or folder, p.get("sid") or p.get("email") or folder) for p in people[folder]]
        for folder in sorted(people, key=lambda folder: (len(folder), folder))
    }
