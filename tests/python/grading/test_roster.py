"""Who is a student, in folders and in what the platforms give."""

import contextlib
import io
import json
from unittest import mock

from grading.classes import FIRST, RIGHT, WithClass, moving, zipped
from isolde import IsoldeError
from isolde.grading import uploads
from isolde.grading.roster import find_class
from support import REFEREES

REFEREE = (REFEREES / "aind/isolation.py").read_text()
HELPED = "from helper import pick\n" + moving("return pick(game)")
HELPER = f"def pick(game): {FIRST}"
METADATA = """---
submission_11:
  :submitters:
  - :name: 'Zoë O''Neil'
    :sid: '007'
    :email: zoe@example.edu
  - :name: "B\\xF8 Li"
    :sid:
    :email: bo@example.edu
  :history:
  - :submitters:
    - :name: Somebody Else
submission_12:
  :submitters:
  - :name: Cy
    :sid: '9'
"""


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


class Roster(WithClass):
    def find(self, name, referee=REFEREES / "aind"):
        """Each student's agent as text, or what is wrong."""
        with (
            contextlib.redirect_stderr(io.StringIO()),
            find_class(self.folder / name, referee) as (students, self.referee, _),
        ):
            self.files = {student.name: sorted(student.files) for student in students}
            return {s.name: s.problem or s.files[s.agent].read_text() for s in students}

    def test_a_canvas_zip(self):
        files = {
            "doejane_101_9001_game_agent.py": "old",
            "doejane_LATE_101_9050_game_agent-1.py": "new",
            "doejane_101_9060_helper.py": "class CustomPlayer: pass",
            "doejane_102_9002_hw.zip": zipped(
                {"hw/more.zip": zipped({"a\\submission.py": "inner"}), "__MACOSX/x": ""}
            ),
            "libo_103_9003_submission.py": "replaced by the notebook",
            "libo_103_9004_notebook-2.ipynb": notebook(
                "%magic", "#export\nclass CustomPlayer: pass\ntests.run()"
            ),
            "ng_104_9005_My Agent (2).py": "only",
            "ng_104_9006_report.pdf": "",
            "oz_105_9007_hw.zip": "damaged",
            "pat_106_text.html": "",
        }
        self.write({"submissions.zip": zipped(files)})
        found = self.find("submissions.zip")
        self.assertIn("cannot be unpacked", found.pop("oz-105"))
        self.assertIn("it has none of", found.pop("pat-106"))
        agents = {"doejane-101": "new", "doejane-102": "inner", "libo-103": "class CustomPlayer: pass\n"}
        self.assertEqual(found, agents | {"ng-104": "only"})
        self.assertEqual(self.files["doejane-101"], ["game_agent.py", "helper.py"])

    def test_a_gradescope_export_is_graded_with_its_ids(self):
        files = {"submission_metadata.yml": METADATA, "submission_11/game_agent.py": HELPED}
        files["submission_11/helper.py"] = HELPER
        self.write({"export.zip": zipped({f"assignment_5_export/{name}": files[name] for name in files})})
        rows, _ = self.grade("--referee", str(REFEREES / "aind"), source="export.zip")
        self.assertEqual(
            {name: (row["student_id"], row["games"], row["lost_crash"]) for name, row in rows.items()},
            {"Zoë O'Neil": ("007", "2", "0"), "Bø Li": ("bo@example.edu", "2", "0"), "Cy": ("9", "0", "0")},
        )

    def test_a_person_has_the_newest_submission_of_several(self):
        again = (
            "submission_100:\n  :submitters:\n  - :name: Cy\n    :sid: '9'\n  - :name: Di\n    :sid: '8'\n"
        )
        self.write({"export/submission_metadata.yml": METADATA + again})
        self.write({f"export/submission_{number}/game_agent.py": str(number) for number in (11, 12, 100)})
        self.assertEqual(list(self.find("export").values()), ["11", "100"])

    def test_names_that_cannot_be_copied_and_folders_too_deep(self):
        deep = {"d/" * depth + "x": "" for depth in range(100, 1500, 100)}
        files = {
            "ann_1_11_..": "",
            "ann_1_12_data": "",
            "ann_1_13_a.zip": zipped(deep | {"data/x": "", "a.py": ""}),
        }
        self.write({"submissions.zip": zipped(files)})
        self.find("submissions.zip")
        self.assertEqual(self.files, {"ann-1": ["_..", "a.py", "data/x"]})

    def test_a_notebook_with_the_courses_name_is_named_after_its_folder(self):
        self.write({"ann/notebook.ipynb": notebook("#export\nclass CustomPlayer: pass")})
        self.assertEqual(list(self.find("ann/notebook.ipynb")), ["ann"])

    def test_a_class_and_one_submission_are_told_apart(self):
        self.write({f"flat/{name}.py": RIGHT for name in ("ann", "bo", "submission")})
        self.assertEqual(list(self.find("flat")), ["ann", "bo", "submission"])
        self.assertEqual(self.files["ann"], ["ann.py"])
        self.write({"flat/cy.py": "import statistics, ann", "flat/statistics.py": ""})
        self.find("flat/cy.py")
        self.assertEqual(self.files["cy"], ["ann.py", "cy.py"])
        self.write({"one/submission.py": HELPED, "one/helper.py": RIGHT, "one/make_book.py": ""})
        self.assertEqual(self.find("one"), {"one": HELPED})
        self.write({f"years/cs_6601_2024_{name}.py": "" for name in ("ann", "bo")})
        self.assertEqual(len(self.find("years")), 2)
        files = {"game/isolation/game_agent.py": "a", "CAPS.PY": "b", "game.py": "c", "pat.py.txt": "d"}
        self.hand_in(files)
        self.assertEqual(self.find("class"), {"game": "a", "CAPS": "b", "game.py": "c"})

    def test_one_students_copy_never_judges_the_class(self):
        self.write({f"a/b/class/{name}/game_agent.py": RIGHT for name in ("ann", "bo", "cy")})
        self.write({"a/b/class/ann/isolation.py": "altered"})
        with self.assertRaisesRegex(IsoldeError, "--referee"):
            self.find("a/b/class", None)
        self.write({f"a/b/class/{name}/isolation.py": REFEREE for name in ("bo", "cy")})
        self.find("a/b/class", None)
        self.assertEqual(self.referee.files["isolation.py"].read_text(), REFEREE)

    def test_a_submission_cannot_link_to_other_files_as_its_referee(self):
        self.write({"ann/submission.py": "", "ann/isolation.py": REFEREE, "secret": ""})
        (self.folder / "ann/sample_players.py").symlink_to(self.folder / "secret")
        with self.assertRaisesRegex(IsoldeError, "is a link"):
            self.find("ann", None)

    def test_archives_have_limits_and_stay_in_their_folder(self):
        outside = self.folder / "outside.py"
        files = {"submission.py": "", f"../../../../../../..{outside}": "", str(outside): ""}
        self.write({"class/ann.zip": zipped(files), "class/bo.zip": zipped({"submission.py": " " * 2000})})
        self.write({"class/cy/submission.py": "", "secret": ""})
        (self.folder / "class/cy/link").symlink_to(self.folder / "secret")
        with mock.patch.object(uploads, "SUBMISSION_LIMITS", (5, 1000)):
            self.assertIn("holds more than 5 files or", self.find("class")["bo"])
        self.assertEqual((outside.exists(), self.files["cy"]), (False, ["submission.py"]))
