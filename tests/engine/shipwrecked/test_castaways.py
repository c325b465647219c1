"""Shipwrecked's endings, its own Action card, and what its deck holds."""

from engine.deck import COMPASS_BITS
from engine.editions import EDITIONS
from tests.engine.position import shipwrecked

DECK = EDITIONS["shipwrecked"].deck


def test_the_first_castaway_on_the_raft_wins_and_draws_no_ocean_card():
    table = shipwrecked("2", "", rows=[5, 5], path="island_calling").do("swim")
    assert table.view()["result"] == {"reason": "reached_goal", "winner": 0, "ranks": [1, 2]}
    assert table.events("path_laid") == []


def test_the_last_castaway_alive_wins():
    assert shipwrecked("", "", "", dead=[1]).do("float").ending == ("last_survivor", 2)


def test_a_castaway_with_no_rations_lives_until_one_is_demanded():
    table = shipwrecked("1", "", draw="dive").do("float").next_turn()
    assert (table.alive, table.asked) == ([0, 1], {1: "turn"})


def test_surfs_up_dashes_and_its_target_is_chosen_after_the_dash_has_resolved():
    table = shipwrecked("surfs_up", "", "", rows=[2, 0, 1], path="freeloader calm_waters")
    assert table.options() == ["play:surfs_up", "float"]
    assert table.do("play:surfs_up").options() == ["target:1", "target:2"]
    assert table.do("target:1").rows == [3, 0, 1]


def test_surfs_up_with_nobody_to_push_is_only_a_dash():
    table = shipwrecked("surfs_up", "1").do("play:surfs_up")
    assert (table.rows, table.asked) == ([1, 0], {0: "turn"})


def test_two_castaways_may_play_more_than_one_card_a_turn():
    assert "lost:1" in shipwrecked("lost lost", "1 1").do("lost:1", "pass").options()


def test_the_action_cards_are_those_of_the_rules():
    assert [(card.name, card.count) for card in DECK.cards[2:] if not card.is_path] == [
        ("Pirate", 5), ("Surf's Up", 5), ("Lost", 5), ("Freestyle Sprint", 4), ("Dive", 4),
        ("Rogue Wave", 4), ("Message in a Bottle", 3),
    ]  # fmt: skip


def test_the_ocean_cards_and_their_icons_are_those_of_the_rules():
    assert [(c.name, c.count, c.spec["icons"]) for c in DECK.cards if c.is_path] == [
        ("Calm Waters", 10, 5), ("The Kraken", 6, 3), ("Ocean Debris", 5, 3), ("Shark Bait", 4, 2),
        ("Freeloader", 3, 2), ("Vortex", 3, 1), ("Hurricane", 3, 2), ("Island Calling", 2, 1),
        ("Davy Jones' Locker", 2, 1), ("Raft Drifts", 1, 0), ("Rip Current", 1, 0),
        ("Feeding Frenzy", 1, 0),
    ]  # fmt: skip
    assert (len(DECK.tiles), sum(tile & 1 for tile in DECK.tiles)) == (41, 20)


def test_compasses_cycle_through_the_singles_the_doubles_and_the_action_cards():
    assert [face & COMPASS_BITS for face in DECK.faces] == [n % 4 for n in range(78)]
