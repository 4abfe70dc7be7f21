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
