"""One whole adventure, from an empty server to the next morning."""

from tests.support.setups import detective, sheet


async def test_the_case_of_the_drowned_ledger(table):
    await table.play("gm> /game start" + detective() + detective("bob", "Otto", "fortuitous"))

    # The party splits, and each thread keeps its own count of posts.
    await table.play("""
        !in table/docks
        !dice 40
        ann> /cast spell:"Cloak of Night"
        !in table/archive
        !dice 20
        bob> /cast spell:"Mage Light" power:1
        gm> Dust, and shelves without end.
        bob> I look for the ledger.
        gm> /gm ask character:Otto name:Awareness difficulty:-20
        !dice 70
        bob> [Roll]
    """)
    assert (await table.play("bob> [Use Fortuitous]")).outcome["level"] == "success"
    assert (
        "Mage Light ends" in (await table.play("gm> It is here.\nbob> I run.\ngm> The light gutters.")).text
    )
    assert (await sheet(table))["effects"] == {"Cloak of Night": 5}

    # A mob at the docks, and a restart while its blows wait.
    order = await table.play("""
        !in table/docks
        gm> /npc add name:Thug count:2 stats:"life 6, dodge 20, club 50 d8" orders:dodge
        !dice 9 3
        gm> /fight start
    """)
    assert order.outcome["order"] == ["Nell", "Thug 1", "Thug 2"]
    await table.play('!dice 60 90 1\nann> /attack target:"Thug 1"')
    mob = await table.play("!dice 31 32\ngm> /attack character:Thug target:Nell")
    assert mob.pings == ["ann"]
    assert [blow["attack"]["chance"] for blow in mob.outcome["exchanges"]] == [
        40,
        50,
    ]  # A foe feels wounds at once.
    hurt = await table.play("!restart\n!wait 5h\n!dice 90 7 90 2\nann> [Dodge]")
    assert [blow["damage"] for blow in hurt.outcome["exchanges"]] == [5, 2]  # The coat stops 2 a round.

    bolt = await table.play("gm> /fight next\n!dice 30 4 4 4\nann> /cast spell:Ball power:3 target:Thug")
    assert bolt.outcome["level"] == "hard"
    assert "over" in (await table.play("gm> /fight next")).text
    await table.play("gm> [Delete foes]")

    # The adrenaline is gone, and the wound bleeds until Otto closes it.
    assert (await table.play("ann> /roll talent name:Stealth")).outcome["chance"] == 59 + 20 - 10
    told = await table.play("gm> /gm post count:8")
    assert "Cloak of Night ends" in told.text
    assert (await sheet(table))["life"] == 10
    await table.play(
        "!dice 99\nbob> /treat target:Nell\ngm> /gm time advance:4h\n!dice 40 3\nbob> /treat target:Nell"
    )
    nell = await sheet(table)
    assert (nell["life"], nell["bleeding"], nell["power"]) == (15, 0, 6)
    assert (await sheet(table, "Otto"))["treatments"] == 1

    await table.play("gm> /gm time advance:20h\ngm> /gm post count:8")
    nell = await sheet(table)
    assert (nell["life"], nell["power"]) == (15, 12)
    await table.play("gm> /gm adventure")
    assert (await sheet(table, "Otto"))["fortuitous_left"] == 3
