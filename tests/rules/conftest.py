import pytest

from rules import SYSTEMS, Create
from tests.support.game import Game


@pytest.fixture
def party():
    """A Bridge Town game with two ready-made detectives and a foe."""
    game = Game("bridge-town")
    for name in ("Ann", "Bob"):
        game.do(Create(name=name, answers=SYSTEMS["bridge-town"].ready_made), ...)
    game.npc("Thug", "life 10, dodge 30, club 50 d6")
    game.choices.clear()
    return game
