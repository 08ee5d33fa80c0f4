"""Dice notation."""

from rules.dice.source import Dice

__all__ = ["Dice"]
