"""The three doors into the rules: a request, an answer, and time passing."""

from collections.abc import Iterable
from typing import Any, ClassVar, assert_never

from rules import characters, effects, turns
from rules.base import Refusal
from rules.dice import Dice
from rules.moves import check_move, check_uses, find_move
from rules.names import match
from rules.outcome import Choice, Option, Outcome
from rules.play import Play
from rules.registry import SYSTEMS
from rules.requests import (
    Act,
    AddEffect,
    AddNpc,
    Answer,
    Attack,
    Cast,
    Create,
    Import,
    Odds,
    Orders,
    Request,
    Roll,
    View,
)
from rules.scene import Scene
from rules.steps import Step, unpark


class _NoDice:
    def randint(self, a: int, b: int) -> int:
        raise AssertionError("Catching up with the clocks rolls no dice.")


def rule(scene: Scene, request: Request, dice: Dice) -> Outcome:
    """Rule on a request, or raise `Refusal`."""
    play = Play(SYSTEMS[scene.system], scene, dice, by_gm=request.by_gm)
    up = turns.who_is_up(play)
    _dispatch(play, request)
    return _finish(play, [], up)


def answer(scene: Scene, choice: Choice, reply: Answer, dice: Dice) -> Outcome:
    """Go on with the ruling that `choice` held up, or raise `Refusal`."""
    play = Play(SYSTEMS[scene.system], scene, dice, by_gm=reply.by_gm)
    if (reply.weapon or reply.difficulty) and choice.kind != "defense":
        raise Refusal("Only a defense takes a weapon or a difficulty. Leave them out.")
    play.check, play.exchanges = choice.check, list(choice.exchanges)
    asked, *rest = map(unpark, choice.steps)
    up = turns.who_is_up(play) if choice.offer else choice.up
    asked.answer(play, reply.but(option=find_option(choice, reply.option).key))
    outcome = _finish(play, rest, up)
    about = [name for name in choice.about if name in play.sheets]
    later = (c.but(about=tuple(dict.fromkeys([*about, *c.about]))) for c in outcome.choices)
    return outcome.but(choices=tuple(later))


def catch_up(scene: Scene, names: Iterable[str] | None = None) -> Outcome:
    """Apply what the scene's clocks have brought to these characters, or to all: expiry, bleeding."""
    play = Play(SYSTEMS[scene.system], scene, _NoDice())
    effects.catch_up(play, list(scene.sheets if names is None else names))
    return _finish(play, [], turns.who_is_up(play))


def find_option(choice: Choice, typed: str) -> Option:
    options = {option.key: option for option in choice.options}
    labels = {option.label: option.key for option in choice.options}
    return options.get(typed) or options[match(typed, options, "answer here", labels)]


def _dispatch(play: Play[Any], request: Request) -> None:
    match request:
        case Roll() | Attack() | Cast():
            _deed(play, request)
        case Act():
            _act(play, request)
        case Odds():
            _odds(play, request.of.but(by_gm=request.by_gm))
        case AddEffect():
            effects.add_effect(play, request)
        case Orders():
            characters.set_orders(play, request)
        case Create():
            characters.create(play, request)
        case AddNpc():
            characters.add_npc(play, request)
        case Import():
            characters.bring_in(play, request)
        case View():
            characters.view(play, request)
        case _:
            assert_never(request)


def _check_deed(play: Play[Any], request: Roll | Attack | Cast) -> None:
    system = play.system
    uses = {"roll": system.roll_uses, "attack": system.attack_uses, "cast": system.cast_uses}
    check_uses(system.title, uses[request.kind], request)
    if isinstance(request, Roll) and not request.character and request.score is None:
        raise Refusal("Give a score to roll against, or make a character with /character create.")
    if isinstance(request, Cast) and request.cost is not None and not request.by_gm:
        raise Refusal("Only a GM can set a spell's cost. Leave it out, or ask them to cast for you.")
    if isinstance(request, Attack):
        for name in request.targets:
            if name in request.attackers:
                raise Refusal(f"{name} cannot be their own target. Name someone else.")
            if play[name].state == "dead":
                raise Refusal(f"{name} is already dead. Name another target.")


def _deed(play: Play[Any], request: Roll | Attack | Cast) -> None:
    _check_deed(play, request)
    if isinstance(request, Roll):
        _take_stage(play, filter(None, [request.character]), ())
        play.system.roll(play, request)
    elif isinstance(request, Cast):
        _take_stage(play, [request.character], request.targets)
        play.system.cast(play, request)
    elif request.surprise and not request.by_gm:
        _take_stage(play, request.attackers, request.targets)
        play.headline(f"{request.character} tries to take {request.targets[0]} by surprise", "waiting")
        options = [
            Option(key="yes", label="Yes, surprised"),
            Option(key="no", label="No, a plain attack"),
        ]
        play.ask(ConfirmSurprise(request=request), "surprise", "GM, is the target unaware?", options)
    else:
        _attack(play, request)


def _attack(play: Play[Any], request: Attack) -> None:
    _take_stage(play, request.attackers, request.targets)
    play.system.attack(play, request)


class ConfirmSurprise(Step):
    tag: ClassVar[str] = "confirm-surprise"
    request: Attack

    def answer(self, play: Play[Any], answer: Answer) -> None:
        request = self.request.but(surprise=answer.option == "yes")
        _check_deed(play, request)
        _attack(play, request)


def _odds(play: Play[Any], request: Roll | Attack) -> None:
    _check_deed(play, request)
    play.private = True
    if isinstance(request, Roll):
        play.system.roll_odds(play, request)
    else:
        play.system.attack_odds(play, request)


def _act(play: Play[Any], act: Act) -> None:
    move = find_move(play.system, act.move)
    check_move(play.system, move, act)
    if not move.desk:
        _take_stage(play, filter(None, [act.character]), act.targets)
    elif act.character:
        play.private = play[act.character].hidden
    move.run(play, act.but(move=move.name))


def _take_stage(play: Play[Any], actors: Iterable[str], targets: Iterable[str]) -> None:
    """Whoever acts or is targeted is here; and whoever trades deeds with a fighter is in the fight."""
    play.actors += actors
    play.involved += [*play.actors, *targets]
    for name in play.actors:
        if play[name].state != "standing":
            raise Refusal(f"{name} is {play[name].state} and cannot act. A GM can change that with /gm set.")
    if any(turns.fighting(play, play[name]) for name in play.involved):
        for name in play.involved:
            turns.join(play, name)


def _finish(play: Play[Any], later: list[Step], up_before: str | None) -> Outcome:
    """Run the planned steps until one waits, and store the rest with its question."""
    while (later := [*play.agenda, *later]) and not play.waiting:
        play.agenda = []
        later.pop(0).run(play)
    for name in play.involved:
        if name in play.sheets and play[name].offstage:
            play.change(name, offstage=False)
    for index in reversed(range(len(play.choices))):
        choice = play.choices[index]
        if not choice.offer:
            choice, later = choice.but(steps=(*choice.steps, *(step.park() for step in later))), []
        play.choices[index] = choice.but(check=play.check, exchanges=tuple(play.exchanges), up=up_before)
    up = turns.who_is_up(play)
    new_round = play.scene.round != play.began.round
    return play.outcome(up if not play.waiting and (up != up_before or new_round) else None)
