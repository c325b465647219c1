import pytest

from bots.calibration import coverage, verdicts
from bots.statistics import SequentialTest, win_rate


def test_single_games_give_wilsons_interval():
    estimate = win_rate([(1, 1)] * 25 + [(0, 1)] * 75)
    assert estimate == pytest.approx((0.25, 0.1755, 0.3430), abs=1e-4)


def test_no_games_say_nothing_and_no_wins_do_not_prove_none():
    assert win_rate([]) == (0, 0, 1)
    assert win_rate([(0, 4)] * 20).high > 0.1
    assert win_rate([(4, 4)] * 20).low < 0.9


def test_deals_that_agree_give_a_narrower_interval_than_deals_that_do_not():
    steady, wild = win_rate([(1, 4)] * 100), win_rate([(4, 4)] * 25 + [(0, 4)] * 75)
    assert wild.low < steady.low < steady.value == wild.value < steady.high < wild.high


@pytest.mark.parametrize("alike", [-0.8, 0, 0.3, 1])
@pytest.mark.parametrize(("rate", "deals"), [(0.05, 40), (0.25, 10), (0.6, 60)])
def test_the_interval_holds_the_true_rate_95_times_in_100(rate, deals, alike):
    # Two standard errors of the 500 trials below 95%.
    assert coverage(rate, deals, alike, trials=500) >= 0.93


def test_equal_entrants_are_seldom_told_apart():
    endings, _ = verdicts(0, margin=0.12, trials=150)
    assert endings["even"] >= 0.95 * 150


def test_a_difference_of_the_margin_is_seldom_missed_and_never_reversed():
    endings, _ = verdicts(-0.12, margin=0.12, trials=150)
    assert endings["second"] >= 0.975 * 150 and not endings["first"]


def test_a_large_difference_is_found_sooner():
    assert verdicts(0.4, 0.02, trials=10)[1] < verdicts(0.1, 0.02, trials=10)[1] / 3


def test_the_interval_agrees_with_the_verdict():
    test = SequentialTest(margin=0.02)
    assert test.difference() == (0, -1, 1)
    while not test.verdict():
        assert test.difference().low <= 0
        test.add(0.25)
    value, low, high = test.difference()
    assert test.verdict() == "first" and 0 < low < value == 0.25 < high
