"""What was rolled: a tree that mirrors the request's, and holds no text."""

import math
from typing import NamedTuple

from rules.dice.arithmetic import COMPARISONS, Value
from rules.dice.tree import Node, Request, Roll


class Die(NamedTuple):
    """One die. Its `value` differs from its `face` where it was clamped."""

    face: int
    value: int
    rerolled: bool = False
    exploded: bool = False
    dropped: bool = False

    @property
    def kept(self) -> bool:
        return not (self.rerolled or self.dropped)


class Step(NamedTuple):
    """A node's value, the steps of its operands, and for a pool its dice in the order drawn."""

    node: Node
    value: Value
    parts: tuple["Step", ...] = ()
    dice: tuple[Die, ...] = ()


class Result(NamedTuple):
    """One making of a roll, with the other side of its comparison if it has one."""

    roll: Roll
    step: Step
    target: Step | None

    @property
    def total(self) -> int:
        return math.floor(self.step.value)

    @property
    def success(self) -> bool | None:
        if self.roll.comparison is None or self.target is None:
            return None
        return COMPARISONS[self.roll.comparison.operator](self.total, self.target.value)


class Rolled(NamedTuple):
    """A request and a result for each repeat of each roll. `total` and `success` are the last one's."""

    request: Request
    results: tuple[Result, ...]

    @property
    def total(self) -> int:
        return self.results[-1].total

    @property
    def success(self) -> bool | None:
        return self.results[-1].success
