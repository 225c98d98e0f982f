import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from semgauge.summaries import Settings, checksum_batch
from semgauge.text import Frame, profile_batch

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_spec("ray"), reason="needs ray")]

JOB = """
import json, os, pathlib, time
import ray
from semgauge.summaries import Settings, checksum_batch
from semgauge.text import Frame, profile_batch

def start_worker():
    import fake_models
    fake_models.install()

def wait_for_the_other_worker(batch):
    pathlib.Path(f"worker-{os.getpid()}").touch()
    while len(list(pathlib.Path().glob("worker-*"))) < 2:
        time.sleep(0.05)
    return batch

ray.init(
    address="local", num_cpus=2, include_dashboard=False, object_store_memory=100_000_000,
    runtime_env={"worker_process_setup_hook": start_worker},
)
try:
    items = json.loads(pathlib.Path("rows.json").read_text())
    rows = ray.data.from_items(items, override_num_blocks=2)
    rows = rows.map_batches(wait_for_the_other_worker, batch_size=4)
    frame = Frame.load("f.json")
    options = {"frame": frame, "column": "source"}
    rows = rows.map_batches(profile_batch, batch_size=4, fn_kwargs=options)
    options = {"settings": Settings.new(frame=frame)}
    rows = rows.map_batches(checksum_batch, batch_size=3, fn_kwargs=options)
    pathlib.Path("out.json").write_text(json.dumps(rows.take_all()))
finally:
    ray.shutdown()
"""


def test_two_ray_workers_give_the_same_results(fakes, tmp_path):
    texts = [" ".join(f"Ship {n} has cargo {k}." for k in range(n + 1)) for n in range(8)]
    items = [
        {"id": n, "source": text, "summary": f"Ship {n} has cargo 3."}
        for n, text in enumerate(texts)
    ]
    Frame.default().save(tmp_path / "f.json")
    (tmp_path / "rows.json").write_text(json.dumps(items))
    # Without this file in the home folder Ray asks cloud metadata services where it runs, even
    # when its usage statistics are off.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    settings = {
        "HOME": str(tmp_path),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Listen on the loopback address only.
        "SEMGAUGE_CACHE_DIR": str(tmp_path / "cache"),
        "PYTHONPATH": str(Path(__file__).parent),
    }
    command = [sys.executable, "-c", JOB]
    subprocess.run(command, cwd=tmp_path, env=os.environ | settings, check=True, timeout=300)
    rows = sorted(json.loads((tmp_path / "out.json").read_text()), key=lambda row: row["id"])
    batch = {name: [item[name] for item in items] for name in items[0]}
    direct = checksum_batch(profile_batch(batch, column="source"), Settings.new())
    for name, column in direct.items():
        assert [row[name] for row in rows] == pytest.approx(column, abs=1e-9)
    assert direct["faithful"] == ["false"] * 3 + ["true"] * 5
