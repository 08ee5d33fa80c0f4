"""The spells that the bot knows by name. Any other can be typed on a sheet with its kind of magic."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.base import Refusal
from rules.names import exact
from rules.runequest.sheet import MAGICS, Magic, Spell
from rules.statline import Entry


class Lore(NamedTuple):
    magic: Magic
    resisted: bool = False
    lasts: bool = False
    points: int | None = None
    """Where the spell has one size only."""


SPELLS: Mapping[str, Lore] = {
    "Befuddle": Lore("spirit", resisted=True, lasts=True, points=2),
    "Coordination": Lore("spirit", lasts=True),
    "Countermagic": Lore("spirit", lasts=True),
    "Endurance": Lore("spirit"),
    "Glamor": Lore("spirit", lasts=True),
    "Protection": Lore("spirit", lasts=True),
    "Repair": Lore("spirit"),
    "Absorption": Lore("divine", lasts=True),
    "Command": Lore("divine", resisted=True, lasts=True, points=1),
    "Reflection": Lore("divine", lasts=True),
    "Shield": Lore("divine", lasts=True),
    "Warding": Lore("divine"),
    # What these do is for the GM to say.
    "Bladesharp": Lore("spirit", lasts=True),
    "Demoralize": Lore("spirit", resisted=True, lasts=True),
    "Disruption": Lore("spirit", resisted=True),
    "Heal": Lore("spirit"),
    "Divination": Lore("divine"),
    "Excommunication": Lore("divine", resisted=True),
    "Mindlink": Lore("divine", lasts=True),
    "Sanctify": Lore("divine"),
    "Spell Teaching": Lore("divine"),
    "Worship": Lore("divine"),
}
SPELLINGS = {"Glamour": "Glamor"}
PRIESTS_ONLY = ("Divination", "Excommunication", "Sanctify", "Spell Teaching", "Warding", "Worship")
LIKELY_POINTS = 10
_FAMILIES = ("Command", "Worship")


def family(name: str) -> str | None:
    """The known spell that a name stands for: `Command (wolf)` is Command."""
    found = exact(name, [*SPELLS, *SPELLINGS]) or exact(
        name.replace("(", " ").strip().split(" ")[0], _FAMILIES
    )
    return found and SPELLINGS.get(found, found)


def lore_of(spell: Spell) -> Lore:
    """A spell of the table's own is resisted, and in sorcery it has a duration."""
    known = SPELLS.get(family(spell.name) or "", Lore(spell.magic, resisted=True))
    return (
        known._replace(lasts=True, points=None)
        if spell.magic == "sorcery" and not family(spell.name)
        else known
    )


def spell_of(entry: Entry) -> Spell | None:
    """From `Shield 2`, `spirit Ignite 1` or `sorcery Palsy 45`; None if it is no spell."""
    words = entry.name.split()
    magic = next((kind for kind in MAGICS for word in (words[0], words[-1]) if exact(word, [kind])), None)
    if magic and len(words) > 1:
        words = words[1:] if exact(words[0], [magic]) else words[:-1]
    name = " ".join(words)
    known = family(name)
    if known is None and (magic is None or exact(name, MAGICS) or not entry.numbers):
        return None
    lore = SPELLS[known] if known else Lore(magic or "spirit")
    name = known if known and exact(name, [known, *SPELLINGS]) else name[0].upper() + name[1:]
    if known == "Shield" and magic is None and entry.numbers and entry.number > LIKELY_POINTS:
        raise Refusal(
            f"For a shield to parry with, add its armor points: “shield {entry.number} ap 12”. "
            f"For the spell, write “divine Shield {entry.number}”."
        )
    magic = magic or lore.magic
    if magic == "sorcery":
        return Spell(name=name, magic=magic, skill=entry.number)
    points = entry.within(1, 100) if entry.numbers else lore.points or 1
    if magic == "spirit" and lore.points not in (None, points):
        raise Refusal(f"{name} is a {lore.points}-point spell. Leave the number out.")
    return Spell(name=name, magic=magic, points=points)
