from tests.engine.position import house_deck, shipwrecked


def swim(path, *hands, **position):
    """Seat 0 holds a double besides its hand, and swims with it."""
    return shipwrecked(f"2 {hands[0]}", *hands[1:], path=path, **position).do("swim")


def test_calm_waters_does_nothing():
    table = swim("calm_waters", "1", "1")
    assert (table.hands, table.rows, table.asked) == (["1", "1"], [1, 0], {})


def test_the_kraken_costs_one():
    assert swim("the_kraken", "1 1", "").hand(0) == "1"


def test_ocean_debris_draws_one():
    assert swim("ocean_debris", "", "").hand(0) == "1"


def test_davy_jones_locker_draws_two():
    assert swim("davy_jones_locker", "", "").hand(0) == "1 1"


def test_island_calling_moves_back_and_is_itself_discarded():
    table = swim("island_calling", "", "", rows=[1, 0])
    assert (table.rows, table.lane(0)) == ([1, 0], "calm_waters")


def test_rip_current_moves_forward_free_and_can_win():
    assert swim("rip_current", "", "", rows=[4, 0]).ending == ("reached_goal", 0)


def test_freeloader_moves_the_last_living_castaway_who_follows_a_card_and_then_the_drawer_draws():
    path, draw = "freeloader ocean_debris", "lost dive"
    table = swim(path, "", "", "", rows=[2, 1, 0], dead=[2], draw=draw)
    assert (table.rows, table.hands) == ([3, 2, 0], ["dive", "lost", ""])


def test_freeloader_may_move_its_drawer_who_also_breaks_ties():
    table = swim("freeloader calm_waters", "", "", "", rows=[0, 3, 1])
    assert table.options() == ["target:0", "target:2"]
    assert table.do("target:0").rows == [2, 3, 1]


def test_freeloader_can_carry_an_opponent_onto_the_raft():
    table = swim("freeloader", "", "", rows=[4, 5]).do("target:1")
    assert (table.ending, table.hand(0)) == (("reached_goal", 1), "")


def test_vortex_swaps_lane_and_row_but_not_the_ocean_cards_or_the_turn_order():
    table = swim("vortex", "", "", "", "", rows=[0, 0, 2], dead=[3])
    assert table.options() == ["target:1", "target:2"]
    table.do("target:2")
    assert (table.space(0), table.space(2), table.lane(0)) == ((2, 2), (0, 1), "vortex")
    assert table.next_turn().asked == {1: "turn"}


def test_after_a_vortex_cards_are_laid_in_the_new_lane():
    table = swim("vortex ocean_debris", "", "2").next_turn().do("swim")
    assert (table.lane(0), table.lane(1)) == ("vortex ocean_debris", "")


def test_raft_drifts_brings_the_goal_one_row_closer():
    table = swim("raft_drifts", "", "2", rows=[0, 4])
    assert table.view()["board"]["goal_row"] == 5
    assert table.next_turn().do("swim").ending == ("reached_goal", 1)


def test_the_raft_drifting_onto_castaways_is_won_by_the_first_clockwise_from_the_drawer():
    assert swim("raft_drifts", "", "", rows=[4, 5]).ending == ("reached_goal", 0)
    table = shipwrecked("1", "2", "", "", rows=[5, 0, 5, 5], dead=[2], path="raft_drifts")
    assert table.do("float").next_turn().do("swim").ending == ("reached_goal", 3)


def test_a_shark_in_the_rafts_way_drops_back_without_biting():
    table = swim("raft_drifts", "", "1", rows=[0, 4], sharks=[(1, 5)])
    assert (table.sharks, table.hand(1)) == ([(1, 4)], "1")


def test_feeding_frenzy_places_the_second_shark_on_its_own_space():
    assert swim("feeding_frenzy", "", "", rows=[2, 0], sharks=[(1, 4)]).sharks == [(1, 4), (0, 2)]


def test_feeding_frenzy_does_nothing_with_no_shark_or_with_two():
    assert swim("feeding_frenzy", "", "").sharks == []
    assert swim("feeding_frenzy", "", "", sharks=[(1, 4), (1, 5)]).sharks == [(1, 4), (1, 5)]


def test_shark_bait_offers_the_free_water_beside_living_opponents():
    table = swim("shark_bait", "", "", "", rows=[4, 5, 5], dead=[2], sharks=[(1, 4)])
    # Not the raft's row, nor the drawer's space; but a dead castaway's, and the shark's own.
    assert table.options() == ["bait:0:1:4", "bait:0:2:5"]
    assert table.do("bait:0:2:5").sharks == [(2, 5)]


def test_shark_bait_moves_either_shark():
    table = swim("shark_bait", "", "", sharks=[(0, 4), (1, 4)])
    assert table.options() == ["bait:0:0:0", "bait:0:1:1", "bait:1:0:0", "bait:1:1:1"]
    assert table.do("bait:1:1:1").sharks == [(0, 4), (1, 1)]


def test_shark_bait_with_one_option_is_not_asked():
    table = swim("shark_bait", "", "", rows=[4, 5], sharks=[(0, 0)])
    assert (table.sharks, table.asked) == ([(1, 4)], {})


def test_shark_bait_does_nothing_with_no_shark():
    table = swim("shark_bait", "", "")
    assert (table.sharks, table.asked) == ([], {})


def test_shark_bait_does_nothing_with_no_free_space():
    deck = house_deck("shipwrecked", game={"chum": ["bait"]})
    table = shipwrecked("chum", "", sharks=[(0, 0)], deck=deck)
    table.game.goal = 1
    assert (table.do("play:chum").sharks, table.asked) == ([(0, 0)], {0: "turn"})
