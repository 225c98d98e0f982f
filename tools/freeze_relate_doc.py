"""Remake fixtures/relate_doc, the small frozen corpus: two domains of each split."""

import shutil
import tempfile
from pathlib import Path

from semgauge.relate_doc import generate_corpus

# Chosen, among the seeds below 10,000, for the small size of its first six topics.
SEED = 7166
DOCUMENTS = 24
TARGET = Path(__file__).parents[1] / "fixtures" / "relate_doc"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made:
        print(generate_corpus(made, DOCUMENTS, SEED, edition=1, formats=["jsonl"])["corpus_hash"])
        shutil.rmtree(TARGET, ignore_errors=True)
        shutil.copytree(made, TARGET)
    TARGET.chmod(0o755)
