class First:
    def get_move(self, game, time_left):
        print("bestmove z9")
        assert game.active_player is self
        return game.get_legal_moves()[0]


class Says:
    def __init__(self, answer):
        self.get_move = answer
