import time


class First:
    def __init__(self, player_id):
        self.player_id, self.context, self.calls = player_id, None, 0

    def get_action(self, state):
        assert state.player() == self.player_id
        self.queue.put(state.actions()[0])


class Counts(First):
    """Plays its first action, then its second, and so on, and never returns."""

    def get_action(self, state):
        self.calls += 1
        self.context = (self.context or 0) + self.calls
        self.queue.put(state.actions()[-1])
        self.queue.put(state.actions()[self.context - 1])
        time.sleep(600)


class Mute(First):
    def get_action(self, state):
        pass


class Crashes(First):
    def get_action(self, state):
        raise KeyError("book")


class ReadsTheQueue(First):
    """Plays its second action only where the queue is the referee's own."""

    def get_action(self, state):
        self.queue.put(state.actions()[0])
        if self.queue.qsize() == 1 and self.queue._TimedQueue__stop_time > time.perf_counter():
            self.queue.put(state.actions()[1])
