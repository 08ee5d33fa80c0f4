"""Gaining, losing, wearing and pricing weapons and armor."""

from math import ceil

from pydantic import ValidationError

from rules.base import Refusal
from rules.names import exact, match
from rules.requests import Act
from rules.runequest import armory, grimoire, wounds
from rules.runequest.reader import joined
from rules.runequest.scores import Scores, Table, rebased
from rules.runequest.sheet import Adventurer, Armor, Spell, Weapon, named, refusal_of
from rules.runequest.view import overlap_warning
from rules.sheet import MOST_GOLD
from rules.statline import entries
from rules.system import Move


def items(sheet: Adventurer) -> list[str]:
    return [*(w.name for w in sheet.weapons), *(p.name for p in sheet.armor), *sheet.gear]


def read_item(sheet: Adventurer, typed: str) -> Weapon | Armor | Spell | None:
    """None for plain gear."""
    try:
        found = list(joined(entries(typed)))
    except Refusal:
        return None  # Such as "50 feet of rope, 3".
    if len(found) != 1:
        if any(entry.dice for entry in found):
            raise Refusal("Give one weapon at a time, as in “axe 45 1d8+2 slashing ap 8”.")
        return None
    entry = found[0]
    try:
        if entry.dice or entry.after or exact(entry.name, armory.WEAPONS):
            return armory.weapon_of(entry)
        if exact(typed, ["shield"]):
            raise Refusal("For the spell write “Shield 1”; for one to parry with, “shield 40 ap 12”.")
        return armory.armor_of(entry, sheet) or grimoire.spell_of(entry)
    except ValidationError as error:
        raise refusal_of(error) from None


def give(play: Table, name: str, typed: str) -> str | None:
    """Add a weapon, armor or a spell and return its name; None if `typed` is none of those."""
    sheet, item = play[name], read_item(play[name], typed)
    if isinstance(item, Weapon) and sheet.side != "pc":
        scores = Scores.of(play, sheet)
        item = item.but(
            attack=rebased(item.attack, scores.attack(item), item.attack),
            parry=rebased(item.parry, scores.parry(item), item.parry),
        )
    if item:
        _add(play, sheet, item)
    return item.name if item else None


def _add(play: Table, sheet: Adventurer, item: Weapon | Armor | Spell) -> None:
    if isinstance(item, Spell):
        play.put(sheet.with_spell(item).checked())
    elif named(sheet.weapons, item.name) or named(sheet.armor, item.name):
        raise Refusal(f"{sheet.name} has a {item.name} already. Take that away, or use another name.")
    elif isinstance(item, Weapon):
        wounds.settle(play, sheet.with_weapon(item).checked())
    else:
        _dress(play, sheet.with_armor(item).checked())


def take(play: Table, name: str, typed: str, to: str) -> str | None:
    """Remove a weapon, armor or a spell and return its name; None if `typed` is plain gear."""
    sheet = play[name]
    spells = [spell.name for spell in sheet.spells if play.by_gm and not to]
    wanted = match(typed, [*items(sheet), *spells], f"item of {name}'s")
    item = (
        named(sheet.weapons, wanted)
        or named(sheet.armor, wanted)
        or (wanted in spells and named(sheet.spells, wanted))
    )
    if not item:
        return None
    if to and isinstance(item, Weapon) and (item.dropped or not item.hands):
        raise Refusal(f"{name} is not holding the {item.name}, so cannot hand it over.")
    kept = {
        field: tuple(x for x in getattr(sheet, field) if x is not item)
        for field in ("weapons", "armor", "spells")
    }
    wounds.settle(play, sheet.but(**kept))
    if to and isinstance(item, Weapon):
        # Skill belongs to the hand, not the weapon.
        _add(play, play[to], item.but(attack=armory.PLAIN_SKILL, parry=armory.PLAIN_SKILL))
        play.say(f"{to} has it at {armory.PLAIN_SKILL}% until a GM sets their skill.")
    elif to:
        _add(play, play[to], item.but(worn=False))
    return item.name


def _dress(play: Table, sheet: Adventurer) -> None:
    wounds.settle(play, sheet)
    fatigue = f", fatigue {sheet.fatigue}/{sheet.max_fatigue}" * (sheet.fatigue is not None)
    play.report(sheet, f"ENC {sheet.enc:g}{fatigue}")
    if warning := overlap_warning(sheet):
        play.report(sheet, warning)
        play.tell_gm(f"{sheet.name}: {warning}")


def wear(play: Table, act: Act) -> None:
    sheet = play[act.character]
    piece = named(sheet.armor, act.subject) or read_item(sheet, act.subject)
    if not isinstance(piece, Armor):
        names = [*(each.name for each in sheet.armor), *armory.SUITS]
        wear(play, act.but(subject=match(act.subject, names, "armor")))
        return
    old = named(sheet.armor, piece.name)
    if old and not any(letter.isdigit() for letter in act.subject):
        piece = old
    if not act.by_gm and piece != old and (old or armory.too_good(piece, sheet)):
        raise Refusal("Only a GM can give armor those numbers. Ask them for /gm give or /gm set.")
    _dress(play, sheet.with_armor(piece.but(worn=True)).checked())
    play.headline(f"{sheet.name} wears {piece.name}")


def _armor_names(sheet: Adventurer) -> list[str]:
    return [piece.name for piece in sheet.armor]


def _put_on(play: Table, act: Act) -> None:
    sheet, worn = play[act.character], act.move == "equip"
    pieces = {piece.name: piece for piece in sheet.armor}
    piece = pieces[match(act.subject, pieces, f"armor of {sheet.name}'s")]
    _dress(play, sheet.with_armor(piece.but(worn=worn)))
    play.headline(f"{sheet.name} {'puts on' if worn else 'takes off'} {piece.name}")


def _dropped(sheet: Adventurer) -> list[str]:
    return [weapon.name for weapon in sheet.weapons if weapon.dropped]


def retrieve(play: Table, act: Act) -> None:
    sheet = play[act.character]
    if not (names := _dropped(sheet)):
        raise Refusal(f"{sheet.name} has all their weapons. There is nothing to retrieve.")
    name = match(act.subject, names, "thrown weapon") if act.subject else names[0]
    weapons = tuple(weapon.but(dropped=False) if weapon.name == name else weapon for weapon in sheet.weapons)
    play.change(sheet.name, weapons=weapons)
    play.headline(f"{sheet.name} retrieves the {name}")


def price(play: Table, act: Act) -> None:
    if act.amount is None or not 1 <= act.amount <= MOST_GOLD:
        raise Refusal(f"Give the book's price as an amount from 1 to {MOST_GOLD:,}.")
    cost = ceil(act.amount / 3)
    play.details["price"] = cost
    play.private = False
    play.headline(f"That armor costs {cost:,}")
    play.say(f"A third of the book's {act.amount:,}, rounded up, whatever its ENC.")


_PIECE = ("character", "subject")
MOVES: tuple[Move[Adventurer], ...] = (
    Move(
        "wear",
        "Put on armor; subject: chainmail, plate head, ring mail 5 12.5",
        wear,
        _PIECE,
        desk=True,
        subjects=lambda sheet: [*_armor_names(sheet), *armory.SUITS],
    ),
    Move("equip", "Put armor back on; subject: the piece", _put_on, _PIECE, desk=True, subjects=_armor_names),
    Move("unequip", "Take armor off; subject: the piece", _put_on, _PIECE, desk=True, subjects=_armor_names),
    Move("retrieve", "Pick up a thrown weapon", retrieve, takes=("subject",), subjects=_dropped),
    Move("price", "What armor costs; amount: the book's price", price, ("amount",), desk=True),
)
