"""Casting a spell: its cost, its roll, and overcoming the target."""

from collections.abc import Mapping

from rules.base import Refusal
from rules.names import counted, match, tidy
from rules.requests import Cast
from rules.runequest import actions, barriers, grimoire, sorcery, spells
from rules.runequest.attack import rouse
from rules.runequest.checks import MAGIC_POINTS, Trial, attempt, contest, hardness
from rules.runequest.levels import SUCCESSES, TONES
from rules.runequest.scores import Scores, Table, circumstances
from rules.runequest.sheet import MOST, Adventurer, Spell
from rules.runequest.skills import SPIRIT_MAGIC
from rules.runequest.spells import Casting
from rules.settings import Extra, read_extras

STORED = Extra("magic points", "Warding: the magic points put into it", range(1, MOST))
WILLING = Extra("willing", "The target does not resist")
STRENGTH = Extra("strength", "What the spell counts as against barriers", range(1, MOST), gm_only=True)
UNBLOCKED = Extra("unblocked", "No barrier meets the spell", gm_only=True)
EXTRAS = (*sorcery.ARTS, STORED, WILLING, STRENGTH, UNBLOCKED)
MINUTES = {"spirit": 5, "divine": 15}

Extras = Mapping[Extra, int]


def cast(play: Table, request: Cast) -> None:
    sheet, extras = play[request.character], read_extras(request.extra, EXTRAS, by_gm=request.by_gm)
    spell = _spell(sheet, request.spell)
    target = _target(play, request, spell, extras)
    casting = _casting(play, request, spell, extras)
    rolls = (spell.name, SPIRIT_MAGIC) if spell.magic == "spirit" else (spell.name,)
    chance = Scores.of(play, sheet).spell(spell).plus(*circumstances(sheet, *rolls), hardness(request))
    resisted = grimoire.lore_of(spell).resisted and target != sheet.name and WILLING not in extras
    actions.act(play, sheet.name)
    if resisted and spell.name != "Befuddle":
        rouse(play, target)
    level, play.check = attempt(play, Trial(spell.name, chance, sheet.name, sheet.hidden))
    title = f"{sheet.name}'s {spell.name}{f' on {target}' * (target != sheet.name)}"
    play.headline(f"{level.capitalize()}: {title}", TONES[level])
    _pay(play, casting, cast=level in SUCCESSES)
    if level not in SUCCESSES:
        return
    if spell.magic == "sorcery":
        sorcery.describe(play, extras)
    unmet = target == sheet.name or UNBLOCKED in extras
    reached = target if unmet else barriers.reach(play, sheet.name, target, casting.strength)
    if reached != target:
        play.headline(f"{'Reflected' if reached else 'Stopped'}: {title}", "bad")
    if (
        reached
        and resisted
        and not _overcomes(play, sheet, sheet if reached == sheet.name else play[reached])
    ):
        play.headline(f"{'Resisted' if reached == target else 'Reflected, then resisted'}: {title}", "bad")
        reached = None
    play.details |= {"affected": reached, "strength": casting.strength}
    if reached:
        spells.take_effect(play, casting, reached)


def _spell(sheet: Adventurer, typed: str) -> Spell:
    known = {spell.name: spell for spell in sheet.spells}
    if not known:
        raise Refusal(f"{sheet.name} knows no spells. A GM can add one with /gm give, as in “Befuddle”.")
    aliases = {other: name for other, name in grimoire.SPELLINGS.items() if name in known}
    return known[match(typed, known, f"spell of {sheet.name}'s", aliases)]


def _target(play: Table, request: Cast, spell: Spell, extras: Extras) -> str:
    if len(request.targets) > 1:
        raise Refusal("A spell has one target. Name one.")
    family, target = grimoire.family(spell.name), next(iter(request.targets), request.character)
    if family and grimoire.lore_of(spell).resisted and not request.targets:
        raise Refusal(f"{spell.name} needs a target. Name one.")
    if family == "Warding" and target != request.character:
        raise Refusal("A Warding guards a place. Leave the target out, and name the place as subject.")
    if WILLING in extras and not request.by_gm and play[target].side == "foe":
        raise Refusal(f"Only a GM can rule that {target} is willing. Leave it out.")
    if request.subject and family not in ("Repair", "Warding"):
        raise Refusal(f"{spell.name} takes no subject; Repair and Warding do. Leave it out.")
    if (STORED in extras) != (family == "Warding"):
        raise Refusal("Warding, and no other spell, has magic points put into it: extra:“magic points 6”.")
    return target


def _casting(play: Table, request: Cast, spell: Spell, extras: Extras) -> Casting:
    sheet, stored = play[request.character], extras.get(STORED, 0)
    if spell.magic == "sorcery":
        if request.power is not None:
            raise Refusal("Sorcery is raised by levels, not power. Try extra:“intensity 3, duration 2”.")
        cost, minutes = 1 + sorcery.levels(play, sheet, extras), sorcery.minutes(play, extras)
        points = strength = 1 + extras.get(sorcery.INTENSITY, 0)
    else:
        if any(art in extras for art in sorcery.ARTS):
            raise Refusal(f"{spell.name} is {spell.magic} magic, and only sorcery has levels. Use power.")
        points, minutes = _points(sheet, spell, request.power), MINUTES[spell.magic]
        cost, strength = (points, points) if spell.magic == "spirit" else (0, barriers.DIVINE_POINT * points)
    cost = cost + stored if request.cost is None else request.cost
    if not 0 <= cost <= (purse := sheet.magic_points + sheet.absorbed):
        raise Refusal(f"That costs {counted(cost, 'magic point')}, and {sheet.name} can spend 0 to {purse}.")
    subject = request.subject and tidy(request.subject, "subject")
    return Casting(sheet.name, spell, points, extras.get(STRENGTH, strength), cost, minutes, subject, stored)


def _points(sheet: Adventurer, spell: Spell, power: int | None) -> int:
    fixed = grimoire.lore_of(spell).points
    ready = spell.points - (spell.spent if spell.magic == "divine" else 0)
    if ready < 1:
        raise Refusal(f"{sheet.name} has cast all their {spell.name}. A GM restores it with /gm heal.")
    if fixed and power not in (None, fixed):
        raise Refusal(f"{spell.name} is a {fixed}-point spell. Leave the power out.")
    if not fixed and power is not None and not 1 <= power <= ready:
        raise Refusal(
            f"{sheet.name} has {counted(ready, 'point')} of {spell.name}. Give a power from 1 to that."
        )
    return fixed or power or ready


def _pay(play: Table, casting: Casting, *, cast: bool) -> None:
    """A failure costs 1 magic point, and no divine magic. The absorbed pool goes first."""
    sheet, spell = play[casting.caster], casting.spell
    cost = casting.cost if cast else min(casting.cost, spell.magic != "divine")
    pooled = min(cost, sheet.absorbed)
    sheet = sheet.but(absorbed=sheet.absorbed - pooled, magic_points=sheet.magic_points - (cost - pooled))
    if cost:
        pool = f" ({pooled} absorbed)" * bool(pooled)
        play.report(sheet, f"{counted(cost, 'magic point')} spent{pool}, {sheet.magic_points} left.")
    if cast and spell.magic == "divine":
        spent = min(spell.points, spell.spent + casting.points)
        sheet = sheet.with_spell(spell.but(spent=spent))
        play.report(sheet, f"{counted(casting.points, 'divine point')} cast, {spell.points - spent} left.")
    play.put(sheet)
    play.details |= {"cost": int(cost), "affected": None}


def _overcomes(play: Table, caster: Adventurer, target: Adventurer) -> bool:
    """`caster` is the sheet from before the spell was paid for."""
    trial = contest(
        MAGIC_POINTS, caster.magic_points, target.magic_points, *circumstances(caster, MAGIC_POINTS)
    )
    level, check = attempt(play, trial._replace(roller=caster.name, hidden=caster.hidden or target.hidden))
    play.details["resistance"] = check.model_dump(mode="json")
    play.why("To overcome a target: 50%, and 5% more for each magic point the caster had over theirs.")
    return level in SUCCESSES
