"""Exact odds of dice, worked out away from the bot's process."""

from bot.odds.worker import DiceOdds, OddsWorker

__all__ = ["DiceOdds", "OddsWorker"]
