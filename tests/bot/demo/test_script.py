from datetime import timedelta

import pytest

from bot.demo.options import split
from bot.demo.script import Act, Go, Load, Restart, Wait, parse, step
from rules.base import Refusal


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("GM>  The alley is dark.", Act("gm", "The alley is dark.")),
        ("!dice -1 0, 1", Load((-1, 0, 1))),
        ("!dice", Load(())),
        ("!wait 1d 30m", Wait(timedelta(days=1, minutes=30))),
        ("!wait 2H", Wait(timedelta(hours=2))),
        ("!in table/alley", Go("table/alley")),
        ("!restart", Restart()),
    ],
)
def test_steps(line, meaning):
    assert step(line) == meaning


@pytest.mark.parametrize(
    "line",
    [
        "hello",
        "ann>",
        "!dice six",
        "!wait",
        "!wait 10",
        "!wait 99999999w",
        "!in",
        "!in a/b/c",
        "!restart now",
    ],
)
def test_a_malformed_line_is_refused_by_number(line):
    with pytest.raises(Refusal, match=r"^Line 3: "):
        parse(f"# A comment\r\n\r\n{line}\r\n")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("name:O'Neil", {"name": "O'Neil"}),
        ('name:"Orc 1" stats:"life 5, name:x"', {"name": "Orc 1", "stats": "life 5, name:x"}),
        ("name:Orc Chief  stats: life 5", {"name": "Orc Chief", "stats": "life 5"}),
        ("stats:Sword: 65, dodge: 30 name:Orc", {"stats": "Sword: 65, dodge: 30", "name": "Orc"}),
        ('name:"Vera "Ace" Holt"', {"name": 'Vera "Ace" Holt'}),
        ("Orc Chief stats:life 5", {"name": "Orc Chief", "stats": "life 5"}),
    ],
)
def test_options(text, values):
    assert split(text, ["name", "stats"], "name") == values


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name:Orc stat:5", "options are name, stats"),
        ("name:a name:b", "twice"),
        ('name:"Orc', "never closed"),
    ],
)
def test_bad_options(text, cause):
    with pytest.raises(Refusal, match=cause):
        split(text, ["name", "stats"], "name")
