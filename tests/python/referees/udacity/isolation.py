"""A stand-in for Udacity's later referee, with only what players and Isolde call."""

import time
from dataclasses import dataclass
from multiprocessing import Pipe, Process

CELLS = [file + 13 * rank for rank in range(9) for file in range(11)]
JUMPS = [x + 13 * y for y in range(-2, 3) for x in range(-2, 3) if abs(x * y) == 2]


@dataclass(frozen=True)
class Isolation:
    board: int = sum(1 << cell for cell in CELLS)
    ply_count: int = 0
    locs: tuple = (None, None)

    def player(self):
        return self.ply_count % 2

    def liberties(self, at):
        return [cell for cell in CELLS if self.board >> cell & 1 and (at is None or cell - at in JUMPS)]

    def actions(self):
        at = self.locs[self.player()]
        return [cell - (at or 0) for cell in self.liberties(at)]

    def result(self, action):
        assert action in self.actions()
        locs = list(self.locs)
        locs[self.player()] = cell = (locs[self.player()] or 0) + action
        return Isolation(self.board & ~(1 << cell), self.ply_count + 1, tuple(locs))

    def terminal_test(self):
        return any(self.liberties(at) in ([], [0]) for at in self.locs)


class TimedQueue:
    def __init__(self, agent, limit_ms):
        self.agent, (self.reader, self.writer) = agent, Pipe()
        self.limit_ms = limit_ms

    def start(self):
        self.__stop_time = time.perf_counter() + self.limit_ms / 1000

    def put(self, action):
        if time.perf_counter() > self.__stop_time:
            raise SystemExit
        if self.qsize():
            self.get()
        self.writer.send((self.agent.context, action))

    def qsize(self):
        return int(self.reader.poll())

    def get(self):
        return self.reader.recv()

    get_nowait = get


def _request_action(agent, queue, state):
    agent.queue = queue
    queue.start()
    agent.get_action(state)


def fork_get_action(state, agent, limit_ms):
    queue = TimedQueue(agent, limit_ms)
    process = Process(target=_request_action, args=(agent, queue, state))
    process.start()
    process.join(5 + limit_ms / 1000)
    process.terminate()
    agent.context, action = queue.get_nowait()
    return action
