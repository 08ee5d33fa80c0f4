import pytest

from tests.support.setups import sheet, shows

SCORES = (
    "hp 30, armor 6, strength 5, dexterity 10, wisdom 15, war fan 1d6, bow +5 1d8+1, item ring +3, "
    "bolt 45 2d6 arcane halves"
)
GAME = f"""
    gm> /game start system:arena
    ann> /character create name:Sally scores:"{SCORES}"
    gm> /npc add name:Jon stats:"hp 21, armor 2, evade 37, sword 43 2d6+3, hex 52 d6 spiritual"
"""


async def condition(table, name):
    found = await sheet(table, name)
    return found["hp"], found["armor"], found["bleeding"]


async def test_a_fight_from_creation_on(table):
    assert (await table.play(GAME + "!dice 12 80\ngm> /fight start")).outcome["order"] == ["Jon", "Sally"]
    asked = await table.play("!dice 35\ngm> /attack character:Jon target:Sally")
    assert (asked.outcome["damage"], asked.pings) == (None, ["ann"])
    assert (await table.play("!restart\n!dice 56 4 3\nann> [Dodge]")).outcome["damage"] == 4
    assert (await table.play("!dice 100 2 10\nann> /attack target:Jon")).dice == [100, 2, 10]
    assert not (await table.play('ann> /attack target:Jon weapon:"war fan"')).ok
    await table.play("gm> /fight next")
    assert await condition(table, "Sally") == (21, 0, 1)
    shot = (await table.play("!dice 1 8\nann> /attack target:Jon weapon:bow")).outcome
    assert (shot["attack"]["chance"], shot["defense"], shot["damage"]) == (38, None, 25)
    assert (await table.play("gm> /fight next")).outcome["round"] == 0


async def test_guided_creation(table):
    await table.play("gm> /game start system:arena\nann> /character create name:Sally")
    for answer in ("HP 25\nStrength 10\nEvade bonus -5", "Axe +5 1D8 + 1"):
        await table.play("ann> [Type it]")
        await table.fill("ann", answer=answer)
    made = (await table.play("ann> [Skip]\nann> [Finish]\nann> /sheet")).outcome
    assert (made["hp"], made["evade"], made["weapons"]["Axe"]) == (25, 15, 35)


async def test_spells_and_saves(table):
    bolt = (await table.play(GAME + "!dice 45 20 4 3\nann> /cast spell:bolt target:Jon")).outcome
    assert (bolt["chance"], bolt["level"], bolt["damage"]) == (45, "success", 1)
    await table.play("!dice 5\ngm> /cast character:Jon spell:hex target:Sally")
    saved = (await table.play("!dice 30\nann> /defend action:dodge")).outcome
    assert (saved["defense"]["chance"], saved["damage"]) == (30, 0)
    assert (await table.play("!dice 21\nann> /roll talent name:lore")).outcome["level"] == "failure"


async def test_the_gm_says_which_ally_a_95_hits(table):
    await table.play(GAME + 'gm> /npc add name:Pal side:ally stats:"hp 9, armor 1"')
    assert (await table.play("!dice 95 4 6\nann> /attack target:Jon")).dice == [95, 4, 6]
    assert not (await table.play("ann> [Pal]")).ok
    await table.play("gm> [Pal]")
    assert await condition(table, "Pal") == (6, 0, 0)


async def test_the_moves(table):
    await table.play(GAME)
    for line, expected in {
        "gm> /gm damage character:Sally amount:5": (25, 6, 0),
        "gm> /act move:hit character:Sally amount:10": (21, 0, 0),
        "gm> /gm adventure": (21, 0, 0),
        "gm> /gm repair character:Sally": (21, 6, 0),
        "gm> /gm set character:Sally field:bleeding value:yes": (21, 6, 1),
        "ann> /treat\ngm> [Yes]": (21, 6, 0),
        "gm> /gm heal character:Sally": (30, 6, 0),
    }.items():
        assert (await table.play(line)).ok
        assert await condition(table, "Sally") == expected
    for move, chance in (("unequip", 25), ("equip", 28)):
        await table.play(f"ann> /gear {move} item:ring")
        assert (await sheet(table, "Sally"))["weapons"]["war fan"] == chance


async def test_a_foes_numbers_stay_secret(table):
    await table.play(GAME + "!dice 90\ngm> /attack character:Jon target:Sally")
    looks = ("[Why?]", "/log show", "/odds attack target:Jon", "/sheet character:Jon")
    for line in ("!dice 10 99 6\nann> /attack target:Jon", *(f"ann> {look}" for look in looks)):
        seen = await table.play(line)
        assert seen.ok
        assert not any(shows(seen, number) for number in (17, 21, 37, 43, 52))


@pytest.mark.parametrize("recase", [str.lower, str.upper, lambda text: text.replace("d8+1", "1D8 + 1")])
async def test_a_file_in_any_case(table, recase):
    await table.play(GAME + "!dice 100 4 1\nann> /attack target:Jon")
    (file,) = (await table.play("ann> /character export")).files.values()
    text = recase(file.decode()).replace("FALSE", "false").replace("TRUE", "true")
    seen = await table.slash("bob", "character import", file=("sally.toml", text.encode()), name="Twin")
    assert "joins" in seen.text
    twin, original = [(await table.play(f"gm> /sheet character:{name}")).text for name in ("Twin", "Sally")]
    assert twin.replace("Twin", "Sally").lower() == original.lower()
