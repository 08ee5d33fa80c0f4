from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.demo.loaded import LoadedDice
from rules.base import Refusal
from rules.dice import formula


@pytest.mark.parametrize(
    ("text", "tidy", "low", "high"),
    [
        ("d4", "d4", 1, 4),
        ("2D6 + 3", "2d6+3", 5, 15),
        ("1d10+2", "d10+2", 3, 12),
        ("1d8+1-1d4", "d8+1-d4", -2, 8),
        ("18d6", "18d6", 18, 108),
        ("0", "0", 0, 0),
        ("-1d4", "-d4", -4, -1),
        ("1-d4+d6", "1-d4+d6", -2, 6),
        ("1d4+-1", "d4-1", 0, 3),
        ("d6+2+d4−2", "d6+d4", 2, 10),
        ("100d100+9999", "100d100+9999", 10099, 19999),
    ],
)
def test_notation_and_bounds(text, tidy, low, high):
    read = formula(text)
    assert (str(read), read.minimum, read.maximum) == (tidy, low, high)
    assert formula(tidy) == read
    assert list(read.chances()) == list(range(low, high + 1))


def test_dice_are_drawn_left_to_right():
    assert formula("1d8+1-1d4").roll(LoadedDice([8, 3])) == 6


@pytest.mark.parametrize(("text", "sides"), [("3d4+1", [4, 4, 4]), ("d8-2d3-2", [8, 3, 3]), ("5", [])])
def test_chances_equal_enumeration(text, sides):
    read = formula(text)
    ways = Counter(read.roll(LoadedDice(faces)) for faces in product(*(range(1, n + 1) for n in sides)))
    assert read.chances() == {total: Fraction(n, ways.total()) for total, n in ways.items()}


@pytest.mark.parametrize(
    "text",
    [
        *("", "sword", "d6 fire", "d6[fire]", "d6*2", "d6+2*2", "(d6)", "4d6k3", "d6!", "dF", "d6>3"),
        *("2#d6", "d6;d6", "0d6", "d0", "101d6", "60d6-41d4", "d101", "10000", "9999+1", "d6+" * 999),
    ],
    ids=lambda text: text[:12],
)
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal, match=r"like 2d6\+3"):
        formula(text)
