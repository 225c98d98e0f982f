"""Profiles of whole corpora: streamed from files, or a batch at a time under a scheduler."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from semgauge.spec.errors import InputError
from semgauge.text.batching import require_columns
from semgauge.text.measuring.frame import Frame
from semgauge.text.measuring.profiles import Profile, profile_many, profile_segmented, segment
from semgauge.text.models.embedding import Progress
from semgauge.text.reading.rows import OnError, Row

BATCH_COLUMNS = (
    "novelty", "breadth", "integration", "segments", "quanta", "s_minmax", "s_rank", "frame",
)  # fmt: skip


class _Scalars(list[float | None]):
    """Arrow takes a column's type from its first batch, which may hold nothing but None."""

    def __arrow_array__(self, type: Any = None) -> Any:
        import pyarrow as pa

        return pa.array(list(self), type or pa.float64())


def profile_rows(
    rows: Iterable[Row],
    frame: Frame | None = None,
    *,
    column: str = "text",
    on_error: OnError | None = None,
    progress: Progress | None = None,
) -> Iterator[tuple[Row, Profile]]:
    """Each row of `read_rows` with its profile, in order and in flat memory.

    Finished work is cached, so running a stopped job again resumes it. The rows that come back
    hold their id alone, since many wait for the model at once.
    """
    chosen = frame or Frame.default()

    def segmented() -> Iterator[tuple[Row, list[str]]]:
        for row in rows:
            try:
                segments = segment(row.text(column), chosen, where=row.place)
            except InputError as error:
                if on_error is None:
                    raise
                on_error(error)
            else:
                yield Row(row.place, row.number, {"id": row.id}), segments

    chosen.segmenter.require_installed()
    return profile_segmented(segmented(), chosen, progress)


def profile_batch(
    batch: Mapping[str, Any], frame: Frame | None = None, column: str = "text", prefix: str = ""
) -> dict[str, Any]:
    """A batch of columns with those of `BATCH_COLUMNS` added, each named with `prefix`.

    For `datasets.Dataset.map(profile_batch, batched=True)` and Ray Data's `map_batches`. Each
    process loads the model once, and all share the cache.
    """
    require_columns(batch, [column], BATCH_COLUMNS, prefix)
    profiles = list(profile_many(batch[column], frame))
    added = {prefix + name: [getattr(one, name) for one in profiles] for name in BATCH_COLUMNS}
    scalars = {prefix + name: _Scalars(added[prefix + name]) for name in ("s_minmax", "s_rank")}
    return {**batch, **added, **scalars}
