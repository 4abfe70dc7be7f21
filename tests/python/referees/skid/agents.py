class First:
    def move(self, game, time_left):
        assert game.players[game.turn] is self
        return game.get_active_moves()[0]
