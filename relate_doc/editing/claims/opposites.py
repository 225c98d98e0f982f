"""Words that deny each other."""

from collections.abc import Iterator

from semgauge.relate_doc.editing.case import Case, Outcome
from semgauge.relate_doc.editing.inflection import inflected
from semgauge.relate_doc.editing.reading.parsed import Sentence
from semgauge.relate_doc.editing.reading.syntax import (
    Token,
    alone,
    children,
    is_asserted,
    is_hyphenated,
    neighbour,
)
from semgauge.relate_doc.spelling import word_table, words


def _both_ways(pairs: str) -> dict[str, str]:
    table = word_table(pairs)
    return {new: old for old, new in table.items()} | table


_ADJECTIVES = _both_ways(
    "able>unable aware>unaware happy>unhappy safe>unsafe legal>illegal lawful>unlawful"
    " likely>unlikely possible>impossible successful>unsuccessful effective>ineffective"
    " available>unavailable reliable>unreliable profitable>unprofitable healthy>unhealthy"
    " popular>unpopular clear>unclear willing>unwilling fair>unfair necessary>unnecessary"
    " accurate>inaccurate efficient>inefficient stable>unstable sufficient>insufficient"
    " satisfied>dissatisfied sure>unsure certain>uncertain interested>uninterested"
    " comfortable>uncomfortable acceptable>unacceptable valid>invalid"
    " positive>negative strong>weak easy>difficult good>bad better>worse best>worst true>false"
    " cheap>expensive rare>common present>absent alive>dead harmful>harmless optimistic>pessimistic"
    " mandatory>optional permanent>temporary largest>smallest oldest>youngest fastest>slowest"
    " highest>lowest longest>shortest major>minor stronger>weaker faster>slower easier>harder"
)
# Before a noun, these mean something else: "legal action", "certain people", "a good deal".
_AFTER_BE = words(
    "legal clear certain sure fair present alive dead true false good bad best able possible likely"
    " common available interested effective"
)
# Verbs are opposites only in one construction.
_WITH_OBJECT = _both_ways(
    "accept>reject confirm>deny support>oppose praise>criticise buy>sell"
    " love>hate like>dislike enable>disable convict>acquit encourage>discourage"
    " strengthen>weaken remember>forget tighten>loosen"
) | word_table(
    "approve>reject admit>deny criticize>praise condemn>praise welcome>condemn help>hinder"
    " enjoy>dislike join>leave grant>refuse hire>fire attend>miss exclude>include"
)
_WITH_TO = _both_ways("agree>refuse manage>fail remember>forget") | word_table(
    "decide>refuse decline>agree promise>refuse offer>refuse"
)
_WITH_CLAUSE = _both_ways("confirm>deny") | word_table("admit>deny believe>doubt agree>deny")
_SHARE_MARKED = 0.25  # "Unpopular" is much rarer than "popular".
_RARER = words("refuse doubt alive weak hinder dislike absent harmless")
_CONTESTS = words(
    "match game title case election battle vote race final appeal fight war bid contest seat"
    " championship tournament lawsuit bet"
)
_NOUNS = _both_ways(
    "success>failure advantage>disadvantage advantages>disadvantages supporters>opponents"
    " strengths>weaknesses presence>absence ability>inability"
)


def _verb(token: Token) -> str | None:
    lemma, objects = token.lemma_, children(token, "dobj", "nsubjpass")
    if children(token, "prt", "dative", "conj") or token.dep_ in ("amod", "acl", "conj", "xcomp"):
        return None
    if neighbour(token, 1) == "to" and children(token, "xcomp"):
        return None if objects else _WITH_TO.get(lemma)
    if neighbour(token, 1) == "that" and children(token, "ccomp"):
        return None if objects else _WITH_CLAUSE.get(lemma)
    if lemma in ("win", "lose"):
        is_contest = objects and objects[0].lemma_.lower() in _CONTESTS
        return {"win": "lose", "lose": "win"}[lemma] if is_contest else None
    links = {each.lower_ for each in children(token, "prep")} & {"from", "to", "of", "with"}
    is_plain = objects and not links and not children(token, "xcomp", "ccomp", "advcl")
    return _WITH_OBJECT.get(lemma) if is_plain else None


def _opposite(token: Token) -> str | None:
    if token.pos_ == "VERB":
        return _verb(token)
    if token.pos_ == "NOUN":
        return (
            None
            if token.dep_ == "compound" or children(token, "nummod", "nmod")
            else _NOUNS.get(token.text)
        )
    is_said = token.dep_ in ("acomp", "oprd") or (
        token.dep_ == "amod" and token.text not in _AFTER_BE
    )
    is_listed = children(token, "conj") or neighbour(token, -1) in ("as", "too", "how")
    return _ADJECTIVES.get(token.text) if is_said and not is_listed else None


def opposites(case: Case, sentence: Sentence) -> Iterator[Outcome]:
    if any(
        each.lower_ in ("whether", "how") or (each.text == "which" and each.dep_ == "det")
        for each in sentence.doc
    ):
        return  # Who is unsure which is better is also unsure which is worse.
    for token in case.dice.shuffled(list(sentence.doc)):
        new = _opposite(token) if token.is_lower else None
        if not new or not is_asserted(token) or is_hyphenated(alone(token)):
            continue
        if any(children(each, "neg") for each in case.source.uses(token.lemma_)):
            yield "the source also says this with the other polarity"
        elif case.source.uses(new) or case.own.uses(new):
            yield "the source also uses the opposite word"
        else:
            new = inflected(new, token.tag_) if token.pos_ == "VERB" else new
            share = _SHARE_MARKED if new.endswith(token.text) or new in _RARER else 1
            yield case.replace(alone(token), new, "medium", share=share)
