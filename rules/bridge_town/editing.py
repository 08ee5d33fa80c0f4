"""Setting any value on a sheet."""

import re
from collections.abc import Callable
from functools import partial
from typing import get_args

from rules.base import Refusal
from rules.bridge_town import armory, wounds
from rules.bridge_town.book import ABILITIES, ALIASES, FORTUITOUS_USES, QUALITY_ALIASES, SPELLS, TALENTS
from rules.bridge_town.npcs import NUMBERS
from rules.bridge_town.sheet import (
    MENTOR_LENGTH,
    MOST_POINTS,
    MOST_SCORE,
    MOST_WOUNDS,
    Case,
    Character,
    Place,
    WeaponKind,
)
from rules.names import fold, match, tidy
from rules.requests import Act
from rules.sheet import MOST_GEAR, MOST_GOLD, NOTES_LENGTH, Side, State

Setter = Callable[[Case, str, str], object]
"""Takes the character's name and the text typed, and returns the value as it was set."""

_PLAIN = {
    **{
        name: (name.replace(" ", "_"), *NUMBERS[name])
        for name in ("armor", "coat", "treatments", "dispel cost")
    },
    "gold": ("gold", 0, MOST_GOLD),
    "fortuitous": ("fortuitous_left", 0, MOST_POINTS),
    "fortuitous per roll": ("fortuitous_per_roll", 1, 7),
}
_ALIASES = {**QUALITY_ALIASES, **ALIASES, "fortuitous left": "fortuitous", "wounds": "bleeding"}


def _number(text: str, low: int, high: int) -> int:
    digits = re.fullmatch(r"([+-]?\d{1,12})\s*%?", text.strip().replace(",", "").replace("−", "-"))
    if not digits or not low <= int(digits[1]) <= high:
        raise Refusal(f"That takes a whole number from {low:,} to {high:,}. Give one in that range.")
    return int(digits[1])


def _optional(text: str, high: int) -> int | None:
    return None if fold(text) in ("none", "auto") else _number(text, 0, high)


def _yes(text: str) -> bool:
    return match(text, ("yes", "no"), "value", {"true": "yes", "false": "no"}) == "yes"


def _field(field: str, read: Callable[[str], object]) -> Setter:
    return lambda play, name, text: getattr(play.change(name, **{field: read(text)}), field)


def _life(play: Case, name: str, text: str) -> int:
    life = _number(text, 0, MOST_POINTS)
    if life > play[name].max_life:
        raise Refusal(f"{name}'s Life is at most {play[name].max_life}. Set max life first.")
    wounds.set_life(play, name, life)
    wounds.tell_life(play, name)
    return life


def _power(play: Case, name: str, text: str) -> int:
    power = _number(text, 0, MOST_POINTS)
    if power > play[name].max_power:
        raise Refusal(f"{name}'s Power is at most {play[name].max_power}. Set max power first.")
    return play.change(name, power=power).power


def _maximum(field: str, low: int, play: Case, name: str, text: str) -> int:
    most = _number(text, low, MOST_POINTS)
    play.change(name, **{f"max_{field}": most, field: min(most, getattr(play[name], field))})
    return most


def _state(play: Case, name: str, text: str) -> str:
    states: dict[str, State] = {state: state for state in get_args(State)}
    wounds.set_state(play, name, states[match(text, states, "state")])
    return play[name].state


def _bleeding(play: Case, name: str, text: str) -> int:
    count = _number(text, 0, 0 if play[name].state == "dead" else MOST_WOUNDS)
    for _ in range(count - len(play.change(name, wounds=play[name].wounds[:count], last_point=None).wounds)):
        wounds.open_wound(play, name)
    return count


def _ability(play: Case, name: str, text: str) -> str:
    ability = match(text, [*ABILITIES, "none"], "ability", {title: key for key, title in ABILITIES.items()})
    uses = FORTUITOUS_USES * (ability == "fortuitous")
    play.change(name, ability=None if ability == "none" else ability, fortuitous_left=uses)
    return ability


def _affinity(play: Case, name: str, text: str) -> str | None:
    return play.change(name, affinity=match(text, play[name].known_spells, f"spell of {name}'s")).affinity


def _tags(text: str) -> tuple[str, ...]:
    tags = tuple(tidy(tag, "tag") for tag in text.split(",") if fold(tag) not in ("", "none"))
    if len(tags) > MOST_GEAR:
        raise Refusal(f"A character has at most {MOST_GEAR} tags. Leave some out.")
    return tags


def _score(field: str, key: str, play: Case, name: str, text: str) -> int:
    score = _number(text, 0, MOST_SCORE)
    play.put(armory.scored(play[name], field, key, score))
    return score


def _weapon(
    weapon: str, field: str, read: Callable[[str], object], play: Case, name: str, text: str
) -> object:
    value = read(text)
    sheet = play[name].with_weapon(weapon, **{field: value})
    if (now := sheet.weapon(weapon)) and field in ("life", "max_life") and isinstance(value, int):
        most = max(0, value, now.max_life or 0)
        sheet = sheet.with_weapon(
            weapon, max_life=most, life=most if now.life is None else min(most, now.life)
        )
    play.put(sheet)
    return value


def _store(item: str, field: str, high: int, play: Case, name: str, text: str) -> int:
    value = _number(text, 0, high)
    stores = (store.but(**{field: value}) if store.name == item else store for store in play[name].stores)
    play.change(name, stores=tuple(stores))
    return value


_FIELDS: dict[str, Setter] = {
    "life": _life,
    "max life": partial(_maximum, "life", 1),
    "power": _power,
    "max power": partial(_maximum, "power", 0),
    **{
        key: _field(field, partial(_number, low=low, high=high)) for key, (field, low, high) in _PLAIN.items()
    },
    "dodge": _field("dodge", partial(_optional, high=MOST_SCORE)),
    "parry": _field("parry", partial(_optional, high=MOST_SCORE)),
    "state": _state,
    "side": _field("side", lambda text: match(text, get_args(Side), "side")),
    "mounted": _field("mounted", _yes),
    "bleeding": _bleeding,
    "ability": _ability,
    "affinity": _affinity,
    "mentor": _field("mentor", lambda text: tidy(text, "mentor", MENTOR_LENGTH)),
    "notes": _field("notes", lambda text: tidy(text, "note", NOTES_LENGTH)),
    "tags": _field("tags", _tags),
}
_WEAPON_FIELDS: dict[str, tuple[str, Callable[[str], object]]] = {
    "life": ("life", partial(_number, low=-MOST_POINTS, high=MOST_POINTS)),
    "max life": ("max_life", partial(_number, low=0, high=MOST_POINTS)),
    "damage": ("damage", armory.read_dice),
    "thrown damage": ("thrown_damage", lambda text: None if fold(text) == "none" else armory.read_dice(text)),
    "two-hand bonus": ("two_hand_bonus", partial(_number, low=0, high=100)),
    "class": ("initiative", partial(_number, low=1, high=5)),
    "parry": ("parry", partial(_optional, high=MOST_SCORE)),
    "parries thrown": ("sword", _yes),
    "range": ("range", partial(_number, low=0, high=MOST_POINTS)),
    "kind": ("kind", lambda text: match(text, get_args(WeaponKind), "kind")),
    "place": ("place", lambda text: match(text, get_args(Place), "place")),
}
_STORE_FIELDS = {"charges": MOST_POINTS, "score": MOST_SCORE, "power": 100}


def fields(sheet: Character) -> dict[str, Setter]:
    found = dict(_FIELDS)
    for talent in (*TALENTS, *sheet.talents, *(weapon.talent for weapon in sheet.weapons)):
        found.setdefault(talent, partial(_score, "talents", talent))
    for spell in (*SPELLS, *sheet.spells):
        found.setdefault(spell, partial(_score, "spells", spell))
    for weapon in sheet.weapons:
        for key, (field, read) in _WEAPON_FIELDS.items():
            found.setdefault(f"{weapon.name} {key}", partial(_weapon, weapon.name, field, read))
    for store in sheet.stores:
        for field, high in _STORE_FIELDS.items():
            found.setdefault(f"{store.name} {field}", partial(_store, store.name, field, high))
    return found


def set_value(play: Case, act: Act) -> None:
    setters = fields(play[act.character])
    field = match(act.subject, setters, "value on the sheet", _ALIASES)
    value = setters[field](play, act.character, act.value)
    if field in ("life", "max life", "state"):
        play.change(act.character, may_reroll_life=False)
    play.private |= field == "notes"
    play.headline(f"{act.character}'s {field} is now {_shown(value)}")


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)
    return text[:100] or "unset"
