"""What can be done in Maga besides a check, an attack and a spell."""

from rules.maga import actions, advancement, checks, conjuring, desk, gear, morale
from rules.maga.sheet import ATTRIBUTES, SKILLS, MagaSheet
from rules.maga.tables import GORA, PESTIUM, SPELLS
from rules.system import Move

_ABOUT = ("character", "subject")

MOVES: tuple[Move[MagaSheet], ...] = (
    Move(
        "action",
        "Spend Action Points on anything else: amount, subject",
        actions.other_action,
        takes=("amount", "subject"),
    ),
    Move(
        "turn undead",
        "A Cleric of Gora or Pestium tests an undead's Morale: target",
        morale.turn_undead,
        ("character", "targets"),
        ("difficulty",),
    ),
    Move(
        "dismiss",
        "End your Ghost Blade or Bound Weapon: subject",
        conjuring.dismiss,
        takes=("subject",),
        desk=True,
        subjects=conjuring.dismissible,
    ),
    Move(
        "raise",
        "Raise a skill or an attribute with experience: subject, amount",
        advancement.raise_score,
        _ABOUT,
        ("amount",),
        desk=True,
        subjects=lambda _: (*SKILLS, *ATTRIBUTES),
    ),
    Move(
        "gift",
        "Become a cleric for 2 Experience Points: subject is the deity",
        advancement.take_gift,
        _ABOUT,
        desk=True,
        subjects=lambda _: (f"Cleric of {GORA}", f"Cleric of {PESTIUM}"),
    ),
    Move("equip", "Wield or put on: subject", gear.equip, _ABOUT, desk=True, subjects=gear.equippable),
    Move("unequip", "Take off or let go: subject", gear.unequip, _ABOUT, desk=True, subjects=gear.removable),
    # The GM's
    Move(
        "experience",
        "Award Experience Points: amount, and as subject a skill to raise",
        advancement.award,
        takes=("amount", "subject"),
        gm_only=True,
        desk=True,
        subjects=lambda _: SKILLS,
    ),
    Move(
        "grant spell",
        "Teach a spell, or add it to a cleric's deity: subject",
        advancement.grant_spell,
        _ABOUT,
        gm_only=True,
        desk=True,
        subjects=lambda sheet: [spell for spell in SPELLS if spell not in sheet.castable],
    ),
    *(
        Move(
            name,
            f"{asks}: character, difficulty",
            morale.test,
            takes=("difficulty",),
            gm_only=True,
            desk=True,
        )
        for name, asks in (
            ("aggression", "Whether an NPC starts a fight"),
            ("morale", "Whether it fights on"),
        )
    ),
    Move(
        "stress",
        "Modify Aggression and Morale in this scene: amount",
        morale.set_stress,
        ("amount",),
        gm_only=True,
        desk=True,
    ),
    Move(
        "place",
        "Say where this scene is: value is indoors, outdoors or neither",
        checks.set_place,
        (),
        ("value", "subject"),
        gm_only=True,
        desk=True,
    ),
    Move("damage", "Mark a wound: amount", desk.damage, ("character", "amount"), gm_only=True, desk=True),
    Move(
        "heal",
        "Clear wounds, worst first: amount is how many, subject which",
        desk.heal,
        takes=("amount", "subject"),
        gm_only=True,
        desk=True,
        subjects=lambda sheet: sheet.wounds,
    ),
    Move(
        "set",
        "Set any value on the sheet: subject, value",
        desk.set_value,
        (*_ABOUT, "value"),
        gm_only=True,
        desk=True,
        subjects=desk.fields,
    ),
    Move("adventure", "Begin a new adventure", desk.adventure, (), gm_only=True, desk=True),
)
