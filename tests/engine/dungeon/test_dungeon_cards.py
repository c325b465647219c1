import pytest

from tests.engine.position import dungeon, house_deck


def meet(card, hand="1 1", **position):
    """Seat 0 moves from row 1, turns up a card, and does not avoid it."""
    table = dungeon(f"2 {hand}", "1", rows=[1, 0], path=f"{card} empty_passage", **position)
    return table.do("move", "pass")


def test_an_empty_passage_does_nothing_and_opens_no_window():
    table = dungeon("2 secret_door", "", path="empty_passage").do("move")
    assert (table.hand(0), table.asked) == ("secret_door", {})


@pytest.mark.parametrize(
    ("card", "hand", "row"),
    [
        ("treasure_chest", "1 1 1", 2),
        ("abandoned_camp", "1 1 1 1", 2),
        ("shortcut", "1 1", 3),
        ("trapdoor", "1 1", 1),
        ("cold_draught", "1", 2),
    ],
)
def test_a_dungeon_card_draws_moves_or_costs_what_it_says(card, hand, row):
    table = meet(card)
    assert (table.hand(0), table.rows[0]) == (hand, row)


@pytest.mark.parametrize(
    ("card", "drawn"), [("spider", 1), ("minion", 1), ("hangry_dragon", 2), ("dungeon_lord", 3)]
)
def test_beating_a_monster_draws_its_reward(card, drawn):
    assert len(meet(card, rolls="shield").game.hands[0]) == 2 + drawn


@pytest.mark.parametrize(
    ("card", "hand", "row"), [("spider", "1", 2), ("minion", "1 1", 1), ("hangry_dragon", "", 2)]
)
def test_losing_to_a_monster_costs_light_or_ground(card, hand, row):
    table = meet(card, rolls="axe").do("pass")
    assert (table.hand(0), table.rows[0], table.alive) == (hand, row, [0, 1])


def test_losing_to_the_dungeon_lord_is_a_fall_whatever_light_is_held():
    table = meet("dungeon_lord", rolls="axe").do("pass")
    assert (table.alive, table.hand(0)) == ([1], "")


def test_the_five_heroes_have_every_face_but_the_shield_as_skills_in_order():
    seats = dungeon("", "", "", "", "").view()["seats"]
    assert [seat["skill"] for seat in seats] == ["sword", "bow", "lute", "axe", "magic"]


@pytest.mark.parametrize("face", ["sword", "shield", "bow", "lute", "axe", "magic"])
def test_a_battle_is_won_on_the_heros_own_skill_or_the_shield(face):
    table = dungeon("1", "2", path="spider", rolls=face).do("rest").next_turn().do("move", "pass")
    assert table.events("die_rolled")[0]["won"] == (face in ("bow", "shield"))
    assert table.view()["board"]["die"] == face


def test_a_card_may_have_winning_faces_of_its_own():
    ogre = {"effects": ["battle"], "win": [], "lose": [], "winning_faces": ["axe"]}
    deck = house_deck("dungeon", path={"ogre": ogre})
    won = [
        meet("ogre", rolls=face, deck=deck).events("die_rolled")[0]["won"]
        for face in ("axe", "sword", "shield")
    ]
    assert won == [True, True, False]


def test_each_lucky_talisman_buys_another_roll():
    table = meet("dungeon_lord", "lucky_talisman lucky_talisman", rolls="axe bow sword")
    table.do("play:lucky_talisman", "play:lucky_talisman")
    assert [event["won"] for event in table.events("die_rolled")] == [False, False, True]
    assert table.hand(0) == "1 1 1"


def test_a_failed_roll_opens_a_window_for_any_hand_and_a_win_opens_none():
    assert meet("spider", rolls="axe").options() == ["pass"]
    assert meet("spider", "lucky_talisman", rolls="sword").asked == {}


def test_a_secret_door_avoids_the_card_and_turns_it_face_down():
    table = dungeon("2 secret_door", "", path="dungeon_lord").do("move", "play:secret_door")
    assert (table.events("die_rolled"), table.discards) == ([], "2 secret_door")
    assert table.view()["board"]["path"][0]["face_down"]


def test_the_secret_door_window_opens_for_a_helpful_card_too_and_for_any_hand():
    assert dungeon("2 1", "", path="treasure_chest").do("move").options() == ["pass"]


def test_a_face_down_card_that_is_discarded_comes_back_face_up():
    table = dungeon("2 secret_door", "shove 2", path="treasure_chest")
    table.do("move", "play:secret_door").next_turn().do("shove:0", "move", "pass")
    assert table.view()["board"]["path"] == [
        {"lane": 1, "row": 0, "card": "treasure_chest", "icon": False, "face_down": False}
    ]
