from engine import play
from engine.chance import SeededChance
from engine.editions import EDITIONS
from tests.engine.position import dungeon, house_deck

VICTORY, LOCKED_DOOR, DARK_PORTAL = "exit:0", "exit:1", "exit:2"


def arrive(hand="", **position):
    return dungeon(f"2 {hand}", "1", rows=[5, 0], **position).do("move")


def test_the_three_exits_are_shuffled():
    deck = EDITIONS["dungeon"].deck
    games = [play.new_game(deck, 2, SeededChance(bytes([n] * 32))) for n in range(40)]
    assert len({tuple(game.exits) for game in games}) == 6


def test_a_hero_who_arrives_on_row_six_may_try_one_exit_or_wait():
    table = arrive()
    assert table.options() == ["exit:0", "exit:1", "exit:2", "wait"]
    assert (table.do("wait").rows, table.asked) == ([6, 0], {})


def test_victory_wins():
    assert arrive().do(VICTORY).ending == ("reached_goal", 0)


def test_the_locked_door_opens_to_a_skeleton_key():
    assert arrive("skeleton_key").do(LOCKED_DOOR).ending == ("reached_goal", 0)


def test_the_locked_door_sends_a_hero_with_no_key_back_one_row():
    table = arrive().do(LOCKED_DOOR)
    assert (table.rows, table.asked) == ([5, 0], {})


def test_the_dark_portal_sends_a_hero_back_two_rows_key_or_no_key():
    table = arrive("skeleton_key").do(DARK_PORTAL)
    assert (table.rows, len(table.game.path_discards)) == ([4, 0], 2)


def test_a_tried_exit_is_seen_by_all_and_keeps_its_place():
    table = arrive(exits=["dark_portal", "victory", "locked_door"]).do("exit:0")
    assert [each["door"] for each in table.view()["board"]["exits"]] == ["dark_portal", None, None]


def test_the_dungeon_card_is_followed_before_the_exits():
    table = arrive(path="treasure_chest", draw="skeleton_key")
    assert table.do(LOCKED_DOOR).ending == ("reached_goal", 0)


def test_a_hero_who_is_sent_back_or_falls_on_arriving_is_offered_no_exit():
    assert arrive(path="trapdoor").asked == {}
    assert arrive(path="cold_draught").asked == {}


def test_a_shortcut_does_nothing_on_row_six():
    table = arrive(path="shortcut spider")
    assert (table.rows, len(table.events("path_laid")), table.asked) == ([6, 0], 1, {0: "exit"})


def test_a_chain_that_leaves_row_six_and_returns_is_one_arrival():
    deck = house_deck("dungeon", path={"stumble": ["back", "forward"]})
    assert arrive(path="stumble empty_passage", deck=deck).do("wait").asked == {}


def test_after_a_dash_the_choice_comes_at_once_and_step_two_goes_on():
    table = dungeon("second_wind 2", "", rows=[5, 0]).do("play:second_wind")
    assert table.asked == {0: "exit"}
    assert table.do(LOCKED_DOOR, "move", VICTORY).ending == ("reached_goal", 0)


def test_a_hero_on_row_six_cannot_advance_or_dash_and_gets_the_choice_after_each_rest():
    table = dungeon("second_wind 2 2", "", rows=[6, 0])
    assert table.options() == ["rest"]
    assert table.do("rest").asked == {0: "exit"}


def test_a_hero_who_falls_resting_on_row_six_gets_no_choice():
    assert dungeon("", "1", rows=[6, 0]).do("rest").asked == {}
