"""The cases, with all that is needed to run them in a language other than Python."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from semgauge import spec
from semgauge.conformance.checks.benchmark import true_outcomes
from semgauge.conformance.checks.large import large_cases
from semgauge.conformance.checks.lazy import LazyCase
from semgauge.conformance.protocol.replies import request_lines
from semgauge.conformance.suite import all_checks
from semgauge.conformance.texts.answers import Answers
from semgauge.conformance.texts.checks import frame_cases
from semgauge.fixtures.benchmark_data import load_benchmark
from semgauge.fixtures.cases import case_files, load_cases
from semgauge.fixtures.text.shipped import shipped
from semgauge.spec import strict_json
from semgauge.spec.errors import InputError
from semgauge.spec.requirements import SUITE_VERSION
from semgauge.spec.storage import write_text

if TYPE_CHECKING:
    from semgauge.text import Frame


def _case_file(cases: Iterable[LazyCase]) -> str:
    head = {"format": "semgauge.cases", "format_version": 1, "suite_version": SUITE_VERSION}
    return strict_json.dumps(head | {"cases": [vars(each.case()) for each in cases]}) + "\n"


def _frames(given: "Frame | None") -> Iterator["Frame"]:
    from semgauge.text import Frame
    from semgauge.text.measuring.frame import model_from_json

    yield from (replace(Frame.default(), model=model_from_json(s.model)) for s in shipped())
    yield from [given] if given else []


def export_cases(folder: str | Path, frame: "Frame | None" = None) -> int:
    """Write the cases, the benchmark, the standard, its schemas and `requests.jsonl`.

    The cases of `embedding` and `text_profile` are written for the two shipped frames and for
    `frame`, and only those of `frame` are among the requests. Returns the number of cases.
    """
    folder, standard = Path(folder), Path(spec.__file__).parent
    sources = {Path("cases", path.name): path for path in case_files()}
    for pattern in ("*.md", "*.json", "schemas/*.json"):
        sources |= {path.relative_to(standard): path for path in standard.glob(pattern)}
    files = {name: path.read_text(encoding="utf-8") for name, path in sources.items()}
    benchmark = asdict(load_benchmark()) | {"checks": true_outcomes()}
    files[Path("benchmark.json")] = strict_json.dumps(benchmark) + "\n"

    made = {Path(f"{case.id}.json"): [case] for case in large_cases()}
    for each in _frames(frame):
        stem = f"{Path(each.model.name).name}-{each.hash[7:19]}.json"
        made[Path("frames", stem)] = list(frame_cases(Answers(each)))
    files |= {name: _case_file(cases) for name, cases in made.items()}
    checks = all_checks(Answers(frame) if frame else None)
    requests = (request for check in checks if check.requests for request in check.requests())
    files[Path("requests.jsonl")] = b"".join(request_lines(requests)).decode()

    for name, text in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != text.encode():
            raise InputError(f"{folder / name}: exists and differs; export to a new folder")
    for name, text in files.items():
        write_text(folder / name, text)
    return len(load_cases()) + sum(map(len, made.values()))
