"""One spelling for each number and date.

An NLI model does not reliably see that "four thousand two hundred" is 4,200, nor that
"2019-05-04" is 4 May. Both texts of a pair are respelt before it reads them; users see neither.
"""

import re
from decimal import Decimal

from text_to_num import text2num

MONTHS = tuple(
    "January February March April May June July August September October November December".split()  # noqa: SIM905
)
SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_SHORT_SCALES = {"k": 3, "m": 6, "mn": 6, "bn": 9, "tn": 12}
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
_DIGIT = "zero|one|two|three|four|five|six|seven|eight|nine"
_SMALL = (
    f"{_DIGIT}|ten|eleven|twelve|thirteen|fourteen|fifteen"
    "|sixteen|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
)
_SCALE = "|".join(SCALES)
_MONTH = "|".join(MONTHS)
_DIGITS = r"(?<![\w.,])(?:[1-9]\d{0,2}(?:,\d{3}){1,4}|[1-9]\d{0,14}|0)(?:\.\d{1,6})?(?![.,]?\d)"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"

_TOKENISED = re.compile(r" (?=[,.;:?!%)](?: |$)|'s\b|n't\b)|(?<=[($£€]) ")
_SPACED_DOUBLE = re.compile(r"(?<![^ (])(?:``|'') (.{1,300}?) (?:``|'')(?!\w)")
_SPACED_SINGLE = re.compile(r"(?<![^ (])[`'] (.{1,300}?) '(?![\w'])")
_PARTS = {"half": "0.5", "quarter": "0.25", "quarters": "0.75"}
_PART = re.compile(
    r"(?<!first )(?<!second )(?<!third )(?<!last )"
    r"\b(?:a |three[ -](?=quarters))?(half|quarter|(?<=three.)quarters)(?: of)? a (?=[mb]illion\b)",
    re.IGNORECASE | re.ASCII,
)
_AND_A_HALF = re.compile(rf"(?:\b[Oo]ne|(?<![\w.,])(\d+)) and a half(?= (?:{_SCALE})\b)")
_DOZENS = re.compile(r"(?<![\w.,])([1-9]\d?) dozen\b")
_SPELT = re.compile(
    rf"\b(?:a(?= (?:{_SCALE})\b)|{_SMALL})"
    rf"(?:[ -](?:{_SMALL}|{_SCALE})|(?:(?<=hundred)|(?<=thousand)|(?<=illion)) and (?:{_SMALL}))"
    rf"{{0,20}}(?P<decimals> point(?: (?:{_DIGIT})\b){{1,6}})?\b",
    re.IGNORECASE | re.ASCII,
)
_NUMBER = re.compile(rf"({_DIGITS})(?: ?({_SCALE})\b|\b)", re.ASCII)
_MONEY = re.compile(rf"(?<=[$£€])({_DIGITS}) ?({'|'.join(_SHORT_SCALES)})\b", re.ASCII)
_CURRENCY = re.compile(
    rf"(?<!\w)([$£€])({_DIGITS}(?: ?(?:{_SCALE}))?)\b(?: (?:dollar|pound|euro)s\b)?"
)
_PERCENT = re.compile(r"(?<=\d)(?: ?%| per ?cent\b)")
_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)\b", re.ASCII)
_DATES = [
    re.compile(rf"\b{order}(?:,? (?P<year>\d{{4}}))?\b(?![.,:]\d)", re.ASCII)
    for order in (
        rf"(?<![\d.,:])(?:the )?{_DAY} (?:of )?(?P<month>{_MONTH})",
        rf"(?P<month>{_MONTH}) (?:the )?{_DAY}",
    )
]


def _written(value: Decimal) -> str:
    for name in ("trillion", "billion", "million"):
        scaled = value.scaleb(-SCALES[name])
        if scaled >= 1 and scaled * 1000 % 1 == 0:
            return f"{scaled.normalize():f} {name}"
    return f"{value.normalize():,f}" if value >= 10_000 else f"{value.normalize():f}"


def _from_words(match: re.Match[str]) -> str:
    phrase, _, decimals = re.sub("^a ", "one ", match[0].lower()).partition(" point ")
    idiom = match.string.lower().endswith("at ", 0, match.start())  # "at one point two men left"
    if phrase == "one" and (idiom or not decimals):  # Alone, it is as often a pronoun.
        return match[0]
    try:
        fraction = "".join(str(text2num(digit, "en")) for digit in decimals.split())
        return f"{text2num(phrase, 'en')}.{fraction}".rstrip(".")
    except ValueError:  # "nineteen ninety" and "fifty-fifty" are not one number.
        return match[0]


def _in_digits(text: str) -> str:
    if "illion" in text.lower():  # Most sentences are spared the search.
        text = _PART.sub(lambda m: _PARTS[m[1].lower()] + " ", text)
    text = _SPELT.sub(_from_words, text)
    if "dozen" in text:
        text = _DOZENS.sub(lambda m: str(12 * int(m[1])), text)
    return _AND_A_HALF.sub(lambda m: f"{m[1] or 1}.5", text) if "a half" in text else text


def _from_digits(match: re.Match[str]) -> str:
    digits, scale = match.groups()
    if scale is None and "." in digits:  # Version 3.10 is not version 3.1.
        return digits
    power = (SCALES | _SHORT_SCALES).get(scale, 0)
    return _written(Decimal(digits.replace(",", "")).scaleb(power))


def _date(match: re.Match[str]) -> str:
    return f"{match['month']} {int(match['day'])}" + (f", {match['year']}" if match["year"] else "")


def _requoted(sentence: str) -> str:
    text = _SPACED_DOUBLE.sub(r'"\1"', sentence)
    return _SPACED_SINGLE.sub(r"'\1'", text)


def respelt(sentence: str) -> str:
    """Takes one line with single spaces. It also closes up tokenised punctuation."""
    text = _requoted(_TOKENISED.sub("", sentence))
    text = _ISO_DATE.sub(lambda m: f"{MONTHS[int(m[2]) - 1]} {int(m[3])}, {m[1]}", text)
    for date in _DATES:
        text = date.sub(_date, text)
    text = _MONEY.sub(_from_digits, _in_digits(text))
    text = _CURRENCY.sub(lambda m: f"{m[2]} {_CURRENCIES[m[1]]}", text)
    return _PERCENT.sub(" percent", _NUMBER.sub(_from_digits, text))
