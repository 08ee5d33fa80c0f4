"""The bot's side: a short queue, and one process for each question."""

import asyncio
import math
import subprocess
import sys
from pathlib import Path

from pydantic import ConfigDict, Field

from rules.base import Frozen, Refusal
from rules.dice.parser import parse_single

REFUSED = 3
TOO_BIG = "Those odds need more memory than is allowed. Try fewer or smaller dice."

_PROGRAM = Path(__file__).with_name("process.py")


class DiceOdds(Frozen):
    """The odds of one roll. `chance` is that of its comparison, from 0 to 1, and `chart` is a PNG."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    expression: str
    mean: float
    chance: float | None
    low: int
    high: int
    note: str
    chart: bytes = Field(repr=False)


class OddsWorker:
    """Answers one question at a time, while up to `queue` more wait. A time limit is in seconds."""

    def __init__(self, time_limit: float = 10, *, queue: int = 3, megabytes: int = 1024) -> None:
        self.time_limit = time_limit
        self.megabytes = megabytes
        self._places = asyncio.Semaphore(1 + queue)
        self._turn = asyncio.Semaphore(1)

    async def solve(self, expression: str) -> DiceOdds:
        parse_single(expression)
        if self._places.locked():
            raise Refusal("I'm busy working out other odds. Ask again in a minute.")
        async with self._places, self._turn:
            done = await self._run(expression)
        if done.returncode == REFUSED:
            raise Refusal(done.stdout.decode())
        if done.returncode:
            raise RuntimeError(f"The odds process ended with {done.returncode}: {done.stderr.decode()}")
        return DiceOdds.model_validate_json(done.stdout)

    async def _run(self, expression: str) -> subprocess.CompletedProcess[bytes]:
        limits = str(self.megabytes), str(math.ceil(self.time_limit) + 1)
        try:
            return await asyncio.to_thread(
                subprocess.run,
                [sys.executable, "-P", str(_PROGRAM), *limits],
                input=expression.encode(),
                capture_output=True,
                timeout=self.time_limit,
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
        except subprocess.TimeoutExpired:
            raise Refusal(
                f"Those odds took more than {self.time_limit:g} seconds. "
                "Try fewer or smaller dice, or ask again when I'm less busy."
            ) from None
