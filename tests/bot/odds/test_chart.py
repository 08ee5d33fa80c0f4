import pytest

from bot.odds.chart import bars, draw
from rules.dice.odds import odds


def test_the_successes_are_marked():
    chart = bars(odds("d4>=3"))
    assert (chart.centers, chart.heights, chart.marked) == ([1, 2, 3, 4], [0.25] * 4, [0, 0, 0.25, 0.25])


def test_many_totals_share_a_bar():
    chart = bars(odds("d1000<=15"))
    assert (chart.width, chart.centers[0]) == (10, 5.5)
    assert chart.heights == pytest.approx([0.01] * 100)
    assert chart.marked[:3] == pytest.approx([0.01, 0.005, 0])


def test_thin_tails_are_left_out():
    chart = bars(odds("d6!"))
    assert chart.centers[-1] < 36
    assert sum(chart.heights) > 0.999


@pytest.mark.parametrize("text", ["5", "d6*99999999999999"])
def test_extreme_spreads_are_drawn(text):
    assert draw(odds(text)).startswith(b"\x89PNG")
