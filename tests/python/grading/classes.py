"""Classes of students for the tests to grade."""

import csv
import io
import zipfile

from support import REFEREES, InFolder

RIGHT = (REFEREES / "aind/game_agent.py").read_text()
RIGHT_6601 = (REFEREES / "skid/submission.py").read_text()
FIRST = "return game.get_legal_moves()[0]"


def moving(body, method="get_move"):
    return f"import os, sys, time\nclass CustomPlayer:\n def {method}(self, game, time_left):\n  {body}\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class WithClass(InFolder):
    def write(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def hand_in(self, files, course="aind"):
        files = {"isolation.py": (REFEREES / course / "isolation.py").read_text(), **files}
        self.write({f"class/{name}": content for name, content in files.items()})

    def rows(self):
        with (self.folder / "grades/grades.csv").open(encoding="utf-8-sig") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def grade(self, *flags, source="class", status=0):
        """Two games against random moves with ample time, unless the flags say otherwise."""
        ladder = [] if "--round-robin" in flags else ["--ladder", "random"]
        output = self.run_command(
            "grade", source, "--games", "2", "--time", "10", *ladder, *flags, status=status
        )
        return self.rows(), output
