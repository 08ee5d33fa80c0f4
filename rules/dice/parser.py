"""Text to tree."""

import re
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer_NonRecursive, UnexpectedInput, UnexpectedToken, v_args
from lark.exceptions import VisitError

from rules.base import Refusal
from rules.dice import limits, tree
from rules.dice.arithmetic import bounded
from rules.dice.grammar import DIE, GRAMMAR
from rules.dice.tree import Node

# One character for one, so that a place in the folded text is the same place in the typed text.
_FOLD = str.maketrans(
    {chr(code + shift): chr(code).lower() for code in range(0x21, 0x7F) for shift in (0, 0xFEE0)}
    | dict.fromkeys("−–—‐‑‒", "-")
    | {"×": "*", "÷": "/"}
)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_SPELLINGS = {"≤": "<=", "≥": ">=", "==": "=", "k": "kh"}

# What a comment without a # may hold only in brackets.
_NOTATION = re.compile(
    rf"(?<![\w'’])\d*(?!d ){DIE}"  # dice
    r"|(?:(?<= )[-*/]|[<>=]=|[+<>=≤≥]) ?\d"  # a sum or a comparison
    r"|\b(?:k[hl]?|d[hl]|r[or]|min|max)\d|^(?:k[hl]?|d[hl])$"  # a modifier out of place
    r"|^(?:[a-z]{1,2}|x )\d"  # some other roller's modifier
)
_ASIDE = re.compile(r"\([^()]*\)")
_COMMENT_ADVICE = "Put # before a comment, or use a label: 2d6[fire]+3."


@lru_cache(maxsize=512)
def parse(text: str) -> tree.Request:
    """The request that the text makes, within every limit that can be known without rolling."""
    if len(text) > limits.MAX_LENGTH:
        raise Refusal(
            f"A roll can be {limits.MAX_LENGTH} characters long; that is {len(text):,}. Shorten it."
        )
    typed = " ".join(text.translate(_INVISIBLE).split())
    if not typed:
        raise Refusal("There is nothing to roll. Try d100 or 2d6+3.")
    try:
        request: tree.Request = _Builder(typed).transform(_parser().parse(typed.translate(_FOLD)))
    except UnexpectedInput as error:
        raise _explain(typed, error) from None
    except VisitError as error:
        raise error.orig_exc from None
    limits.verify(request)
    return request


def parse_single(text: str) -> tree.Roll:
    """The one roll whose odds the text asks for."""
    first, *others = parse(text).rolls
    if others:
        raise Refusal("Odds are for one roll at a time. Ask for each side of the ; by itself.")
    return first


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="request", parser="lalr")


def _explain(typed: str, error: UnexpectedInput) -> Refusal:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        missing = "a closing bracket" if "RPAR" in (error.accepts or ()) else "a number or dice"
        return Refusal(f"The roll stops short after “{_tail(typed)}”. Add {missing}.")
    place = error.pos_in_stream or 0
    advice = "Write dice like 2d6+3 or 4d6kh3, and put # before a comment."
    return Refusal(f"Can't read {_point(typed, place)}. {advice}")


def _point(typed: str, place: int) -> str:
    """Names a place by the text on each side, since a caret needs a fixed-width font."""
    before, rest = typed[:place].rstrip(), typed[place:]
    rest = rest if len(rest) <= 20 else rest[:20] + "…"
    return f"“{rest}” after “{_tail(before)}”" if before else f"“{rest}”"


def _tail(text: str) -> str:
    return text if len(text) <= 30 else "…" + text[-30:]


def _spelling(token: Token) -> str:
    return _SPELLINGS.get(token.value, str(token))


@v_args(inline=True)
class _Builder(Transformer_NonRecursive[Token, tree.Request]):
    """One method for each rule of the grammar. A modifier gives the fields of `Modifiers` that it sets."""

    def __init__(self, typed: str) -> None:
        super().__init__(visit_tokens=False)
        self.typed = typed

    def request(self, *rolls: tree.Roll) -> tree.Request:
        return tree.Request(rolls)

    def roll(
        self, repeat: Token | None, node: Node, comparison: tree.Comparison | None, comment: Token | None
    ) -> tree.Roll:
        repeats = int(repeat[:-1]) if repeat else 1
        return tree.Roll(node, comparison, repeats, self._comment(comment) if comment else "")

    def _comment(self, token: Token) -> str:
        words = self.typed[token.start_pos : token.end_pos]
        if token.type == "COMMENT":
            return words[1:].strip()
        if found := _NOTATION.search(_ASIDE.sub(lambda aside: "_" * len(aside[0]), token)):
            place = _point(self.typed, (token.start_pos or 0) + found.start())
            raise Refusal(f"Can't tell whether {place} is part of the roll. {_COMMENT_ADVICE}")
        return words.strip()

    def comparison(self, operator: Token, target: Node) -> tree.Comparison:
        return tree.Comparison(_spelling(operator), target)

    def chain(self, first: Node, *rest: Any) -> Node:  # noqa: ANN401
        return tree.Chain(first, tuple(zip(map(str, rest[::2]), rest[1::2], strict=True)))

    sum = product = chain

    def signed(self, *parts: Any) -> Node:  # noqa: ANN401
        node: Node = parts[-1]
        return tree.Negative(node) if parts[:-1].count("-") % 2 else node

    def labeled(self, node: Node, label: Token) -> Node:
        return tree.Labeled(node, self.typed[label.start_pos : label.end_pos][1:-1].strip())

    def number(self, digits: Token) -> tree.Number:
        return tree.Number(int(digits))

    def group(self, inner: Node) -> tree.Group:
        return tree.Group(inner)

    def call(self, function: Token, inner: Node) -> tree.Group:
        return tree.Group(inner, str(function))

    def percentile(self) -> tree.Number:
        return tree.Number(100)

    def fudge(self) -> None:
        return None

    def pool(
        self,
        count: tree.Number | tree.Group | None,
        sides: tree.Number | tree.Group | None,
        *modifiers: dict[str, Any] | tree.Select,
    ) -> tree.Pool:
        fields: dict[str, Any] = {"selects": tuple(m for m in modifiers if isinstance(m, tree.Select))}
        for modifier in modifiers:
            if isinstance(modifier, dict):
                if fields.keys() & modifier:
                    raise Refusal(
                        "Dice can have one reroll, one explosion, one min, max and t. Take one out."
                    )
                fields |= modifier
        if "minimum" in fields and "maximum" in fields and fields["minimum"] > fields["maximum"]:
            raise Refusal("A die's min can't be above its max. Swap them.")
        return tree.Pool(count or tree.Number(1), sides, tree.Modifiers(**fields) if modifiers else None)

    def reroll(self, kind: Token, match: tree.Match) -> dict[str, Any]:
        return {"reroll": match, "once": kind == "ro"}

    def explode(self, trigger: tree.Match | None) -> dict[str, Any]:
        return {"explodes": True, "trigger": trigger}

    def clamp(self, kind: Token, face: int) -> dict[str, Any]:
        return {"minimum" if kind == "min" else "maximum": face}

    def target(self, face: int) -> dict[str, Any]:
        return {"target": face}

    def select(self, kind: Token, count: Token | None) -> tree.Select:
        return tree.Select(_spelling(kind), self.face(None, count) if count else 1)

    def match(self, operator: Token | None, face: int) -> tree.Match:
        return tree.Match(_spelling(operator) if operator else "=", face)

    def trigger(self, first: Token, face: int | None = None) -> tree.Match:
        return self.match(None, self.face(None, first)) if face is None else self.match(first, face)

    def face(self, sign: Token | None, digits: Token) -> int:
        return int(bounded(int(f"{sign or ''}{digits}")))
