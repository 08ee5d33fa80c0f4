"""Plain text that stays plain in Discord's markdown."""

import re

from bot.reply import REFERENCE
from rules.base import Line

# Inline marks anywhere; what starts a link, mention or emoji; and block marks at the start of a line.
_MARKS = re.compile(
    r"[\\*_~`|]|\](?=\()|<(?=[^\s=\d])|:(?=//)|^(?:[>+]|#(?=#* )|-(?=[ #]))",
    re.MULTILINE,
)
_NUMBERED = re.compile(r"^(\d+)(?=\. )", re.MULTILINE)
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")
# Whatever the three above could match, in one pass, since most lines need nothing.
_SUSPECT = re.compile(r"[\\*_~`|<\x00-\x1f\x7f]|\]\(|://|^[>+#-]|^\d+\. ")
_UNSTORABLE = re.compile(r"[\x02\x03\ud800-\udfff]")


def clean(typed: str) -> str:
    """Without half an emoji, which no JSON reader takes back, or the marks that would forge a reference."""
    return _UNSTORABLE.sub("", typed)


def escape(text: str) -> str:
    """Shown as typed. Only a reference that the table made becomes a mention, channel or time."""
    if not _SUSPECT.search(text):
        return text
    pieces = REFERENCE.split(text)
    return "".join(f"<{piece}>" if index % 2 else _plain(piece) for index, piece in enumerate(pieces))


def _plain(text: str) -> str:
    return _NUMBERED.sub(r"\1\\", _MARKS.sub(r"\\\g<0>", _CONTROLS.sub(" ", text)))


def line(working: Line) -> str:
    if not working.struck:
        return f"**{escape(working.text)}**" if working.heading else escape(working.text)
    parts, start = [], 0
    for begin, end in working.struck:
        parts += [escape(working.text[start:begin]), f"~~{escape(working.text[begin:end])}~~"]
        start = end
    return "".join([*parts, escape(working.text[start:])])


def size(text: str) -> int:
    """As Discord may count it: an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "surrogatepass")[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    return kept.rstrip("\\") + "…"
