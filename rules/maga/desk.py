"""The GM's edits, which pass through the same rules as a blow."""

from collections.abc import Callable, Iterable
from typing import cast, get_args

from rules.base import Refusal
from rules.maga import conjuring, mana, stats, tables, wounds
from rules.maga.items import armor_called
from rules.maga.scores import Game
from rules.maga.sheet import FARTHEST, MOST_POINTS, MagaSheet
from rules.maga.tables import WoundName
from rules.names import exact, listed, match, tidy
from rules.requests import Act
from rules.sheet import MOST_GEAR, MOST_GOLD, Side, State
from rules.statline import Entry, entries

_NONE = ("none", "default")


def damage(play: Game, act: Act) -> None:
    amount = act.amount or 0
    if not 1 <= amount <= MOST_POINTS:
        raise Refusal(f"Damage is 1 to {MOST_POINTS}. To take a wound away, use /gm heal.")
    if play[act.character].state == "dead":
        raise Refusal(f"{act.character} is already dead. /gm set can change the state.")
    play.headline(f"{amount} damage to {act.character}", "bad")
    play.details["damage"] = amount
    wounds.inflict(play, act.character, amount)


def heal(play: Game, act: Act) -> None:
    """Clears `amount` boxes, the worst first, or all; `subject` keeps it to one row."""
    sheet = play[act.character]
    if sheet.state == "dead":
        raise Refusal(f"{sheet.name} is dead. Change the state with /gm set first.")
    if act.amount is not None and act.amount < 1:
        raise Refusal("Heal 1 or more wounds, or leave the amount out to heal them all.")
    row = act.subject and match(act.subject, sheet.wounds, f"wound on {sheet.name}")
    healed = [name for name in reversed(wounds.in_order(sheet.wounds)) if row in ("", name)][: act.amount]
    left = list(sheet.wounds)
    for name in healed:
        left.remove(name)
    wounds.set_wounds(play, sheet.name, tuple(left))
    play.headline(f"{sheet.name} is {wounds.health(play[sheet.name])}", "good")
    play.say(f"Healed: {listed(healed) or 'no wound'}.")


def adventure(play: Game, act: Act) -> None:
    play.headline("A new adventure begins")
    play.say("Isles of Maga resets nothing. Mana returns with /gm time, and wounds mend with /gm heal.")


def _whole(field: str, value: str) -> int:
    try:
        return int(value.replace("−", "-").replace(",", ""))
    except ValueError:
        raise Refusal(f"Set {field} to a whole number, such as 4.") from None


def _number(field: str, value: str, low: int, high: int) -> int:
    if not low <= (number := _whole(field, value)) <= high:
        raise Refusal(f"Set {field} to a number from {low:,} to {high:,}.")
    return number


def _words(value: str) -> list[str]:
    found = [] if exact(value, _NONE) else entries(value)
    if any(entry.numbers or entry.dice for entry in found):
        raise Refusal("Give names without numbers, parted by commas, or “none”.")
    return [entry.name for entry in found]


def _some(value: str, names: Iterable[str], what: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(match(word, names, what) for word in _words(value)))


def _text(value: str) -> str:
    return "" if exact(value, _NONE) else tidy(value)


def _wounds(play: Game, name: str, value: str) -> None:
    marked = cast("tuple[WoundName, ...]", tuple(match(w, tables.WOUNDS, "wound") for w in _words(value)))
    if any(marked.count(row.name) > row.boxes for row in tables.WOUND_TRACK):
        raise Refusal("The track holds three Scratches and one of each other wound. Name fewer.")
    wounds.set_wounds(play, name, marked)


def _state(play: Game, name: str, value: str) -> None:
    wounds.set_state(play, name, cast("State", match(value, get_args(State), "state")))


def _mana(play: Game, name: str, value: str) -> None:
    mana.set_left(play, name, _number("mana (max mana sets its limit)", value, 0, play[name].max_mana))


def _bound(play: Game, name: str, value: str) -> None:
    conjuring.unbind(play, name)
    if _text(value):
        names = [weapon.name for weapon in play[name].weapons]
        conjuring.bind(play, name, names.index(match(value, names, f"weapon of {name}'s")))


def _tags(value: str) -> tuple[str, ...]:
    if len(tags := tuple(dict.fromkeys(_words(value)))) > MOST_GEAR:
        raise Refusal(f"A character has at most {MOST_GEAR} tags. Name fewer.")
    return tags


_RULED: dict[str, Callable[[Game, str, str], None]] = {
    "wounds": _wounds,
    "state": _state,
    "mana": _mana,
    "bound weapon": _bound,
}
_PLAIN: dict[str, Callable[[str], object]] = {
    "side": lambda value: match(value, get_args(Side), "side"),
    "race": _text,
    "cleric of": lambda value: stats.deity(_text(value)),
    "traits": lambda value: _some(value, tables.TRAITS, "trait"),
    "spells": lambda value: _some(value, tables.SPELLS, "spell"),
    "deity spells": lambda value: _some(value, tables.SPELLS, "spell"),
    "armor": lambda value: armor_called(value) or match(value, tables.ARMOR, "armor", {"none": "unarmored"}),
    "glasses": lambda value: match(value, ("yes", "no"), "value") == "yes",
    "tags": _tags,
    "gold": lambda value: _number("gold", value, 0, MOST_GOLD),
}
_DERIVED = {"max mana": "mana_pool", "Action Points": "fixed_action_points"}


def _weapon_fields(sheet: MagaSheet) -> dict[str, tuple[int, str]]:
    numbered = reversed(list(enumerate(sheet.weapons)))
    return {
        f"{w.name} {part}": (index, part) for index, w in numbered for part in ("range", "kind", "magical")
    }


def fields(sheet: MagaSheet) -> list[str]:
    return [*_RULED, *stats.NUMBERS, *_PLAIN, *_weapon_fields(sheet)]


def _set_weapon(play: Game, name: str, index: int, part: str, value: str) -> None:
    weapons = list(play[name].weapons)
    if part == "range":
        changed = weapons[index].but(range=_number("a range", value, 1, FARTHEST) if _text(value) else None)
    elif part == "kind":
        changed = weapons[index].but(kind=match(value, tables.WEAPON_CLASSES, "kind of weapon"))
    else:
        changed = weapons[index].but(magical=match(value, ("yes", "no"), "value") == "yes")
    weapons[index] = changed
    play.change(name, weapons=tuple(weapons))
    if changed.bound_to in play.sheets:
        play.change(changed.bound_to, bound_weapon=changed)


def set_value(play: Game, act: Act) -> None:
    sheet, value = play[act.character], tidy(act.value, "value", 300)
    field = match(act.subject, fields(sheet), "field", stats.ALIASES)
    play.headline(f"{sheet.name}'s {field}: {value}")
    if field in _RULED:
        _RULED[field](play, sheet.name, value)
    elif field in _PLAIN:
        play.put(sheet.but(**{field.replace(" ", "_"): _PLAIN[field](value)}))
    elif field in _DERIVED and exact(value, _NONE):
        play.put(sheet.but(**{_DERIVED[field]: None}))
    elif field in stats.NUMBERS:
        play.put(stats.with_number(sheet, field, Entry(field, (_whole(field, value),))))
    else:
        _set_weapon(play, sheet.name, *_weapon_fields(sheet)[field], value)
    if play[sheet.name].state != sheet.state:
        play.say(f"{sheet.name} is {wounds.health(play[sheet.name])}.")
