import pytest

import rules
from bot.demo.loaded import LoadedDice
from rules import Attack, Odds, Roll


def test_talent_odds(game):
    odds = game.do(Odds(of=Roll(character="Vera", name="Insight", against=50))).details
    assert odds["levels"] == {"extreme": 0.1, "hard": 0.15, "success": 0.25, "failure": 0.49, "fumble": 0.01}
    assert odds["wins"] == pytest.approx(0.1 * 0.9 + 0.15 * 0.75 + 0.25 * 0.5)


def test_a_player_gets_only_their_own_chances(game):
    request = Odds(of=Attack(character="Vera", targets=("Orc",), style="thrown"))
    before, outcome = game.scene, game.do(request)
    assert (outcome.details["hit"], outcome.details["defenses"], outcome.scene) == (0.53, {}, before)


@pytest.mark.parametrize(("weapon", "action"), [("dagger 30 d3+1", "parry"), ("javelin 15 d3+1", "dodge")])
def test_attack_odds_equal_every_pair_of_rolls(game, weapon, action):
    game.npc("Rogue", weapon)
    game.npc("Guard", "life 50, armor 1, dodge 35, sword 70 d8", orders=action)
    attack = Attack(character="Rogue", targets=("Guard",), by_gm=True)
    keys = ("damage", "attacker_weapon_loss", "defender_weapon_loss")
    totals = dict.fromkeys(keys, 0)
    for first in range(1, 101):
        for second in range(1, 101):
            # Armor never takes this damage below 0, so the d3's middle face stands for all three.
            blow = rules.rule(game.scene, attack, LoadedDice([first, second, 2])).exchanges[0]
            for key in keys:
                totals[key] += getattr(blow, key)
            if blow.defense is None:
                assert blow.damage == 0
                break
    odds = game.do(Odds(of=attack, by_gm=True)).details["defenses"][action]
    assert {key: odds[key] for key in keys} == pytest.approx({key: n / 10_000 for key, n in totals.items()})
