import pytest

from domain.catalogue.discovery import GAMES
from hardtack_rules.testing import Game
from hardtack_rules.testing.random_play import play
from projections.views.named import render
from server.campaigns.campaign import Campaign
from server.campaigns.moment import Memory
from server.campaigns.views import Followed

AT_HAND = ("campaign", "roster", "party", "combat", "waiting", "turn", "commitment")


def following(game):
    campaign = Campaign("id", game.state, None, None)
    followed = Followed(Memory(campaign, None, None), None)

    def now():
        campaign.state = game.state
        return followed.now

    return now


@pytest.mark.parametrize("ruleset", GAMES)
def test_kept_views_equal_fresh_ones_in_every_game(ruleset):
    game = Game(ruleset, seed=5)
    now = following(game)

    def compare():
        for reader in game.state.table.members.values():
            # The vault says whether a member who is marked revoked has a link.
            for name in AT_HAND[any(each.revoked for each in game.state.table.members.values()) :]:
                kept = now().at_hand(name, reader).at(game.state.seq)
                assert kept == render(name, game.state, reader)

    assert play(game, 5, 120, watch=compare)


def test_players_share_one_drawing_until_it_changes():
    game = Game(seed=5)
    play(game, 5, 15)
    now, (ref, ann, bob) = following(game), map(game.member, ("ref", "ann", "bob"))
    first = now().at_hand("party", ann)
    assert now().at_hand("party", bob) is first
    assert now().at_hand("party", ref) is not first

    game.send("post.write", text="Onward.")
    assert now().at_hand("party", bob) is first
