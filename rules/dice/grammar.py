"""The notation's grammar, for lark's LALR parser. It reads lowercase text with single spaces."""

DIE = r"(?<![a-z'’])d(?: ?[\d%(]|f)"

# A semicolon ends a comment only where dice or plain arithmetic follow, so that prose can use one too.
_ARITHMETIC = r"(?:[-+*\/<>=≤≥()#\d ]|ceil|floor|round)+(?:;|$)"
_PROSE = rf"(?:[^;]|;(?![^;]*{DIE}|{_ARITHMETIC}))*"

# Where a modifier's letters run on, they are a word: "d20 to hit", "2d6 electric".
_END = r"(?![^\W\d])"

GRAMMAR = rf"""
request: roll (";" roll)* ";"?
roll: [REPEAT] sum [comparison] [COMMENT | WORDS]
comparison: COMPARE sum

?sum: product (SIGN product)*
?product: signed (TIMES signed)*
?signed: SIGN* labeled
?labeled: term LABEL?
?term: amount | pool | call
?amount: number | group
number: INT
group: "(" sum ")"
call: FUNCTION "(" sum ")"

pool: [amount] _D sides modifier*
?sides: amount | "%" -> percentile | "f" -> fudge
modifier: REROLL match -> reroll
        | _EXPLODE [trigger] -> explode
        | CLAMP face -> clamp
        | SELECT [INT] -> select
        | _TARGET face -> target

match: [COMPARE] face
// "3d6!-1" subtracts one, so here a negative face needs a comparison before it.
trigger: COMPARE face | INT
face: [SIGN] INT

REPEAT.3: /\d+ ?#/
_D.2: /d(?= ?[\d%(f])/
FUNCTION.2: /ceil|floor|round/
REROLL.2: /r[or]{_END}/
_EXPLODE.2: /!|e{_END}/
CLAMP.2: /(?:min|max){_END}/
SELECT.2: /(?:k[hl]?|d[hl]){_END}/
_TARGET.2: /t{_END}/
COMPARE: /[<>=]=?|≤|≥/
SIGN: /[-+]/
TIMES: /[*\/]/
INT: /\d+/
LABEL: /\[[^\[\]]*\]/
COMMENT: /#{_PROSE}/
WORDS: /(?<= )(?:[^-+*\/<>=≤≥!%#;()\[\]\d ]|\((?=[^\W\d])(?!{DIE})){_PROSE}/

%ignore " "
"""
