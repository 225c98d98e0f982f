"""Changing and losing a conclusion. A last sentence is one only if it says so."""

import re
from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome, alone
from semgauge.relate_doc.editing.negation import negate
from semgauge.relate_doc.editing.syntax import children, is_asserted, main_verb, neighbour
from semgauge.text.grammar import Sentence

_CUE = re.compile(
    r"^\W*(overall|finally|so,)|\b(in (conclusion|summary|short|sum|the end)|to (conclude|sum up)"
    r"|on balance|as a result|therefore|thus|hence|consequently|ultimately|eventually|all in all"
    r"|(conclude[sd]?|conclusion (is|was)|rule[sd]|found|finds|determined) that|conclude[sd]?"
    r"|recommend(s|ed)?|verdict|found (not )?guilty|(was|were|been) (convicted|acquitted|sentenced)"
    r"|(results?|findings|study|evidence|data) (shows?|showed|suggests?|suggested|indicates?))\b",
    re.IGNORECASE,
)
_PAIRS = (
    "success/failure successful/unsuccessful effective/ineffective safe/unsafe guilty/innocent"
    " approved/rejected won/lost succeeded/failed convicted/acquitted better/worse higher/lower"
    " increased/decreased increase/decrease positive/negative legal/illegal lawful/unlawful"
    " reliable/unreliable likely/unlikely profitable/unprofitable improved/worsened"
)
_OPPOSITES = {
    one: other for pair in _PAIRS.split() for one, other in (pair.split("/"), pair.split("/")[::-1])
}
# Each of these has a second sense, or a construction that its opposite lacks.
for _word in ("lost", "failed", "succeeded", "failure", "lower", "positive", "legal", "better"):
    del _OPPOSITES[_word]


def _conclusions(case: Case) -> list[Sentence]:
    """The last sentence that is marked as a conclusion, if there is one."""
    return [each for each in case.own.sentences if each.is_whole and _CUE.search(each.doc.text)][
        -1:
    ]


def conclusion_changed(case: Case) -> Iterator[Outcome]:
    for sentence in _conclusions(case):
        for token in reversed(sentence.doc):
            opposite = _OPPOSITES.get(token.text)
            predicated = token.dep_ in ("ROOT", "ccomp", "acomp", "attr", "xcomp")
            if not opposite or not predicated or not is_asserted(token):
                continue
            if neighbour(token, -1) in ("a", "an") and (opposite[0] in "aeiou") != (
                token.text[0] in "aeiou"
            ):
                continue
            if case.mentions(opposite):
                yield "the source also uses the opposite word"
            else:
                yield case.replace(sentence, alone(token), opposite, "medium")
        if (verb := main_verb(sentence.doc)) is not None:
            # In "the board concluded that X", the conclusion is X.
            inner = [each for each in children(verb, "ccomp") if each.i > verb.i]
            yield from negate(case, sentence, inner[0] if inner else verb)
        yield "the conclusion has no word or clause that can safely be turned round"


def conclusion_lost(case: Case) -> Iterator[Outcome]:
    for sentence in _conclusions(case):
        yield case.drop(sentence, "medium")
