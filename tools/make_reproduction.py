"""Write docs/reproduction.md from the results stored in docs/results."""

from collections import Counter
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, Template

from semgauge.spec.documents import load_document
from semgauge.spec.storage import write_text
from semgauge.studies.kit.claims import STATUSES
from semgauge.studies.kit.render import markdown_blocks

TOOLS = Path(__file__).parent
RESULTS = TOOLS.parent / "docs" / "results"
PAGE = RESULTS.parent / "reproduction.md"

# As the paper takes them. Any other study follows, by name.
ORDER = (
    *("stability", "ordinal", "grid", "triangle", "dpp", "novels", "tau", "genres", "similarity"),
    *("signatures", "summeval", "extractive", "sensitivity", "calibration", "coherence"),
)


def _study(path: Path) -> dict[str, Any]:
    document = load_document(path, "study")
    return {
        **document,
        "counts": Counter(claim["status"] for claim in document["claims"]),
        "blocks": list(markdown_blocks(document)),
        "has_plot": path.with_suffix(".png").exists(),
    }


def page(results: Path = RESULTS) -> str:
    paths = sorted(results.glob("*.json"))
    paths.sort(key=lambda path: ORDER.index(path.stem) if path.stem in ORDER else len(ORDER))
    studies = [_study(path) for path in paths]
    template = Template(
        (TOOLS / "reproduction.md.jinja").read_text(encoding="utf-8"),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    totals = sum((study["counts"] for study in studies), Counter[str]())
    return str(template.render(studies=studies, statuses=STATUSES, totals=totals))


if __name__ == "__main__":
    write_text(PAGE, page())
