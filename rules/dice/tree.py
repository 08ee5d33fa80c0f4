"""What was asked for. `str()` of any node is tidy notation that parses back to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from rules.dice.arithmetic import COMPARISONS, FUDGE_FACES

Node: TypeAlias = "Number | Pool | Group | Negative | Labeled | Chain"


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Group:
    """Brackets, with the name of the rounding function before them if there is one."""

    inner: Node
    function: str = ""

    def __str__(self) -> str:
        return f"{self.function}({self.inner})"


@dataclass(frozen=True, slots=True)
class Negative:
    inner: Node

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True, slots=True)
class Labeled:
    inner: Node
    label: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.label}]"


@dataclass(frozen=True, slots=True)
class Chain:
    """Operations of one precedence, left to right. It is flat, so only brackets make a tree deep."""

    first: Node
    rest: tuple[tuple[str, Node], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{operator}{node}" for operator, node in self.rest)


@dataclass(frozen=True, slots=True)
class Match:
    """A test of one face."""

    operator: str
    face: int

    def __call__(self, face: int) -> bool:
        return COMPARISONS[self.operator](face, self.face)

    def __str__(self) -> str:
        return f"{self.operator}{self.face}".removeprefix("=")


@dataclass(frozen=True, slots=True)
class Select:
    """Keep or drop the highest or lowest dice: `kh`, `kl`, `dh` or `dl`."""

    kind: str
    count: int

    def __str__(self) -> str:
        return f"{self.kind}{self.count}"


@dataclass(frozen=True, slots=True)
class Modifiers:
    """What happens to a pool's dice, in the order of these fields whatever order it was typed in."""

    reroll: Match | None = None
    once: bool = False
    explodes: bool = False
    trigger: Match | None = None
    minimum: int | None = None
    maximum: int | None = None
    selects: tuple[Select, ...] = ()
    target: int | None = None

    def explosion(self, highest: int) -> Match | None:
        """The faces that explode on a die with this highest face."""
        return (self.trigger or Match("=", highest)) if self.explodes else None

    def clamp(self, face: int) -> int:
        if self.minimum is not None:
            face = max(face, self.minimum)
        return face if self.maximum is None else min(face, self.maximum)

    def kept(self, count: int) -> range:
        """The places that are kept among this many dice, sorted from lowest to highest."""
        places = range(count)
        for select in self.selects:
            cut = select.count if select.kind in {"kl", "dl"} else max(len(places) - select.count, 0)
            places = places[cut:] if select.kind in {"kh", "dl"} else places[:cut]
        return places

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        return value if self.target is None else int(value >= self.target)

    def __str__(self) -> str:
        # The explosion comes first: a bare "!" at the end would take a comparison that follows as its own.
        parts = []
        if self.trigger and self.trigger.operator == "=" and self.trigger.face >= 0:
            parts.append(f"e{self.trigger}")
        elif self.explodes:
            parts.append(f"!{self.trigger.operator}{self.trigger.face}" if self.trigger else "!")
        if self.reroll:
            parts.append(f"{'ro' if self.once else 'rr'}{self.reroll}")
        parts += [f"{word}{n}" for word, n in (("min", self.minimum), ("max", self.maximum)) if n is not None]
        parts += map(str, self.selects)
        return "".join(parts) + ("" if self.target is None else f"t{self.target}")


@dataclass(frozen=True)
class Pool:
    """Dice of one kind. Fudge dice have no `sides`."""

    count: Number | Group
    sides: Number | Group | None
    modifiers: Modifiers | None = None

    @cached_property
    def fixed(self) -> tuple[int, range] | None:
        """The count and the faces, unless brackets leave them to be worked out."""
        if isinstance(self.count, Group) or isinstance(self.sides, Group):
            return None
        return self.count.value, range(1, self.sides.value + 1) if self.sides else FUDGE_FACES

    def __str__(self) -> str:
        count = "" if self.count == Number(1) else self.count
        return f"{count}d{self.sides or 'F'}{self.modifiers or ''}"


@dataclass(frozen=True, slots=True)
class Comparison:
    operator: str
    target: Node

    def __str__(self) -> str:
        return f"{self.operator}{self.target}"


@dataclass(frozen=True)
class Roll:
    """One of a request's rolls."""

    expression: Node
    comparison: Comparison | None = None
    repeats: int = 1
    comment: str = ""

    @cached_property
    def notation(self) -> str:
        """The roll without its comment."""
        repeats = "" if self.repeats == 1 else f"{self.repeats}#"
        return f"{repeats}{self.expression}{self.comparison or ''}"

    def __str__(self) -> str:
        if not self.comment:
            return self.notation
        # "5 # words" would read as five repeats.
        repeats = "1#" if self.notation.isdigit() else ""
        return f"{repeats}{self.notation} # {self.comment}"


@dataclass(frozen=True, slots=True)
class Request:
    rolls: tuple[Roll, ...]

    def __str__(self) -> str:
        return "; ".join(map(str, self.rolls))
