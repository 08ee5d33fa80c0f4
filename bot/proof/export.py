"""The exported log, format 1: one `Preface` line, then one `Exported` line for each entry."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from bot.proof.chain import Header
from rules.base import Frozen

Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Part = dict[str, JsonValue] | None


class Seed(Frozen):
    hash: Hex
    seed: Hex | None
    """None while it is live."""


class Preface(Frozen):
    arbiter_log: Literal[1]
    game: str
    seeds: tuple[Seed, ...]
    first: int
    last: int
    previous: str
    """The hash of the entry before `first`."""
    head: str


class Exported(Frozen):
    """A part that the reader may not see, or that was erased, is null."""

    number: int
    action: int
    scene: str
    interaction: str
    at: int
    audience: str
    seed: int
    undoes: tuple[int, ...]
    undone: bool
    dice: Part
    body: Part
    detail: Part
    digests: tuple[str, str, str]
    hash: str

    @property
    def header(self) -> Header:
        return Header(*(getattr(self, name) for name in Header._fields))
