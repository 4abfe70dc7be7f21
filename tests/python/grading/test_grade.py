"""`grade`, as a teacher runs it."""

import fcntl
import json
import shutil
import sys
import zipfile
from pathlib import Path

import isolde
from grading.classes import FIRST, RIGHT, RIGHT_6601, WithClass, moving
from isolde.grading.report import Standing
from isolde.grading.roster import Student
from isolde.grading.table import Table
from support import REFEREES, ROOT

FIRST_6601 = "return game.get_active_moves()[0]"


class Games(WithClass):
    def test_every_failure_gets_its_row_and_stops_nobody(self):
        forges = "[works(os.write, n, b'[1, 2, 3]\\n') for n in range(3, 9)]; time.sleep(9)"
        works = "def works(f, *arguments):\n try: f(*arguments)\n except OSError: pass\n"
        cases = {
            "crashes": (moving("1 / 0"), "crash", r"ZeroDivisionError.*\(crashes.py, line 4\)"),
            "exits": (moving("os._exit(3)"), "crash", "status 3"),
            "quits": (moving("sys.exit()"), "crash", "SystemExit"),
            "asks": (moving("input()"), "crash", "EOFError"),
            "garbles": (works + moving(forges), "crash", "no answer"),
            "loops": (moving("while True: print('flood' * 999)"), "timeout", "still running"),
            "dawdles": (moving(f"time.sleep(time_left() / 1000 + 0.05); {FIRST}"), "timeout", "took|running"),
            "cheats": (moving("game.used.clear(); return (9, 9)"), "illegal", r"\(9, 9\) is illegal"),
            "resigns": (moving("return (-1, -1)"), "giving_up", "gave up"),
            "broken": ("def (", None, "does not load: SyntaxError"),
            "empty": ("", None, "no class AlphaBetaPlayer or CustomPlayer"),
        }
        if sys.platform == "linux":
            cases["eats"] = moving("bytearray(1 << 30)"), "crash", "MemoryError"
        others = {"<b>Zoë/src/game_agent.py": RIGHT, "a;=1+1;.py": "", "late.zip": "x", "notes.txt": ""}
        self.hand_in({f"{name}.py": case[0] for name, case in cases.items()} | others)
        rows, _ = self.grade("--time", "0.5", "--memory", "256", "--concurrency", "2")
        self.assertEqual(rows.keys(), {*cases, "<b>Zoë", "a;'=1+1;", "late"})
        for name, (_, fault, error) in cases.items():
            self.assertRegex(rows[name]["first_error"], error)
            self.assertEqual(rows[name][f"lost_{fault}" if fault else "games"], "2" if fault else "0")
        self.assertEqual([rows["<b>Zoë"][key] for key in ("rank", "games", "first_error")], ["1", "2", ""])
        self.assertTrue((self.folder / "grades/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfrank,"))
        self.assertNotIn("<b>", (self.folder / "grades/grades.html").read_text())
        self.assertEqual(len(isolde.read_games(self.folder / "grades/games/loops.pgn")), 2)

    def test_a_term_whose_rule_isolde_lacks_with_a_rubric(self):
        self.hand_in({"ann.py": RIGHT_6601}, "reach")
        self.write({"staff/idle.py": moving("return None", "move")})
        ladder = ("--ladder", "staff/idle.py@100=30", "improved:2@100%=20", "open:0.002s")
        rows, output = self.grade(*ladder)
        self.assertIn("the referee's own game", output)
        self.assertEqual(
            [rows["ann"][key] for key in ("games", "rubric_points", "first_error")], ["6", "30.0", ""]
        )
        results = json.loads((self.folder / "grades/results/ann/results.json").read_text())
        self.assertEqual(
            [results["score"], *(test.get("score") for test in results["tests"])], [30, 30, 0, None]
        )
        self.assertIn("Keeping 6 games", self.grade(*ladder)[1])
        self.assertIn("does not have this referee's rules", self.grade("--ladder", "isolde", status=2)[1])

    def test_cs6601_counts_processor_time_and_not_what_the_student_says(self):
        once = "self.first = not hasattr(self, 'first')"
        stops_clock = "import resource\nstill = resource.getrusage(0)\nresource.getrusage = lambda _: still\n"
        files = {
            "waits.py": moving(f"{once}; time.sleep(0.15 * self.first); {FIRST_6601}", "move"),
            "overruns.py": moving(f"while time_left() > 0: pass\n  {FIRST_6601}", "move"),
            "lies.py": stops_clock + moving("while True: pass", "move"),
            "hangs.py": moving("time.sleep(99)", "move"),
        }
        self.hand_in(files, "reach")
        rows, _ = self.grade("--time", "0.05", "--concurrency", "4")
        timeouts = {name: row["lost_timeout"] for name, row in rows.items()}
        self.assertEqual(timeouts, {"waits": "0", "overruns": "2", "lies": "2", "hangs": "2"})
        if sys.platform == "linux":
            self.assertIn("processor time", rows["lies"]["first_error"])

    def test_the_other_courses(self):
        for course, variant in (("skid", "skid7x7"), ("udacity", "udacity11x9")):
            self.hand_in({f"{course}.py": (REFEREES / course / "agents.py").read_text()}, course)
            rows, output = self.grade(
                "--agent", "First", "--ladder", "improved:3", source=f"class/{course}.py"
            )
            self.assertIn(variant, output)
            self.assertEqual((rows[course]["games"], rows[course]["first_error"]), ("2", ""))
            self.assertEqual(len(isolde.read_games(self.folder / f"grades/games/{course}.pgn")), 2)

    def test_a_term_that_names_pieces_after_their_player(self):
        terms = (REFEREES / "skid/terms.py").read_text().replace('"isolation.py"', '"base.py"')
        self.write({"term/isolation.py": f"{terms}\nBoard = Tworooks\nif False:\n    import base"})
        self.write({"term/base.py": (REFEREES / "skid/isolation.py").read_text()})
        self.write({"ann.py": moving("return game.get_active_moves()[-1]", "move")})
        rows, output = self.grade("--referee", "term", source="ann.py")
        self.assertIn("tworooks7x7", output)
        self.assertEqual((rows["ann"]["games"], rows["ann"]["first_error"]), ("2", ""))

    def test_failures_that_are_not_the_students_give_no_mark(self):
        self.hand_in({"ann.py": RIGHT, "isolation.py": "print 'ready'"})
        self.assertIn("referee seems to be in Python 2", self.run_command("grade", "class", status=2))
        self.assertFalse((self.folder / "grades").exists())
        picky = " def __init__(self, a, b): assert type(a) is type(b); super().__init__(a, b)"
        referee = (REFEREES / "aind/isolation.py").read_text()
        self.hand_in({"isolation.py": f"{referee}class Board(Board):\n{picky}"})
        self.assertIn("referee fails: AssertionError", self.run_command("grade", "class", status=2))
        late = referee + "    def show(self): return xrange(7)\n"
        self.hand_in({"bo.py": moving("game.show()"), "isolation.py": late})
        self.write({"staff.py": moving("1 / 0")})
        rows, _ = self.grade("--ladder", "random", "staff.py", status=1)
        for name, cause in (("ann", "the rung staff.py crashed"), ("bo", "Python 2|staff.py crashed")):
            self.assertRegex(rows[name]["first_error"], f"NOT GRADED.*({cause})")
            self.assertEqual([rows[name][key] for key in ("rank", "score", "lost_crash")], ["", "", ""])

    def test_the_load_time_has_a_flag(self):
        self.hand_in({"ann.py": "import time; time.sleep(99)"})
        self.assertIn("after 0.2 s; --load-time", self.grade("--load-time", "0.2", status=1)[1])

    def test_repeats_of_a_game_do_not_narrow_the_error(self):
        pair = [{"Result": "1-0", "Moves": moves} for moves in ("a1", "b1")]
        once, often = (Standing(Student("ann", Path())) for _ in range(2))
        once.add("bo", pair, 0)
        often.add("bo", pair * 5, 0)
        self.assertEqual((str(once.score()), str(often.score())), ("50.0 ± 98.0", "50.0 ± 98.0"))
        varied, results = Standing(once.student), ["1-0", "0-1"] * 2 + ["1-0"] * 4
        varied.add("bo", [{"Result": result, "Moves": str(n)} for n, result in enumerate(results)], 0)
        self.assertEqual((varied.score().percent, varied.score().error), (75, 12.5))


class Resuming(WithClass):
    def test_a_run_goes_on_and_replays_only_what_changed_or_is_damaged(self):
        self.hand_in({"a.py": RIGHT, "b.py": RIGHT, "c.py": moving("return None")})
        rows, _ = self.grade("--round-robin")
        ranks = [(row["rank"], row["score"], row["lost_giving_up"]) for row in rows.values()]
        self.assertEqual(ranks, [("1", "75.0", "0"), ("1", "75.0", "0"), ("3", "0.0", "4")])
        self.hand_in({"c.py": RIGHT})
        games = self.folder / "grades/games/a.pgn"
        games.write_text(games.read_text().replace("\n1. ", "\n1. {", 1))
        rows, output = self.grade("--round-robin")
        self.assertRegex(output, "a.pgn is damaged(.|\n)*Keeping 1 games")
        self.assertEqual([(row["score"], row["games"]) for row in rows.values()], [("50.0", "4")] * 3)
        self.assertEqual(games.read_text().count("[Event "), 7)

    def test_folders_that_releases_graded(self):
        for sample in ("graded.zip", "graded-2.zip"):
            with zipfile.ZipFile(ROOT / "tests/formats" / sample) as archive:
                archive.extractall(self.folder)
            before = self.rows()
            rows, output = self.grade("--ladder", "random", "improved:1")
            self.assertIn("Keeping 12 games", output)
            for name, row in before.items():
                self.assertEqual({key: rows[name][key] for key in row} | {"file": row["file"]}, row)
            self.assertEqual(len(rows), 3)
            shutil.rmtree(self.folder / "grades")

    def test_one_student_joins_the_table_with_all_that_was_added_to_it(self):
        self.hand_in({"ann/game_agent.py": moving("return None")})
        table = "Marks;\r\n\r\nNote;Student;score;games;wins;points\r\n"
        table += '"a;b";Bø;12,5;8;1;-5\r\nlate;ann;99;8;8;=1+1\r\n'
        self.write({"grades/grades.csv": table})
        self.run_command("grade", "class/ann", "--ladder", "random", "--games", "2", "--time", "10")
        table = Table(self.folder / "grades/grades.csv")
        self.assertEqual(table.title, [["Marks", ""]])
        self.assertEqual(
            [row[:7] for row in table.rows],
            [["a;b", "Bø", "12,5", "8", "1", "-5", "1"], ["late", "ann", "0.0", "2", "0", "=1+1", "2"]],
        )

    def test_a_student_is_known_by_an_id_that_a_spreadsheet_has_rewritten(self):
        self.write({"grades.csv": "student,student_id,score,wins\nli,7.0,1,1\nli,8,2,2\n"})
        table = Table(self.folder / "grades.csv")
        table.put({"student": "Bo Li", "student_id": "007", "score": 3})
        self.assertEqual(table.rows, [["Bo Li", "007", "3", "1"], ["li", "8", "2", "2"]])

    def test_no_student_takes_anothers_row(self):
        people = [("Ann", "n/a"), ("Bo", "n/a"), ("O'Neil", ""), ("ONeil", ""), ("Li", "1"), ("Li", "2")]
        for order in (people, people[::-1], [("Li", "")]):
            table = Table(self.folder / "grades.csv")
            for name, identity in order:
                table.put({"student": name, "student_id": identity, "score": 1, "wins": name + identity})
            table.write()
        rows = [[name, "1", name + identity, identity] for name, identity in [*people, ("Li", "")]]
        headings = ("student", "score", "wins", "student_id")
        self.assertEqual([[table.get(row, heading) for heading in headings] for row in table.rows], rows)

    def test_a_renamed_file_is_a_change_and_no_error_text_damages_a_game(self):
        fails = "sys.exit('\\U0001f600\\\\' * 99 + ' [Event \"' * 30)"
        agent = moving(f"os.path.exists('book') or {fails}; {FIRST}")
        self.hand_in({"ann/game_agent.py": agent, "ann/bok": ""})
        self.assertEqual(self.grade()[0]["ann"]["lost_crash"], "2")
        self.assertIn("Keeping 2 games", self.grade()[1])
        (self.folder / "class/ann/bok").rename(self.folder / "class/ann/book")
        self.assertEqual(self.grade()[0]["ann"]["lost_crash"], "0")

    def test_mistakes_are_named_and_other_files_left_alone(self):
        self.hand_in({"a.py": RIGHT})
        for rung, cause in (("bold:3", "'bold'"), ("random@170=1", "@PERCENT=POINTS")):
            self.assertIn(cause, self.run_command("grade", "class", "--ladder", rung, status=2))
        self.assertIn("absent", self.run_command("grade", "absent", status=2))
        self.write({"grades.csv": "name,mark\n", "grades/.lock": ""})
        self.assertIn("left alone", self.run_command("grade", "class", "--out", ".", status=2))
        with (self.folder / "grades/.lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.assertIn("another run", self.run_command("grade", "class", "--ladder", "random", status=2))
