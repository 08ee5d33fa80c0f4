import io

import pytest
from rich.console import Console

from bot.demo.screen import Screen, markdown
from bot.demo.seen import Message, Seen

NAMES = {7: "ann"}.get


@pytest.mark.parametrize(
    ("source", "shown", "styled"),
    [
        ("4d6: ~~1~~ 5 = **5**", "4d6: 1 5 = 5", {("1", "strike"), ("5", "bold")}),
        ("***Hit***", "Hit", {("Hit", "bold"), ("Hit", "italic")}),
        (r"**Orc \*\*1\*\***", "Orc **1**", {("Orc **1**", "bold")}),
        (r"\_a\_ 2 * 3 * 4 snake_case_name", "_a_ 2 * 3 * 4 snake_case_name", set()),
        (
            "`**x**`\n-# small\n<@7>",
            "**x**\nsmall\n@ann",
            {("**x**", "cyan"), ("small", "dim"), ("@ann", "blue")},
        ),
    ],
)
def test_discord_markdown(source, shown, styled):
    text = markdown(source, NAMES)
    assert text.plain == shown
    assert {(shown[span.start : span.end], span.style) for span in text.spans if span.style} == styled


def test_a_name_is_never_markup_or_a_control_code():
    name = "[/red]:smile:\x1b[2J\x9b"
    embed = {"title": name, "fields": [{"name": name, "value": name}], "footer": {"text": name}}
    row = {"type": 1, "components": [{"type": 2, "label": name, "custom_id": "x"}]}
    output = io.StringIO()
    screen = Screen(NAMES, Console(file=output, force_terminal=False, width=80))
    screen.line(name)
    screen.show(Seen(messages=[Message(1, "table", None, False, name, [embed], [row], {name: b""})]))
    assert output.getvalue().count("[/red]:smile:�[2J�") == 8


def test_a_card_that_only_lost_buttons_is_not_drawn_again():
    def card(*labels):
        row = {"type": 1, "components": [{"type": 2, "label": label, "custom_id": label} for label in labels]}
        return Seen(messages=[Message(1, "table", None, False, "How do you defend?", [], [row], {})])

    output = io.StringIO()
    screen = Screen(NAMES, Console(file=output))
    screen.show(card("Dodge", "Why?"))
    screen.show(card("Why?"))
    assert output.getvalue().count("How do you defend?") == 1
