"""The keeper: a process that makes a private copy, runs the service confined in it, and then removes both.

The keeper runs nobody's code but ours. It ends when the command closes its end of a pipe, the lifeline, as
the system does for a command that is killed.
"""

from __future__ import annotations

import contextlib
import json
import os
import resource
import select
import shutil
import signal
import site
import socket
import stat
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

from .. import library
from ..programs import PACKAGE, locate
from . import linux, service

MOST_THREADS, MOST_OPEN_FILES, MOST_NEW_FILES, MOST_NEW_BYTES = 16, 128, 1000, 256 << 20
WATCH_SECONDS = 0.25
SYSTEM_FILES = "/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /etc/localtime /dev/urandom"
MACOS_PROFILE = """(version 1) (deny default) (import "system.sb") (deny network*)
(allow file-read-metadata sysctl-read process-fork ipc-posix-sem) (allow signal (target same-sandbox))
(allow syscall-unix) (deny syscall-unix (syscall-number SYS_setsid SYS_setpgid))
(allow file-read* file-map-executable process-exec {readable}) (allow file-read* file-write* {writable})"""


def python_command(module: str) -> list[str]:
    """Runs `main` of a module of this folder, with no working directory on its path."""
    program = f"import sys; sys.path[0] = sys.argv.pop(); import isolde.grading.{module} as m; m.main()"
    return [sys.executable, *["-B"] * sys.dont_write_bytecode, "-c", program, str(PACKAGE.parent)]


def pythons_files() -> list[Path]:
    """Not the whole prefix, since a virtual environment may hold the class too."""
    paths = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    paths += [f"{sys.base_prefix}/lib", f"{sys.base_exec_prefix}/lib64", *SYSTEM_FILES.split()]
    return [Path(path).resolve() for path in paths if os.access(path, os.R_OK)]


def lower_limit(kind: int, most: int) -> None:
    with contextlib.suppress(ValueError):  # It is lower already.
        resource.setrlimit(kind, (most, most))


def confine(job: dict[str, Any], folder: Path, keeper: socket.socket) -> None:
    """On macOS, this runs the service in a new program and does not return."""
    lifeline = os.dup2(job["lifeline"], MOST_OPEN_FILES)
    lower_limit(resource.RLIMIT_NOFILE, MOST_OPEN_FILES)
    if sys.platform == "linux":
        linux.confine(pythons_files(), folder, keeper, lifeline)
    elif sys.platform == "darwin":
        ours = [PACKAGE.parent, Path(locate("isolde") or PACKAGE).parent, Path(sys.executable)]
        paths = [*pythons_files(), *ours, Path(sys.base_prefix), Path(sys.prefix, "pyvenv.cfg"), folder]
        *readable, writable = (f"(subpath {json.dumps(str(p.resolve()), ensure_ascii=False)})" for p in paths)
        profile = MACOS_PROFILE.format(readable=" ".join(readable), writable=writable)
        os.execv("/usr/bin/sandbox-exec", ["sandbox-exec", "-p", profile, *python_command("service")])
    else:
        raise OSError("it is neither Linux nor macOS")


def run_service(job: dict[str, Any], folder: Path, keeper: socket.socket) -> NoReturn:
    try:
        os.setpgid(0, 0)
        os.chdir(folder)
        os.environ.update(HOME=str(folder), TMPDIR=str(folder))
        tempfile.tempdir = sys.pycache_prefix = None
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        library.load()  # It cannot be read from inside.
        lower_limit(resource.RLIMIT_CORE, 0)
        lower_limit(resource.RLIMIT_FSIZE, MOST_NEW_BYTES)
        if sys.platform == "linux":
            lower_limit(resource.RLIMIT_AS, job["memory_mb"] << 20)
            with contextlib.suppress(
                OSError
            ):  # Where memory runs out, the system ends these processes first.
                Path("/proc/self/oom_score_adj").write_text("1000")
        try:
            if not job["is_trusted"]:
                confine(job, folder, keeper)
        except OSError as error:
            print(json.dumps([None, "ours", service.REFUSAL.format(error)]), flush=True)
        else:
            keeper.close()
            service.main()
    finally:
        os._exit(1)


def disk_use(folder: Path, group: int) -> tuple[int, int]:
    """The files and their bytes, with those that are deleted but still in use."""
    paths, sizes = (
        [folder],
        linux.deleted_files(group, folder, MOST_NEW_BYTES) if sys.platform == "linux" else {},
    )
    for path in paths:
        with contextlib.suppress(FileNotFoundError):
            status = path.lstat()
            sizes[status.st_ino] = status.st_size
            paths += path.iterdir() if stat.S_ISDIR(status.st_mode) else []
    return len(sizes), sum(sizes.values())


def excess(job: dict[str, Any], folder: Path, group: int, copied: tuple[int, int]) -> str | None:
    """Which limit has been passed, of those that the system does not keep for us."""
    try:
        files, size = disk_use(folder, group)
    except OSError:
        return "it made a folder that cannot be read"
    if files - copied[0] > MOST_NEW_FILES or size - copied[1] > MOST_NEW_BYTES:
        return f"it wrote more than {MOST_NEW_FILES} files or {MOST_NEW_BYTES >> 20} MB"
    if sys.platform == "darwin":
        sizes = subprocess.run(
            ["/bin/ps", "-o", "rss=", "-g", str(group)], capture_output=True
        ).stdout.split()
        if len(sizes) > MOST_THREADS or any(int(size) >> 10 > job["memory_mb"] for size in sizes):
            return f"it used more than {MOST_THREADS} processes or {job['memory_mb']} MB"
    return None


def keep(job: dict[str, Any], folder: Path) -> str:
    """Runs the service until it or the command ends, and says why it ended."""
    copied, (ours, theirs) = disk_use(folder, -1), socket.socketpair()
    if not (pid := os.fork()):
        ours.close()
        run_service(job, folder, theirs)
    try:
        theirs.close()
        events, watched = select.poll(), time.monotonic()
        for descriptor in (job["lifeline"], *socket.recv_fds(ours, 1, 1)[1]):
            events.register(descriptor, select.POLLIN)
        while not (ended := os.waitpid(pid, os.WNOHANG))[0]:
            for descriptor, event in events.poll(1000 * WATCH_SECONDS):
                if descriptor == job["lifeline"]:
                    return "the command has ended"
                if event & select.POLLIN:
                    linux.answer(descriptor, pid, MOST_THREADS)
            if time.monotonic() - watched >= WATCH_SECONDS:
                if reason := excess(job, folder, pid, copied):
                    return reason
                watched = time.monotonic()
        return f"its process ended with status {os.waitstatus_to_exitcode(ended[1])}"
    finally:
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


@contextlib.contextmanager
def private_folder(place: str) -> Iterator[Path]:
    """A submission can nest folders more deeply than Python's own functions can remove them."""
    folder = Path(tempfile.mkdtemp(prefix="isolde-", dir=place)).resolve()
    try:
        yield folder
    finally:
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, str(folder)], stdout=subprocess.DEVNULL)


def main() -> None:
    """Speaks as the service does. Its answer to the job tells the command that it reads no further.

    A submission can forge what the keeper says, so the exit status tells whether the keeper failed.
    """
    token, job = json.loads(sys.stdin.readline() or sys.exit())
    try:
        print(json.dumps([token, None, None]), flush=True)
        with private_folder(job["temporary"]) as folder:
            for target, source in job["files"].items():
                (folder / target).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, folder / target)
            last = [None, "crash", keep(job, folder)]
    except OSError as error:
        last = [None, "ours", f"cannot keep a private copy: {error}"]
    with contextlib.suppress(OSError):
        os.write(1, f"{json.dumps(last)}\n".encode())
    sys.exit(last[1] == "ours")
