"""Dungeon's endings, falling, the two-seat limit, and what its deck holds."""

from engine.editions import EDITIONS
from tests.engine.position import dungeon, house_deck

DECK = EDITIONS["dungeon"].deck


def test_being_the_last_hero_alive_wins_nothing():
    table = dungeon("", "1").do("rest")
    assert (table.alive, table.ending) == ([1], None)


def test_nobody_wins_once_every_hero_has_fallen():
    assert dungeon("", "", dead=[1]).do("rest").ending == ("all_fallen", None)


def test_a_hero_who_cannot_pay_in_full_falls_and_joins_the_skulls():
    table = dungeon("2 1", "1", rows=[2, 0], path="hangry_dragon", rolls="axe")
    table.do("move", "pass", "pass")
    assert (table.hand(0), table.events("seat_died")[0]["cause"]) == ("", "unpaid")
    assert table.view()["seats"][0]["skull"]
    assert table.view()["seats"][0]["fell_at"] == {"lane": 0, "row": 3}


def test_a_hero_with_no_light_after_step_one_falls_and_even_a_chalice_is_discarded():
    table = dungeon("1", "sacred_chalice", draw="hex").do("rest").next_turn()
    assert (table.alive, table.asked, table.discards) == ([0], {}, "1 sacred_chalice hex")


def test_running_out_of_light_is_not_fatal_if_step_one_brings_more():
    table = dungeon("torch_thief", "2").do("torch_thief:1", "pass", "rest").next_turn()
    assert (table.alive, table.asked) == ([0, 1], {1: "turn"})


def test_in_a_game_of_two_a_hero_plays_one_action_card_a_turn():
    table = dungeon("hex hex 2", "1 1 1").do("hex:1", "pass")
    assert table.options() == ["rest", "move"]
    assert "hex:1" in table.do("rest").next_turn().do("rest").next_turn().options()


def test_reactions_do_not_count_toward_the_two_seat_limit():
    table = dungeon("second_wind secret_door", "", path="trapdoor")
    assert table.do("play:second_wind", "play:secret_door").rows == [1, 0]


def test_the_two_seat_limit_does_not_begin_when_a_larger_game_is_down_to_two():
    table = dungeon("hex hex", "1 1", "").resign(2).do("hex:1", "pass")
    assert "hex:1" in table.options()


def test_a_swap_onto_the_top_row_is_not_an_arrival():
    deck = house_deck("dungeon", game={"portal": ["swap"]})
    table = dungeon("portal", "", rows=[0, 6], deck=deck).do("portal:1")
    assert (table.space(0), table.asked) == ((1, 6), {0: "turn"})


def test_the_cards_are_those_of_the_rules():
    assert [(card.name, card.count) for card in DECK.cards[2:]] == [
        ("Magic Armor", 4), ("Lucky Talisman", 3), ("Secret Door", 3), ("Skeleton Key", 2),
        ("Sacred Chalice", 2), ("Pickpocket", 4), ("Second Wind", 4), ("Torch Thief", 3),
        ("Shove", 3), ("Hex", 2),
        ("Empty Passage", 6), ("Treasure Chest", 6), ("Abandoned Camp", 3), ("Shortcut", 2),
        ("Cave-In", 2), ("Trapdoor", 2), ("Cold Draught", 2), ("Spider", 4), ("Minion", 4),
        ("Hangry Dragon", 2), ("Dungeon Lord", 1),
    ]  # fmt: skip
    assert DECK.spec["skull_values"] == [0, 1, 2, 2, 3, 3]


def test_every_action_and_dungeon_card_says_that_it_is_reconstructed():
    assert {card.spec["source"] for card in DECK.cards if not card.units} == {"reconstructed"}
