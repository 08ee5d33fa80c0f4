"""Where the bot's time goes under the throughput mix. py-spy needs the right to trace another process."""

import asyncio
import re
from collections import Counter

from tests.bench.hosts import hosted
from tests.bench.mix import GAMES, Mix
from tests.bench.report import numbers, require, table

SHOWN = 45
_FRAME = re.compile(r"(.*) \((.*?)(?::\d+)?\)")
_OURS = ("bot/", "rules/")


async def profile(folder, quick):
    seconds, samples = 3 if quick else 12, folder / "samples.txt"
    async with hosted(folder, GAMES) as host:
        mix = await Mix(host).start()
        await mix.play_on(500)
        before = host.thread_seconds(), mix.given.total()
        spy = await asyncio.create_subprocess_exec(
            *(
                "uv",
                "tool",
                "run",
                "py-spy",
                "record",
                "--format=raw",
                "--rate=200",
                "--nonblocking",
                "--gil",
            ),
            *(f"--pid={host.process.pid}", f"--duration={seconds}", f"--output={samples}"),
            stdout=asyncio.subprocess.DEVNULL,
        )
        for _ in range(100 * seconds):
            if spy.returncode is not None:
                break
            await mix.flood(500)
        require(await spy.wait() == 0, "py-spy failed.")
        spent, actions = host.thread_seconds(), mix.given.total() - before[1]
        spent.subtract(before[0])
        threads = numbers(1000 * each / actions for each in spent.values() if each)
        audit = await mix.audit()
    times = f"Processor time an action by thread, the event loop's first and then SQLite's: {threads} ms."
    return "\n\n".join([_summary(samples.read_text()), times, audit])


def _summary(samples):
    """Shares of the samples in which Python code ran. SQLite's own work shows in the threads' times."""
    own, whole, total = Counter(), Counter(), 0
    for line in samples.splitlines():
        stack, _, count = line.rpartition(" ")
        frames = [found.group(2, 1) for frame in stack.split(";") if (found := _FRAME.fullmatch(frame))]
        total += int(count)
        own.update(dict.fromkeys(frames[-1:], int(count)))
        whole.update({frame: int(count) for frame in frames if frame[0].startswith(_OURS)})

    def ranking(heading, counts):
        rows = [(f"`{file}` `{name}`", f"{n / total:.1%}") for (file, name), n in counts.most_common(SHOWN)]
        return table((heading, f"of {total:,} samples"), rows)

    return (
        f"{ranking('Our functions, with all that they call', whole)}\n\n{ranking('Any function, alone', own)}"
    )
