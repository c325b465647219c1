from engine import play
from engine.chance import SeededChance
from engine.deck import FACE_DOWN
from engine.editions import EDITIONS
from engine.steps import NONE
from tests.engine.position import dungeon, skull_turn


def test_the_skull_cards_are_shuffled():
    deck = EDITIONS["dungeon"].deck
    games = [play.new_game(deck, 2, SeededChance(bytes([n] * 32))) for n in range(40)]
    assert {game.skull_pile[0] for game in games} == {0, 1, 2, 3}


def test_each_skull_card_goes_to_the_bottom_and_all_skulls_share_the_pile():
    table = skull_turn("", "", "1", dead=[0, 1], skulls=[1, 3, 2])
    table.do("end").next_turn().do("end").next_turn().do("rest")
    table.next_turn().do("end").next_turn()
    assert [event["points"] for event in table.events("skull_revealed")] == [1, 3, 2, 1]


def test_a_zero_ends_the_turn_even_for_a_skull_with_a_chalice():
    assert skull_turn("sacred_chalice", "1", points=0).asked == {}


def test_a_skull_draws_no_card_pays_nothing_and_may_leave_points_unspent():
    table = skull_turn("1", "1").do("end")
    assert (table.hand(0), table.asked) == ("1", {})


def test_a_walk_costs_a_point_and_the_card_walked_onto_has_no_effect():
    table = skull_turn("", "1", rows=[1, 3], points=2)
    table.game.path[1] = table.tiles("spider trapdoor treasure_chest")
    table.do("walk:east")
    assert (table.space(0), table.view()["board"]["skull_turn"]["points"]) == ((1, 1), 1)
    assert table.options() == ["walk:north", "walk:south", "end"]


def test_a_skull_cannot_walk_onto_a_face_down_card_a_bare_space_or_off_the_board():
    table = skull_turn("", "1", rows=[1, 3])
    table.game.path[1][1] |= FACE_DOWN
    table.game.path[0][0] = NONE
    assert table.options() == ["end"]


def test_a_skull_may_walk_onto_a_living_hero_on_any_row_and_cannot_escape_there():
    table = skull_turn("", "1", rows=[5, 6]).do("walk:east", "walk:north")
    assert (table.space(0), table.options()) == ((1, 6), ["walk:south", "attack:1", "end"])


def test_skulls_may_share_a_space_but_another_skull_is_no_foothold():
    table = skull_turn("", "", "1", rows=[1, 1, 0], dead=[0, 1])
    assert table.options() == ["walk:south", "end"]
    table.game.lane[1], table.game.row[1] = 0, 0
    assert table.do("walk:south").space(0) == table.space(1)


def test_an_attack_costs_a_point_and_takes_a_random_card_that_only_the_two_see():
    table = skull_turn("", "1 hex 2", "1", chance=[1]).do("walk:east", "attack:1", "pass")
    assert (table.hands[:2], table.game.points) == (["hex", "1 2"], 1)
    assert ["cards" in table.events("card_stolen", seat)[0] for seat in range(3)] == [1, 1, 0]


def test_a_skull_attacks_once_a_turn():
    table = skull_turn("", "1 1 1").do("walk:east", "attack:1", "pass")
    assert table.options() == ["end"]
    assert "attack:1" in table.do("end").next_turn().do("rest").next_turn().options()


def test_a_hero_with_no_cards_cannot_be_attacked():
    assert skull_turn("", "").do("walk:east").options() == ["end"]


def test_magic_armor_blocks_an_attack_which_is_spent_all_the_same():
    table = skull_turn("", "magic_armor sacred_chalice")
    table.do("walk:east", "attack:1", "play:magic_armor")
    assert (table.hands, table.options()) == (["", "sacred_chalice"], ["end"])


def test_a_hero_hands_over_a_sacred_chalice_before_any_other_card():
    table = skull_turn("", "1 1 sacred_chalice").do("walk:east", "attack:1", "pass")
    assert table.hands == ["sacred_chalice", "1 1"]


def test_a_skull_with_no_points_left_is_still_asked_so_a_chalice_stays_secret():
    holder = skull_turn("sacred_chalice", "1", points=1).do("walk:east")
    bluffer = skull_turn("hex", "1", points=1).do("walk:east")
    assert (holder.options(), bluffer.options()) == (["revive", "end"], ["end"])
    assert holder.view(1) == bluffer.view(1)


def test_reviving_returns_to_where_the_hero_fell_keeps_stolen_cards_and_starts_from_step_one():
    table = skull_turn("hex sacred_chalice", "1", rows=[2, 0], draw="2").do("walk:south")
    turn = table.game.turn
    table.do("revive")
    assert (table.space(0), table.hand(0), table.discards) == ((0, 2), "hex 2", "sacred_chalice")
    assert (table.alive, table.game.turn) == ([0, 1], turn)
    assert table.options() == ["hex:1", "rest", "move"]


def test_a_hero_who_revives_and_draws_no_light_falls_again():
    table = skull_turn("sacred_chalice", "1", draw="hex").do("revive")
    assert (table.alive, table.asked) == ([1], {})


def test_reviving_on_row_six_is_not_an_arrival():
    assert skull_turn("sacred_chalice", "1", rows=[6, 0]).do("revive").asked == {0: "turn"}


def test_a_skull_plays_no_other_card():
    assert skull_turn("hex second_wind 2", "1", rows=[0, 0], points=1).options() == [
        "walk:east",
        "end",
    ]


def test_no_action_or_dungeon_card_affects_a_skull():
    table = dungeon("hex shove 2", "1 1", rows=[0, 2], dead=[1], path="cave_in")
    assert table.options() == ["rest", "move"]
    assert table.do("move", "pass", "pick:hex").hand(1) == "1 1"
