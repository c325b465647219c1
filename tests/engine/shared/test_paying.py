import pytest

from tests.engine.position import house_deck, shipwrecked


def test_two_units_are_paid_with_the_full_double_held_longest():
    assert shipwrecked("1 1 2/e 2/s", "").do("swim").hand(0) == "1 1 2/s"


def test_without_a_full_double_two_units_are_the_two_one_unit_cards_held_longest():
    assert shipwrecked("half lost 1/e 1/s", "").do("swim").hand(0) == "lost 1/s"


def test_one_unit_is_paid_with_the_one_unit_card_held_longest():
    assert shipwrecked("2 1/e 1/s", "").do("float").hand(0) == "2 1/s"


def test_without_a_one_unit_card_the_double_held_longest_is_halved_and_stays_in_place():
    table = shipwrecked("2/e lost 2/s", "").do("float")
    assert (table.hand(0), table.discards) == ("half/e lost 2/s", "")
    assert table.view(0)["you"]["hand"][0]["value"] == 1


def test_a_halved_double_is_spent_before_another_is_broken_and_is_whole_once_discarded():
    table = shipwrecked("2 half/e", "").do("float")
    assert (table.hand(0), table.discards) == ("2", "2/e")


def test_a_halved_double_that_is_lost_is_whole_once_discarded():
    assert shipwrecked("lost", "half").do("lost:1", "pass").discards == "2 lost"


@pytest.mark.parametrize(("hand", "left"), [("1 1 2 1", "1 1"), ("2 2", "half"), ("1 1 1", "")])
def test_a_larger_cost_is_paid_two_units_at_a_time(hand, left):
    deck = house_deck("shipwrecked", game={"toll": ["pay 3"]})
    assert shipwrecked(f"toll {hand}", "", deck=deck).do("play:toll").hand(0) == left


def test_a_seat_that_cannot_pay_dies_its_hand_is_discarded_and_its_turn_ends():
    table = shipwrecked("freestyle_sprint dive", "", "", path="the_kraken")
    table.do("play:freestyle_sprint")
    assert (table.alive, table.asked) == ([1, 2], {})
    assert (table.hand(0), table.discards) == ("", "dive freestyle_sprint")


def test_choosing_to_stay_with_no_supply_is_fatal():
    assert shipwrecked("dive", "", "").do("float").alive == [1, 2]


def test_the_choices_still_due_to_a_dead_seat_lapse():
    table = shipwrecked("surfs_up", "1", "1", rows=[0, 2, 2], path="the_kraken")
    table.do("play:surfs_up")
    assert (table.rows, table.asked) == ([1, 2, 2], {})


def test_the_draws_and_moves_due_to_a_seat_that_dies_on_anothers_turn_lapse():
    deck = house_deck("shipwrecked", path={"squall": ["pay 1", "draw 2", "forward"]})
    table = shipwrecked("2", "", "", rows=[2, 0, 2], path="freeloader squall", deck=deck).do("swim")
    assert (table.alive, table.rows, table.hands) == ([0, 2], [3, 1, 2], ["1", "", ""])
