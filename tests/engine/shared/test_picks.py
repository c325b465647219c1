import pytest

from tests.engine.position import dungeon, shipwrecked


def storm(*hands, **position):
    return shipwrecked(*hands, path="hurricane", **position).do("swim")


def test_everyone_picks_at_once_and_in_any_order():
    table = storm("2 1 lost", "1 dive", "1 pirate")
    assert table.asked == {0: "pick", 1: "pick", 2: "pick"}
    assert table.do("pick:pirate:north", seat=2).asked == {0: "pick", 1: "pick"}


def test_no_pick_is_shown_before_all_are_in():
    table = storm("2 1 lost", "1 dive").do("pick:dive:north", seat=1)
    assert table.view(0)["seats"][1]["has_picked"]
    assert "dive" not in str([table.view(0), table.events(viewer=0)]).lower()
    assert table.view(1)["you"]["pick"]["card"] == "dive"
    assert table.do("pick:lost:north").discards == "2 lost dive"


def test_an_empty_hand_is_skipped_and_a_hand_of_one_is_not_asked():
    table = storm("2 1 lost", "", "dive")
    assert (table.asked, table.seats_in("pick_sealed")) == ({0: "pick"}, [2])


def test_a_hand_of_equal_cards_is_still_asked_since_the_table_cannot_know_that():
    assert storm("2", "1 1").options(1) == ["pick:ration:1:north"]


def test_cards_that_look_the_same_are_one_pick_and_the_one_held_longest_goes():
    table = storm("2", "1 1/e 1", draw="lost lost lost lost")
    assert table.options(1) == ["pick:ration:1:north", "pick:ration:1:east"]
    assert table.do("pick:ration:1:north").hand(1) == "1/e 1 lost lost"


def test_what_affects_several_seats_goes_clockwise_from_the_drawer():
    table = shipwrecked("1 1", "2", "1", path="hurricane").do("float").next_turn().do("swim")
    assert table.seats_in("cards_discarded") == [1, 2, 0]
    assert table.seats_in("cards_drawn")[1:] == [1, 2, 0]


@pytest.mark.parametrize(
    ("position", "card", "advance"),
    [(shipwrecked, "hurricane", "swim"), (dungeon, "cave_in", "move")],
)
def test_hurricane_and_cave_in_make_the_living_discard_one_and_draw_two_even_with_none_to_discard(
    position, card, advance
):
    table = position("2", "2", "", dead=[2], path=card).do(advance)
    assert (table.hands, table.discards) == (["1 1", "1 1", ""], "2 2")
