"""Engine, alone and among threads, forks and signals."""

import gc
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import isolde
from support import ROOT, tictactoe

RESULTS = {"": "draw", "a1 a2": "win", "a1 a2 b1": "loss", "a1 b2": "draw"}
shared = None  # The engine that a forked child finds.


def solve_with_shared(moves):
    return shared.solve(tictactoe(moves)), shared.play(tictactoe("a1 a2 b1 b2"), depth=1)


def output_of(program, **settings):
    return subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60, **settings)


class Engines(unittest.TestCase):
    def setUp(self):
        self.engine = isolde.Engine()
        self.addCleanup(self.engine.close)

    def test_play_and_solve(self):
        self.assertEqual(self.engine.play(tictactoe("a1 a2 b1 b2"), time=10), "c1")
        cases = {"": "draw", "a1 a2": "win", "a1 a2 b1": "loss", "a1 a2 b1 b2 c1": "loss"}
        self.assertEqual({moves: self.engine.solve(tictactoe(moves)) for moves in cases}, cases)
        self.assertIsNone(self.engine.solve(isolde.Board("queen8x8"), time=0.01))
        self.assertRaisesRegex(ValueError, "over", self.engine.play, tictactoe("a1 a2 b1 b2 c1"))
        self.assertRaisesRegex(ValueError, "seconds", self.engine.play, tictactoe(""), time=-1)

    def test_the_book_answers_every_call(self):
        board = isolde.Board("queen7x7")
        self.assertEqual(self.engine.solve(board), "win")
        best = self.engine.analyse(board, depth=2)[0]
        self.assertEqual((best.move, best.result), ("d4", "win"))
        judged = self.engine.review(board.after(["d4", "b1"]), time=0.1)
        self.assertEqual([(move.before, move.after) for move in judged], [("win", "win"), ("loss", "loss")])

    def test_analyse_gives_every_move_a_line(self):
        board = isolde.Board("knight7x7").after(["d4", "c2"])
        lines = self.engine.analyse(board, depth=4)
        self.assertCountEqual([line.move for line in lines], board.legal_moves)
        self.assertEqual([line.score for line in lines], sorted((line.score for line in lines), reverse=True))
        self.assertEqual(board.after(lines[0].pv).move_stack[2], lines[0].move)
        results = {line.move: line.result for line in self.engine.solve_moves(tictactoe("a1"))}
        self.assertEqual((results.pop("b2"), set(results.values())), ("draw", {"loss"}))

    def test_a_textbook_agents_zero_proves_nothing(self):
        self.engine.configure({"Heuristic": "naive"})
        self.assertEqual({line.result for line in self.engine.analyse(tictactoe(""), depth=2)}, {None})

    def test_review_names_the_mistake_and_the_better_move(self):
        moves = self.engine.review(tictactoe("a1 a2 b1"))
        self.assertEqual(len(moves), 3)
        self.assertEqual(
            [m for m in moves if m.is_mistake], [isolde.ReviewedMove(2, "a2", "draw", "loss", "b2")]
        )

    def test_bad_options_are_named(self):
        self.assertRaisesRegex(isolde.IsoldeError, "bold", self.engine.configure, {"bold": 1})
        self.assertRaisesRegex(ValueError, "line end", self.engine.configure, {"Seed": "1\nquit"})
        self.assertEqual(self.engine.solve(tictactoe("")), "draw")

    def test_it_works_again_after_an_interruption(self):
        self.engine.configure({"Notation": "fairy"})
        self.addCleanup(
            signal.signal, signal.SIGUSR1, signal.signal(signal.SIGUSR1, signal.default_int_handler)
        )
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGUSR1)).start()
            self.engine.solve(isolde.Board("queen9x9"))
        self.assertEqual(self.engine.play(tictactoe("a1 a2 b1 b2")), "P@c1")


class Sharing(unittest.TestCase):
    def setUp(self):
        global shared
        shared = isolde.Engine(options={"Notation": "fairy", "Hash": 1})
        self.addCleanup(shared.close)

    def test_forked_children_get_their_own_answers_even_while_a_thread_is_in_a_call(self):
        shared.solve(tictactoe(""))
        with shared._lock, ThreadPoolExecutor(1) as thread:
            pool = thread.submit(multiprocessing.get_context("fork").Pool, 2).result()
        with pool:
            answers = pool.map_async(solve_with_shared, list(RESULTS) * 3, chunksize=1)
            own = list(map(solve_with_shared, RESULTS))
            self.assertEqual(own, [(result, "P@c1") for result in RESULTS.values()])
            self.assertEqual(answers.get(60), own * 3)

    def test_a_pickled_engine_keeps_its_options(self):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            self.assertEqual(pool.apply_async(shared.play, [tictactoe("a1 a2 b1 b2")]).get(60), "P@c1")

    def test_a_new_process_gets_every_network_or_raises(self):
        formats, board = Path(__file__).parents[1] / "formats", isolde.Board("queen5x4").after(["a1", "c2"])
        with tempfile.TemporaryDirectory() as folder, isolde.Engine(options={"OwnBook": False}) as engine:
            value = shutil.copy(formats / "queen5x4-2.net", folder)
            built_in = engine.analyse(board, depth=1)
            for path in (value, formats / "queen5x4-3.net"):
                engine.configure({"EvalFile": path})
            own = engine.analyse(board, depth=1)
            self.assertNotEqual(own, built_in)
            engine.close()
            self.assertEqual(engine.analyse(board, depth=1), own)
            engine.close()
            Path(value).unlink()
            for _ in range(2):
                self.assertRaisesRegex(isolde.IsoldeError, "queen5x4-2.net", engine.play, board, depth=1)
            engine.configure({"EvalFile": "<empty>"})
            self.assertEqual(engine.analyse(board, depth=1), built_in)

    def test_threads_take_turns(self):
        boards = [tictactoe("a1 a2"), isolde.Board("knight4x4"), tictactoe("")] * 10
        expected = [shared.solve(board) for board in boards[:3]] * 10
        with ThreadPoolExecutor(4) as threads:
            self.assertEqual(list(threads.map(shared.solve, boards)), expected)

    def test_the_end_of_a_forked_child_leaves_the_parents_process_alone(self):
        program = """import gc, os, sys, isolde
engine, board = isolde.Engine(), isolde.Board("tictactoe")
for ending in ("pass", "engine.close()", "del engine; gc.collect()", "engine.solve(board)"):
    engine.new_game()
    if not os.fork():
        exec(ending)
        sys.exit()
    print(os.wait()[1], engine.solve(board), flush=True)"""
        self.assertEqual(output_of(program, stderr=subprocess.STDOUT), "0 draw\n" * 4)

    def test_an_idle_engine_answers_after_ctrl_c(self):
        program = """import os, signal, time, isolde
engine = isolde.Engine(options={"Hash": 1})
try:
    os.killpg(0, signal.SIGINT)
    time.sleep(60)
except KeyboardInterrupt:
    print(engine.solve(isolde.Board("tictactoe")))"""
        # A shell ignores SIGINT in a job that it runs in the background, and its children inherit that.
        program = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n" + program
        self.assertEqual(output_of(program, start_new_session=True), "draw\n")

    def test_a_process_that_ended_while_idle_is_replaced(self):
        shared._process.process.kill()
        shared._process.process.wait()
        self.assertEqual(solve_with_shared(""), ("draw", "P@c1"))

    def test_a_dropped_engine_leaves_no_process(self):
        engine = isolde.Engine(options={"Hash": 1})
        pid = engine._process.process.pid
        del engine
        gc.collect()
        self.assertRaises(ProcessLookupError, os.kill, pid, 0)


class Choosing(unittest.TestCase):
    def test_a_path_comes_before_the_variable_and_that_before_the_build(self):
        with mock.patch.dict(os.environ, ISOLDE="/absent/isolde"):
            self.assertRaisesRegex(isolde.IsoldeError, "no engine at '/absent/isolde'", isolde.Engine)
            with isolde.Engine(path=ROOT / "build/isolde") as engine:
                self.assertEqual(engine.solve(tictactoe("")), "draw")


class Manual(unittest.TestCase):
    def test_the_first_example_runs(self):
        page = (ROOT / "tools/python/README.md").read_text(encoding="utf-8")
        self.assertRegex(output_of(page.split("```python\n")[1].split("```")[0]), r"^(win|loss)\ne6")
