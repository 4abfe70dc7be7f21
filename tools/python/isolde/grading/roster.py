"""Finds the students and the referee in a folder, an archive or a file."""

from __future__ import annotations

import contextlib
import hashlib
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..errors import IsoldeError, one_line
from . import platforms, uploads
from .platforms import Person
from .submission import PYTHON_2, referee_in, referee_near, require_referee
from .uploads import AGENT_FILES, Files, UploadError, agent_in, files_of, is_the_courses, source

HANDED_IN = (".py", ".zip", ".ipynb", ".gz", ".tgz", ".tar", ".rar", ".7z")
# The courses' modules that agents import, besides the referee.
PLAYERS = ("sample_players.py", "test_players.py")
MAX_STUDENTS = 2000


def note(text: str) -> None:
    print(one_line(text), file=sys.stderr)


def digest_of(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(source(path) + b"%d" % path.stat().st_size)
    return digest.hexdigest()


@dataclass(frozen=True)
class Referee:
    files: Files
    """All that a sandbox gets of the referee's folder, which may hold the staff's files or the class."""
    folder: Path | None
    """None for the students' own copy."""

    @cached_property
    def digest(self) -> str:
        return digest_of(self.files.values())

    def explains(self, error: str) -> bool:
        """Whether the error is about a name of Python 2 that the referee really uses."""
        if not (name := (found := PYTHON_2.search(error)) and found[1]):
            return False
        return any(re.search(rf"\b{name}[(.]".encode(), source(path)) for path in self.files.values())


@dataclass(eq=False)
class Student:
    """One submission, which may be a group's."""

    name: str
    """Unique in the class."""
    origin: Path
    """What was handed in."""
    files: Files = field(default_factory=dict)
    agent: str = ""
    """The name of the agent's file."""
    problem: str = ""
    """Why there is nothing to run."""
    people: list[Person] = field(default_factory=list)


def student_of(name: str, origin: Path, parts: list[Files], scratch: Path) -> Student:
    """`parts` are the uploads, oldest first. The newest agent counts, and helper modules never do."""
    student, taken, errors = Student(name, origin, people=[(name, "")]), list[int](), []
    loose = agent_in({name: path for files in parts for name, path in files.items()})
    for files in parts:
        try:
            found = uploads.opened(files, scratch, taken)
        except UploadError as error:
            errors.append(str(error))
            note(f"{name}: {error}")
            continue
        student.files |= found
        if (agent := agent_in(found)) and (agent == loose or agent not in files):
            student.agent = agent
            student.origin = origin if len(parts) == 1 else next(iter(files.values()))
    # Separate uploads may use one name for a file and for a folder.
    folders = {folder.as_posix() for name in student.files for folder in Path(name).parents}
    student.files = {name: path for name, path in student.files.items() if name not in folders}
    student.agent = student.agent if student.agent in student.files else ""
    modules = uploads.modules_in(student.files)
    student.agent = student.agent or (modules[0] if len(modules) == 1 and not errors else "")
    try:
        sizes = [path.stat().st_size for path in student.files.values()]
        uploads.check_size("it", sizes, uploads.SUBMISSION_LIMITS)
    except UploadError as error:
        student.problem = str(error)
    if not student.agent:
        lack = f"it has none of {', '.join(AGENT_FILES)}, nor just one other module or notebook with an agent"
        student.problem = errors[-1] if errors else f"{lack}. Of archives, only zip is read"
    elif sum(bool(agent_in({module: student.files[module]})) for module in modules) > 1:
        note(f"Of several agents of {name}, taking {student.agent}")
    return student


def lone_student(path: Path, scratch: Path) -> Student:
    """A folder, a notebook, or a module with those that it imports."""
    if path.is_dir():
        return student_of(path.name, path, [files_of(path)], scratch)
    is_everyones = path.name == "notebook.ipynb" or (
        path.name in AGENT_FILES and is_one_submission(path.parent)
    )
    name = path.parent.name if is_everyones else path.stem
    if path.suffix.lower() == ".ipynb":
        return student_of(name, path, [files_of(path)], scratch)
    return Student(name, path, uploads.with_imports(path), path.name, people=[(name, "")])


def is_one_submission(folder: Path) -> bool:
    """Whether it has the course's file, and beside that no agent but those that the file imports."""
    if any(folder.glob("section*/submission.py")):
        return True
    if not (named := [folder / name for name in AGENT_FILES if (folder / name).is_file()]):
        return False
    own = uploads.with_imports(named[0])
    others = {name: path for name, path in files_of(folder).items() if name not in own}
    return not any(
        Path(name).name in AGENT_FILES
        or re.search(rb"def (move|get_move|get_action)\(", source(others[name]))
        for name in uploads.modules_in(others)
    )


def class_in(folder: Path, skipped: list[Path], scratch: Path) -> list[Student]:
    paths = [
        p for p in sorted(folder.iterdir()) if not uploads.is_hidden(p.name) and p.resolve() not in skipped
    ]
    handed_in: dict[tuple[Person, ...], tuple[Path, list[Files]]] = {}
    for person, files in platforms.canvas_uploads(paths).items():
        handed_in[person,] = [*files.values()][-1], [{name: path} for name, path in files.items()]
    if handed_in:
        paths = [path for path in paths if path.is_dir() or not platforms.CANVAS.fullmatch(path.name)]
    if (metadata := folder / platforms.METADATA).is_file():
        for name, people in platforms.gradescope_people(metadata).items():
            if people:
                handed_in.pop(tuple(people), None)
                handed_in[tuple(people)] = (
                    folder / name,
                    [files_of(folder / name)] if (folder / name).is_dir() else [],
                )
                paths = [path for path in paths if path.name not in (name, metadata.name)]
    if not handed_in and is_one_submission(folder):
        return []
    students, newest = [], {person: group for group in handed_in for person in group}
    for group, (origin, parts) in handed_in.items():
        if people := [person for person in group if newest[person] == group]:
            students.append(student_of(" and ".join(map("-".join, group)), origin, parts, scratch))
            students[-1].people = people
    entries = [
        path
        for path in paths
        if not is_the_courses(path)
        and (not uploads.is_results(path) if path.is_dir() else path.suffix.lower() in HANDED_IN)
        and not (path.suffix.lower() in HANDED_IN[1:] and path.is_file() and path.with_suffix("").is_dir())
    ]
    stems = Counter(path.name if path.is_dir() else path.stem for path in entries)
    for path in entries:
        name = path.name if path.is_dir() or stems[path.stem] > 1 else path.stem
        students.append(student_of(name, path, [files_of(path)], scratch))
    if others := [path.name for path in paths if path not in entries]:
        note(f"Not taken for submissions: {', '.join(others)}")
    if not 0 < len(students) <= MAX_STUDENTS:
        raise IsoldeError(f"it holds {len(students)} submissions, and must hold 1 to {MAX_STUDENTS}")
    return students


def referee_at(folder: Path) -> Referee:
    name = referee_in(require_referee(folder))
    module = folder / ("isolation" if (folder / "isolation/__init__.py").is_file() else f"{name}.py")
    players = {name: folder / name for name in PLAYERS if (folder / name).is_file()}
    return Referee(uploads.with_imports(module) | players, folder)


def commonest_copy(students: list[Student]) -> Referee | None:
    """The referee that most of the class handed in, so that no one student's can judge the others."""
    copies: dict[tuple[bytes, ...], list[Files]] = {}
    for student in students:
        for folder in list(Path(student.agent).parents)[:3]:
            within = {
                Path(name).relative_to(folder).as_posix(): path
                for name, path in student.files.items()
                if Path(name).is_relative_to(folder)
            }
            files = {
                name: path
                for name, path in within.items()
                if re.fullmatch(r"isolation(/\w+)?\.py", name) or (name == "game.py" and is_the_courses(path))
            }
            if files.keys() & {"isolation.py", "isolation/__init__.py", "game.py"}:
                text = tuple(b"".join(source(path).split()) for path in files.values())
                copies.setdefault(text, []).append(files)
                break
    if 2 * len(most := max(copies.values(), key=len, default=[])) > len(students):
        note(f"The referee is the copy that {len(most)} of {len(students)} handed in. --referee names yours.")
        return Referee(most[0], None)
    return None


@contextlib.contextmanager
def find_class(
    path: Path, referee: Path | None, out: Path | None = None
) -> Iterator[tuple[list[Student], Referee, Path]]:
    """The students, the referee and a scratch folder. Unpacked files last until the context ends."""
    path = path.resolve(strict=True)
    with tempfile.TemporaryDirectory(prefix="isolde-") as name:
        scratch, root = Path(name).resolve(), path
        if path.is_file() and path.suffix.lower() == ".zip":
            root = uploads.unzip(path, scratch, uploads.CLASS_LIMITS, [])
        skipped = [other.resolve() for other in (out, referee) if other]
        students = class_in(root, skipped, scratch) if root.is_dir() else []
        places = [root]
        if not students:
            students = [lone_student(root, scratch)]
            if root != path:
                students[0].name, students[0].people = path.stem, [(path.stem, "")]
            if root.is_dir():
                note(f"Taking {path} for one student's submission.")
            # The class's referee, in the folder above, goes before this student's own copy.
            places = [path.parent, root]
        for student in students:
            student.origin = path / student.origin.relative_to(root)
        if folder := referee or next(filter(referee_in, places), None):
            found = referee_at(folder)
            if (
                not referee
                and folder == students[0].origin
                and any(map(Path.is_symlink, found.files.values()))
            ):
                raise IsoldeError("this submission's referee is a link to other files: give --referee")
        else:
            found = commonest_copy(students) or referee_at(
                referee_near(path if path.is_dir() else path.parent)
            )
        yield students, found, scratch
