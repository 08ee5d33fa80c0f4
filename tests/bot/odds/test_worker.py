import asyncio
import os
import subprocess
import sys

import pytest

from bot.odds import OddsWorker
from rules.base import Refusal

HEAVY = "1000d100"


async def test_odds_and_a_chart_with_text_that_is_not_mathtext():
    found = await OddsWorker(60).solve(r"2D6[$\nope{$] >= 7")
    assert found.expression == r"2d6[$\nope{$]>=7"
    assert (found.mean, found.chance, found.low, found.high, found.note) == (7, 21 / 36, 2, 12, "")
    assert found.chart.startswith(b"\x89PNG")


@pytest.mark.parametrize(("text", "cause"), [("1d6+1q4", "q4"), ("d6; d8", "one roll"), ("1001d6", "1,000")])
async def test_bad_notation_starts_no_process(text, cause, monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    with pytest.raises(Refusal, match=cause):
        await OddsWorker().solve(text)


async def test_a_refusal_comes_back_from_the_process():
    with pytest.raises(Refusal, match="divides by zero"):
        await OddsWorker(60).solve("d6/(d2-1)")


async def test_the_time_limit_and_a_full_queue():
    worker = OddsWorker(0.2, queue=1)
    first, second, third = await asyncio.gather(*map(worker.solve, [HEAVY] * 3), return_exceptions=True)
    assert "0.2 seconds" in str(first)
    assert "0.2 seconds" in str(second)
    assert "busy" in str(third)
    with pytest.raises(Refusal, match="seconds"):
        await worker.solve(HEAVY)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
async def test_the_memory_cap():
    with pytest.raises(Refusal, match="memory"):
        await OddsWorker(60, megabytes=300).solve("1000d1000000")


@pytest.mark.skipif(sys.platform != "linux", reason="Priorities differ elsewhere.")
def test_the_process_yields_to_the_bot():
    code = "import os; from bot.odds.process import restrain; restrain(1024, 10); print(os.nice(0))"
    assert int(subprocess.check_output([sys.executable, "-c", code])) == min(19, os.nice(0) + 5)
