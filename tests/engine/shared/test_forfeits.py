import pytest

from engine.moves import ABANDON, IllegalMove, Move, make_move
from tests.engine.position import dungeon, shipwrecked, skull_turn


def test_a_seat_that_forfeits_leaves_at_once_and_the_others_decision_stays_open():
    table = shipwrecked("lost 1", "dive 2", "1")
    decision = table.view(0)["decision"]["id"]
    table.resign(1)
    assert (table.alive, table.discards, table.options()) == ([0, 2], "dive 2", ["lost:2", "float"])
    assert table.view(0)["decision"]["id"] == decision


def test_forfeiting_on_ones_own_turn_ends_it():
    assert shipwrecked("1", "1", "1").resign(0).next_turn().asked == {1: "turn"}


def test_a_card_aimed_at_a_seat_that_forfeits_lapses():
    table = shipwrecked("rogue_wave", "1", "", rows=[0, 2]).do("rogue_wave:1").resign(1)
    assert (table.rows[1], table.asked, table.discards) == (2, {0: "turn"}, "1 rogue_wave")


def test_a_thief_takes_nothing_from_a_seat_that_forfeits_while_it_looks():
    table = shipwrecked("pirate", "1 2", "").do("pirate:1", "pass").resign(1)
    assert (table.hand(0), table.asked) == ("", {0: "turn"})


def test_the_card_of_a_player_who_forfeits_lapses_and_is_discarded():
    table = shipwrecked("lost", "1", "").do("lost:1").resign(0)
    assert (table.hand(1), table.asked, table.discards) == ("1", {}, "lost")


def test_a_choice_of_target_lapses_once_nobody_is_left_to_choose():
    table = shipwrecked("surfs_up", "", "", "", rows=[0, 1, 1, 0]).do("play:surfs_up")
    assert table.resign(1).options() == ["target:2"]
    assert table.resign(2).asked == {0: "turn"}


def test_a_secret_pick_goes_on_without_a_seat_that_forfeits_even_its_drawer():
    table = shipwrecked("2 1 1", "1 lost", "dive", path="hurricane").do("swim").resign(0)
    assert table.asked == {1: "pick"}
    assert table.do("pick:lost:north").hands == ["", "1 1 1", "1 1"]


def test_a_sealed_pick_counts_though_its_owner_forfeits():
    table = shipwrecked("2 1/s 1/s", "lost/e", "", sharks=[(1, 4)], path="calm_waters*").do("swim")
    assert table.resign(1).do("pick:ration:1:south").sharks == [(2, 3)]


def test_the_last_castaway_wins_by_forfeit():
    table = shipwrecked("1", "1", "", dead=[2]).resign(0)
    assert table.view()["result"] == {"reason": "forfeit", "winner": 1, "ranks": [3, 1, 2]}


def test_a_dead_castaway_may_still_forfeit_and_ranks_last():
    table = shipwrecked("", "1", "", dead=[2]).resign(2).do("float")
    assert table.view()["result"] == {"reason": "last_survivor", "winner": 1, "ranks": [2, 1, 3]}


def test_a_hero_wins_by_forfeit_only_when_no_skull_is_left_in_the_game():
    table = dungeon("1", "1", "", dead=[2])
    assert table.resign(1).ending is None
    assert table.resign(2).ending == ("forfeit", 0)


def test_a_forfeit_that_leaves_no_living_hero_has_no_winner():
    assert dungeon("1", "", dead=[1]).resign(0).ending == ("all_fallen", None)


def test_a_seat_that_forfeited_takes_no_skull_turns():
    table = dungeon("1", "1", "1").resign(1).do("rest").next_turn()
    assert (table.asked, table.view()["seats"][1]["skull"]) == ({2: "turn"}, False)


def test_a_skulls_attack_lapses_if_the_skull_forfeits():
    table = skull_turn("", "1", "1").do("walk:east", "attack:1").resign(0)
    assert (table.hand(1), table.asked, table.view()["board"]["skull_turn"]) == ("1", {}, None)


def test_a_skull_goes_on_with_its_turn_if_its_prey_forfeits():
    table = skull_turn("", "1", "1").do("walk:east", "attack:1").resign(1)
    assert (table.hand(0), table.asked) == ("", {0: "skull"})


def test_a_seat_forfeits_only_once():
    with pytest.raises(IllegalMove, match="not in the game"):
        shipwrecked("1", "1", "1").resign(1).resign(1)


def test_an_abandoned_game_has_no_winner():
    table = shipwrecked("1", "1")
    make_move(table.game, Move(None, ABANDON, "service"))
    assert (table.ending, table.asked) == (("abandoned", None), {})
