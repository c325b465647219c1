import pytest

from engine.deck_check import check_deck
from engine.editions import EDITIONS
from tests.engine.position import dungeon, house_deck, shipwrecked


@pytest.mark.parametrize("card", ["pirate", "lost", "rogue_wave", "message_in_a_bottle"])
def test_dive_cancels_an_action_card_and_both_are_discarded(card):
    table = shipwrecked(card, "dive 1", rows=[0, 1]).do(f"{card}:1", "play:dive")
    assert (table.hands, table.rows, table.discards) == (["", "1"], [0, 1], f"dive {card}")


@pytest.mark.parametrize("card", ["pickpocket", "hex", "shove", "torch_thief"])
def test_magic_armor_cancels_an_action_card(card):
    table = dungeon(card, "magic_armor 1", rows=[0, 1]).do(f"{card}:1", "play:magic_armor")
    assert (table.hands, table.rows) == (["", "1"], [0, 1])


def test_the_rest_of_a_blocked_card_still_happens():
    table = shipwrecked("surfs_up", "dive", rows=[0, 2]).do("play:surfs_up", "play:dive")
    assert table.rows == [1, 2]


def test_a_block_never_stops_a_path_card():
    table = shipwrecked("2", "dive", rows=[0, 4], path="vortex").do("swim")
    assert (table.rows, table.hand(1)) == ([4, 1], "dive")


def test_a_block_cannot_be_blocked():
    assert shipwrecked("lost dive", "dive").do("lost:1", "play:dive").asked == {0: "turn"}


def test_reactions_and_keepsakes_are_never_offered_in_step_two():
    held = "magic_armor lucky_talisman secret_door skeleton_key sacred_chalice"
    assert dungeon(held, "1").options() == ["rest"]
    assert shipwrecked("dive", "1").options() == ["float"]


def test_the_window_opens_for_any_hand_so_the_table_cannot_tell_who_holds_a_block():
    holder = shipwrecked("lost", "dive/e dive").do("lost:1")
    bluffer = shipwrecked("lost", "1 1").do("lost:1")
    assert (holder.options(1), bluffer.options(1)) == (["pass", "play:dive"], ["pass"])
    assert holder.view(0) == bluffer.view(0)


def test_a_holder_may_pass():
    table = shipwrecked("rogue_wave", "dive", rows=[0, 1]).do("rogue_wave:1", "pass")
    assert (table.rows, table.hand(1)) == ([0, 0], "dive")


def test_no_window_opens_for_an_empty_hand():
    assert shipwrecked("rogue_wave", "", rows=[0, 1]).do("rogue_wave:1").asked == {0: "turn"}


def test_no_window_opens_for_a_reaction_that_the_deck_does_not_have():
    spec = EDITIONS["shipwrecked"].deck.spec
    kept = [card for card in spec["game_cards"] if card["id"] != "dive"]
    table = shipwrecked("lost", "1", deck=check_deck(spec | {"game_cards": kept})).do("lost:1")
    assert (table.hand(1), table.asked) == ("", {0: "turn"})


def test_each_aimed_effect_of_a_card_has_its_own_window():
    deck = house_deck("shipwrecked", game={"mugging": ["push", "steal_two"]})
    table = shipwrecked("mugging", "dive 2", rows=[0, 1], deck=deck)
    table.do("mugging:1", "play:dive", "pass")
    assert (table.rows, table.hands) == ([0, 1], ["2", ""])


def test_an_action_card_that_affects_everyone_cannot_be_blocked():
    deck = house_deck("shipwrecked", game={"gale": ["all_discard"]})
    assert shipwrecked("gale", "dive", deck=deck).do("play:gale").hands == ["", ""]


def test_a_card_with_a_reaction_and_another_effect_may_be_used_as_either():
    deck = house_deck("shipwrecked", game={"oar": ["block", "random_discard"]})
    table = shipwrecked("oar", "oar 1", deck=deck).do("oar:1", "play:oar")
    assert table.hands == ["", "1"]
