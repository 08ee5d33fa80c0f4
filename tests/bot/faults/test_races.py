import asyncio
import json

from tests.support import payloads
from tests.support.hosted import FIGHTER, HP, entries, records, rows


async def test_fifty_clicks_on_one_choice_resolve_it_once(discord, bot, duel):
    card = await duel.ask()
    (button,) = payloads.buttons(card.messages[0])
    seats = [duel.player, duel.gm] * 25
    clicks = await asyncio.gather(*(seat.press(card.messages[0], button["custom_id"]) for seat in seats))
    assert sum("no longer open" in click.text for click in clicks) == 49
    assert sum("Sally's Evade" in click.text for click in clicks) == entries(bot.database, *clicks) == 1
    await discord.until(lambda: not payloads.buttons(card.messages[0]))


async def test_an_interaction_delivered_twice_acts_once(discord, bot, duel):
    paid = await duel.pay(duel.gm.hasty)
    await discord.redeliver(paid)
    shown = await duel.player.slash("sheet", public=True)
    refused = await duel.player.slash("attack", target="Tim")
    await duel.gm.slash("npc add", name="Tim", stats=FIGHTER)
    for reply in (paid, shown, refused):
        await discord.redeliver(reply)
    await duel.pay()  # Behind them in the server's queue.
    assert (duel.gold(bot.database), entries(bot.database, paid, refused)) == (2, 1)
    assert [len(reply.callbacks) for reply in (paid, shown, refused)] == [1, 1, 1]


async def test_attacks_racing_on_one_target_all_count(discord, bot, duel):
    rival = discord.seat(user=3)
    await rival.slash("character create", name="Ilsa", scores=FIGHTER)
    attacks = await asyncio.gather(
        *(seat.slash("attack", target="Jon") for seat in [duel.player, rival] * 10)
    )
    assert entries(bot.database, *attacks) == 20
    dice = [json.loads(dice)["dice"] for (dice,) in rows(bot.database, "SELECT dice FROM journal")]
    rolls = [first[-1] for first, *_ in filter(None, dice)]
    damage = [6 if roll == 1 else 4 if roll <= 4 else 2 if roll < 95 else 0 for roll in rolls]
    assert records(bot.database, duel.gm, "sheet")["Jon"]["hp"] == HP - sum(damage) < HP


async def test_commands_per_minute(discord, start):
    async with start(commands_per_minute=3) as bot:
        # Seven, so that four fall in one minute even if the minute turns.
        rolls = [await discord.seat().slash("r", expression="d6") for _ in range(7)]
        refused = [roll for roll in rolls if roll.private]
        assert refused
        assert not any(roll.private for roll in rolls[:3])
        assert all("3 commands a minute" in roll.text for roll in refused)
        assert not entries(bot.database, *refused)
        assert not (await discord.seat(user=2).slash("r", expression="d6")).private
