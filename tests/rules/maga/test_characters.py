import pytest

from rules import SYSTEMS, Act, Refusal, Roll
from tests.support.game import Game

MAGA = SYSTEMS["maga"]


def test_six_attributes_of_four_are_a_legal_start(game):
    sheet = game.sheet("Ann")
    assert list(sheet["attributes"].values()) == [4] * 6
    assert sorted(sheet["skills"].values()) == [1] * 11 + [2] * 5
    assert (sheet["mana"], sheet["action_points"], sheet["wounds"]) == (4, 4, [])
    assert MAGA.problems(game["Ann"]) == []


def test_an_illegal_build_gets_all_its_problems(game):
    typed = "Balance 5, Reason 4, Energy 4, Awareness 4, Charm 4, Health 4, Melee 3, Stealth, Stealth, "
    with pytest.raises(Refusal) as refusal:
        game.create("Bo", scores=typed + "Soul Trap, cleric of Gora, Stelth 2")
    for problem in ("25", "Melee starts at 2", "twice", "not 2", "spells", "Cleric", "Did you mean Stealth"):
        assert problem in str(refusal.value)


@pytest.mark.parametrize("health", [0, 11])
def test_attributes_run_from_1_to_10(game, scores, health):
    with pytest.raises(Refusal, match="from 1 to 10"):
        game.create("Bo", scores=scores.replace("Health 4", f"Health {health}"))


def test_pasted_scores_read_like_clean_ones(game):
    pasted = "Attributes:\r\nbalance: 4\r\nREASON -- 4\n4 Energy; Awareness=4, charm4, Health 4\n"
    game.create("Bo", scores=pasted + "melee 2, defense: 2, Archery, benevolence, MALEVOLENCE, sword")
    assert game["Bo"].but(name="Ann") == game["Ann"]


def test_guided_creation(game):
    replies = {"skills": "Melee, Speech, Barter, Thrown, Animals", "traits": "Both", "race": "Half-elf 2"}
    answers = {}
    while question := MAGA.question(answers):
        answers[question.key] = replies.get(question.key) or question.template or question.choices[0]
    game.create("Bo", **answers)
    bo = game["Bo"]
    assert (bo.traits, bo.glasses, bo.race) == (("Claustrophobia", "Near-sighted"), True, "Half-elf 2")
    with pytest.raises(Refusal, match="add up to 25"):
        MAGA.question({"attributes": answers["attributes"].replace("Charm 4", "Charm 5")})


def test_the_ready_made_character_and_the_templates_are_sound(game):
    game.create("Bo", **MAGA.ready_made)
    assert MAGA.problems(game["Bo"]) == []
    for name, stats in MAGA.templates.items():
        game.npc(name, stats)
        assert game[name].weapons
        assert set(game[name].tags) <= {"undead", "demon", "ghost", "sentient"}


def test_only_what_a_gm_grants_needs_approval(game, edit):
    game.gm("damage", character="Ann", amount=7)
    edit("Ann", "mana", 0)
    assert MAGA.problems(game["Ann"]) == []
    edit("Ann", "max mana", 9)
    edit("Ann", "Melee", 5)
    assert len(MAGA.problems(game["Ann"])) == 2


def test_a_stat_line(game):
    game.npc("X", "health 6, Cleric of gora, magic missile, near sighted, plate, Undead, animal, race: orc")
    x = game["X"]
    assert (x.attributes.health, x.attributes.charm, x.skills.melee, x.morale, x.aggression) == (
        6,
        4,
        1,
        4,
        4,
    )
    assert (x.cleric_of, x.castable, x.traits) == ("Gora", ("Magic Missile",), ("Near-sighted",))
    assert (x.armor, x.tags, x.race) == ("plate armor", ("undead", "animal"), "orc")


@pytest.mark.parametrize(
    ("typed", "name", "kind", "meters"),
    [
        ("rusty sword", "rusty sword", "melee", None),
        ("Great Sword", "greatsword", "heavy", None),
        ("two-handed axe", "two-handed axe", "heavy", None),
        ("bite", "bite", "melee", None),
        ("heavy weapon", "heavy weapon", "heavy", None),
        ("claws (melee)", "claws", "melee", None),
        ("halberd heavy", "halberd", "heavy", None),
        ("darts thrown 8", "darts", "thrown", 8),
        ("dagger range 6", "dagger", "melee", 6),
        ("heavy long bow", "heavy long bow", "longbow", 24),
        ("brass knuckles", "brass knuckles", "knuckles", None),
    ],
)
def test_a_weapon_can_have_any_name(typed, name, kind, meters):
    (weapon,) = MAGA.npc("X", typed).weapons
    assert (weapon.name, weapon.kind, weapon.meters) == (name, kind, meters)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Helth 6", "Did you mean Health"),
        ("greatswrod", "Did you mean greatsword"),
        ("undaed", "Did you mean undead"),
        ("Ranged 3", "Archery"),
        ("Melee", "needs one number"),
        ("Morale 11", "from 1 to 10"),
        ("axe 45 d8", "no score or dice"),
        ("armor 2", "leather armor"),
        ("leather, plate", "twice"),
        ("Magic Missile 3", "no number"),
        ("cleric", "cleric of Gora"),
    ],
)
def test_a_bad_stat_line_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        MAGA.npc("X", typed)


@pytest.mark.parametrize("name", ["Balance+Stealth", "stealth + balance", "BAL/stea", "Balance and Stealth"])
@pytest.mark.parametrize(("against", "level"), [(5, "success"), (6, "success"), (7, "failure"), (None, None)])
def test_a_check(game, dice, name, against, level):
    check = game.do(Roll(character="Ann", name=name, against=against), *dice(1)).check
    assert (check.total, check.level, check.margin) == (6, level, against and 6 - against)


@pytest.mark.parametrize("name", ["Stealth", "Balance", "Balance+Health", "Awareness+Ranged", "+"])
def test_the_roller_names_an_attribute_and_a_skill(game, name):
    with pytest.raises(Refusal, match="skill"):
        game.do(Roll(character="Ann", name=name))


def test_a_score_needs_no_character(dice):
    assert Game("maga").do(Roll(name="Leap", score=7, difficulty=-1, against=8), *dice(2)).check.margin == 0


@pytest.mark.parametrize(("place", "total"), [("indoors", 4), ("outdoors", 6), ("neither", 5)])
def test_claustrophobia(game, edit, dice, place, total):
    edit("Ann", "traits", "claustrophobia")
    game.gm("place", value=place)
    roll = Roll(character="Ann", name="Charm+Speech", by_gm=True)
    assert game.do(roll, *dice(0)).check.total == total
    assert game.do(roll.but(extra="outdoors"), *dice(0)).check.total == 6


def test_near_sighted(game, edit, dice):
    def total(extra):
        return game.do(Roll(character="Ann", name="Awareness+Security", extra=extra), *dice(0)).check.total

    edit("Ann", "traits", "Near-sighted")
    assert (total(""), total("vision")) == (5, 4)
    game.gm("give", character="Ann", subject="Glasses")
    assert (total(""), total("vision")) == (5, 6)
    game.do(Act(move="unequip", character="Ann", subject="glasses"))
    assert total("vision") == 4


def spend(game, move, subject):
    return game.do(Act(move=move, character="Ann", subject=subject))


def test_experience_raises_a_skill_and_is_banked_too(game):
    game.gm("experience", character="Ann", amount=5, subject="Melee")
    game.gm("experience", character="Ann")
    with pytest.raises(Refusal, match="first choose 1 skill raise"):
        spend(game, "raise", "Health")
    spend(game, "raise", "Stealth")
    with pytest.raises(Refusal, match="0 skill raises"):
        spend(game, "raise", "Stealth")
    spend(game, "raise", "Health")
    spend(game, "gift", "Cleric of gora")
    ann = game["Ann"]
    assert (ann.skills.melee, ann.skills.stealth, ann.attributes.health) == (7, 2, 5)
    assert (ann.experience, ann.cleric_of) == (0, "Gora")
    with pytest.raises(Refusal, match="only once"):
        spend(game, "gift", "Pestium")
    with pytest.raises(Refusal, match="stops at 10"):
        game.gm("experience", character="Ann", amount=4, subject="Melee")


def test_the_switch_makes_experience_one_currency(game):
    game.scene = game.scene.but(settings={"experience": "once"})
    game.gm("experience", character="Ann", amount=4)
    spend(game, "raise", "Melee")
    assert (game["Ann"].skills.melee, game["Ann"].experience) == (3, 3)
    with pytest.raises(Refusal, match="costs 4"):
        spend(game, "raise", "Health")


def test_gear_changes_hands_whole(game):
    for item in ("leather armor", "plate", "magical dagger range 6", "heavy cloak", "50 arrows"):
        game.gm("give", character="Ann", subject=item)
    spend(game, "equip", "plate")
    assert (game["Ann"].armor, game["Ann"].gear) == (
        "plate armor",
        ("heavy cloak", "50 arrows", "leather armor"),
    )
    dagger = game["Ann"].weapons[1]
    for item in ("magical dagger", "plate armor"):
        game.do(Act(move="hand over", character="Ann", targets=("Orc",), subject=item))
    assert (game["Orc"].weapons[1], game["Orc"].armor, game["Ann"].armor) == (
        dagger,
        "plate armor",
        "unarmored",
    )


@pytest.mark.parametrize(
    ("field", "value", "attribute", "expected"),
    [
        ("morale", "9", "morale", 9),
        ("side", "ally", "side", "ally"),
        ("action points", "2", "action_points", 2),
        ("max mana", "9", "mana", 9),
        ("mana", "1", "mana", 1),
        ("cleric of", "pestium", "cleric_of", "Pestium"),
        ("spells", "soul, ice spray", "spells", ("Soul Trap", "Ice Spray")),
        ("armor", "mail", "armor", "mail armor"),
        ("wounds", "incap, scratch", "state", "unconscious"),
        ("fire resistance", "−2", "resistances", {"Fire": -2}),
    ],
)
def test_the_gm_sets_any_value(game, edit, field, value, attribute, expected):
    edit("Orc", field, value)
    assert getattr(game["Orc"], attribute) == expected


@pytest.mark.parametrize(
    ("field", "value"), [("Health", "11"), ("Health", "x"), ("mana", "5"), ("wounds", "minor, minor")]
)
def test_but_only_within_range(edit, field, value):
    with pytest.raises(Refusal):
        edit("Orc", field, value)
