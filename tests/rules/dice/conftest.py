import pytest

from rules.dice import formula
from rules.dice.parser import parse


@pytest.fixture(autouse=True)
def _nothing_read_yet():
    """Each test reads its own text, whatever ran before it."""
    parse.cache_clear()
    formula.cache_clear()
