"""Loaded dice, for the practice table and the tests alone."""

from collections import deque
from collections.abc import Iterable

from rules.dice import Dice


class ImpossibleFace(Exception):
    """The next loaded face is not on the die being rolled, or there is none left."""


class LoadedDice:
    """Shows the given faces in order, and after them whatever `then` rolls."""

    def __init__(self, faces: Iterable[int] = (), then: Dice | None = None) -> None:
        self.faces = deque(faces)
        self.then = then

    def randint(self, a: int, b: int) -> int:
        if not self.faces:
            if self.then is None:
                raise ImpossibleFace(f"No face is loaded for a die of {a} to {b}.")
            return self.then.randint(a, b)
        face = self.faces.popleft()
        if not a <= face <= b:
            raise ImpossibleFace(f"A die of {a} to {b} cannot show {face}.")
        return face
