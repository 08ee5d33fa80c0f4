from fractions import Fraction
from itertools import product

import pytest

import rules
from bot.demo.loaded import LoadedDice
from rules import Attack, Odds, Refusal, Roll
from tests.support.game import public

JON = Attack(character="Jon", targets=("Sally",), by_gm=True)
D100 = range(1, 101)


def odds(game, request):
    return game.do(Odds(of=request, by_gm=request.by_gm))


def test_odds_equal_every_pair_of_rolls_played_out(duel):
    game = duel("club 40 d1+6, strength damage 2", "armor 4")
    attack = JON.but(weapon="club")
    damage = own = breaks = 0
    for first, second in product(D100, D100):
        # The second d100 is the evade, or after a fumble's damage the break roll.
        faces = [first, 1] if first == 1 else [first, 1, second] if first >= 95 else [first, second, 1]
        outcome = rules.rule(game.scene, attack, LoadedDice(faces))
        damage += outcome.exchanges[0].damage
        breaks += outcome.exchanges[0].attacker_weapon_loss
        own += 50 - outcome.scene.sheets["Jon"].hp
    details = odds(game, attack).details
    assert Fraction(details["expected_damage"]["dodge"]) == Fraction(damage, 10_000)
    assert Fraction(details["weapon_breaks"]) == Fraction(breaks, 10_000) == Fraction(35, 10_000)
    assert Fraction(details["own_damage"]) == Fraction(own, 10_000)


@pytest.mark.parametrize("switch", ["total", "dice"])
def test_odds_with_no_defense_equal_every_damage_roll_played_out(duel, switch):
    game = duel("axe 30 d6+1", "armor 4", orders="none", critical_damage=switch)
    attack = JON.but(weapon="axe")
    played = [
        rules.rule(game.scene, attack, LoadedDice([*faces, 50])) for faces in product(D100, range(1, 7))
    ]
    expected = odds(game, attack).details["expected_damage"]
    assert Fraction(expected["none"]) == Fraction(sum(o.exchanges[0].damage for o in played), 600)
    assert Fraction(expected["dodge"]) < Fraction(expected["none"])


@pytest.mark.parametrize(("difficulty", "hit"), [(0, "2/5"), (-100, "1/20"), (100, "47/50")])
def test_the_chart_bounds_the_chance_to_hit(duel, difficulty, hit):
    assert odds(duel(), JON.but(difficulty=difficulty)).details["hit"] == hit


def test_a_player_gets_only_their_own_odds(duel):
    game = duel()
    outcome = odds(game, Attack(character="Sally", targets=("Jon",)))
    assert "25.0% to hit" in public(outcome)
    assert "expected_damage" not in outcome.details
    with pytest.raises(Refusal, match="secret"):
        odds(game, Roll(name="evade", character="Jon"))
    assert odds(game, Roll(name="evade", character="Sally")).details["levels"]["success"] == "3/10"


def test_the_prompt_weighs_the_defenses_against_a_known_attacker(duel):
    game = duel(orders="ask")
    game.gm("reveal", character="Jon")
    assert "lose 7.0 HP, or 10.0 with no defense" in game.do(JON, 35).choices[0].prompt
