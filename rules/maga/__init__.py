"""Isles of Maga: four Fudge dice, an attribute and a skill."""

from rules.maga.system import Maga

SYSTEM = Maga()

__all__ = ["SYSTEM"]
