"""What a detector said of each labelled row."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from semgauge.relate_doc.scoring.labels import Label
from semgauge.relate_doc.scoring.spans import Spans, read_spans
from semgauge.spec.errors import InputError
from semgauge.spec.storage import source_name
from semgauge.text.reading import rows as reading


@dataclass(frozen=True, slots=True)
class Prediction:
    flagged: bool
    thresholded: bool  # the flag came from comparing the score
    score: float | None
    claim_id: str | None
    spans: Spans | None


Judged = Sequence[tuple[Label, Prediction]]


def _prediction(row: reading.Row, label: Label, threshold: float) -> Prediction:
    score = row.real("score") if row.has("score") else None
    spans = read_spans(row, label.length)
    if row.has("flagged"):
        flagged = row.truth("flagged")
    elif score is not None:
        flagged = score >= threshold
    elif spans is not None:
        flagged = bool(spans)
    else:
        raise InputError(
            f"{row.place}: a prediction needs a column 'flagged' or 'score', or else 'spans'"
        )
    claim_id = row.get("claim_id")
    return Prediction(
        flagged=flagged,
        thresholded=score is not None and not row.has("flagged"),
        score=score,
        claim_id=str(claim_id).strip() if claim_id else None,
        spans=spans,
    )


def match(
    labels: Sequence[Label], predictions: reading.Source, threshold: float, strays_allowed: bool
) -> Judged:
    """Each row that the target judges, with its prediction, under either of the row's ids."""
    known = {id_: label for label in labels for id_ in (label.blind_id, label.id)}
    matched: dict[str, Prediction] = {}
    blind = True
    for row in reading.read_rows(predictions):
        if row.required("id") in (None, ""):
            raise InputError(f"{row.place}: the id is empty")
        id_ = str(row.id).strip()
        if label := known.get(id_):
            if label.id in matched:
                raise InputError(f"{row.place}: a second prediction for {id_!r:.80}")
            matched[label.id] = _prediction(row, label, threshold)
            blind = id_ == label.blind_id
        elif not strays_allowed:
            raise InputError(f"{row.place}: no labelled row has the id {id_!r:.80}")
    judged = [label for label in labels if label.should_flag is not None]
    if missing := [label for label in judged if label.id not in matched]:
        where = f"{source_name(predictions)}: " if isinstance(predictions, str | Path) else ""
        first = missing[0].blind_id if blind else missing[0].id
        raise InputError(
            f"{where}{len(missing)} rows have no prediction, the first being {first!r:.80};"
            " predict every row, or name the split that you predicted"
        )
    return [(label, matched[label.id]) for label in judged]
