"""Resident memory on a large host, beside the bare bot's, and whether it grows."""

from tests.bench import databases
from tests.bench.hosts import BARE, hosted
from tests.bench.mix import GM, BareMix, Mix, accepted
from tests.bench.report import Figure, Result, numbers

MOST_EXTRA = 40
MOST_GROWTH = 2
"""What counts as flat, in MB: over 100,000 actions, less than one small object for each."""
STEPS = 10


async def _warm_up(mix, servers, actions):
    """Every server is heard from, and every cache fills."""
    for server in range(servers):
        await accepted(mix.host.discord.seat(server, user=GM + 1), "sheet")
        mix.host.forget()
    await mix.start()
    await mix.play_on(actions)
    return mix.host.megabytes()


async def memory(folder, quick):
    servers, warm_up, actions = (100, 300, 1000) if quick else (2500, 6000, 100_000)
    (game,) = await databases.played(folder, 30)
    databases.populate(folder / "ours", servers, game, game)
    async with hosted(folder / "ours", servers) as ours, hosted(folder / "bare", servers, BARE) as bare:
        mix = Mix(ours, channel=1)  # The copied games are in the first channel.
        baseline = await _warm_up(BareMix(bare, channel=1), servers, warm_up)
        sizes = [await _warm_up(mix, servers, warm_up)]
        for _ in range(STEPS):
            await mix.play_on(actions // STEPS)
            sizes.append(ours.megabytes())
        audit = await mix.audit()
    extra, growth = max(sizes) - baseline, sizes[-1] - sizes[0]
    size = f"Memory with {servers:,} servers", "MB", max(sizes), baseline
    drift = f"Memory after {actions:,} actions, against before", "MB", sizes[-1], sizes[0]
    figures = [
        Figure(*size, f"at most {MOST_EXTRA} MB more (is {extra:+.1f})", extra <= MOST_EXTRA),
        Figure(*drift, f"flat: at most {MOST_GROWTH} MB more (is {growth:+.1f})", growth <= MOST_GROWTH),
    ]
    note = (
        f"RSS, with a game on every server. Both bots warm up with a `/sheet` on each server and {warm_up:,} "
        f"actions; the bare bot is measured then, and Arbiter at its highest: {numbers(sizes)} MB, "
        f"every {actions // STEPS:,} actions."
    )
    return Result(figures, [note, audit])
