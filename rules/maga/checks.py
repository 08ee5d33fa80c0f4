"""An attribute and a skill against a difficulty class."""

import re

from rules.base import Refusal
from rules.maga import options, scores
from rules.maga.fudge import Throw
from rules.maga.scores import Game
from rules.maga.sheet import ATTRIBUTES, MOST_POINTS, SKILLS
from rules.names import exact, listed, match, tidy
from rules.requests import Act, Roll
from rules.working import Sum

PAIRS = tuple(f"{attribute}+{skill}" for attribute in ATTRIBUTES for skill in SKILLS)
_JOINT = re.compile(r"[\s+＋,/&-]+(?:and\s+)?", re.IGNORECASE)


def read_pair(typed: str) -> tuple[str, str]:
    """`Balance+Stealth`, in either order."""
    words = [word for word in _JOINT.split(tidy(typed, "roll's name")) if word]
    if exact("Ranged", words):
        raise Refusal("Ranged is not a skill. Use Archery for a bow, or Thrown.")
    names = [match(word, (*ATTRIBUTES, *SKILLS), "attribute or skill") for word in words]
    attributes, skills = [n for n in names if n in ATTRIBUTES], [n for n in names if n in SKILLS]
    if len(attributes) != 1 or len(skills) != 1:
        example = f"{[*attributes, 'Balance'][0]}+{[*skills, 'Stealth'][0]}"
        raise Refusal(
            f"Name one attribute and one skill, like {example}. The attributes are {listed(ATTRIBUTES)}."
        )
    return attributes[0], skills[0]


def prepare(play: Game, request: Roll) -> Throw:
    if any(abs(number or 0) > MOST_POINTS for number in (request.score, request.against)):
        raise Refusal(f"Scores and difficulty classes go up to {MOST_POINTS}. A professional has about 8.")
    if request.score is None:
        return scores.attempt(play, request, request.character, *read_pair(request.name))
    name, extras, score = tidy(request.name), scores.extras_of(request), Sum(base=request.score)
    if request.character:
        place, vision = scores.place_of(play, extras), options.VISION in extras
        score = score.plus(*scores.conditions(play[request.character], place, name, vision=vision))
    return Throw(name=name, score=score.plus(scores.difficulty(request)))


def roll(play: Game, request: Roll) -> None:
    reason = request.reason.strip() and tidy(request.reason, "reason", 200)
    throw = prepare(play, request).rolled(play.dice(request.character))
    play.check = check = throw.check(request.against)
    hidden = bool(request.character) and play[request.character].hidden
    what = f"{request.character}'s {throw.name}" if request.character else throw.name
    what += f" ({reason})" if reason else ""
    against = margin = ""
    if check.level is None:
        play.headline(what if hidden else f"{throw.total}: {what}")
    else:
        play.headline(f"{check.level.title()}: {what}", "good" if check.level == "success" else "bad")
        against, margin = f" against {request.against}", f", margin {check.margin:+}"
    if hidden:
        play.say(throw.veiled, secret=f"{throw.working}{against}{margin}")
    else:
        play.say(f"{throw.working}{against}{margin}")


def set_place(play: Game, act: Act) -> None:
    if not (typed := act.value or act.subject):
        raise Refusal("Give a value: indoors, outdoors or neither.")
    place = match(typed, ("indoors", "outdoors", "neither"), "place")
    flags = {**play.scene.flags, scores.PLACE: "" if place == "neither" else place}
    play.scene = play.scene.but(flags=flags)
    play.headline(f"This scene is {'neither indoors nor outdoors' if place == 'neither' else place}")
