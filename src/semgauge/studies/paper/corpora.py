"""The public data sets that the paper uses, and one stand-in."""

from semgauge.studies.kit.data import Dataset, Hub, Row

AXES = ("coherence", "consistency", "fluency", "relevance")

_PAIR = {"sentence1": str, "sentence2": str, "score": float}


def _glue_pair(row: Row) -> Row:
    return {**row, "score": row["label"]}


def _rated_article(row: Row) -> Row:
    summaries = [
        {"system": str(i), "summary": text, **{axis: row[axis][i] for axis in AXES}}
        for i, text in enumerate(row["machine_summaries"])
    ]
    return {"article": row["text"], "summaries": summaries}


def _abstract(row: Row) -> Row:
    return {"text": row["abstract"]}


def _article(row: Row) -> Row:
    return {"article": row["document"], "reference": row["summary"]}


STSB = Dataset(
    "stsb/validation.jsonl", _PAIR, Hub("nyu-mll/glue", "stsb", "validation", _glue_pair)
)
SICK = Dataset("sick/sick.jsonl", _PAIR, Hub("mteb/sickr-sts", None, "test"))
SUMMEVAL = Dataset(
    "summeval/summeval.jsonl",
    {"article": str, "summaries": [{"system": str, "summary": str, **dict.fromkeys(AXES, float)}]},
    Hub("mteb/summeval", None, "test", _rated_article),
)
ARXIV = Dataset(
    "arxiv/test.jsonl", {"text": str}, Hub("ccdv/arxiv-summarization", None, "test[:50]", _abstract)
)
EURLEX = Dataset(
    "eurlex/test.jsonl", {"text": str}, Hub("coastalcph/lex_glue", "eurlex", "test[:50]")
)
# One of XSum's articles is blank, and the paper's sample is drawn by row number.
XSUM = Dataset(
    "xsum/test.jsonl", {"reference": str}, Hub("EdinburghNLP/xsum", None, "test", _article)
)
FRANK = Dataset("frank/validation.jsonl", {"dataset": str, "article": str, "reference": str})
