"""Turning a rise into a fall, a profit into a loss, and a plus into a minus."""

from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.inflection import inflected
from semgauge.relate_doc.editing.reading.figures import any_respelt, figures_in
from semgauge.relate_doc.editing.reading.parsed import Sentence
from semgauge.relate_doc.editing.reading.syntax import (
    Token,
    alone,
    children,
    content_words,
    is_asserted,
    is_hyphenated,
    neighbour,
    phrase,
)
from semgauge.relate_doc.spelling import words

# Words for up and words for down. The first two of each are those that an edit brings in.
_Pair = tuple[tuple[str, ...], tuple[str, ...]]
_MOVES = (
    words("rise increase grow climb jump soar surge expand"),
    words("fall decline decrease drop plunge shrink"),
)
_IS_MOVED = words("increase raise boost lift"), words("reduce lower cut decrease slash")
_CHANGE = words("increase rise jump"), words("decrease decline fall drop reduction")
_RESULT = words("profit"), words("loss")
_BALANCE = words("surplus"), words("deficit")
_COMPARED = words("higher"), words("lower")
_SIDE = words("above"), words("below")
_WAY = words("up"), words("down")
_BROUGHT_IN = 2
_MEASURES = words(
    "sale revenue price rate profit number cost margin earning income share stock demand output"
    " production temperature level risk tax wage spending debt inflation unemployment population"
    " emission guidance outlook forecast dividend budget volume traffic attendance value fee"
    " pressure productivity efficiency consumption growth target fare rent toll speed latency"
)
_SHARE_DOWN = 0.6  # Texts tell of more rises than falls.


def _is_measured(token: Token) -> bool:
    """An amount is right beside it, as in "up 12%", "fell by 3" or "a $4m loss"."""
    after = 2 if neighbour(token, 1) in ("by", "of", "to") else 1
    following = token.doc[token.i + after : token.i + after + 1]
    is_share = neighbour(token, -1) in ("%", "percent", "million", "billion")
    return (is_share and token.pos_ == "NOUN") or any(
        (each.like_num or each.is_currency)
        and each.ent_type_ not in ("DATE", "TIME", "QUANTITY", "ORDINAL")
        for each in following
    )


def _pair(token: Token) -> _Pair | None:
    """The words that could stand here, if this one tells of more or less."""
    objects = children(token, "dobj", "nsubjpass")
    pairs: tuple[_Pair, ...] = ()
    if token.pos_ == "VERB" and not children(token, "prt") and neighbour(token, 1) != "short":
        if (
            objects
            and not objects[0].like_num
            and objects[0].text not in ("%", "percent", "points")
        ):
            is_plain = token.lemma_ in ("increase", "reduce", "decrease")
            pairs = (_IS_MOVED,) if is_plain or objects[0].lemma_.lower() in _MEASURES else ()
        elif not children(token, "xcomp"):
            subjects = {each.lemma_.lower() for each in children(token, "nsubj")}
            is_share = bool({neighbour(token, n) for n in (2, 3)} & {"%", "percent", "per"})
            pairs = (_MOVES,) if is_share or subjects & set(_MEASURES) else ()
    elif token.pos_ == "NOUN" and token.dep_ != "compound":
        is_money = any(each.is_currency for each in phrase(token))
        pairs = (_RESULT, _BALANCE) if is_money and _is_measured(token) else ()
        is_change = _is_measured(token) or (
            neighbour(token, 1) == "in" and any(each.lemma_ in _MEASURES for each in phrase(token))
        )
        pairs += (_CHANGE,) if is_change else ()
    elif token.tag_ in ("JJR", "RBR"):
        pairs = (_COMPARED,) if token.lower_ in ("higher", "lower") else ()
        pairs = pairs if token.dep_ != "amod" or token.head.lemma_ in _MEASURES else ()
    elif _is_measured(token) and neighbour(token, 1) not in ("to", "of"):
        pairs = (_SIDE, _WAY) if token.head.pos_ != "VERB" or token.dep_ != "prt" else ()
    word = token.lower_ if token.pos_ not in ("VERB", "NOUN") else token.lemma_.lower()
    return next((pair for pair in pairs if word in (*pair[0], *pair[1])), None)


def _source_agrees(case: Case, token: Token, opposite: tuple[str, ...]) -> bool:
    about = children(token, "nsubj", "dobj", "nsubjpass") or [token.head]
    topic = content_words(about) - content_words([token])
    return any(
        topic & case.source.sentence_of(each).content for each in case.source.uses(*opposite)
    )


def _marks(case: Case, sentence: Sentence) -> Iterator[Outcome]:
    for figure in figures_in(sentence):
        start = figure.number.start
        if (sign := sentence.text[start]) in "+-−" and not figure.is_bounded:
            given = {each.value for _, each in case.source.numbers.get(figure.value, [])}
            if given == {figure.number.value}:
                false = figure.change(start, start + 1, "-" if sign == "+" else "+")
                same = figure.change(start, start + 1, {"+": "", "-": "−", "−": "-"}[sign])
                yield case.propose(sentence, [false], "hard", [same])


def signs(case: Case, sentence: Sentence) -> Iterator[Outcome]:
    yield from _marks(case, sentence)
    # "Fell from 5 to 9" would need no source to be found out.
    is_spanned = {"from", "to"} <= {each.lower_ for each in sentence.doc if each.pos_ == "ADP"}
    for token in () if is_spanned else case.dice.shuffled(list(sentence.doc)):
        if not (pair := _pair(token)) or not is_asserted(token) or is_hyphenated(alone(token)):
            continue
        is_up = bool({token.lemma_.lower(), token.lower_} & set(pair[0]))
        own, opposite = pair if is_up else pair[::-1]
        if _source_agrees(case, token, opposite):
            yield "the source also has the same thing going the other way"
            continue
        others = [each for each in own if each not in (token.lemma_.lower(), token.lower_)]
        false, same = (
            inflected(case.dice.pick(each[:_BROUGHT_IN]), token.tag_) if each else ""
            for each in (opposite, others)
        )
        change = case.change(alone(token), false)
        control = case.change(alone(token), same) if same else any_respelt(sentence)
        yield case.propose(sentence, [change], "medium", [control], _SHARE_DOWN if is_up else 1)


def sign_flipped(case: Case) -> Iterator[Outcome]:
    for sentence in case.sentences():
        yield from signs(case, sentence)
