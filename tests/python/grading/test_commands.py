"""`grade`, `check` and `compare`, as a teacher and a student run it."""

import csv
import random
import re
import runpy
import shutil
from xml.etree import ElementTree

import isolde
from isolde.board import random_game
from isolde.commands.plot import score_of_pairs
from isolde.courses.referees import course_of
from isolde.grading.alphabeta import NAMES, Searcher, named_heuristic
from support import REFEREES, InFolder

RIGHT = (REFEREES / "aind/game_agent.py").read_text()


def moving(body):
    return f"import os, sys, time\nclass CustomPlayer:\n def get_move(self, game, time_left):\n  {body}\n"


class WithClass(InFolder):
    def hand_in(self, files, course="aind"):
        for name, text in {"isolation.py": (REFEREES / course / "isolation.py").read_text(), **files}.items():
            (self.folder / "class" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / "class" / name).write_text(text)


class Grade(WithClass):
    def grade(self, *flags):
        output = self.run_command("grade", "class", "--games", "2", *flags)
        with (self.folder / "grades/grades.csv").open(encoding="utf-8") as file:
            return {row["student"]: row for row in csv.DictReader(file)}, output

    def test_every_failure_gets_its_row_and_stops_nobody(self):
        first = "return game.get_legal_moves()[0]"
        cases = {
            "crashes": (moving("1 / 0"), "crash", r"ZeroDivisionError.*\(crashes.py, line 4\)"),
            "exits": (moving("os._exit(3)"), "crash", "status 3"),
            "quits": (moving("sys.exit()"), "crash", "SystemExit"),
            "asks": (moving("input()"), "crash", "EOFError"),
            "eats": (moving("bytearray(1 << 30)"), "crash", "MemoryError"),
            "loops": (moving("while True: print('flood' * 999)"), "timeout", "still running"),
            "dawdles": (moving(f"time.sleep(time_left() / 1000 + 0.05); {first}"), "timeout", "took|running"),
            "cheats": (moving("return (9, 9)"), "illegal", r"\(9, 9\) is illegal"),
            "resigns": (moving("return (-1, -1)"), "giving_up", "gave up"),
            "broken": ("def (", None, "does not load: SyntaxError"),
            "empty": ("", None, "no class AlphaBetaPlayer or CustomPlayer"),
        }
        others = {
            "<b>Jane Doe/src/game_agent.py": RIGHT,
            "=1+1.py": moving(first),
            "late.zip": "",
            "notes.txt": "",
        }
        self.hand_in({f"{name}.py": case[0] for name, case in cases.items()} | others)
        rows, output = self.grade(
            "--ladder", "random", "--time", "1", "--memory", "256", "--concurrency", "2"
        )
        self.assertIn("run with your own rights", output)
        self.assertEqual(rows.keys(), {*cases, "<b>Jane Doe", "'=1+1", "late.zip"})
        for name, (_, fault, error) in cases.items():
            self.assertRegex(rows[name]["first_error"], error)
            self.assertEqual(
                rows[name][f"lost_{fault}"] if fault else rows[name]["games"], "2" if fault else "0"
            )
        self.assertEqual(
            [rows["<b>Jane Doe"][key] for key in ("rank", "score", "first_error")], ["1", "100.0", ""]
        )
        self.assertNotIn("<b>", (self.folder / "grades/grades.html").read_text())
        self.assertEqual(sum(len(isolde.read_games(path)) for path in self.folder.glob("grades/games/*")), 22)

    def test_a_run_goes_on_and_replays_only_what_changed(self):
        self.hand_in({"a.py": RIGHT, "b.py": RIGHT, "c.py": moving("return None")})
        flags = ("--round-robin", "--time", "10")
        rows, _ = self.grade(*flags)
        ranks = [(row["rank"], row["score"], row["lost_giving_up"]) for row in rows.values()]
        self.assertEqual(ranks, [("1", "75.0", "0"), ("1", "75.0", "0"), ("3", "0.0", "4")])
        rows, output = self.grade(*flags, "--games", "4")
        self.assertEqual((rows["a"]["games"], "Keeping 6 games" in output), ("8", True))
        self.hand_in({"c.py": RIGHT})
        rows, output = self.grade(*flags)
        self.assertEqual((rows["c"]["score"], "Keeping 2 games" in output), ("50.0", True))
        self.assertEqual(len(isolde.read_games(self.folder / "grades/games/a.pgn")), 10)

    def test_who_is_a_student_and_what_counts_as_a_change(self):
        helped = "from lib.helper import pick\n" + moving("return pick(game)")
        files = {
            "game/isolation/game_agent.py": helped,
            "game/isolation/lib/helper.py": "def pick(game): 1 / 0",
        }
        self.hand_in(files | {"CAPS.PY": RIGHT, "game.py": RIGHT, "pat.py.txt": RIGHT})
        flags = ("--ladder", "random", "--time", "10")
        rows, output = self.grade(*flags)
        self.assertEqual(
            {name: row["lost_crash"] for name, row in rows.items()},
            {"CAPS": "0", "game.py": "0", "game": "2"},
        )
        self.assertIn("Not taken for submissions: isolation.py, pat.py.txt", output)
        self.hand_in({"game/isolation/lib/helper.py": "def pick(game): return game.get_legal_moves()[0]"})
        self.assertEqual(self.grade(*flags)[0]["game"]["lost_crash"], "0")
        self.hand_in({"one/game_agent.py": RIGHT, "one/tests/test.py": ""})
        self.assertIn("1 of 1 passed", self.run_command("check", "class/one", "--positions", "10"))

    def test_the_other_courses(self):
        for course, variant in (("skid", "skid7x7"), ("udacity", "udacity11x9")):
            shutil.rmtree(self.folder / "class", ignore_errors=True)
            self.hand_in({"a.py": (REFEREES / course / "agents.py").read_text()}, course)
            rows, output = self.grade("--agent", "First", "--ladder", "improved:3", "--time", "10")
            self.assertIn(variant, output)
            self.assertEqual((rows["a"]["games"], rows["a"]["first_error"]), ("2", ""))

    def test_mistakes_are_named_and_other_files_left_alone(self):
        self.hand_in({"a.py": RIGHT})
        self.assertIn("'bold'", self.run_command("grade", "class", "--ladder", "bold:3", status=2))
        self.assertIn("absent", self.run_command("grade", "absent", status=2))
        (self.folder / "grades.csv").write_text("name,mark\n")
        self.assertIn("left alone", self.run_command("grade", "class", "--out", ".", status=2))


class Check(WithClass):
    def check(self, text, status, course="aind", depth=3):
        self.hand_in({"a.py": text}, course)
        return self.run_command(
            "check", "class/a.py", "--positions", "25", "--depth", str(depth), status=status
        )

    def test_a_right_search_passes_in_any_order_of_moves(self):
        self.assertEqual(self.check(RIGHT, 0, depth=4).count("agrees with the oracle in 100 searches"), 2)
        self.assertIn(
            "minimax agrees", self.check((REFEREES / "skid/submission.py").read_text(), 0, "skid", depth=2)
        )

    def test_planted_faults_are_found(self):
        faults = [
            ("def alphabeta", "def alpha_beta", "alphabeta is not in AlphaBetaPlayer"),
            ("self.score(game", "custom_score(game", "never calls the scoring function"),
            (
                "best, choice = -math.inf, game.get_legal_moves()[-1]",
                "best, choice = -math.inf, (-1, -1)",
                "gives up",
            ),
            ("    prunes = True", "    prunes = False", "alphabeta prunes nothing"),
            ("best >= beta", "best >= alpha", "alphabeta chooses a worse move"),
            ("if value > best", "if value > best / depth / (depth - 2)", "crashes, at depth 2"),
        ]
        for old, new, finding in faults:
            self.assertIn(finding, self.check(RIGHT.replace(old, new), 1))
        wrong = (
            (REFEREES / "skid/submission.py")
            .read_text()
            .replace("score(game, player)", "score(game, player) + 1")
        )
        self.assertIn("returns a wrong value, at depth 1", self.check(wrong, 1, "skid", depth=1))

    def test_the_position_shown_is_small(self):
        output = self.check(RIGHT.replace("value > best", "value < best or best == -math.inf"), 1)
        board = isolde.Board(*re.search(r"(knight7x7) (.*)", output).groups())
        self.assertEqual(len(board.legal_moves), 2)
        self.assertLessEqual(str(board).count("."), 4)

    def test_a_folder_goes_on_after_one_that_does_not_load(self):
        self.hand_in({"a.py": "def (", "b.py": RIGHT})
        self.assertIn("1 of 2 passed", self.run_command("check", "class", "--positions", "10", status=1))


class Compare(WithClass):
    def test_a_reversed_heuristic_is_weaker(self):
        self.hand_in({"a.py": RIGHT})
        flags = ("--against", "improved", "--depth", "1", "--games", "60")
        self.assertIn("| weaker |", self.run_command("compare", "class/a.py:reversed_score", *flags))
        self.assertIn("too close to call", self.run_command("compare", "class/a.py:custom_score", *flags))
        self.assertEqual(len(ElementTree.parse(self.folder / "compare.svg").findall("{*}circle")), 1)
        self.assertIn(
            "0.001 s a move",
            self.run_command("compare", "class/a.py:custom_score", "--time", ".001", "--games", "2"),
        )

    def test_mistakes_are_named(self):
        self.hand_in({"a.py": "def crash(game, player): 1 / 0\ndef mute(game, player): pass\n"})
        cases = {
            ":crash": "ZeroDivisionError",
            ":mute": "returned None",
            ":absent": "cannot load",
            "": "FILE:FUNCTION",
        }
        for suffix, cause in cases.items():
            self.assertIn(cause, self.run_command("compare", f"class/a.py{suffix}", status=2))

    def test_its_heuristics_and_search_are_the_engines(self):
        course, dice = (
            course_of(runpy.run_path(str(REFEREES / "aind/isolation.py"))["Board"]),
            random.Random(1),
        )
        for name in NAMES:
            with isolde.Engine(options={"Algorithm": "minimax", "Heuristic": name}) as engine:
                for plies, depth in ((4, 3), (11, 2), (23, 3), (26, 2)):
                    while (board := random_game(course.start, dice, plies)).is_game_over():
                        pass
                    game, searcher = (
                        course.to_game(board, "me"),
                        Searcher(course, named_heuristic(course, name), 0, None),
                    )
                    for line in engine.analyse(board, depth=depth):
                        value = searcher.value_after(
                            game, course.moves(game)[line.move], depth - 1, -200, 200, True
                        )
                        self.assertEqual(max(-20000, min(20000, 100 * value)), line.score, (name, board))

    def test_errors_come_from_pairs(self):
        score = score_of_pairs([1, 0.5, 0.5, 1])
        self.assertEqual((score.percent, score.error, score.games), (75, 12.5, 8))
