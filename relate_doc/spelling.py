"""English numbers and months in words.

These few lines fix the bytes of every corpus, so they cannot follow a library's releases.
"""


def words(text: str) -> tuple[str, ...]:
    """A list of words that reads as a line of text."""
    return tuple(text.split())


def word_table(text: str) -> dict[str, str]:
    """Entries such as `despite>in_spite_of`."""
    return {old: new.replace("_", " ") for old, new in (pair.split(">") for pair in text.split())}


MONTHS = words(
    "January February March April May June July August September October November December"
)
_SMALL = words(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
)
_TENS = words("twenty thirty forty fifty sixty seventy eighty ninety")
SCALES = {"billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}


def in_words(number: int) -> str:
    """A whole number from zero to below a trillion."""
    if number < 20:
        return _SMALL[number]
    if number < 100:
        tens, ones = divmod(number, 10)
        return _TENS[tens - 2] + (f"-{_SMALL[ones]}" if ones else "")
    name, size = next(scale for scale in SCALES.items() if number >= scale[1])
    count, rest = divmod(number, size)
    head = f"{in_words(count)} {name}"
    return f"{head}{' and ' if rest < 100 else ' '}{in_words(rest)}" if rest else head


def ordinal(number: int) -> str:
    """1st, 2nd, 11th, 23rd."""
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
