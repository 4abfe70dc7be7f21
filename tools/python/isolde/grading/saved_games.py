"""The games in `--out`, from which a stopped run goes on."""

from __future__ import annotations

import contextlib
import hashlib
import json
import re
import threading
from pathlib import Path, PurePosixPath

from ..board import Board
from ..commands.output import replace_file
from ..records import Game, read_pgn
from .roster import Referee, Student, digest_of, note
from .uploads import source

Tags = dict[str, str]
"""A game as PGN's tags, with its moves as the tag Moves."""

FINISHED = ("1-0", "0-1")


def file_name(name: str) -> str:
    plain = re.sub(r"[^\w.-]", "_", name)[:50]
    # Some disks do not tell names apart by their case.
    is_exact = plain == name.lower() and plain.strip(".")
    return plain if is_exact else f"{plain}-{hashlib.sha256(ascii(name).encode()).hexdigest()[:8]}"


def names_of(student: Student) -> list[str]:
    """Its own, and the one that earlier versions gave a platform's file or folder."""
    has_id = student.people and student.people[0][1]
    return [student.name, student.origin.name.removesuffix(".py")] if has_id else [student.name]


def identities(student: Student, referee: Referee) -> list[list[str]]:
    """A name and a digest of the submission: today's, and then as two earlier versions made them."""
    names = [name for name in student.files if not name.endswith(".log")]
    paths = [student.files[name] for name in names]
    if referee.folder:
        paths += sorted([*referee.folder.glob("isolation/*.py"), *referee.folder.glob("isolation.py")])
    folder = PurePosixPath(student.agent).parent
    beside = [
        path for name, path in student.files.items() if name == f"{folder / PurePosixPath(name).stem}.py"
    ]
    oldest = hashlib.sha256(b"".join(map(source, beside))).hexdigest()
    digest, former = digest_of(paths), names_of(student)[-1]
    return [[student.name, digest, student.agent, *names], [former, digest], [former, oldest]]


def parse(text: str, is_pgn: bool) -> Tags:
    """Raises ValueError for a damaged game."""
    if is_pgn:
        (game,) = read_pgn(text)
        tags = game.headers | {"Result": game.result(), "Moves": " ".join(game.board.move_stack)}
        is_whole = game.board.is_game_over() or "Fault" in tags
    else:
        tags = json.loads(text)
        is_whole = (
            isinstance(tags, dict) and "Moves" in tags and all(isinstance(v, str) for v in tags.values())
        )
    if not is_whole or tags.get("Result") not in FINISHED:
        raise ValueError("it is not finished")
    return tags


class SavedGames:
    """One student's games: as PGN where Isolde's rules agree with the referee, and else as lines of JSON.

    Nothing is ever removed. Damaged games stay, uncounted, as do those of an earlier submission.
    """

    def __init__(self, folder: Path, student: Student) -> None:
        self.stem, self.lock = folder / file_name(student.name), threading.Lock()
        self.games: dict[tuple[str | None, str | None], Tags] = {}
        """By MatchId and Round."""
        stems = {stem for name in names_of(student) for stem in (name, file_name(name)) if "/" not in stem}
        for name in sorted(f"{stem}{suffix}" for stem in stems for suffix in (".pgn", ".jsonl")):
            with contextlib.suppress(FileNotFoundError):
                if len(name.encode(errors="replace")) < 256:
                    self.read(folder / name)

    def read(self, path: Path) -> None:
        is_pgn, text = path.suffix == ".pgn", path.read_text(encoding="utf-8-sig", errors="replace")
        for part in filter(str.strip, re.split(r"(?m)^(?=\[Event \")" if is_pgn else "\n", text)):
            try:
                tags = parse(part, is_pgn)
                self.games[tags.get("MatchId"), tags.get("Round")] = tags
            except ValueError as error:
                note(f"A game in {path} is damaged, and does not count: {error}")

    def add(self, tags: Tags, board: Board | None) -> None:
        headers = {name: value for name, value in tags.items() if name != "Moves"}
        text = Game(board, headers).pgn() if board else json.dumps(tags) + "\n"
        path, gap = (Path(f"{self.stem}.pgn"), b"\n\n") if board else (Path(f"{self.stem}.jsonl"), b"\n")
        with self.lock:
            earlier = path.read_bytes().rstrip() + gap if path.exists() else b""
            replace_file(path, earlier + text.encode())
            self.games[tags["MatchId"], tags["Round"]] = tags
