"""Prints the microseconds that `arbiter` or `d20` takes to turn each expression into Discord's markdown.

It runs as a script, in the environment of the library that it times.
"""

import json
import sys
from functools import partial
from random import Random
from timeit import repeat


def arbiter():
    from bot.cards.text import escape, line
    from rules.dice import describe, roll

    dice = Random()

    def render(expression):
        headline, working = describe(roll(expression, dice))
        return "\n".join([escape(headline), *map(line, working)])

    return render


def d20():
    import d20  # It draws from the `random` module's own instance of Random.

    return lambda expression: str(d20.roll(expression))


if __name__ == "__main__":
    library, calls, *expressions = sys.argv[1:]
    render = {"arbiter": arbiter, "d20": d20}[library]()
    # The best of three leaves out the first, which warms the caches.
    best = [min(repeat(partial(render, each), number=int(calls), repeat=3)) for each in expressions]
    print(json.dumps([1e6 * seconds / int(calls) for seconds in best]))
