"""The forms of English verbs, and the choice between "a" and "an"."""

import re

from semgauge.relate_doc.spelling import words

# A verb, its past, and its participle if that differs.
_IRREGULAR = {
    forms[0]: forms[1:]
    for entry in words(
        "be/was/been bear/bore/borne beat/beat/beaten become/became/become begin/began/begun"
        " bend/bent bet/bet bid/bid bind/bound bite/bit/bitten blow/blew/blown break/broke/broken"
        " breed/bred bring/brought broadcast/broadcast build/built buy/bought cast/cast"
        " catch/caught choose/chose/chosen come/came/come cost/cost cut/cut deal/dealt dig/dug"
        " do/did/done draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten"
        " fall/fell/fallen feed/fed feel/felt fight/fought find/found flee/fled fly/flew/flown"
        " forbid/forbade/forbidden forecast/forecast forget/forgot/forgotten"
        " forgive/forgave/forgiven freeze/froze/frozen get/got give/gave/given go/went/gone"
        " grow/grew/grown hang/hung have/had hear/heard hide/hid/hidden hit/hit hold/held hurt/hurt"
        " keep/kept know/knew/known lay/laid lead/led leave/left lend/lent let/let light/lit"
        " lose/lost make/made mean/meant meet/met pay/paid put/put quit/quit read/read"
        " ride/rode/ridden ring/rang/rung rise/rose/risen run/ran/run say/said see/saw/seen"
        " seek/sought sell/sold send/sent set/set shake/shook/shaken shed/shed shine/shone"
        " shoot/shot show/showed/shown shrink/shrank/shrunk shut/shut sing/sang/sung sink/sank/sunk"
        " sit/sat sleep/slept slide/slid speak/spoke/spoken speed/sped spend/spent spin/spun"
        " split/split spread/spread stand/stood steal/stole/stolen stick/stuck strike/struck"
        " swear/swore/sworn sweep/swept swim/swam/swum swing/swung take/took/taken teach/taught"
        " tear/tore/torn tell/told think/thought throw/threw/thrown wake/woke/woken wear/wore/worn"
        " win/won wind/wound write/wrote/written"
    )
    for forms in [entry.split("/")]
}
_PREFIX = re.compile(r"(?:over|under|out|with|up|mis|off|re(?!lay))?(.*)")
# The last consonant doubles after a short, stressed vowel.
_DOUBLES = re.compile(
    r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]|(?:ad|com|sub|per|o|e|trans)mit|(?:re|pre|trans|de)fer"
    r"|(?:oc|in|re)cur|control|patrol|regret|equip|begin|forbid|forget|(?:ex|com|pro)pel|kidnap"
)
_VOWEL_SOUND = re.compile(
    r"(?!eu|uni|us[eu]|one\b|uk|uga|uru|utah)[aeiou]|hour|honest|8|1[18](?:\d{3})*(?!\d)"
)


def inflected(lemma: str, tag: str) -> str:
    """The form that a Penn Treebank tag names. "Be" has only its past."""
    ends_in_y = bool(re.search("[^aeiou]y$", lemma))
    if tag in ("VBZ", "NNS"):
        if lemma == "have":
            return "has"
        sibilant = re.search("(?:[sxzo]|[cs]h)$", lemma)
        return lemma[:-1] + "ies" if ends_in_y else lemma + ("es" if sibilant else "s")
    stem = lemma + lemma[-1] if _DOUBLES.fullmatch(lemma) else lemma
    if tag == "VBG":
        return re.sub("(?<=..)(?<!e)e$", "", re.sub("ie$", "y", stem)) + "ing"
    if tag not in ("VBD", "VBN"):
        return lemma
    base = lemma if lemma in _IRREGULAR else _PREFIX.sub(r"\1", lemma, count=1)
    if forms := _IRREGULAR.get(base):
        return lemma.removesuffix(base) + forms[0 if tag == "VBD" else -1]
    return (lemma[:-1] + "i" if ends_in_y else stem.removesuffix("e")) + "ed"


def article(following: str) -> str:
    return "an" if _VOWEL_SOUND.match(following.lower().lstrip("$£€")) else "a"
