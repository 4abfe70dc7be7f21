"""Runs an Adversarial Search agent as its course does: in a new process, ended when its time is up."""

from __future__ import annotations

import multiprocessing
import os
import threading
import time
from multiprocessing.connection import Connection
from types import SimpleNamespace
from typing import Any

from ..errors import ForfeitError, describe

START_SECONDS = 10


def exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def think(agent: Any, state: Any, sender: Connection) -> None:
    """Sends None as it starts, then a (context, action) for each `put`, and the text of any exception."""

    def put(action: int, block: bool = True, timeout: float | None = None) -> None:
        sender.send((getattr(agent, "context", None), action))

    threading.Thread(target=exit_with_parent, daemon=True).start()
    agent.queue = SimpleNamespace(put=put, put_nowait=put)
    sender.send(None)
    try:
        agent.get_action(state)
    except (Exception, SystemExit) as error:
        sender.send(describe(error))


def last_action(agent: Any, state: Any, seconds: float) -> Any:
    """Only the agent's `context` lasts. As in the course, an action that was put before a crash is played."""
    context: Any = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=think, args=(agent, state, sender))
    process.start()
    sender.close()
    failure = ForfeitError("timeout", "the agent put no action in its queue in time")
    actions, deadline = [], time.monotonic() + START_SECONDS
    try:
        while (left := deadline - time.monotonic()) > 0 and receiver.poll(left):
            if (message := receiver.recv()) is None:
                deadline = time.monotonic() + seconds
            elif isinstance(message, str):
                failure = ForfeitError("crash", message)
            else:
                agent.context, actions = message[0], [message[1]]
    except EOFError:
        if failure.fault != "crash":
            failure = ForfeitError("giving_up", "the agent ended with no action in its queue")
    finally:
        process.kill()
        process.join()
        receiver.close()
    if not actions:
        raise failure
    return actions[0]
