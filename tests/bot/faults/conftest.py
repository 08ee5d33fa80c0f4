import pytest

from tests.support.hosted import Duel
from tests.support.loopback import Loopback


@pytest.fixture
async def discord():
    async with Loopback(guilds=4, forking=True) as stand_in:
        yield stand_in


@pytest.fixture
def start(discord, tmp_path):
    """`async with start() as bot`, as often as needed, on one database."""
    return lambda **settings: discord.arbiter(tmp_path, **{"commands_per_minute": 0} | settings)


@pytest.fixture
async def bot(start):
    async with start() as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
async def duel(discord, bot):
    return await Duel.start(discord)
