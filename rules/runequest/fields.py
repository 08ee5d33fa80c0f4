"""Every value on a sheet that the GM can set, by the name they would type."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, get_args

from rules.base import Refusal
from rules.names import match, tidy
from rules.runequest import body, grimoire
from rules.runequest.characteristics import AVERAGE, CATEGORIES, CHARACTERISTICS, Characteristic, hit_points
from rules.runequest.reader import with_active, with_location
from rules.runequest.scores import Scores, learned, rebased, skill_names
from rules.runequest.sheet import DAMAGE_TYPES, MOST, Adventurer, Armor, Cult, Spell, Weapon
from rules.runequest.skills import SKILLS
from rules.sheet import NOTES_LENGTH, Side, State
from rules.statline import entries
from rules.working import Sum

Setter = Callable[[str], Adventurer]
Read = Callable[[str], Any]


def whole(text: str) -> int:
    try:
        return int(text.strip().removesuffix("%").replace("−", "-")[:12])
    except ValueError:
        raise Refusal(f"“{text[:20]}” is not a whole number. Give one, such as 12.") from None


def _decimal(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise Refusal(f"“{text[:20]}” is not a number. Give one, such as 2.5.") from None


def _up_to(most: int, text: str, least: int = 0) -> int:
    if not least <= whole(text) <= most:
        raise Refusal(f"That runs from {least} to {most}. Give a number in that range.")
    return whole(text)


def _word(*words: str) -> Read:
    return lambda text: match(text, words, "value")


def _flag(text: str) -> bool:
    return match(text, ("yes", "no"), "value", {"true": "yes", "false": "no"}) == "yes"


def _or_none(read: Read) -> Read:
    return lambda text: None if text.strip().casefold() in ("none", "auto") else read(text)


def _dice(text: str) -> str:
    return "".join(text.lower().split())


_PLAIN: Mapping[str, tuple[str, Read]] = {
    "side": ("side", _word(*get_args(Side))),
    "gold": ("gold", whole),
    "notes": ("notes", lambda text: tidy(text, "note", NOTES_LENGTH)),
    "tags": ("tags", lambda text: tuple(tidy(t) for t in text.split(",") if t.strip() not in ("", "none"))),
    "natural armor": ("natural_armor", whole),
    "damage modifier": ("damage_modifier", _or_none(_dice)),
    "load": ("load", _decimal),
    "absorbed": ("absorbed", whole),
    "free INT": ("free_int", _or_none(whole)),
    "fetch INT": ("fetch_int", _or_none(whole)),
    "cult": ("cult", _word(*get_args(Cult))),
    "spirit magic user": ("spirit_magic_user", _flag),
}
_WEAPON: Mapping[str, tuple[str, Read]] = {
    "damage": ("damage", _dice),
    "type": ("type", _word(*DAMAGE_TYPES)),
    "rank": ("rank", whole),
    "hands": ("hands", whole),
    "flight": ("flight", _word("melee", "thrown", "missile")),
    "min STR": ("min_str", whole),
    "min DEX": ("min_dex", whole),
    "ENC": ("enc", _decimal),
    "dropped": ("dropped", _flag),
}
ALIASES = {"life": "hp", "hit points": "hp", "mp": "magic points", "armor": "natural armor", "ENC": "load"}


class Fields:
    def __init__(self, scores: Scores) -> None:
        self.scores, self.sheet = scores, scores.sheet

    def all(self) -> dict[str, Setter]:
        sheet = self.sheet
        found: dict[str, Setter] = {
            "hp": lambda text: sheet.but(hp=_up_to(sheet.max_hp, text)),
            "max hp": lambda text: _resized(sheet, "hp", whole(text)),
            "magic points": lambda text: sheet.but(magic_points=_up_to(sheet.max_magic_points, text)),
            "max magic points": lambda text: _resized(sheet, "magic_points", whole(text)),
            "fatigue": self._fatigue,
            "state": self._state,
            "shape": self._shape,
        }
        found |= {name: partial(self._characteristic, name) for name in CHARACTERISTICS}
        found |= {label: partial(_plain, sheet, lambda new: new, *how) for label, how in _PLAIN.items()}
        found |= {name: partial(self.skill, name) for name in (*skill_names(sheet), *SKILLS)}
        found |= {
            f"{name} category": partial(self._category, name) for name in sheet.skills if name not in SKILLS
        }
        for location in body.locations(sheet):
            found[f"{location} hp"] = partial(self._location, location)
            found[f"{location} max hp"] = partial(self._location_max, location)
        for weapon in sheet.arms:
            found.update(self._weapon(weapon))
        for piece in sheet.armor:
            found.update(self._armor(piece))
        for spell in sheet.spells:
            found.update(self._spell(spell))
        lasting = [name for name, lore in grimoire.SPELLS.items() if lore.lasts or name == "Warding"]
        return found | {f"active {name}": partial(self._active, name) for name in lasting}

    def _stored(self, base: int, score: Sum, text: str) -> int:
        """An NPC's percentages are typed as final, and an adventurer's before their modifiers."""
        typed = _up_to(MOST, text)
        return typed if self.sheet.side == "pc" else rebased(base, score, typed)

    def skill(self, name: str, text: str) -> Adventurer:
        stored = self._stored(learned(self.sheet, name), self.scores.skill(name), text)
        return self.sheet.but(skills={**self.sheet.skills, name: stored})

    def _category(self, name: str, text: str) -> Adventurer:
        return self.sheet.but(categories={**self.sheet.categories, name: match(text, CATEGORIES, "category")})

    def _characteristic(self, name: Characteristic, text: str) -> Adventurer:
        old = self.sheet
        new = old.but(characteristics={**old.characteristics, name: _up_to(200, text, 1)})
        if old.max_hp == hit_points(old.characteristics):
            new = _resized(new, "hp", hit_points(new.characteristics))
        if old.max_magic_points == old.characteristics.get("POW", AVERAGE):
            new = _resized(new, "magic_points", new.value("POW"))
        return new

    def _fatigue(self, text: str) -> Adventurer:
        if (most := self.sheet.max_fatigue) is None:
            raise Refusal(f"{self.sheet.name} has no STR and CON, so never tires. Set those first.")
        return self.sheet.but(fatigue_lost=most - _up_to(most, text, min(most, -MOST)))

    def _state(self, text: str) -> Adventurer:
        state = match(text, get_args(State), "state")
        return self.sheet.but(state=state, hp=max(self.sheet.hp, int(state != "dead")))

    def _shape(self, text: str) -> Adventurer:
        sheet = self.sheet.but(shape={}, location_hp={}, wounds={})
        for entry in () if text.strip().casefold() == "humanoid" else entries(text):
            sheet = with_location(sheet, entry)
        if max(sheet.shape.values(), default=20) != 20:
            raise Refusal("The last hit location must reach 20, as in “tail 6 5, body 16 9, head 20 5”.")
        return sheet

    def _location(self, name: str, text: str) -> Adventurer:
        """As with a blow, what the location loses or regains goes for the total too."""
        sheet, full = self.sheet, body.full_hp(self.sheet, name)
        left = _up_to(full, text, -MOST)
        hp = min(sheet.max_hp, max(0, sheet.hp + left - body.hp_left(sheet, name)))
        return sheet.but(hp=hp, wounds={k: n for k, n in {**sheet.wounds, name: full - left}.items() if n})

    def _location_max(self, name: str, text: str) -> Adventurer:
        return self.sheet.but(location_hp={**self.sheet.location_hp, name: whole(text)})

    def _active(self, spell: str, text: str) -> Adventurer:
        return with_active(self.sheet, spell, _up_to(MOST, text))

    def _weapon(self, weapon: Weapon) -> Iterator[tuple[str, Setter]]:
        put, name = self.sheet.with_weapon, weapon.name
        hows: dict[str, tuple[str, Read]] = {
            "attack": ("attack", partial(self._stored, weapon.attack, self.scores.attack(weapon))),
            "parry": ("parry", partial(self._stored, weapon.parry, self.scores.parry(weapon))),
            "AP": ("ap", partial(_up_to, weapon.max_ap)),
            **_WEAPON,
        }
        yield from ((f"{name} {label}", partial(_plain, weapon, put, *how)) for label, how in hows.items())
        yield f"{name} max AP", lambda text: put(weapon.but(ap=whole(text), max_ap=whole(text)))

    def _armor(self, piece: Armor) -> Iterator[tuple[str, Setter]]:
        yield f"{piece.name} AP", partial(_plain, piece, self.sheet.with_armor, "points", whole)
        yield f"{piece.name} ENC", partial(_plain, piece, self.sheet.with_armor, "enc", _decimal)

    def _spell(self, spell: Spell) -> Iterator[tuple[str, Setter]]:
        setter = partial(_plain, spell, self.sheet.with_spell)
        if spell.magic == "sorcery":
            read = partial(self._stored, spell.skill, self.scores.spell(spell))
            yield f"{spell.name} skill", partial(setter, "skill", read)
        else:
            yield f"{spell.name} points", partial(setter, "points", whole)
        if spell.magic == "divine":
            yield f"{spell.name} spent", partial(setter, "spent", partial(_up_to, spell.points))


def _plain(
    owner: Adventurer | Weapon | Armor | Spell,
    put: Callable[[Any], Adventurer],
    field: str,
    read: Read,
    text: str,
) -> Adventurer:
    return put(owner.but(**{field: read(text)}))


def _resized(sheet: Adventurer, field: str, most: int) -> Adventurer:
    """With a new maximum, and as much lost as before; the dead stay at 0."""
    now = getattr(sheet, field)
    kept = max(0, most - (getattr(sheet, f"max_{field}") - now)) if now else 0
    return sheet.but(**{field: kept, f"max_{field}": most})
