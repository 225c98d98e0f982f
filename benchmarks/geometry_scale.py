"""The exact profile of one very long text, from made-up vectors of 768 dimensions.

Usage: python benchmarks/geometry_scale.py SHAPE SEGMENTS
One run a process, since the peak of memory is the process's own.
"""

import resource
import sys

import numpy as np
from timing import print_load, timed

from semgauge.reference.baseline import ledoit_wolf
from semgauge.reference.vectors import unit_rows
from semgauge.text.geometry import geometry

DIMENSIONS = 768
rng = np.random.default_rng(0)


def noise(count):
    return rng.standard_normal((count, DIMENSIONS), np.float32)


def prose(k):
    """As in a novel: most segments stand alone, and a tenth have close kin."""
    x = noise(k) + 0.5 * noise(1)
    x[: k // 10] = x[rng.integers(k // 10, k // 7, k // 10)] + 0.7 * noise(k // 10)
    return x


SHAPES = {
    "prose": prose,
    # Every segment is in a quantum of about fifty.
    "topics": lambda k: noise(k // 50)[rng.integers(k // 50, size=k)] + 0.55 * noise(k),
    # All pairs lie close to tau, on either side: one component, with hundreds of millions of edges.
    "one-component": lambda k: noise(1) + 0.65 * noise(k),
    "repeats": lambda k: noise(20)[rng.integers(20, size=k)],
}


def main(shape, count):
    vectors = SHAPES[shape](int(count))
    baseline = ledoit_wolf(unit_rows(noise(40).astype(float)))
    timing = timed(lambda: geometry(vectors, baseline, 0.7))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20  # Linux counts KiB.
    print(
        f"{shape}: {count} segments, {timing.result.quanta} quanta, {timing.wall:.1f} s"
        f" ({timing.cpu:.1f} s of CPU), peak {peak:.2f} GiB"
    )
    print_load()


if __name__ == "__main__":
    main(*sys.argv[1:])
