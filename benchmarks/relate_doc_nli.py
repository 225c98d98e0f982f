"""Does a small NLI model, fine-tuned on generated data, beat its untuned self on QAGS?

    python benchmarks/relate_doc_nli.py WORK_FOLDER [--data DIR] [--steps before,train,after]

The settings were fixed before QAGS was scored, and there is one run. A sentence is checked against
the three source sentences nearest by TF-IDF; a summary scores its lowest entailment. Each step's
result is kept in the folder.
"""

import argparse
import gzip
import json
import random
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from semgauge.relate_doc import generate_document
from semgauge.relate_doc.rows import Row
from semgauge.text import Segmenter
from semgauge.text.models.tuning import token_batches, use_onednn

MODEL = "cross-encoder/nli-deberta-v3-xsmall"
TRAINING_PAIRS, HELD_OUT_PAIRS, BATCH, LEARNING_RATE = 960, 200, 16, 2e-5
# A premise, a hypothesis and, for training, a label.
Pair = tuple[str, ...]
LABELS = {"contradicts": "contradiction", "invents": "neutral"}


def evidence(
    sentences: list[str], hypotheses: Sequence[str], known: Sequence[str | None] = ()
) -> list[str]:
    """The three nearest sentences. One that is known to be the evidence is always among them."""
    vectoriser = TfidfVectorizer().fit(sentences)
    nearness = (vectoriser.transform(hypotheses) @ vectoriser.transform(sentences).T).toarray()
    for row, sentence in zip(nearness, known, strict=False):
        row[[each == sentence for each in sentences]] = 2
    return [" ".join(sentences[i] for i in sorted(np.argsort(-row)[:3])) for row in nearness]


def generated(split: str, size: int) -> list[Pair]:
    """From each document, four corrupted sentences and four faithful ones."""
    rng, split_up = random.Random(0), Segmenter().split
    pairs: list[Pair] = []
    for index in count():
        document, summaries = generate_document(31, index, edition=1)
        if document["split"] != split:
            continue
        controls = {row["id"]: row for row in summaries}
        statements = {claim["id"]: claim["statement"] for claim in document["claims"]}
        cases = []
        for row in rng.sample([row for row in summaries if not row["faithful"]], 4):
            record = row["corruption"]
            base = controls[record["base_id"]]
            faithful = dict(zip(base["claim_ids"], split_up(base["summary"]), strict=True))
            wrong = next(each for each in split_up(row["summary"]) if each not in base["summary"])
            claim = record["claim_id"] or rng.choice(base["claim_ids"])
            cases.append((wrong, LABELS[record["effect"]], statements.get(record["claim_id"])))
            cases.append((faithful[claim], "entailment", statements[claim]))
        hypotheses, labels, known = zip(*cases, strict=True)
        premises = evidence(list(statements.values()), hypotheses, known)
        pairs += zip(premises, hypotheses, labels, strict=True)
        if len(pairs) >= size:
            break
    return pairs[:size]


def qags(data: Path, name: str) -> list[Row]:
    with gzip.open(data / "qags" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def encode(tokenizer: Any, pairs: list[Pair]) -> Any:
    premises, hypotheses = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return tokenizer(premises, hypotheses, padding=True, truncation=True, return_tensors="pt")


def entailment(model: Any, tokenizer: Any, pairs: list[Pair]) -> Any:
    lengths = [encode(tokenizer, [pair])["input_ids"].shape[1] for pair in pairs]
    found = np.zeros(len(pairs))
    with torch.inference_mode():
        for batch in token_batches(lengths):
            logits = model(**encode(tokenizer, [pairs[i] for i in batch])).logits
            found[batch] = logits.softmax(-1)[:, model.config.label2id["entailment"]].numpy()
    return found


def evaluate(model: Any, tokenizer: Any, data: Path) -> Row:
    use_onednn(model.eval())
    pairs = generated("test", HELD_OUT_PAIRS)
    truth = [label == "entailment" for *_, label in pairs]
    results = {"generated, unseen domains": (truth, entailment(model, tokenizer, pairs).tolist())}
    for name in ("cnndm", "xsum"):
        rows, pairs, starts = qags(data, name), [], []
        for row in rows:
            sentences = [each["sentence"] for each in row["sentences"]]
            starts.append(len(pairs))
            pairs += zip(
                evidence(Segmenter().split(row["article"]), sentences), sentences, strict=True
            )
        lowest = np.minimum.reduceat(entailment(model, tokenizer, pairs), starts)
        results[f"QAGS {name}"] = ([row["consistent"] for row in rows], lowest.tolist())
    return results


def train(model: Any, tokenizer: Any) -> None:
    """One pass in mixed precision, with frozen word embeddings and a rate that falls to zero."""
    torch.manual_seed(0)
    pairs = generated("train", TRAINING_PAIRS)
    random.Random(0).shuffle(pairs)
    model.get_input_embeddings().requires_grad_(False)
    optimiser = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(pairs) // BATCH)
    model.train()
    for start in range(0, len(pairs), BATCH):
        batch = pairs[start : start + BATCH]
        labels = torch.tensor([model.config.label2id[label] for *_, label in batch])
        with torch.autocast("cpu", torch.bfloat16):
            loss = model(**encode(tokenizer, batch), labels=labels).loss
        loss.backward()
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()


def report(before: Row, after: Row) -> None:
    rng = np.random.default_rng(0)
    for name, (truth, old) in before.items():
        truth, old, new = np.array(truth), np.array(old), np.array(after[name][1])
        draws = rng.integers(len(truth), size=(1000, len(truth)))
        gains = [roc_auc_score(truth[d], new[d]) - roc_auc_score(truth[d], old[d]) for d in draws]
        low, high = np.percentile(gains, [2.5, 97.5])
        aucs = [roc_auc_score(truth, each) for each in (old, new)]
        accuracies = [balanced_accuracy_score(truth, each > 0.5) for each in (old, new)]
        print(
            f"{name} ({len(truth)}): AUC {aucs[0]:.3f} to {aucs[1]:.3f} (gain {low:+.3f} to"
            f" {high:+.3f}), balanced accuracy {accuracies[0]:.3f} to {accuracies[1]:.3f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--steps", default="before,train,after")
    options = parser.parse_args()
    folder, tokenizer = options.folder, AutoTokenizer.from_pretrained(MODEL)
    folder.mkdir(parents=True, exist_ok=True)
    for step in options.steps.split(","):
        name = folder / "tuned" if step == "after" else MODEL
        model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32)
        if step == "train":
            train(model, tokenizer)
            model.save_pretrained(folder / "tuned")
        else:
            results = evaluate(model, tokenizer, options.data)
            (folder / f"{step}.json").write_text(json.dumps(results))
    if (folder / "after.json").exists():
        report(*(json.loads((folder / f"{step}.json").read_text()) for step in ("before", "after")))
