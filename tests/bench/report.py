"""Figures, their targets, and the table that shows them."""

import math
import os
import platform
import re
import sqlite3
import subprocess
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from tempfile import gettempdir
from typing import NamedTuple


class Invalid(Exception):
    """The run did not do what it claims to measure, so it has no figure."""


def require(condition, complaint):
    if not condition:
        raise Invalid(complaint)


@dataclass(frozen=True)
class Figure:
    what: str
    unit: str
    ours: float
    baseline: float
    target: str
    met: bool

    @classmethod
    def at_most(cls, ratio, what, unit, ours, baseline):
        return cls(what, unit, ours, baseline, f"{ratio:g}x or less", ours <= ratio * baseline)

    @classmethod
    def at_least(cls, ratio, what, unit, ours, baseline):
        return cls(what, unit, ours, baseline, f"{ratio:g}x or more", ours >= ratio * baseline)

    def cells(self):
        sides = (f"{number(value)} {self.unit}" for value in (self.ours, self.baseline))
        verdict = "met" if self.met else "**missed**"
        return self.what, *sides, f"{self.ours / self.baseline:.2f}x", self.target, verdict


class Result(NamedTuple):
    figures: list[Figure]
    notes: list[str]


def number(value):
    return f"{value:,.{0 if value >= 200 else 1 if value >= 10 else 2}f}"


def numbers(values):
    return ", ".join(map(number, values))


def p99(values):
    return sorted(values)[math.ceil(0.99 * len(values)) - 1]


def table(heading, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))


def machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    disk = subprocess.check_output(["df", "--output=fstype", gettempdir()], text=True, timeout=10).split()[1]
    return (
        f"Hardware: {len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}"
        f", {gigabytes:.0f} GiB of memory, databases on {disk}; load average {os.getloadavg()[0]:.1f} at the "
        f"start. Linux {platform.release()}, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}, discord.py {version('discord.py')}."
    )


def markdown(results, failures, hardware, quick):
    figures = [figure.cells() for result in results.values() for figure in result.figures]
    notes = [f"- {name}: {' '.join(result.notes)}" for name, result in results.items()]
    notes += [f"- {name}: **no figure.** {why}" for name, why in failures.items()]
    parts = [table(("what", "Arbiter", "baseline", "ratio", "target", "result"), figures), "\n".join(notes)]
    warning = ["**A smoke run: its sizes are too small to judge a target by.**"] * quick
    return "\n\n".join([*warning, *parts, hardware])
