import pytest

from engine.editions import EDITIONS
from tests.engine.golden import FOLDER, playthrough


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_same_seeds_and_choices_still_give_the_same_games(edition):
    recorded = (FOLDER / f"{edition}.txt").read_text(encoding="utf-8")
    assert playthrough(edition).splitlines() == recorded.splitlines()
