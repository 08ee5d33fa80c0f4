import pytest

from rules import Act, Attack, Cast, Refusal
from tests.support.game import Game, public


def cast(game, spell, *faces, who="Mage", at="", **fields):
    targets = (at,) if at else ()
    return game.do(Cast(character=who, spell=spell, targets=targets, by_gm=True, **fields), *faces)


def active(game, name):
    return {effect.name for effect in game[name].effects}


def test_cast_spirit_magic(game):
    game.create("Mage", scores="STR 10, CON 10, SIZ 10, INT 14, POW 13, DEX 10, CHA 10, load 2.5, Glamour 2")
    failed = cast(game, "glamour", 30)
    assert (failed.check.chance, game["Mage"].magic_points, active(game, "Mage")) == (25 + 7 - 3, 12, set())
    cast(game, "Glamor", 29)
    sheet = game.sheet("Mage")
    assert (sheet["characteristics"]["CHA"], sheet["modifiers"]["communication"]) == (16, 12)
    assert sheet["magic_points"] == 10


@pytest.mark.parametrize(
    ("calling", "skill"), [("initiate", 37), ("shaman", 45), ("initiate, spirit magic user", 45)]
)
def test_previous_experience(game, hero, calling, skill):
    assert hero(f"{calling}, years 4").details["skills"]["Cast Spirit Magic"] == skill


def test_training_stops_at_75_before_the_modifier(game, hero):
    hero("Cast Spirit Magic 70, Climb 80")
    game.gm("set", character="Ann", subject="INT", value="18")
    assert game.gm("train", character="Ann", amount=9, value="cult", extra="hours 50").details["hours"] == 100
    assert game.sheet("Ann")["skills"]["Cast Spirit Magic"] == 75 + 8
    with pytest.raises(Refusal, match="only by experience"):
        game.gm("train", character="Ann", amount=1, value="research")
    game.gm("experience", character="Ann", amount=3)
    game.gm("train", character="Ann", subject="climb", amount=3)
    assert game["Ann"].skills == {"Cast Spirit Magic": 78, "Climb": 83}


@pytest.mark.parametrize("clock", ["rounds", "minutes"])
def test_coordination_until_it_ends(game, hero, clock):
    hero("Coordination 3, hatchet 50", name="Mage")
    cast(game, "Coordination", 20, power=2)
    assert game.sheet("Mage")["characteristics"]["DEX"] == 14
    cast(game, "Coordination", 20)
    for amount, dodge, rank in [(4, 6, 6), (1, 0, 7)]:
        game.post(amount + 20 * (amount > 1)) if clock == "rounds" else game.gm("time", value=f"{amount}m")
        sheet = game.sheet("Mage")
        assert (sheet["dodge"], sheet["strike_ranks"]["hatchet"]) == (dodge, rank)


def test_befuddle_ends_on_any_attempt(game):
    game.npc("Mage", "mp 14, Befuddle")
    game.npc("Orc", "mp 10")
    assert cast(game, "Befuddle", 20, 71, at="Orc").title.startswith("Resisted")
    assert cast(game, "Befuddle", 20, 60, at="Orc").details["resistance"]["chance"] == 60
    assert active(game, "Orc") == {"Befuddle"}
    game.do(Attack(character="Mage", targets=("Orc",), by_gm=True), 90)
    assert active(game, "Orc") == set()


def test_endurance_stops_at_the_maximum(game, hero):
    hero("Endurance 3, load 4.5", name="Mage")
    game.gm("set", character="Mage", subject="fatigue", value="8")
    cast(game, "Endurance", 5)
    assert game.sheet("Mage")["fatigue"] == 20 - 5


@pytest.mark.parametrize(("left", "mended"), [(1, 6), (0, 5)])
def test_repair(game, left, mended):
    game.npc("Mage", "hatchet 50, Repair")
    game.gm("set", character="Mage", subject="hatchet ap", value=str(left))
    cast(game, "Repair", 20, subject="hat")
    assert (game["Mage"].weapons[0].ap, game["Mage"].weapons[0].max_ap) == (mended, mended)


def test_command_is_one_reusable_point(game):
    game.npc("Mage", "Command (wolf) 2")
    game.npc("Wolf")
    with pytest.raises(Refusal, match="1-point"):
        cast(game, "command", at="Wolf", power=2)
    for left in (1, 0):
        cast(game, "command", 50, 50, at="Wolf")
        assert game.sheet("Mage")["spells"] == {"Command (wolf)": left}
    with pytest.raises(Refusal, match="has cast all"):
        cast(game, "command", at="Wolf")
    game.gm("heal", character="Mage", subject="divine")
    assert (game["Mage"].spells[0].spent, game["Mage"].magic_points) == (0, 10)


@pytest.mark.parametrize(
    "spell", ["divination", "Excommunication", "sanct", "spellteaching", "Warding", "Worship (Orlanth)"]
)
def test_sacrifices_closed_to_initiates(game, hero, spell):
    hero("initiate")
    with pytest.raises(Refusal, match="initiate may not"):
        game.do(Act(move="sacrifice", character="Ann", subject=spell))
    game.gm("set", character="Ann", subject="cult", value="priest")
    game.do(Act(move="sacrifice", character="Ann", subject=spell, amount=2))
    assert (game["Ann"].characteristics["POW"], game["Ann"].spells[0].points) == (8, 2)


def test_only_the_initiated_sacrifice(game, hero):
    hero()
    hero("initiate", name="Bo")
    game.do(Act(move="sacrifice", character="Bo", subject="shield"))
    assert game.sheet("Bo")["spells"] == {"Shield": 1}
    with pytest.raises(Refusal, match="only an initiate"):
        game.do(Act(move="sacrifice", character="Ann", subject="Shield"))


CM, SHIELD = "active Countermagic 4", "active Shield 2"
BOTH = f"{CM}, {SHIELD}"


@pytest.mark.parametrize(
    ("barriers", "points", "passes", "left"),
    [
        (CM, 2, False, {"Countermagic"}),
        (CM, 3, False, set()),
        (CM, 5, False, set()),
        (CM, 6, True, set()),
        (SHIELD, 4, False, {"Shield"}),
        (SHIELD, 5, True, {"Shield"}),
        (BOTH, 6, False, {"Countermagic", "Shield"}),
        (BOTH, 7, False, {"Shield"}),
        (BOTH, 9, False, {"Shield"}),
        (BOTH, 10, True, {"Shield"}),
    ],
)
def test_shield_and_countermagic(game, barriers, points, passes, left):
    game.npc("Mage", "Zap 10 spirit")
    game.npc("Orc", barriers)
    outcome = cast(game, "Zap", 20, *[30] * passes, at="Orc", power=points)
    assert (outcome.details["affected"], active(game, "Orc")) == ("Orc" if passes else None, left)
    assert not any(f"{name} {n}" in public(outcome) for name in ("Countermagic", "Shield") for n in (2, 4))


@pytest.mark.parametrize(
    ("spell", "fields", "affected"),
    [
        ("Zap", {"power": 4}, "Mage"),
        ("Zap", {"power": 5}, "Orc"),
        ("Bolt", {"power": 2}, "Mage"),
        ("Bolt", {"power": 3}, "Orc"),
        ("Zap", {"power": 4, "extra": "strength 5"}, "Orc"),
    ],
)
def test_reflection_comes_first_and_bounces_once(game, spell, fields, affected):
    game.npc("Mage", "spirit Zap 5, divine Bolt 3, active Reflection 9")
    game.npc("Orc", "active Reflection 2, active Countermagic 1")
    assert cast(game, spell, 20, 30, at="Orc", **fields).details["affected"] == affected
    assert ("Countermagic" in active(game, "Orc")) == (affected == "Mage")


def test_absorbed_points_pay_but_do_not_contend(game):
    game.npc("Mage", "spirit Zap 4")
    game.npc("Orc", "Absorption 2, Disruption 1")
    cast(game, "Absorption", 50, who="Orc")
    cast(game, "Zap", 20, at="Orc")
    assert cast(game, "Disruption", 20, 30, who="Orc", at="Mage").details["resistance"]["chance"] == 70
    assert (game["Orc"].absorbed, game["Orc"].magic_points) == (3, 10)
    assert cast(game, "Zap", 20, 30, at="Orc", extra="unblocked").details["resistance"]["chance"] == 30


def test_warding(game):
    game.npc("Mage", "mp 16, Warding")
    game.npc("Orc", "mp 9")
    with pytest.raises(Refusal, match="magic points put into it"):
        cast(game, "Warding")
    cast(game, "Warding", 50, extra="magic points 12")
    for faces, hp in [((65, 3), 7), ((66,), 7), ((65, 1), 6)]:
        check = game.gm("cross warding", *faces, character="Orc", targets=("Mage",), value="1d3").check
        assert (check.chance, game["Orc"].hp, game["Mage"].magic_points) == (65, hp, 4)


@pytest.mark.parametrize(
    ("faces", "fetch"),
    [((8, 1, 1), 8), ((8, 6, 6), 18), ((1, 1), 13), ((1, 6), 18), ((40,), None), ((80,), None)],
)
def test_fetch(game, faces, fetch):
    game.npc("Mage", "Summon 50")
    outcome = game.gm("awaken fetch", *faces, character="Mage")
    assert (game["Mage"].fetch_int, bool(outcome.notices)) == (fetch, faces == (40,))


SORCERER = "mp 20, free int 9, Duration 33, Intensity 19, Range 10, sorcery Glow 60"


@pytest.mark.parametrize(("unit", "minutes"), [("hours", 640 * 60), ("minutes", 640)])
def test_sorcery_duration(unit, minutes):
    game = Game("runequest", duration=unit)
    game.npc("Mage", SORCERER)
    text = public(cast(game, "Glow", 30, extra="duration 6, range 2"))
    assert f"640 {unit} and reaches 40 m" in text
    assert ("base game" in text) == (unit == "hours")
    assert (game.sheet("Mage")["effects"], game["Mage"].magic_points) == ({"Glow": minutes}, 11)


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ("duration 7", "level 6 at most"),
        ("intensity 4", "level 3 at most"),
        ("range 3", "level 2 at most"),
        ("duration 6, intensity 3, range 1", "Free INT allows 9"),
    ],
)
def test_sorcery_limits(game, extra, cause):
    game.npc("Mage", SORCERER)
    with pytest.raises(Refusal, match=cause):
        cast(game, "Glow", extra=extra)


def test_a_sorcerers_power_is_the_intensity_level(game):
    game.npc("Mage", SORCERER)
    assert cast(game, "Glow", 30, power=3).details["cost"] == 4
    with pytest.raises(Refusal, match="level 3 at most"):
        cast(game, "Glow", power=4)


@pytest.mark.parametrize(
    ("stats", "spell", "chance", "cost"),
    [
        ("POW 15, load 3, Glamor 70", "Glamor", 70, 3),
        ("POW 15, spirit magic 60, Glamor", "Glamor", 60, 3),
        ("POW 15, Cast Spirit Magic 60", "Glamor", 60, 3),
        ("Countermagic 90, Shield 80", "Shield", 80, 0),
    ],
)
def test_an_npcs_spell_of_any_power(game, stats, spell, chance, cost):
    game.npc("Mage", stats)
    outcome = cast(game, spell, 30, power=3)
    assert (outcome.check.chance, outcome.details["cost"]) == (chance, cost)
    assert game["Mage"].strength_of(spell) == 3


def test_only_a_hostile_spell_may_be_boosted(game, hero):
    hero("Befuddle, Glamor 2", name="Mage")
    game.npc("Orc", "active Countermagic 4")
    assert cast(game, "Befuddle", 20, 30, at="Orc", power=6).details["affected"] == "Orc"
    with pytest.raises(Refusal, match="1 to 2 points"):
        cast(game, "Glamor", power=3)


def test_a_spell_must_be_paid_for(game):
    game.npc("Mage", "mp 3, Countermagic 4")
    with pytest.raises(Refusal, match="costs 4 magic points"):
        cast(game, "Countermagic")
    assert cast(game, "Countermagic", 20, cost=0).details["affected"] == "Mage"
