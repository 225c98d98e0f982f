"""Each member of a real document is changed in turn, and the change must be rightly named."""

import copy
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semgauge.spec.requirements import requirements
from semgauge.spec.schema import schemas
from semgauge.validation.formats import MODULES

ROOT = Path(__file__).parents[2]
RULES = re.findall(r"^### (\S+)", (ROOT / "spec/DOCUMENTS.md").read_text(encoding="utf-8"), re.M)
KNOWN = {*RULES, *requirements()}

# By format: the requirement that a wrong value must be laid to, and the members that it binds.
# A name stands for the members under it too. After "?", a rule gives only bounds, so some of the
# wrong values must be caught; otherwise all that the schema allows must be.
BOUND = {
    "profile": {
        "DOC-3": "frame",
        "PRO-1": "novelty?",
        "PRO-2": "breadth effective_rank radial_spread",
        "PRO-3": "integration?",
        "PRO-5": "segments",
        "QUA-1": "quanta labels",
        "QUA-5": "regime",
        "QUA-6": "density saturated",
        "QUA-7": "spectrum.min spectrum.max spectrum.gap spectrum.mean?",
        "QUA-11": "integration_1nn?",
        "SCA-5": "s_rank?",
        "SIL-3": "displacement rank sil",
    },
    "compression-record": {
        "DOC-3": "frame space_hash",
        "DOC-7": "ratio? sentences.id sentences.text claims.match.sentence"
        " claims.verification.evidence",
        "DOC-8": "corpus.hash full_corpus_hash compressed_corpus_hash source_hash summary_hash",
        "DOC-9": "thresholds.bar? reasons.faithful.code reasons.faithful.ids reasons.complete.code"
        " reasons.complete.ids reasons.usable_as_standin.code",
        "DOC-10": "layer1_drift.cosine residual.length residual.sentences.cosine?",
        "DOC-11": "regression.regressed regression.findings.code regression.findings.ids",
        "DOC-23": "faithfulness coverage claims.kept",
        "LOSS-1": "summary_loss.delta_novelty? summary_loss.delta_integration?",
        "LOSS-2": "summary_loss.delta_scalar?",
        "LOSS-3": "summary_loss.direction?",
        "LOSS-4": "summary_loss.drift?",
        "LOSS-5": "summary_loss.signature",
        "SUM-1": "thresholds.band layer1_drift.band layer1_drift.status",
        "SUM-2": "layer2_neighborhood.k layer2_neighborhood.overlap? corpus.documents?",
        "SUM-3": "layer3_query_preservation queries.id queries.source_rank queries.summary_rank"
        " queries.source_cosine? queries.summary_cosine?",
        "SUM-4": "layer4_claim_preservation claims.id claims.match.cosine? thresholds.match?",
        "SUM-8": "layer5_verification sentences.verification.status claims.verification.status"
        " sentences.verification.direct? claims.verification.direct? claims.verification.joined?"
        " claims.verification.contradiction? thresholds.support? thresholds.veto?",
        "SUM-9": "faithful complete",
        "SUM-10": "usable_as_standin",
    },
    "calibration": {
        "DOC-3": "frame space_hash",
        "DOC-12": "pairs sources thresholds.band thresholds.bar thresholds.match gates.layer"
        " gates.against gates.positives gates.negatives? gates.frr_interval gates.far_interval?",
        "SUM-5": "gates.far? gates.frr?",
        "SUM-6": "gates.band?",
    },
    "index-plan": {
        "DOC-3": "frame space_hash",
        "DOC-13": "k? max_recall_loss? recall curve space.unit space.share space.full?"
        " space.saved?",
    },
    "report": {
        "DOC-14": "verdict groups.name groups.status? groups.checks requirements.passed"
        " requirements.failed requirements.may_follow_from checks.group checks.requirements"
        " checks.status checks.failures.requirement",
    },
    "cases": {
        "DOC-15": "cases.group cases.requirements",
        "IN-1": "cases.args.baseline?",
        "SIL-1": "cases.args.embeddings cases.expect",
        "WIRE-3": "cases.op",
    },
    "relate-corpus": {"DOC-16": "documents parts corpus_hash"},
    "relate-document": {
        "DOC-18": "id seed index split domain topic neighbours words title? source? entities?"
        " claims.id? claims.span claims.text claims.salience? claims.salient queries.id?"
        " queries.claim_ids?",
    },
    "relate-summary": {
        "DOC-19": "id document_id split domain kind variant faithful complete corruption.effect",
        "DOC-20": "summary claim_ids corruption.base_id corruption.claim_id corruption.claim?"
        " corruption.before corruption.after corruption.base_span corruption.span",
    },
    "relate-edit": {
        "DOC-19": "id document_id kind variant faithful complete corruption.effect",
        "DOC-20": "summary original corruption.base_id corruption.before corruption.after"
        " corruption.base_span corruption.span",
    },
    "relate-skip": {"DOC-19": "reason?"},
    "relate-score": {
        "DOC-21": "target detection.all.rows detection.all.flagged detection.all.rate"
        " detection.number_changed? by_difficulty.easy? false_alarms.all? located.all?"
        " documents? measures.balanced_accuracy.all.value measures.balanced_accuracy.hard.value"
        " measures.auc.number_changed.value auc.number_changed",
    },
    "study": {"DOC-22": "claims.status claims.spec.holds claims.author.holds"},
}


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(member, (*path, key))
    else:
        yield path, value


def changed(document, path, value):
    document = holder = copy.deepcopy(document)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return document


def enumerations(schema):
    if isinstance(schema, dict):
        yield from [schema["enum"]] if "enum" in schema else ()
        for member in schema.values():
            yield from enumerations(member)
    elif isinstance(schema, list):
        for member in schema:
            yield from enumerations(member)


def others(value, choices):
    """Wrong values of the same type: near, far, and for a name each of its fellows."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1, value * 50 + 50]
    if isinstance(value, float):
        return [value + 0.013, value - 0.013, 0.0, 0.999, -0.999, value * 50 + 50]
    if not isinstance(value, str):
        return []
    if re.fullmatch(r"(sha256:)?[0-9a-f]{40,64}", value):
        return [value[:-8] + "0" * 8]
    return sorted({v for each in choices if value in each for v in each if v}) or [value + "9", " "]


def sample(document, kind):
    """The first leaf of each member, named without indices, with its wrong values."""
    choices, found = [*enumerations([schemas()[kind], schemas()["relate-summary"]])], {}
    for path, value in leaves(document):
        if path[0] not in ("format", "format_version", "hash") and others(value, choices):
            name = ".".join(key for key in path if isinstance(key, str))
            wrong = [other for other in others(value, choices) if other != value]
            found.setdefault(name, (path, wrong))
    return found


def options(kind, real):
    """What stands before the document in its file, and the frame that is given."""
    before = {"relate-summary": real.rows, "relate-document": real.rows[:1]}.get(kind, [])
    return before, None if kind == "frame" else real.frame


def test_every_stored_format_has_rules_and_a_real_document(real):
    stored = {name for name, each in schemas().items() if "format" in each.get("properties", {})}
    assert set(MODULES) == stored == set(real.documents)


@pytest.mark.parametrize("kind", MODULES)
def test_a_real_document_is_valid(real, judge, kind):
    before, frame = options(kind, real)
    assert judge(real.documents[kind]) == judge(*before, real.documents[kind], frame=frame) == []


@pytest.mark.parametrize(
    ("kind", "requirement"), [(kind, name) for kind in BOUND for name in BOUND[kind]]
)
def test_a_changed_member_is_laid_to_its_requirement(real, judge, kind, requirement):
    document, (before, frame) = real.documents[kind], options(kind, real)
    members = sample(document, kind)
    for pattern in BOUND[kind][requirement].split():
        matching = [name for name in members if f"{name}.".startswith(pattern.rstrip("?") + ".")]
        assert matching, pattern
        for name in matching[:5]:
            path, wrong = members[name]
            named = [
                {f.requirement for f in judge(*before, changed(document, path, value), frame=frame)}
                for value in wrong
            ]
            assert any(requirement in each for each in named), name
            missed = [
                v for v, each in zip(wrong, named, strict=True) if not each & {requirement, "DOC-1"}
            ]
            assert pattern.endswith("?") or not missed, name


ODD = [None, True, 0, -1, 0.0, 2.0, 1e308, -1e308, 10**30, 5e-324, "", "\ud800", [], {}, [0], [[]]]


@pytest.mark.parametrize("kind", MODULES)
@settings(max_examples=40)
@given(data=st.data())
def test_an_odd_value_anywhere_is_judged_and_never_a_crash(real, judge, kind, data):
    document, (before, _) = real.documents[kind], options(kind, real)
    path = data.draw(st.sampled_from([path for path, _ in sample(document, kind).values()]))
    path = path[: data.draw(st.integers(1, len(path) + 2))]
    for fault in judge(*before, changed(document, path, data.draw(st.sampled_from(ODD)))):
        assert fault.requirement in KNOWN


@pytest.mark.parametrize("kind", MODULES)
def test_whole_numbers_may_be_written_with_a_point(real, judge, kind):
    assert judge(json.loads(json.dumps(real.documents[kind]), parse_int=float)) == []


def named_in(*patterns):
    texts = (path.read_text(encoding="utf-8") for each in patterns for path in ROOT.glob(each))
    return {name for text in texts for name in re.findall(r"\b[A-Z]{3,}-\d+\b", text)} - {"UTF-8"}


def test_every_id_that_can_be_named_is_in_the_standard_and_every_rule_is_tested():
    source = named_in(
        "src/semgauge/validation/**/*.py", "spec/documents.py", "relate_doc/corpus.py"
    )
    assert source | named_in("spec/DOCUMENTS.md") <= KNOWN
    assert set(RULES) <= source & named_in("tests/validation/*.py")
    assert [f"DOC-{n}" for n in range(1, len(RULES) + 1)] == RULES
