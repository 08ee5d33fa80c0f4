import pytest


@pytest.fixture
async def table():
    """A practice table with an empty database. Set `table.raise_errors = False` to look at a bot's error."""
    from bot.demo.practice import Practice  # Here, so that the tests of `rules` never load Discord.

    async with Practice() as practice:
        yield practice
