from tests.engine.position import house_deck, shipwrecked


def test_a_path_card_is_laid_on_the_space_that_was_left_and_is_followed():
    table = shipwrecked("2", "", rows=[1, 0], path="ocean_debris", draw="lost").do("swim")
    assert table.view()["board"]["path"][-1] == {
        "lane": 0, "row": 1, "card": "ocean_debris", "icon": False, "face_down": False,
    }  # fmt: skip
    assert table.hand(0) == "lost"


def test_moves_caused_by_path_cards_lay_cards_too_so_effects_chain():
    table = shipwrecked("2 1", "", path="rip_current rip_current the_kraken").do("swim")
    assert (table.lane(0), table.rows) == ("rip_current rip_current the_kraken", [3, 0])
    assert table.hand(0) == ""


def test_moving_back_discards_the_card_on_the_space_entered_with_no_effect():
    table = shipwrecked("rogue_wave", "", rows=[0, 2])
    table.game.path[1] = table.tiles("vortex the_kraken*")
    table.do("rogue_wave:1")
    assert (table.rows, table.lane(1), table.alive, table.sharks) == ([0, 1], "vortex", [0, 1], [])
    assert table.view()["board"]["path_discards"] == [{"card": "the_kraken", "icon": True}]


def test_moving_back_from_row_zero_does_nothing():
    deck = house_deck("shipwrecked", path={"undertow": ["back", "back"]})
    table = shipwrecked("2", "", path="undertow", deck=deck).do("swim")
    assert (table.rows, len(table.events("moved"))) == ([0, 0], 2)


def test_the_game_ends_in_the_middle_of_a_card():
    table = shipwrecked("surfs_up", "", rows=[5, 3]).do("play:surfs_up")
    assert (table.ending, table.rows, table.asked) == (("reached_goal", 0), [6, 3], {})
    assert table.events()[-1]["type"] == "game_finished"
