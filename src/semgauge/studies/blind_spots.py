"""Which layer of the checksum catches which corruption (the chapter's table, and Lab 22 B)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from semgauge.reference.checksum import BAND_TAIL
from semgauge.relate_doc import CORRUPTIONS
from semgauge.relate_doc.scoring import wilson
from semgauge.studies.kit.claims import Claim, Finding, figure
from semgauge.studies.kit.lab import Lab
from semgauge.studies.kit.result import Result, Table
from semgauge.summaries import Corpus, Settings, checksum_many
from semgauge.summaries.records import samples
from semgauge.summaries.records.calibration import held_out_gate
from semgauge.summaries.records.settings import Document
from semgauge.summaries.reports.report import refused
from semgauge.text.models.judges.nli import DEFAULT_NLI
from semgauge.text.models.loading import Model

DOCUMENTS, SEED, WORDS = 120, 22, 450
CHAPTER_NLI = Model("cross-encoder/nli-deberta-v3-base", "6c749ce3425cd33b46d187e45b92bbf96ee12ec7")
CHAPTER_SHARE = 10  # Its model reads one document in this many.
RELIABLE = 0.9
CONTROLS = ("close", "reworded")
LAYERS = ("L1", "L2", "L3", "L4", "L5")

PRINTED = {
    "faithful": (0, 0, 0, 0, 0),
    "number_dropped": (0, 0, 0.06, 0.31, 1),
    "number_changed": (0, 0, 0, 0, 0.89),
    "relation_reversed": (0, 0, 0, 0, 1),
    "negation_inserted": (0, 0, 0, 0.04, 1),
    "minority_entity_dropped": (0, 0, 0, 0.60, 1),
    "temporal_value_shifted": (0, 0, 0, 0.11, 1),
    "conclusion_changed": (0, 0, 0, 0.40, 1),
}
OTHER_CORPUS = (
    "The chapter's corpus is not public. Ours has longer summaries, rewords its controls, and"
    " surrounds each fact with like facts about other things."
)

# Layers 1 to 4 as scores that fall when a summary gets worse.
SCORES: Sequence[Callable[[Document], float]] = (
    lambda record: record["layer1_drift"]["cosine"],
    lambda record: (record["layer2_neighborhood"] or {"overlap": 1.0})["overlap"],
    lambda record: min(
        (q["summary_cosine"] - q["source_cosine"] for q in record["queries"]), default=0
    ),
    lambda record: min(claim["match"]["cosine"] for claim in record["claims"]),
)


@dataclass(frozen=True)
class Trial:
    row: Document
    record: Document
    caught: bool  # for a control: some verdict is wrongly false

    @property
    def kind(self) -> str:
        return str(self.row["variant"]) if self.row["corruption"] else "faithful"


def trials(
    sample: Sequence[samples.Sample], settings: Settings, lab: Lab, *, claims_given: bool = True
) -> list[Trial]:
    rows = [(d, row) for d, rows in sample for row in rows if row["kind"] != "compression"]
    pairs = (samples.as_pair(d, row, claims_given=claims_given) for d, row in rows)
    records = {r["source_doc_id"]: r for r in checksum_many(pairs, settings, progress=lab.progress)}
    found = []
    for document, row in rows:
        record, corruption = records[row["id"]], row["corruption"]
        if corruption:
            caught = samples.is_caught(
                record, document, row, records[corruption["base_id"]]["sentences"]
            )
        else:
            caught = not (record["faithful"] and record["complete"])
        found.append(Trial(row, record, caught))
    return found


def outside_band(
    scores: Sequence[float], controls: Sequence[bool], owners: Sequence[str]
) -> list[bool]:
    """Whether each score is below the faithful band of the other documents' controls."""
    values, is_control, owner = np.array(scores), np.array(controls), np.array(owners)
    bands = {name: np.sort(values[is_control & (owner != name)]) for name in set(owners)}
    floors = {name: band[len(band) // BAND_TAIL] for name, band in bands.items()}
    return [bool(score < floors[name]) for score, name in zip(scores, owners, strict=True)]


@dataclass(frozen=True)
class Rate:
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.2f} [{self.low:.2f}, {self.high:.2f}]"


def rate(flags: Sequence[bool], among: Sequence[Trial], kind: str) -> Rate:
    """The interval counts documents, since a document's two controls are not independent."""
    chosen = [
        (t, f) for t, f in zip(among, flags, strict=True) if kind in (t.kind, t.row["variant"])
    ]
    value = float(np.mean([flag for _, flag in chosen]))
    return Rate(value, *wilson(value, len({trial.row["document_id"] for trial, _ in chosen})))


def caught(among: Sequence[Trial], kind: str) -> Rate:
    return rate([trial.caught for trial in among], among, kind)


def cheapest(rates: Sequence[Rate]) -> str:
    return next((n for n, r in zip(LAYERS, rates, strict=True) if r.value >= RELIABLE), "none")


def false_alarms(name: str, among: Sequence[Trial]) -> list[list[object]]:
    rows: list[list[object]] = []
    for control in CONTROLS:
        records = [trial.record for trial in among if trial.row["variant"] == control]
        row: list[object] = [f"{name}, {control}"]
        for verdict, part in (("faithful", "sentences"), ("complete", "claims")):
            wrong, total = (
                sum(len(f(r, part)) for r in records) for f in (refused, dict.__getitem__)
            )
            flags = [not trial.record[verdict] for trial in among]
            row += [str(rate(flags, among, control)), f"{wrong} of {total}"]
        rows.append(row)
    return rows


def claims(matrix: dict[str, list[Rate]], theirs: dict[str, Rate], gate: Document) -> list[Claim]:
    kinds = list(PRINTED)[1:]

    def blind(layer: int, which: Sequence[str]) -> Finding:
        """Each rate lies within the interval of the controls' own, or below it."""
        controls, rates = matrix["faithful"][layer], [matrix[kind][layer] for kind in which]
        text = f"at most {max(r.value for r in rates):.2f}; controls {controls.value:.2f}"
        return Finding(all(r.value <= controls.high for r in rates), text)

    def catches(rates: Sequence[Rate]) -> Finding:
        values = [r.value for r in rates]
        return Finding(min(values) >= 0.89, f"{min(values):.2f} to {max(values):.2f}")

    changes, deletions = (
        ("number_changed", "relation_reversed"),
        ("number_dropped", "minority_entity_dropped"),
    )
    seen = [matrix[kind][3] for kind in deletions]
    sees = Finding(
        all(r.value > matrix["faithful"][3].high for r in seen),
        " and ".join(f"{r.value:.2f}" for r in seen),
    )
    fifth = catches([matrix[kind][4] for kind in kinds]), catches([theirs[kind] for kind in kinds])
    alarms = matrix["faithful"][4].value, theirs["faithful"].value
    errors = gate["far"], gate["frr"]
    return [
        Claim(
            "chapter", "Layer 1 detects no corruption", "0.00", blind(0, kinds), cause=OTHER_CORPUS
        ),
        Claim(
            "chapter", "Layer 2 detects no corruption", "0.00", blind(1, kinds), cause=OTHER_CORPUS
        ),
        Claim(
            "chapter",
            "Layer 3 detects almost no corruption",
            "at most 0.06",
            blind(2, kinds),
            cause=OTHER_CORPUS,
        ),
        Claim(
            "chapter",
            "Layer 4 is blind to changed numbers and reversals",
            "0.00",
            blind(3, changes),
            cause=OTHER_CORPUS,
        ),
        Claim(
            "chapter",
            "Layer 4 sees dropped numbers and entities",
            "0.31 and 0.60",
            sees,
            cause=OTHER_CORPUS,
        ),
        Claim("chapter", "Layer 5 catches every corruption", "0.89 to 1.00", *fifth, OTHER_CORPUS),
        figure("chapter", "Layer 5 raises no false alarm", "{0.00}", *alarms, OTHER_CORPUS),
        Claim(
            "chapter",
            "A layer-1 gate is no use against corruptions",
            "FAR 0.35, FRR 0.36",
            Finding(min(errors) >= 0.3, "FAR {:.2f}, FRR {:.2f}".format(*errors), errors),
        ),
    ]


def run(lab: Lab) -> Result:
    sample = samples.documents(max(2, lab.limit or DOCUMENTS), seed=SEED, words=WORDS, split="test")
    few = sample[::CHAPTER_SHARE]
    frame = lab.frame("default")
    corpus = Corpus.of([document["source"] for document, _ in sample], frame, progress=lab.progress)
    for model in (DEFAULT_NLI, CHAPTER_NLI):
        lab.record("models", model.name, model.revision)
    settings = Settings.new(frame=frame, corpus=corpus)
    given, taken = (trials(sample, settings, lab, claims_given=flag) for flag in (True, False))
    brief = trials(sample, replace(settings, salience=0.1), lab, claims_given=False)
    runs = {"claims given": given, "claims from the source": taken, "at a salience of 0.1": brief}
    chapter = trials(few, Settings.new(frame=frame, nli=CHAPTER_NLI, threshold=0.5), lab)

    kinds = list(dict.fromkeys([*PRINTED, *CORRUPTIONS]))
    controls, owners = [t.kind == "faithful" for t in given], [t.row["document_id"] for t in given]
    flags = [outside_band([score(t.record) for t in given], controls, owners) for score in SCORES]
    matrix = {k: [*(rate(layer, given, k) for layer in flags), caught(given, k)] for k in kinds}
    theirs = {kind: caught(chapter, kind) for kind in kinds}
    gate = held_out_gate(
        *([(t.row["document_id"], SCORES[0](t.record)) for t in given if t.kind in group]
          for group in (["faithful"], list(PRINTED)[1:]))
    )  # fmt: skip
    printed = {kind: " ".join(f"{value:.2f}" for value in row) for kind, row in PRINTED.items()}
    tables = [
        Table(
            "The blind-spot matrix: the share detected, with 95% intervals",
            [
                "summary",
                *LAYERS,
                "L5, the chapter's model",
                "cheapest reliable",
                "printed, L1 to L5",
            ],
            [
                [
                    k,
                    *map(str, row),
                    str(theirs[k]),
                    None if k == "faithful" else cheapest(row),
                    printed.get(k),
                ]
                for k, row in matrix.items()
            ],
            f"Reliable means at least {RELIABLE}. The row `faithful` has the false alarms.",
        ),
        Table(
            "Caught by the right verdict, which names the corrupted statement",
            ["corruption", "verdict", *runs],
            [
                [
                    k,
                    "complete" if effect == "omits" else "faithful",
                    *(str(caught(among, k)) for among in runs.values()),
                ]
                for k, effect in CORRUPTIONS.items()
            ],
            "With claims from the source, `complete` needs half of the main points, so it is not"
            " meant to notice the loss of one.",
        ),
        Table(
            "False alarms on faithful controls",
            ["controls", "faithful", "sentences refused", "complete", "claims refused"],
            [row for name, among in runs.items() for row in false_alarms(name, among)],
        ),
    ]
    words = np.mean([document["words"] for document, _ in sample])
    method = (
        f"{len(sample)} RELATE-DOC documents of about {words:.0f} words (seed {SEED}), from domains"
        " that played no part in tuning. They are also the corpus. The chapter's NLI model read"
        f" {len(few)} of them, on our evidence, with a threshold of 0.5."
    )
    band = (
        "Layers 1 to 4 detect a summary when its score is in the lowest 5% of other documents'"
        " controls: the cosine, overlap@10, the worst change in a query's cosine, and the worst"
        " claim's cosine. Layer 5 must also name the corrupted statement."
    )
    return Result(claims(matrix, theirs, gate), tables, [method, band])
