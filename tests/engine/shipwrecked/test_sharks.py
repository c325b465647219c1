import pytest

from tests.engine.position import house_deck, shipwrecked


def icon(*hands, path="calm_waters*", **position):
    """Seat 0 swims and turns up a shark icon. A hand of one card is picked without asking."""
    return shipwrecked(f"2 {hands[0]}", *hands[1:], path=path, **position).do("swim")


def test_the_first_icon_places_a_shark_behind_the_drawer_and_does_not_move_it():
    table = icon("1 1", "1 1", rows=[2, 0])
    assert (table.sharks, table.asked, table.hands) == ([(0, 2)], {}, ["1 1", "1 1"])


def test_the_first_shark_bites_a_castaway_who_has_come_to_stand_on_its_card():
    table = icon("1 1", "", rows=[2, 0], path="island_calling*")
    assert (table.sharks, table.hand(0)) == ([(0, 2)], "1")


def test_the_first_shark_appears_on_the_cards_space_though_the_drawer_has_swapped_away():
    assert icon("", "", rows=[2, 4], path="vortex*").sharks == [(0, 2)]


def test_a_shark_due_on_the_rafts_row_appears_just_before_it():
    deck = house_deck("shipwrecked", path={"tide": ["back", "back", "raft_closer", "raft_closer"]})
    assert icon("1", "", rows=[4, 0], path="tide*", deck=deck).sharks == [(0, 3)]


def test_a_move_lays_the_card_then_is_bitten_then_follows_the_card_then_its_icon():
    table = icon("1 1", "", sharks=[(0, 1)], path="ocean_debris*")
    assert [event["type"] for event in table.events()][2:] == [
        "moved", "path_laid", "shark_bit", "paid", "cards_drawn",
    ]  # fmt: skip
    assert table.asked == {0: "pick"}


def test_if_the_bite_kills_the_card_and_its_icon_do_nothing():
    table = icon("", "1 1", "", sharks=[(0, 1)], path="hurricane*")
    assert (table.alive, table.lane(0)) == ([1, 2], "hurricane")
    assert (table.hands, table.asked) == (["", "1 1", ""], {})


def test_if_the_card_kills_its_icon_still_acts():
    table = icon("", "", "", path="the_kraken*")
    assert (table.alive, table.sharks) == ([1, 2], [(0, 0)])


def test_in_a_chain_the_later_cards_icon_acts_first():
    table = icon("", "", "", path="freeloader* calm_waters*", rows=[3, 0, 2], draw="1/e")
    assert table.sharks == [(2, 0)]


@pytest.mark.parametrize(
    ("pick", "space"), [("1", (1, 4)), ("1/e", (2, 3)), ("1/s", (1, 2)), ("1/w", (0, 3))]
)
def test_north_is_toward_the_raft_and_east_is_the_next_higher_lane(pick, space):
    assert icon(pick, "", "", sharks=[(1, 3)]).sharks == [space]


def test_picks_are_revealed_clockwise_and_then_discarded_rations_included():
    table = icon("2/e", "lost/s", "1/s", sharks=[(0, 5)])
    assert table.seats_in("pick_revealed") == [0, 1, 2]
    assert (table.sharks, table.discards) == ([(1, 3)], "2 2/e lost/s 1/s")


@pytest.mark.parametrize(
    ("shark", "pick"), [((0, 5), "1"), ((1, 3), "1/e"), ((0, 0), "1/s"), ((0, 3), "1/w")]
)
def test_a_move_out_of_the_water_is_ignored(shark, pick):
    assert icon(pick, "", sharks=[shark]).sharks == [shark]


def test_an_ignored_move_bites_nobody_who_shares_the_sharks_space():
    table = icon("1/e", "", sharks=[(1, 0)])
    assert (table.events("shark_bit"), table.alive) == ([], [0, 1])


def test_a_pick_cannot_feed_a_shark_and_counts_though_its_owner_has_died():
    table = icon("1/s", "1/e", "", sharks=[(1, 1), (0, 5)])
    assert (table.alive, table.sharks) == ([0, 2], [(1, 0), (1, 4)])


def test_a_shark_that_bites_ignores_the_remaining_cards():
    table = icon("1/s", "1 1", "1/w", sharks=[(1, 1)]).do("pick:ration:1:north")
    assert (table.sharks, table.hand(1), table.alive) == ([(1, 0)], "", [0, 1, 2])


def test_each_pick_moves_the_first_shark_first():
    table = icon("1", "", sharks=[(1, 3), (1, 2)])
    assert [event["shark"] for event in table.events("shark_moved")] == [0, 1]


def test_the_game_ends_at_a_fatal_bite_before_the_other_picks_are_revealed():
    table = icon("1/s", "1", sharks=[(1, 1)])
    assert (table.ending, table.seats_in("pick_revealed")) == (("last_survivor", 0), [0])


def test_sharks_swim_over_the_dead():
    table = icon("1/s", "", "1/w", dead=[1], sharks=[(1, 1)])
    assert (table.sharks, table.events("shark_bit")) == ([(0, 0)], [])


def test_swimming_into_a_shark_costs_one_for_each_shark_there_and_they_stay():
    table = icon("1 1 1", "", sharks=[(0, 1), (0, 1)], path="calm_waters")
    assert (table.hand(0), table.sharks) == ("1", [(0, 1), (0, 1)])


def test_being_pushed_into_a_shark_is_a_bite():
    table = shipwrecked("rogue_wave", "1 1", rows=[0, 2], sharks=[(1, 1)])
    assert table.do("rogue_wave:1", "pass").hand(1) == "1"


def test_being_swapped_into_a_shark_is_a_bite_for_the_drawer_first():
    table = icon("1 1", "1", sharks=[(0, 1), (1, 0)], path="vortex")
    assert table.seats_in("shark_bit") == [0, 0, 1]


def test_floating_on_a_shark_is_no_bite():
    assert shipwrecked("1 1", "", sharks=[(0, 0)]).do("float").hand(0) == "1"
