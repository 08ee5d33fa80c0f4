"""Storage that is slow, locked, full or damaged."""

import resource
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support import payloads
from tests.support.hosted import Duel, entries, locked, records, rows

DEADLINE = 3
"""Discord's, in seconds."""


@contextmanager
def full(bot):
    """Stop the bot's files from growing, without filling the disk."""
    size = Path(f"{bot.database}-wal").stat().st_size
    _, hard = before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size, hard))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)


async def test_slow_results_are_acknowledged_in_time_and_reach_the_right_readers(discord, bot, duel):
    with locked(bot.database):
        asked = await duel.ask(duel.gm.hasty)
        secret = await duel.gm.hasty.slash("r", expression="37d1+5", secret=True)
        await discord.until(lambda: asked.answered.is_set() and secret.answered.is_set())
        assert "900/900" in (await duel.player.slash("sheet")).text
        assert (await duel.player.complete("attack", "target", "J")).choices == ["Jon"]
    assert max(asked.seconds, secret.seconds) < DEADLINE
    await discord.until(lambda: asked.followups and secret.text)
    (card,) = asked.followups
    assert not card["flags"] & payloads.EPHEMERAL
    assert card["pinged"] == [duel.player.user]
    assert "Sally's Evade" in (await duel.player.click(asked, "Roll")).text
    await discord.until(lambda: not payloads.buttons(card))
    assert (secret.private, secret.followups, discord.posts) == (True, [], [])
    assert "42" in secret.text


async def test_locked_storage_refuses_and_changes_nothing(discord, bot, duel):
    with locked(bot.database):
        paid = await duel.pay()
    assert paid.seconds < DEADLINE
    assert paid.private
    assert "Nothing changed" in paid.text
    assert "Sally now has 1 gold" in (await duel.pay()).text


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux, to limit another process.")
async def test_full_storage_refuses_and_loses_no_post(discord, bot, duel):
    card = await duel.ask()
    with full(bot):
        await duel.gm.post()
        refused = [await duel.pay(), await duel.player.click(card, "Roll")]
        await duel.player.post()
        assert "900/900" in (await duel.player.slash("sheet")).text
    assert all(reply.private and reply.seconds < DEADLINE for reply in refused)
    assert all("Nothing changed" in reply.text and "storage" in reply.text for reply in refused)
    assert not entries(bot.database, *refused)
    assert "Sally's Evade" in (await duel.player.click(card, "Roll")).text
    assert (duel.gold(bot.database), duel.posts(bot.database)) == (0, 2)


async def test_a_damaged_game_does_not_silence_its_server(discord, start):
    async with start() as bot:
        broken, sound = await Duel.start(discord, channel=0), await Duel.start(discord, channel=1)
    (game,) = rows(bot.database, "SELECT game FROM channels WHERE channel = ?", broken.gm.channel)
    rows(bot.database, "UPDATE records SET body = '{}' WHERE game = ? AND kind = 'seat'", *game)
    await broken.gm.post()
    async with start():
        assert "Nothing changed" in (await broken.pay()).text
        assert "Sally now has 1 gold" in (await sound.pay()).text


async def test_erased_text_leaves_the_files(discord, bot, duel):
    def on_disk():
        return any(b"Sally" in file.read_bytes() for file in bot.database.parent.glob("arbiter.db*"))

    manager = discord.seat(manager=True)
    assert on_disk()
    await manager.click(await manager.slash("data erase", whose="server"), "Erase")
    assert not records(bot.database, duel.gm, "sheet")
    assert not on_disk()
