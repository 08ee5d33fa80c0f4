"""Dice notation: `grammar` and `parser` make a `tree`, `roller` its `results`, and `text` the working."""

from rules.dice.formulas import Formula, formula
from rules.dice.results import Rolled
from rules.dice.roller import check, roll
from rules.dice.source import Dice
from rules.dice.text import describe

__all__ = ["Dice", "Formula", "Rolled", "check", "describe", "formula", "roll"]
