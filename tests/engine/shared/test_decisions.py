"""Defaults, and answers that are refused."""

import pytest

from engine.moves import IllegalMove
from tests.engine.position import dungeon, shipwrecked, skull_turn


def test_a_turn_is_asked_even_with_one_option_and_its_default_is_to_stay():
    assert shipwrecked("1", "").do("float").next_turn().options(1) == ["float"]
    assert shipwrecked("2 freestyle_sprint", "").default() == "float"


def test_the_default_reaction_is_to_pass():
    assert shipwrecked("lost", "dive").do("lost:1").default(1) == "pass"


def test_the_default_card_to_take_is_the_one_held_longest():
    assert shipwrecked("pirate", "lost 2").do("pirate:1", "pass").default() == "take:lost:north"


def test_a_hand_of_one_is_taken_without_asking():
    assert shipwrecked("pirate", "2").do("pirate:1", "pass").hands == ["2", ""]


@pytest.mark.parametrize(
    ("hand", "pick"),
    [("1 lost dive", "pick:lost:north"), ("2 half/e 1", "pick:double_ration:1:east")],
)
def test_the_default_pick_is_the_action_card_held_longest_or_else_the_least_supply(hand, pick):
    assert shipwrecked("2", hand, path="hurricane").do("swim").default(1) == pick


def test_the_default_target_is_the_first_clockwise():
    table = shipwrecked("1", "2", "", path="vortex").do("float").next_turn().do("swim")
    assert (table.options(1), table.default(1)) == (["target:2", "target:0"], "target:2")


def test_the_default_bait_is_the_first_by_shark_then_lane_then_row():
    table = shipwrecked("2", "", rows=[0, 3], sharks=[(1, 0), (0, 5)], path="shark_bait").do("swim")
    assert table.default() == "bait:0:0:3"


def test_the_default_at_the_exits_is_to_wait():
    assert dungeon("1", "", rows=[6, 0]).do("rest").default() == "wait"


def test_a_skulls_default_is_to_end_its_turn():
    assert skull_turn("sacred_chalice", "1").default() == "end"


def test_a_missed_deadline_is_told_before_its_default_is_played():
    table = shipwrecked("1", "").do("float", by="deadline")
    assert [event["type"] for event in table.events()] == ["decision_expired", "stayed", "paid"]


def test_an_illegal_answer_lists_the_legal_ones_and_changes_nothing():
    table = shipwrecked("1", "")
    before = table.view(0)
    with pytest.raises(IllegalMove) as refusal:
        table.do("swim", by="deadline")
    assert (refusal.value.legal, table.view(0), table.events()) == (["float"], before, [])


def test_a_seat_that_is_not_asked_cannot_answer():
    with pytest.raises(IllegalMove, match="nothing is asked of seat 1"):
        shipwrecked("1", "1").do("float", seat=1)


def test_nothing_can_be_done_once_the_game_is_over():
    with pytest.raises(IllegalMove, match="already over"):
        shipwrecked("1", "1").resign(0).resign(1)
