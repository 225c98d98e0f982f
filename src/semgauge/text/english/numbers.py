"""The numbers of a text, in digits or in words."""

import re
from dataclasses import dataclass
from decimal import Decimal

from text_to_num import text2num

SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
PERCENT = ("%", "percent", "per cent")
HEDGE = "about|almost|approximately|around|estimated|least|most|nearly|over|roughly|some|than|under"

_POWERS = SCALES | {"k": 3, "m": 6, "mn": 6, "b": 9, "bn": 9, "tn": 12}
_PARTS = {"half": "0.5", "quarter": "0.25", "three": "0.75"}
_DIGIT = "zero|one|two|three|four|five|six|seven|eight|nine"
_SMALL = (
    f"{_DIGIT}|ten|eleven|twelve|thirteen|fourteen|fifteen"
    "|sixteen|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
)
_SCALE = "|".join(SCALES)
_MEASURE = rf"%|[€°]|(?:percent|per cent|{_SCALE}|euros?|[kmcµ]?[gml])\b"

_WORDS = rf"""
    (?<!first[ ])(?<!second[ ])(?<!third[ ])(?<!last[ ])
    (?:a[ ])?(?P<part>half|quarter|three(?=[ -]quarters))(?:[ -]quarters)?(?:[ ]of)?[ ]a
    (?=[ ](?:[mb]illion|dozen)\b)
  | (?P<words>
        (?:a(?=[ ](?:{_SCALE}|dozen)\b)|{_SMALL})
        (?:[ -](?:{_SMALL}|{_SCALE})
          |(?:(?<=hundred)|(?<=thousand)|(?<=illion))[ ]and[ ](?:{_SMALL})
        ){{0,20}}
    )\b
    (?:[ ]point(?P<decimals>(?:[ ](?:{_DIGIT})\b){{1,6}}))?
"""


def _pattern(is_tokenised: bool) -> re.Pattern[str]:
    """A spaced "12, 500" is one number only where other commas have a space before them too."""
    group = r"(?:,[ ]?|[\u00a0\u202f\u2009])\d{3}" + ("" if is_tokenised else r"(?<![ ][1-9]\d\d)")
    return re.compile(
        rf"""
        (?:(?<![^\s(\[=:~≈])(?<!\d[ ])(?P<sign>[-−+]|minus[ ]))?
        (?:(?P<currency>[$£€¥₹])[ ]?(?P<late_sign>[-−])?|(?<![^\W_])(?<!\d[.,]))
        (?P<figure>
            (?:(?P<comma>[1-9]\d{{0,2}}(?:\.\d{{3}}){{1,4}},\d\d?
                | \d{{1,3}},\d\d?(?=[ ]?(?:{_MEASURE})) | (?<=€)\d{{1,3}},\d\d | 0,\d{{1,6}})
              | (?P<digits>
                  (?:[1-9]\d{{0,2}}(?:{group}|[ ]0\d\d){{1,4}} | [1-9]\d?(?:,\d\d){{1,4}},\d{{3}}
                    | \d{{1,15}})(?:\.\d{{1,12}})?
                  | (?<![^\s(=<>$£€])\.\d{{1,6}})
            )(?![.,]?\d)
          | {_WORDS}
        )
        (?P<half>[ ]and[ ]a[ ]half(?=[ ](?:{_SCALE})\b))?
        (?:[ ]?(?P<scale>
            {_SCALE} | dozen | [mbt]n | (?(currency)[kmb]|(?<=\d)(?-i:[kKMB](?=[ ][a-z]+s\b)))
        )(?![^\W_]))?
        """,
        re.IGNORECASE | re.VERBOSE | re.ASCII,
    )


_NUMBERS = {is_tokenised: _pattern(is_tokenised) for is_tokenised in (False, True)}
_TOKENISED = re.compile(r"\w [,.](?: |$)")
_HEDGED = re.compile(rf"(?:\b(?:{HEDGE}|up to|close to|circa) |[~≈<>≤≥] ?)(?:US|[AC])?\Z", re.I)
_UNIT = re.compile(r"[ \u00a0-]?(%|per cent\b|°[CF]?|[$£€](?! ?\d)|[^\W\d_]{1,30}(?:/\w{1,9})?)")
_NOT_A_UNIT = re.compile(
    "a|an|and|are|as|at|but|by|for|from|had|has|have|in|is|of|on|or|out|per|than|that|the|to|was"
    "|were|when|which|who|will|with"
)
_PRONOUN = re.compile(r"\b(?:no|any|every|each|the|this|that|which|at)[ -]\Z", re.IGNORECASE)


@dataclass(frozen=True)
class Number:
    """`text[start:end]` is the number with its sign, currency and scale, as in "-$1.2 million".

    `figure` is the span of its digits or words alone. `value` keeps the places that were written,
    so 1.2 million is `Decimal("1.2E+6")`. `unit` is its currency, or else the sign or word after
    it ("%", "mg", "ships"), and `unit_end` is where that stops.
    """

    start: int
    end: int
    value: Decimal
    hedged: bool
    unit: str
    unit_end: int
    figure: tuple[int, int]
    scale: str


def _before(pattern: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(pattern.search(match.string, max(match.start() - 20, 0), match.start()))


def _figure(match: re.Match[str]) -> str | None:
    """In plain digits."""
    if match["digits"]:
        return re.sub(r"[^\d.]", "", match["digits"])
    if match["comma"]:
        return match["comma"].replace(".", "").replace(",", ".")
    if match["part"]:
        return _PARTS[match["part"].lower()]
    whole = re.sub(r"^a\b", "one", match["words"].lower())
    if whole == "one" and not match["scale"] and _before(_PRONOUN, match):
        return None
    try:
        decimals = (str(text2num(each, "en")) for each in (match["decimals"] or "").lower().split())
        return f"{text2num(whole, 'en')}.{''.join(decimals)}"
    except ValueError:  # "nineteen ninety" and "fifty-fifty" are not one number.
        return None


def _number(match: re.Match[str]) -> Number | None:
    if (figure := _figure(match)) is None:
        return None
    scale = match["scale"] or ""
    value = Decimal(figure) + Decimal("0.5" if match["half"] else 0)
    value = value * 12 if scale.lower() == "dozen" else value.scaleb(_POWERS.get(scale.lower(), 0))
    after = None if match["currency"] else _UNIT.match(match.string, match.end())
    if after and _NOT_A_UNIT.fullmatch(after[1]):
        after = None
    if match[0].lower() == "one" and not after:  # Alone, it is as often a pronoun.
        return None
    return Number(
        *match.span(),
        value=-value if match["late_sign"] or match["sign"] not in (None, "+") else value,
        hedged=_before(_HEDGED, match),
        unit=after[1] if after else match["currency"] or "",
        unit_end=(after or match).end(),
        figure=match.span("figure"),
        scale=scale,
    )


def numbers_in(text: str) -> list[Number]:
    """In order, with the parts of dates, times and scores. "1.2.3" and "B12" hold none."""
    found = _NUMBERS[bool(_TOKENISED.search(text))].finditer(text)
    return [number for number in map(_number, found) if number]
