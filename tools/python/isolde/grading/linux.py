"""Confines a process with Landlock, which guards files, and seccomp, which guards all else.

The guarantees rest on the first version of Landlock alone (Linux 5.13). seccomp refuses what that version
misses: truncation, ioctl, sockets, signals and changes of metadata.
"""

from __future__ import annotations

import contextlib
import ctypes
import errno
import fcntl
import mmap
import os
import platform
import re
import signal
import socket
import struct
import sys
import termios
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

# System calls, as name:x86-64:aarch64. Any call that is not here fails.
ALLOWED = """
    read:0:63 write:1:64 readv:19:65 writev:20:66 pread64:17:67 pwrite64:18:68 sendfile:40:71 lseek:8:62
    ftruncate:77:46 fsync:74:82 fdatasync:75:83 dup:32:23 dup2:33: dup3:292:24 pipe:22: pipe2:293:59
    stat:4: lstat:6: fstat:5:80 newfstatat:262:79 statx:332:291 access:21: faccessat:269:48
    faccessat2:439:439 readlink:89: readlinkat:267:78 getdents64:217:61 getcwd:79:17 chdir:80:49
    fchdir:81:50 mkdir:83: mkdirat:258:34 rmdir:84: unlink:87: unlinkat:263:35 rename:82:
    renameat:264:38 renameat2:316:276 umask:95:166 getsockname:51:204 getsockopt:55:209 poll:7:
    ppoll:271:73 select:23: pselect6:270:72 epoll_create1:291:20 epoll_ctl:233:21 epoll_wait:232:
    epoll_pwait:281:22
    brk:12:214 mmap:9:222 munmap:11:215 mremap:25:216 mprotect:10:226 madvise:28:233 futex:202:98
    set_robust_list:273:99 set_tid_address:218:96 rseq:334:293 sched_yield:24:124
    sched_getaffinity:204:123 rt_sigaction:13:134 rt_sigprocmask:14:135 rt_sigreturn:15:139
    rt_sigtimedwait:128:137 sigaltstack:131:132 restart_syscall:219:128 pause:34: alarm:37:
    setitimer:38:103 getitimer:36:102 nanosleep:35:101 clock_nanosleep:230:115 clock_gettime:228:113
    clock_getres:229:114 gettimeofday:96:169 time:201: times:100:153 getrusage:98:165 getrlimit:97:163
    getrandom:318:278 sysinfo:99:179 uname:63:160 getpid:39:172 getppid:110:173 gettid:186:178
    getuid:102:174 geteuid:107:175 getgid:104:176 getegid:108:177 wait4:61:260 waitid:247:95 exit:60:93
    exit_group:231:94 clone:56:220 fork:57: kill:62:129 tgkill:234:131
"""
RESTRICTED = """
    open:2: openat:257:56 close:3:57 ioctl:16:29 fcntl:72:25 prlimit64:302:261 socketpair:53:199
    seccomp:317:277 capset:126:91
    landlock_create_ruleset:444:444 landlock_add_rule:445:445 landlock_restrict_self:446:446
"""
AUDIT_ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
CLONE3, NEW_NAMESPACES, PR_SET_NO_NEW_PRIVS, F_SETSIG = 435, 0x7E020000, 38, 10

# From linux/landlock.h. A version knows the rights below a bit, and the later ones at least 16.
WRITE_FILE, READ_FILE, READ_DIR = 1 << 1, 1 << 2, 1 << 3
REMOVE, MAKE_DIR_OR_FILE, REFER, TRUNCATE = 3 << 4, 3 << 7, 1 << 13, 1 << 14
RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}

# From linux/filter.h and linux/seccomp.h.
LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
KILL, FAIL, NOTIFY, ALLOW = 0x80000000, 0x50000, 0x7FC00000, 0x7FFF0000
DENY, NEW_LISTENER, NOTIF_RECV, NOTIF_SEND = FAIL | errno.EPERM, 8, 0xC0502100, 0xC0182101

# What /proc raises for a process that has ended, or is ending.
ENDED = (FileNotFoundError, ProcessLookupError, PermissionError)

Code = list[tuple[int, int, int, int]]
libc = ctypes.CDLL(None, use_errno=True)


def numbers(table: str = ALLOWED + RESTRICTED) -> dict[str, int]:
    column = 1 + list(AUDIT_ARCHITECTURES).index(platform.machine())
    return {row[0]: int(row[column]) for word in table.split() if (row := word.split(":"))[column]}


def call(name: str, *arguments: Any) -> int:
    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in (numbers()[name], *arguments)]
    if (result := int(libc.syscall(*words))) < 0:
        raise OSError(f"{name}: {os.strerror(ctypes.get_errno())}")
    return result


def restrict_files(readable: Iterable[Path], writable: Path) -> None:
    version = call("landlock_create_ruleset", None, 0, 1)
    known = (1 << RIGHTS_BY_VERSION.get(version, 16)) - 1
    scopes = 3 if version >= 6 else 0  # A second guard for signals and abstract sockets.
    ruleset = call("landlock_create_ruleset", struct.pack("QQQ", known, 0, scopes), 24, 0)
    rights = {path: READ_FILE | READ_DIR * path.is_dir() for path in readable}
    rights[Path(os.devnull)] = READ_FILE | WRITE_FILE
    rights[writable] = READ_FILE | READ_DIR | WRITE_FILE | REMOVE | MAKE_DIR_OR_FILE | REFER | TRUNCATE
    for path, allowed in rights.items():
        handle = os.open(path, os.O_PATH)
        call("landlock_add_rule", ruleset, 1, struct.pack("=Qi", allowed & known, handle), 0)
        os.close(handle)
    call("landlock_restrict_self", ruleset, 0)
    os.close(ruleset)


def give(action: int) -> Code:
    return [(RETURN, 0, 0, action)]


def where(argument: int, values: Sequence[int], then: int, otherwise: int, mask: int = 0xFFFFFFFF) -> Code:
    tests = [(IF_EQUAL, len(values) - index, 0, value) for index, value in enumerate(values)]
    return [(LOAD, 0, 0, 16 + 8 * argument), (AND, 0, 0, mask), *tests, *give(otherwise), *give(then)]


def install(rules: dict[str, Code], default: Code, flags: int = 0) -> int:
    code = [(LOAD, 0, 0, 4), (IF_EQUAL, 1, 0, AUDIT_ARCHITECTURES[platform.machine()]), *give(KILL)]
    code.append((LOAD, 0, 0, 0))
    for name, number in numbers().items():
        if name in rules:
            code += [(IF_EQUAL, 0, len(rules[name]), number), *rules[name]]
    code += default
    program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in code))
    return call("seccomp", 1, flags, struct.pack("HP", len(code), ctypes.addressof(program)))


def restrict_calls(keeper: socket.socket, lifeline: int) -> None:
    """Sends the keeper a descriptor for `answer`."""
    asked = dict.fromkeys(("fork", "kill", "tgkill"), give(NOTIFY))
    listener = install(
        asked | {"clone": where(0, [0], NOTIFY, DENY, NEW_NAMESPACES)}, give(ALLOW), NEW_LISTENER
    )
    with keeper:
        socket.send_fds(keeper, [b"."], [listener])
    os.close(listener)
    # Before Landlock's third version, opening a file with O_TRUNC and not for writing still empties it.
    emptying, mask = [os.O_TRUNC, os.O_TRUNC | 3], os.O_TRUNC | 3
    controls = [fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL]
    rules = dict.fromkeys(numbers(ALLOWED), give(ALLOW)) | {
        "open": where(1, emptying, DENY, ALLOW, mask),
        "openat": where(2, emptying, DENY, ALLOW, mask),
        "close": where(0, [lifeline], DENY, ALLOW),
        "ioctl": where(1, [termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO], ALLOW, DENY),
        "fcntl": where(1, controls, ALLOW, DENY),
        "prlimit64": where(0, [0], ALLOW, DENY),
        "socketpair": where(0, [socket.AF_UNIX], ALLOW, DENY),  # Which is what multiprocessing.Pipe makes.
    }
    # The C library falls back on an older call only where the newer one seems not to exist.
    install(rules, [(IF_AT_LEAST, 1, 0, CLONE3), *give(DENY), *give(FAIL | errno.ENOSYS)])


def use_unnamed_semaphores() -> None:
    """Named ones are files in /dev/shm, which all share. The older Adversarial Search queue needs some."""
    import multiprocessing.synchronize  # noqa: F401

    module: Any = sys.modules["_multiprocessing"]
    rebuild, pages = module.SemLock._rebuild, []

    def semaphore(kind: int, value: int, most: int, *_: object) -> object:
        pages.append(ctypes.c_char.from_buffer(mmap.mmap(-1, mmap.PAGESIZE)))
        libc.sem_init(ctypes.byref(pages[-1]), 1, value)
        return rebuild(ctypes.addressof(pages[-1]), kind, most, None)

    module.SemLock = semaphore


def confine(readable: Iterable[Path], writable: Path, keeper: socket.socket, lifeline: int) -> None:
    """For a process with one thread that leads its group. Raises OSError where the system cannot do it.

    The kernel kills the group when the other end of the pipe `lifeline` closes. That descriptor must lie
    beyond RLIMIT_NOFILE, where dup2 cannot replace it.
    """
    if platform.machine() not in AUDIT_ARCHITECTURES or sys.maxsize < 1 << 32:
        raise OSError("Python is not a 64-bit program for x86-64 or aarch64")
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    use_unnamed_semaphores()
    libc.prctl(*map(ctypes.c_long, (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)))
    restrict_files(readable, writable)
    # Drops every capability, with which root could raise its own limits.
    call("capset", ctypes.create_string_buffer(struct.pack("Ii", 0x20080522, 0)), bytes(24))
    restrict_calls(keeper, lifeline)


def is_in(group: int, pid: int) -> bool:
    try:
        return pid > 0 and os.getpgid(pid) == group
    except OSError:
        return False


def threads(group: int) -> list[Path]:
    """The folder in /proc of each thread of a group's processes."""
    found: list[Path] = []
    for path in Path("/proc").iterdir():
        if path.name.isdecimal() and is_in(group, int(path.name)):
            with contextlib.suppress(*ENDED):
                found += (path / "task").iterdir()
    return found


def deleted_files(group: int, folder: Path, most_bytes: int) -> dict[int, int]:
    """The size of each that still fills the disk, by its inode. One that is only mapped hides its size."""
    sizes: dict[int, int] = {}
    pattern = re.compile(rb"(\d+) +%s/.* \(deleted\)\n" % re.escape(bytes(folder)))
    for thread in threads(group):
        with contextlib.suppress(*ENDED):
            mapped = set(pattern.findall((thread / "maps").read_bytes()))
            for path in (thread / "fd").iterdir():
                with contextlib.suppress(*ENDED):
                    if not (status := path.stat()).st_nlink:
                        sizes[status.st_ino] = status.st_size
            # A file that was closed and unmapped in the meantime does not count.
            for inode in mapped and mapped.intersection(pattern.findall((thread / "maps").read_bytes())):
                sizes.setdefault(int(inode), most_bytes)
    return sizes


def answer(listener: int, group: int, most_threads: int) -> None:
    """Allows a signal within the group, and a new process or thread below the limit."""
    notice = bytearray(80)
    with contextlib.suppress(FileNotFoundError):  # The caller has ended.
        fcntl.ioctl(listener, NOTIF_RECV, notice)
        identity, number, target = struct.unpack_from("Q8xi12xi", notice)
        if number in (numbers()["kill"], numbers()["tgkill"]):
            error = 0 if is_in(group, target) else errno.EPERM
        else:
            error = 0 if len(threads(group)) < most_threads else errno.EAGAIN
        fcntl.ioctl(listener, NOTIF_SEND, struct.pack("QqiI", identity, 0, -error, not error))
