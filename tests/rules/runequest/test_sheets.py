import re
from importlib.resources import files

import pytest

from rules import SYSTEMS, Act, Create, Refusal
from rules.clocks import Clock
from rules.portable import unpack

SYSTEM = SYSTEMS["runequest"]
ENC = {
    "soft leather": (1.5, 2, 2.5, 3),
    "lamellar": (11, 14, 17, 19.5),
    "scale": (13, 16, 19, 22.5),
    "chainmail": (13, 16, 19, 22.5),
    "brigandine": (14.5, 18, 21.5, 25),
    "plate": (16, 20, 24, 28),
}


@pytest.mark.parametrize(("armor", "row"), ENC.items())
def test_armor_enc(armor, row):
    for sizes in [(6, 11, 16, 21), (10, 15, 20, 25)]:
        assert tuple(SYSTEM.npc("Orc", f"{armor}, SIZ {siz}").enc for siz in sizes) == row


def test_pieces_overlap_and_price(game, hero):
    hero("soft leather")
    worn = game.gm("give", character="Ann", subject="plate on head and left leg")
    sheet = game.sheet("Ann")
    assert (sheet["enc"], sheet["fatigue"], worn.notices) == (1.5 + 4.8, 13, ())
    assert (sheet["armor"]["head"], sheet["armor"]["chest"]) == (9, 1)
    assert "overlaps" in game.gm("give", character="Ann", subject="chain").notices[0]
    game.gm("set", character="Ann", subject="chainmail enc", value="26")
    assert game["Ann"].enc == 32.3
    game.do(Act(move="unequip", character="Ann", subject="chain"))
    assert game["Ann"].enc == 6.3
    assert game.do(Act(move="price", amount=200)).details["price"] == 67


def test_an_edited_sheet_reads_in_any_case():
    typed = {"characteristics": {"cha": 12}, "skills": {"fast_talk": 30}, "wounds": {"Right_Arm": 2}}
    sheet = unpack(SYSTEM.sheet_type, {"name": "Ann", "cult": "Priest", **typed}, Clock())
    assert (sheet.characteristics, sheet.skills) == ({"CHA": 12}, {"Fast Talk": 30})
    assert (sheet.wounds, sheet.cult) == ({"right arm": 2}, "priest")


def test_a_bare_stat_line_has_no_modifiers(game):
    game.npc("Rurik", "hp 14, broadsword 60 1d8+1 slashing, chainmail, undead")
    sheet = game.sheet("Rurik")
    assert (sheet["damage_modifier"], sheet["enc"], sheet["fatigue"]) == ("", 0, None)
    assert (set(sheet["modifiers"].values()), game["Rurik"].tags) == ({0}, ("undead",))


def test_a_stat_lines_percentages_are_final(game):
    game.npc("Troll", "STR 17, CON 14, SIZ 19, DEX 14, INT 13, lamellar, dodge 40, knowledge Brewing 30")
    sheet = game.sheet("Troll")
    assert sheet["skills"] == {"Brewing": 30, "Cast Spirit Magic": 25 + 5 - 17, "Dodge": 40}
    assert (sheet["hp"], sheet["damage_modifier"]) == (17, "+1d6")


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ("lfie 10", "Did you mean life"),
        ("dodeg 30", "Did you mean Dodge"),
        ("Befudle", "Did you mean Befuddle"),
        ("broadsword 60", "damage dice"),
        ("kite shield 5", "ap 12"),
        ("hp 0", "max hp"),
        ("hp 5, life 6", "twice"),
        ("club 50 100d100", "the limit"),
        ("location tail 6 5", "reach 20"),
    ],
)
def test_bad_stat_lines(stats, cause):
    with pytest.raises(Refusal, match=cause):
        SYSTEM.npc("Orc", stats)


@pytest.mark.parametrize(
    ("stats", "ap"), [("shield 45", 12), ("parry 45", 12), ("parry 45 ap 10", 10), ("shield 45, ap 16", 16)]
)
def test_shields_as_people_write_them(stats, ap):
    (shield,) = SYSTEM.npc("Orc", stats).weapons
    assert (shield.parry, shield.ap) == (45, ap)


def test_armor_that_the_table_does_not_weigh(hero):
    assert SYSTEM.npc("Orc", "SIZ 30, plate").enc == SYSTEM.npc("Orc", "SIZ 12, ring mail").enc == 0
    with pytest.raises(Refusal, match="no ENC"):
        hero("ring mail")
    for cheat in ("plate 20 16", "plate 8 1", "ring mail 6 12"):
        with pytest.raises(Refusal, match="beats the table"):
            hero(cheat)
    assert hero("armor 3").details["armor"]["head"] == 3


def test_an_illegal_build_gets_every_problem(game):
    scores = "STR 40, CON 10, SIZ 10, INT 10, POW 10, dodeg 30, Climb 300, armor 9, initiate, Warding"
    with pytest.raises(Refusal) as refusal:
        game.do(Create(name="Ann", answers={"scores": scores}))
    causes = ["mean Dodge", "Give DEX and CHA", "STR is 40", "Climb is 300", "Warding", "better than plate"]
    assert all(cause in line for cause, line in zip(causes, str(refusal.value).splitlines(), strict=True))


def test_guided_and_ready_made_characters_are_legal(game):
    answers = {}
    while question := SYSTEM.question(answers):
        answers[question.key] = question.template or question.choices[-1]
    assert game.create("Ann", **answers).details["armor"]["chest"] == 8
    game.create("Korla", **SYSTEM.ready_made)
    game.gm("damage", character="Korla", amount=6, subject="head")
    assert SYSTEM.problems(game["Ann"]) == SYSTEM.problems(game["Korla"]) == []
    assert SYSTEM.problems(game["Ann"].but(max_hp=40))
    assert all(SYSTEM.npc(name, stats).weapons for name, stats in SYSTEM.templates.items())
    with pytest.raises(Refusal, match="Give CON"):
        SYSTEM.question({"scores": "STR 12"})


@pytest.mark.parametrize(
    ("subject", "value", "key", "expected"),
    [
        ("hp", "0", "state", "dead"),
        ("head", "0", "state", "unconscious"),
        ("head hp", "1", "hp", 7),
        ("CON", "15", "max_hp", 13),
        ("pow", "14", "magic_points", 14),
        ("dodge", "45%", "dodge", 45),
        ("new skill", "Brewing 30", "skills", {"Brewing": 30, "Cast Spirit Magic": 25, "Dodge": 0}),
        ("damage modifier", "+1D6", "damage_modifier", "+d6"),
        ("shape", "tail 6 5, body 20 9", "locations", {"tail": 5, "body": 9}),
    ],
)
def test_set(game, hero, subject, value, key, expected):
    hero()
    game.gm("set", character="Ann", subject=subject, value=value)
    assert game.sheet("Ann")[key] == expected


def test_gear_changes_hands(game, hero):
    hero()
    hero(name="Bo")
    for item in ("axe 45 d8", "plate head", "Befuddle", "spirit bottle", "plate of eels"):
        game.gm("give", character="Ann", subject=item)
    assert SYSTEM.items(game["Ann"]) == ["axe", "plate head", "spirit bottle", "plate of eels"]
    game.do(Act(move="hand over", character="Ann", targets=("Bo",), subject="axe"))
    game.gm("take", character="Ann", subject="Befuddle")
    assert (game["Ann"].weapons, game["Ann"].spells, game["Bo"].weapons[0].damage) == ((), (), "d8")


def test_a_new_adventure(game, hero):
    hero()
    rested = game["Ann"]
    game.gm("damage", character="Ann", amount=4, subject="head")
    for subject in ("mp", "fatigue", "absorbed"):
        game.gm("set", character="Ann", subject=subject, value="2")
    game.gm("adventure")
    assert game["Ann"] == rested


def test_the_rules_page_fits_a_phone():
    page = files("rules.runequest").joinpath("rules.md").read_text(encoding="utf-8")
    assert max(map(len, page.split("\n## "))) < 2500
    tables = [text for kind, text in re.findall(r"```(\w*)\n(.*?)```", page, re.DOTALL) if not kind]
    assert max(len(line) for table in tables for line in table.splitlines()) <= 36
    assert all(f"`{switch.name}`" in page for switch in SYSTEM.switches)
