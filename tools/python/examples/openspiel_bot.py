"""Ninefold as a bot in OpenSpiel, playing one game as each side against OpenSpiel's MCTS."""

import json

import pyspiel

import ninefold


class NinefoldBot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, nodes: int) -> None:
        pyspiel.Bot.__init__(self)
        self.engine = ninefold.Engine()
        self.nodes = nodes
        self.plan: list[int] = []

    def restart_at(self, state: pyspiel.State) -> None:
        self.engine.new_game()
        self.plan = []

    def step(self, state: pyspiel.State) -> int:
        # A free move is two actions, the board and then the cell, so one search may serve twice.
        history = state.history()
        if self.plan[:-1] != history or not self.plan:
            game = ninefold.Game(" ".join(map(str, history)), notation="openspiel")
            move = self.engine.search(game.end(), nodes=self.nodes).best_move
            assert move is not None
            game.play(move)
            self.plan = json.loads(f"[{game.write('openspiel')}]")
        return self.plan[len(history)]


if __name__ == "__main__":
    rules = pyspiel.load_game("ultimate_tic_tac_toe")
    for side, name in enumerate("XO"):
        rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=side)
        bots = [pyspiel.MCTSBot(rules, rollouts, 2, 200, 100, True, side, False)]
        bots.insert(side, NinefoldBot(nodes=20_000))
        returns = pyspiel.evaluate_bots(rules.new_initial_state(), bots, side)
        print(f"Ninefold as {name}: {returns[side]:+.0f}")
