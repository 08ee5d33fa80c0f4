from tests.support.setups import bridge_town, detective, sheet


async def test_rounds_turns_and_pings(table):
    start = await table.play(bridge_town() + "gm> /fight start")
    assert (start.outcome["order"], start.pings) == (["Nell", "Orc"], ["ann"])  # A sword before a dagger.
    assert (await table.play("!dice 99\nann> /attack target:Orc")).pings == ["gm"]
    await table.play("!dice 50\ngm> /attack character:Orc target:Nell")
    status = await table.play("ann> /fight status")
    assert "Waiting for Nell" in status.text
    assert not (await table.play("ann> [Next round]")).ok
    second = await table.play("gm> [Next round]")
    assert (second.outcome["round"], second.pings) == (2, ["ann"])


async def test_an_old_round_button_does_not_skip_a_round(table):
    await table.play(bridge_town() + "gm> /fight start\ngm> /fight end\ngm> /fight start\ngm> /gm undo")
    assert not (await table.play("gm> [Next round]")).ok


async def test_acting_out_of_turn_draws_a_note(table):
    seen = await table.play(
        bridge_town() + "gm> /fight start\n!dice 99\ngm> /attack character:Orc target:Nell"
    )
    assert "out of turn" in seen.text


async def test_ties_are_rolled_high_first_and_a_declaration_reorders(table):
    await table.play(bridge_town() + detective("bob", "Otto"))
    start = await table.play("!dice 5 5 2 9\ngm> /fight start")
    assert start.outcome["order"] == ["Otto", "Nell", "Orc"]
    declared = await table.play("ann> /fight declare action:spell")
    assert (declared.outcome["order"], declared.dice) == (["Nell", "Otto", "Orc"], [])


async def test_joining_passing_and_leaving(table):
    await table.play(bridge_town() + detective("bob", "Otto") + 'gm> /fight start who:"Nell, Orc"')
    assert not (await table.play("bob> /fight pass")).ok
    await table.play("bob> /fight join\nann> /fight pass")
    assert (await table.play("gm> /fight leave character:Orc")).pings == ["bob"]
    assert (await table.play("bob> /fight status")).outcome["order"] == ["Nell", "Otto"]


async def test_the_fight_ends_cleanly_after_the_last_foe_and_offers_to_put_it_away(table):
    await table.play(bridge_town() + "gm> /fight start\ngm> /gm damage character:Orc amount:87")
    assert "over" in (await table.play("gm> /fight next")).text
    assert not (await table.play("gm> /fight next")).ok
    await table.play("gm> The dust settles.\ngm> [Put foes away]")
    assert "Orc" not in (await table.play("ann> /npc list")).text
    assert (await sheet(table, "Orc"))["state"] == "dead"


async def test_each_scene_has_its_own_fight(table):
    await table.play(bridge_town() + "gm> /fight start\n!in table/alley" + detective("bob", "Otto"))
    assert not (await table.play("bob> /fight status")).ok
    assert (await table.play("gm> /fight start")).outcome["order"] == ["Otto"]
