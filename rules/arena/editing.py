"""/gm set: any value on the sheet, within its bounds."""

import re
from typing import get_args

from rules.arena.chances import DEFENSES, with_chance, with_defense
from rules.arena.harm import start_bleeding, with_hp
from rules.arena.reading import NUMBER_ALIASES, NUMBERS, PERCENT, field_of
from rules.arena.sheet import MOST_POINTS, ArenaSheet, Item, Kind, Save, Spell, Sphere, Thing, Weapon, revised
from rules.base import Refusal
from rules.names import match, tidy
from rules.play import Play
from rules.requests import Act
from rules.sheet import MOST_GOLD, NOTES_LENGTH, Side, State

_RANGES = NUMBERS | {
    "HP": (0, MOST_POINTS),
    "Max HP": NUMBERS["HP"],
    "Max armor": NUMBERS["Armor"],
    "Gold": (0, MOST_GOLD),
}
_OTHERS = ("Bleeding", "State", "Side", "Tags", "Notes")
_PARTS = {
    Weapon: ("chance", "bonus", "damage", "kind", "equipped", "broken"),
    Item: ("bonus", "equipped"),
    Spell: ("chance", "damage", "sphere", "save"),
}
_WORDS = {"kind": get_args(Kind), "sphere": get_args(Sphere), "save": get_args(Save)}
_YES_NO = {"true": "yes", "on": "yes", "1": "yes", "false": "no", "off": "no", "0": "no"}


def _parts(sheet: ArenaSheet) -> dict[str, tuple[Thing, str]]:
    things: list[Thing] = [*sheet.arms, *sheet.items, *sheet.spells]
    return {f"{thing.name} {part}": (thing, part) for thing in things for part in _PARTS[type(thing)]}


def fields(sheet: ArenaSheet) -> list[str]:
    return [*_RANGES, *_OTHERS, *_parts(sheet)]


def set_value(play: Play[ArenaSheet], act: Act) -> None:
    before = play[act.character]
    parts = _parts(before)
    bare = {thing.name: f"{thing.name} {_PARTS[type(thing)][0]}" for thing, _ in parts.values()}
    field = match(act.subject, fields(before), "value on the sheet", bare | NUMBER_ALIASES)
    if field in _RANGES:
        play.put(_with_number(before, field, _number(field, act.value, *_RANGES[field])))
    elif field in _OTHERS:
        _set_other(play, before, field, act.value)
    else:
        play.put(before.having(_with_part(before, field, *parts[field], act.value)))
    sheet = play[act.character]
    play.headline(f"The GM sets {sheet.name}'s {field}")
    play.report(sheet, f"{field}: {tidy(act.value, 'value', NOTES_LENGTH)}")
    if sheet.state != before.state:
        play.say(f"{sheet.name} is {play.system.health(sheet)}.")


def _with_number(sheet: ArenaSheet, field: str, number: int) -> ArenaSheet:
    """A value set above its maximum raises the maximum; a maximum set below its value lowers the value."""
    match field:
        case "HP":
            return with_hp(sheet.but(max_hp=max(sheet.max_hp, number)), number)
        case "Max HP":
            return sheet.but(max_hp=number, hp=min(sheet.hp, number))
        case "Armor":
            return sheet.but(armor=number, max_armor=max(sheet.max_armor, number))
        case "Max armor":
            return sheet.but(max_armor=number, armor=min(sheet.armor, number))
    return with_defense(sheet, field, number) if field in DEFENSES else sheet.but(**{field_of(field): number})


def _set_other(play: Play[ArenaSheet], sheet: ArenaSheet, field: str, value: str) -> None:
    cleared = value.strip().casefold() == "none"
    match field:
        case "Bleeding" if _yes(value):
            start_bleeding(play, sheet.name)
        case "Bleeding":
            play.put(sheet.but(bleeding=None))
        case "State":
            play.put(sheet.but(state=match(value, get_args(State), "state", {"down": "unconscious"})))
        case "Side":
            play.put(sheet.but(side=match(value, get_args(Side), "side")))
        case "Tags":
            tags = () if cleared else tuple(tidy(tag, "tag") for tag in value.split(",") if tag.strip())
            play.put(revised(sheet, field, tags=tags))
        case _:
            play.put(sheet.but(notes="" if cleared else tidy(value, "note", NOTES_LENGTH)))


def _with_part(sheet: ArenaSheet, field: str, thing: Thing, part: str, typed: str) -> Thing:
    value: object = typed
    if part == "chance":
        value = chance = _number(field, typed, *PERCENT)
        if isinstance(thing, Weapon):
            return with_chance(sheet, thing, chance)
    elif part == "bonus":
        value = _number(field, typed, -100, 100)
    elif part in _WORDS:
        value = match(typed, _WORDS[part], part)
    elif part != "damage":
        value = _yes(typed)
    return revised(thing, thing.name, **{part: value})


def _number(field: str, typed: str, low: int, high: int) -> int:
    found = re.fullmatch(r"([+-]?\d{1,10})%?", "".join(typed.split()).replace("−", "-").replace(",", ""))
    if not found or not low <= int(found[1]) <= high:
        raise Refusal(f"Set {field} to a whole number from {low} to {high:,}.")
    return int(found[1])


def _yes(typed: str) -> bool:
    return match(typed, ("yes", "no"), "value", _YES_NO) == "yes"
