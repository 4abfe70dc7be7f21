"""`compare`, as a student runs it."""

import random
import runpy
from xml.etree import ElementTree

import isolde
from grading.classes import RIGHT, WithClass
from isolde.board import random_game
from isolde.courses.referees import course_of
from isolde.grading.alphabeta import NAMES, Searcher, named_heuristic
from support import REFEREES


class Compare(WithClass):
    def test_a_reversed_heuristic_is_weaker(self):
        self.hand_in({"a.py": RIGHT})
        flags = ("--against", "improved", "--depth", "1", "--games", "40")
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
            ":absent": "fails to load",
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
