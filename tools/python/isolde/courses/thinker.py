"""Asks an Adversarial Search agent through its referee's `fork_get_action`, so it gets the real queue."""

from __future__ import annotations

import multiprocessing
import os
import queue
import signal
import sys
import traceback
from types import FrameType
from typing import Any

from ..errors import ForfeitError, describe


def get_or_raise(actions: Any) -> Any:
    """The course's `get_nowait` is meant to raise Empty, but waits for ever."""
    if not actions.qsize():
        raise queue.Empty
    return actions.get()


def last_action(agent: Any, state: Any, limit_ms: float) -> Any:
    """As in the course, only the agent's `context` lasts, and an action put before a crash is played."""
    referee: Any = sys.modules[type(state).__module__.partition(".")[0]]
    timed_queue, request = getattr(referee, "TimedQueue", None), referee._request_action
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def end(_: int, frame: FrameType | None) -> None:
        """But not inside the course's `put`, which empties the queue before it fills it."""
        callers = (caller.f_code for caller, _ in traceback.walk_stack(frame))
        if not timed_queue or timed_queue.put.__code__ not in callers:
            os._exit(0)

    def think(*arguments: object) -> None:
        # A TimedQueue takes nothing after the limit, so the referee's wait of seconds would change nothing.
        signal.signal(signal.SIGALRM, end)
        grace = 0.005 if timed_queue else referee.PROCESS_TIMEOUT
        signal.setitimer(signal.ITIMER_REAL, max(0, limit_ms) / 1000 + grace, 0.01)
        try:
            request(*arguments)
        except BaseException as error:
            sender.send_bytes(describe(error).encode())
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    if timed_queue:
        timed_queue.get_nowait = get_or_raise
    referee.Process, referee._request_action = multiprocessing.get_context("fork").Process, think
    with receiver, sender:
        try:
            return referee.fork_get_action(state, agent, limit_ms)
        except queue.Empty:
            if receiver.poll():
                raise ForfeitError("crash", receiver.recv_bytes().decode()) from None
            raise ForfeitError("timeout", "the agent put no action in its queue in time") from None
        finally:
            referee._request_action = request
