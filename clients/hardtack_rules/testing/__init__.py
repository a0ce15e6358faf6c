"""The test kit: scripted dice, random play and the contract suite. None needs a server."""

from domain.catalogue.stacking import legal_stacks
from hardtack_rules.testing.contract import check_contract
from hardtack_rules.testing.game import Game, d
from hardtack_rules.testing.random_play import assert_replays, play

__all__ = ["Game", "assert_replays", "check_contract", "d", "legal_stacks", "play"]
