"""Two-player endings solved by counterfactual regret minimisation. See docs/endgames.md."""

from tutor.players.endgame.lookup import obligar_policy, policy
from tutor.players.endgame.scores import winning_chance

__all__ = ["obligar_policy", "policy", "winning_chance"]
