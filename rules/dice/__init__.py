"""Dice notation."""

from rules.dice.formulas import Formula, formula
from rules.dice.source import Dice

__all__ = ["Dice", "Formula", "formula"]
