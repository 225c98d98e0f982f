"""Where people's texts fall among the default frame's excerpts, and whether S_rank follows length.

    python benchmarks/like_length.py DATA

DATA has the folders summeval, ud_ewt and gutenberg. Eight of the frame's texts were added because
the first 50 articles fell below the rest, so the other 50 are used here.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from semgauge.text import Frame, profile_many, read_rows, read_text, segment
from semgauge.text.measuring.profiles import reference_set

PASSAGES = (3, 6, 12, 25, 50, 95)  # sentences


def corpora(data: Path) -> dict[str, list[str]]:
    documents = defaultdict(list)
    for row in read_rows(data / "ud_ewt" / "dev.jsonl"):
        documents[row.get("document")].append(row.text())
    novels = [segment(read_text(path)) for path in sorted((data / "gutenberg").glob("*.txt.gz"))]
    articles = read_rows(data / "summeval" / "summeval.jsonl.gz")
    return {
        "news": [row.text("article") for row in articles][50:],
        "web": list(map("\n\n".join, documents.values()))[::3],
        "novels": [
            "\n\n".join(novel[400 * n :][:length])
            for novel in novels
            for n, length in enumerate(PASSAGES, 1)
        ],
    }


def report(name: str, texts: list[str]) -> None:
    frame = Frame.default()
    rows = []
    both = (profile_many(texts, each) for each in (frame, Frame.new(like_length=False)))
    for like, whole in zip(*both, strict=True):
        length = len(set(like.sentences))
        if (excerpts := reference_set(frame, length)) is not None:
            broader = np.mean(excerpts[:, 1] < like.breadth)
            rows.append((length, like.s_rank, whole.s_rank, like.s_minmax, 100 * broader))
    lengths, by_length, by_whole, minmax, percentiles = np.array(rows).T
    print(
        f"{name}: {len(rows)} of {len(texts)} ranked;"
        f" lengths {lengths.min():.0f} to {lengths.max():.0f};"
        f" quartiles of breadth {np.percentile(percentiles, [25, 50, 75]).round()};"
        f" outside the excerpts' breadth {np.isin(percentiles, (0, 100)).mean():.0%};"
        f" S_minmax is 0 for {np.mean(minmax == 0):.0%};"
        f" Spearman of S_rank with length {spearmanr(lengths, by_length)[0]:.2f},"
        f" and {spearmanr(lengths, by_whole)[0]:.2f} among whole texts"
    )


if __name__ == "__main__":
    for name, texts in corpora(Path(sys.argv[1])).items():
        report(name, texts)
