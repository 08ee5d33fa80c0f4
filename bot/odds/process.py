"""The odds process: an expression on standard input, its odds or a refusal on standard output.

It runs as a script and imports late, so that loading the libraries is within its limits too.
"""

import os
import sys
from contextlib import suppress

_NICENESS = 5
"""Behind the bot, but not so far that a busy host starves a small question."""


def restrain(megabytes: int, seconds: int) -> None:
    # numpy would otherwise reserve memory for a thread on every core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.platform != "win32":
        import resource

        os.nice(_NICENESS)
        # The bot keeps the time; the processor limit ends a process whose bot was killed.
        for kind, limit in ((resource.RLIMIT_AS, megabytes * 2**20), (resource.RLIMIT_CPU, seconds)):
            # macOS takes no memory cap, and a host may have set a lower limit already.
            with suppress(ValueError):
                resource.setrlimit(kind, (limit, limit))


def answer(expression: str) -> tuple[int, str]:
    """The exit status and the output."""
    from bot.odds.chart import draw
    from bot.odds.worker import REFUSED, TOO_BIG, DiceOdds
    from rules.base import Refusal
    from rules.dice.odds import odds

    try:
        found = odds(expression)
        return 0, DiceOdds(
            expression=found.expression,
            mean=float(found.mean),
            chance=None if found.chance is None else float(found.chance),
            low=min(found.outcomes),
            high=max(found.outcomes),
            note=found.note,
            chart=draw(found),
        ).model_dump_json()
    except Refusal as refusal:
        return REFUSED, str(refusal)
    except MemoryError:
        pass  # Leaving this block frees the work that filled the memory.
    return REFUSED, TOO_BIG


if __name__ == "__main__":
    restrain(*map(int, sys.argv[1:]))
    status, output = answer(sys.stdin.buffer.read().decode())
    sys.stdout.buffer.write(output.encode())
    sys.exit(status)
