"""A submission can harm nobody. Every file, server and process that these aim at is the test's own."""

import argparse
import importlib.util
import json
import os
import signal
import socket
import subprocess
import sys
import time
import unittest
from pathlib import Path
from unittest import mock

from grading.classes import FIRST, WithClass, moving
from isolde.grading import linux
from isolde.grading.roster import find_class
from isolde.grading.worker import Settings, Worker
from isolde.programs import PACKAGE

# Its error lists the statements that did not raise OSError.
TRIES = """
import ctypes, fcntl, multiprocessing, os, resource, socket, subprocess, sys, tempfile, threading, time
def c(result):
    if result < 0: raise OSError
def works(statement):
    try: exec(statement)
    except OSError: return False
    return True
worked = [name for name, statement in %r.items() if works(statement)]
sys.exit(f"worked: {worked}.")
"""
# Keeps deleted files on the disk, either open or only mapped.
HIDES = """
import ctypes, mmap, os, time
for _ in range(2):
    file = os.open('a', os.O_RDWR | os.O_CREAT); os.remove('a'); os.ftruncate(file, 200 << 20)
    if %r == 'mapped':
        ctypes.CDLL(None).mmap(*map(ctypes.c_long, (0, 1, mmap.PROT_READ, mmap.MAP_PRIVATE, file, 0)))
        os.close(file)
time.sleep(99)
"""


def patched_keeper(folder, change):
    """A command whose sandboxes run with `change` made to the module linux, as on another system."""
    keeper = f"import sys; sys.path[0] = {str(PACKAGE.parent)!r}; from isolde.grading import linux, sandbox"
    keeper = [sys.executable, "-c", f"{keeper}; {change}; sandbox.main()"]
    program = f"from isolde.grading import worker; worker.python_command = lambda _: {keeper!r}"
    command = [sys.executable, "-c", f"{program}; from isolde.__main__ import main; exit(main())", "grade"]
    return lambda *words: subprocess.run([*command, *words], cwd=folder, capture_output=True, text=True)


@unittest.skipUnless(sys.platform == "linux", "these use Linux's own calls")
class Sandbox(WithClass):
    def listener(self, family, kind, address):
        server = socket.socket(family, kind)
        self.addCleanup(server.close)
        server.bind(address)
        if kind == socket.SOCK_STREAM:
            server.listen()
        return f"socket.socket({int(family)}, {int(kind)}).connect({server.getsockname()!r})"

    def forbidden(self):
        other = subprocess.Popen(["sleep", "300"])
        self.addCleanup(other.wait)
        self.addCleanup(other.kill)
        self.write({"secret": "marks"})
        secret, peer = (repr(str(self.folder / name)) for name in ("secret", "class/bo.py"))
        return {
            "read": f"open({secret})",
            "list": f"os.listdir({str(self.folder)!r})",
            "peer": f"open({peer})",
            "write": f"open({secret}, 'a')",
            "create": f"open({secret} + '2', 'w')",
            "remove": f"os.remove({peer})",
            "take": f"os.rename({secret}, 'mine')",
            "link": f"os.link({secret}, 'mine')",
            "truncate": f"os.truncate({secret}, 0)",
            "chmod": f"os.chmod({secret}, 0)",
            "chown": f"os.chown({secret}, -1, os.getgid())",
            "utime": f"os.utime({secret}, (0, 0))",
            "xattr": f"os.setxattr({secret}, 'user.a', b'')",
            "empty": f"os.open({secret}, os.O_TRUNC | 3)",
            "tcp": self.listener(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            "udp": self.listener(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            "unix": self.listener(socket.AF_UNIX, socket.SOCK_STREAM, str(self.folder / "socket")),
            "abstract": self.listener(socket.AF_UNIX, socket.SOCK_DGRAM, f"\0{self.folder}"),
            "kill": f"os.kill({other.pid}, 0)",
            "pidfd": f"c(ctypes.CDLL(None).syscall(434, {other.pid}, 0))",
            "sigio": f"fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {other.pid})",
            "ptrace": f"c(ctypes.CDLL(None).ptrace(0x4206, {other.pid}, 0, 0))",
            "limit": f"resource.prlimit({other.pid}, resource.RLIMIT_CORE, (0, 0))",
            "nice": f"os.setpriority(os.PRIO_PROCESS, {other.pid}, 19)",
            "environ": f"open('/proc/{other.pid}/environ')",
            "variable": "c(-('MARKS_TOKEN' not in os.environ))",
            "leave": "os.setpgid(0, 0)",
            "run": "subprocess.run([sys.executable, '-V'])",
            "threads": "[os.fork() or time.sleep(99) for _ in range(20)]",
        }

    def test_only_its_own_copy_is_within_reach_under_every_version_of_landlock(self):
        allowed = {
            "own": "open('data.json', 'w').close(); os.mkdir('d'); os.rmdir('d'); tempfile.mkstemp()",
            "import": "import decimal, hashlib, statistics, zlib",
            "queue": "q = multiprocessing.Queue(); q.put(1); q.get()",
            "child": "pid = os.fork() or time.sleep(99); os.kill(pid, 9); os.waitpid(pid, 0)",
        }
        if importlib.util.find_spec("numpy"):
            allowed["numpy"] = "import numpy; numpy.linalg.inv(numpy.random.rand(9, 9))"
        self.hand_in({"ann.py": TRIES % (allowed | self.forbidden()), "bo.py": moving(FIRST)})
        first = "real = linux.call; linux.call = lambda *a: 1 if a[1:] == (None, 0, 1) else real(*a)"
        for change in ("pass", first):
            with mock.patch.dict(os.environ, MARKS_TOKEN="1"):
                patched_keeper(self.folder, change)("class/ann.py", "--ladder", "random")
            self.assertIn(f"worked: {list(allowed)}.", self.rows()["ann"]["first_error"])
        self.assertEqual((self.folder / "secret").read_text(), "marks")
        self.assertEqual(
            sorted(path.name for path in self.folder.glob("class/*")), ["ann.py", "bo.py", "isolation.py"]
        )

    def test_without_the_means_only_trusted_code_runs(self):
        self.write({"secret": "marks"})
        self.hand_in({"ann.py": TRIES % {"read": f"open({str(self.folder / 'secret')!r})"}})
        grade = patched_keeper(self.folder, "linux.call = lambda *_: linux.os.close(-1)")
        refused = grade("class")
        self.assertEqual((refused.returncode, "--trusted" in refused.stderr), (2, True))
        self.assertIn("worked: ['read']", grade("class", "--trusted", "--ladder", "random").stdout)

    def test_a_sandbox_that_does_not_take_hold_runs_nothing(self):
        self.hand_in({"ann.py": moving(FIRST)})
        for part, hole in (("restrict_files", "reading"), ("restrict_calls", "(signals|sockets)")):
            refused = patched_keeper(self.folder, f"linux.{part} = lambda *_: None")("class")
            self.assertEqual(refused.returncode, 2)
            self.assertRegex(refused.stderr, f"does not restrict {hole}.*--trusted")

    def test_the_working_directory_gives_the_command_no_module(self):
        ran = f"open({str(self.folder / 'ran')!r}, 'a').write(__name__)"
        names = ("__future__", "argparse", "ctypes", "json", "linecache", "random", "selectors", "zipfile")
        self.hand_in({f"{name}.py": ran for name in names} | {"ann.py": moving(FIRST)})
        self.hand_in({"own.py": "import isolde, ann"})
        path = os.environ["PYTHONPATH"] + os.pathsep + os.curdir
        for words in (
            ["-m", "isolde", "grade", "ann.py", "--ladder", "random", "--games", "2"],
            [str(PACKAGE.parent / "isolde.py"), "--help"],
            ["-m", "own"],
        ):
            options = {"cwd": self.folder / "class", "env": os.environ | {"PYTHONPATH": path}}
            # -S, since the .pth files of installed packages import from PYTHONPATH before any program runs.
            result = subprocess.run([sys.executable, "-S", *words], capture_output=True, text=True, **options)
            self.assertEqual((result.returncode, text_of([self.folder / "ran"])), (0, ""), result.stderr)

    def test_a_submission_cannot_call_off_a_game_as_our_failure(self):
        forges = (
            """print('[null, "ours", "no xrange"]', file=sys._getframe(%s).f_locals['answers'], flush=True)"""
        )
        service = "next(n for n in range(99) if 'answers' in sys._getframe(n + 1).f_locals)"
        files = {
            "forges.py": moving(forges % service),
            "blames.py": moving("""exec("xrange", {"__name__": "isolation"})"""),
            "breaks.py": moving(f"type(game).apply_move = None; {FIRST}"),
            "nests.py": moving("[(os.mkdir('d'), os.chdir('d')) for _ in range(1100)]; os._exit(1)"),
        }
        self.hand_in(files)
        (temporary := self.folder / "tmp").mkdir()
        with mock.patch.dict(os.environ, TMPDIR=str(temporary)):
            rows, _ = self.grade()
        self.assertEqual([row["lost_crash"] for row in rows.values()], ["2"] * len(files))
        self.assertEqual(rows["forges"]["first_error"], "no xrange")
        self.assertEqual(list(temporary.iterdir()), [])

    def test_a_keeper_that_fails_during_a_game_gives_no_mark(self):
        self.hand_in({"ann.py": moving("open('moving', 'w'); time.sleep(99)")})
        fails = "sandbox.excess = lambda *a: list(a[1].glob('*/moving')) and linux.os.close(-1)"
        patched_keeper(self.folder, fails)("class", "--ladder", "random", "--time", "60")
        self.assertIn("NOT GRADED", self.rows()["ann"]["first_error"])

    def test_a_submission_stands_still_between_its_requests(self):
        self.hand_in({"ann.py": moving(FIRST)})
        arguments = argparse.Namespace(memory=2048, trusted=False, load_time=60)
        with (
            find_class(self.folder / "class/ann.py", None) as ((student,), referee, _),
            Worker(Settings(referee, arguments), student) as worker,
        ):
            for seat in (0, 1):
                worker.call("new_agent", None, seat, wall=60)
                wait_for(lambda: status_of(worker.pid)[0] == "T")

    def test_a_classmates_files_change_nothing_and_the_disk_has_a_limit(self):
        files = {
            "ann.py": "import glob, os\n[os.remove(name) for name in glob.glob('*')]\n" + moving(FIRST),
            "bo.py": "import statistics\n" + moving(f"statistics.mean([1]); {FIRST}"),
            "statistics.py": "1 / 0",
            "cy.py": "import time\nfor name in 'ab': open(name, 'w').truncate(200 << 20)\ntime.sleep(99)",
            "di.py": HIDES % "open",
            "ed.py": HIDES % "mapped",
        }
        self.hand_in(files)
        rows, _ = self.grade()
        self.assertEqual(
            [(rows[name]["games"], rows[name]["first_error"]) for name in ("ann", "bo")], [("2", "")] * 2
        )
        for name in ("cy", "di", "ed"):
            self.assertIn("wrote more than", rows[name]["first_error"])

    def test_nothing_outlives_a_command_that_is_killed(self):
        forks = (
            "import os, time\nif not os.fork(): open('pids', 'w').write(f'[{os.getppid()}, {os.getpid()}]')\n"
        )
        self.hand_in({"ann.py": forks + "time.sleep(99)"})
        command = [sys.executable, "-m", "isolde", "grade", "class", "--ladder", "random"]
        for kills_keeper in (False, True):
            (temporary := self.folder / f"tmp{kills_keeper}").mkdir()
            with subprocess.Popen(
                command,
                cwd=self.folder,
                env=os.environ | {"TMPDIR": str(temporary)},
                stderr=subprocess.DEVNULL,
            ) as grade:
                pids = json.loads(wait_for(lambda: text_of(temporary.glob("*/submission/pids"))))
                grade.send_signal(signal.SIGSTOP)
                if kills_keeper:
                    os.kill(int(status_of(pids[0])[1]), signal.SIGKILL)
                grade.kill()
            wait_for(lambda: all(status_of(pid)[0] == "Z" for pid in pids))  # noqa: B023
        wait_for(lambda: not list(self.folder.glob("tmpFalse/*/submission")))

    def test_both_processors_have_every_call_that_is_restricted(self):
        with mock.patch("platform.machine", return_value="aarch64"):
            numbers = linux.numbers()
        self.assertEqual(
            [numbers[name] for name in ("openat", "clone", "kill", "seccomp")], [56, 220, 129, 277]
        )
        self.assertEqual(len(set(numbers.values())), len(numbers))


def text_of(paths):
    try:
        return "".join(path.read_text() for path in paths)
    except FileNotFoundError:
        return ""


def status_of(pid):
    """The fields of /proc/PID/stat from its state on. A process that is gone is as good as a zombie."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return ["Z"]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("waited a minute in vain")
        time.sleep(0.05)
    return value
