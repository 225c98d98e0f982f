"""Finds each model's support for the sentences in WORK/jobs. It needs only torch and transformers.

    python infer.py WORK [--only PATTERN ...] [--sets NAME ...] [--models DIR] [--results DIR]

It uses CUDA in half precision if there is a GPU, and otherwise the CPU in float32. Results are
added to scores.jsonl and tuned.jsonl as they come, so a stopped run goes on where it was; only a
model that was being tuned is tuned again.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers

CUDA = torch.cuda.is_available()
DEVICE = "cuda" if CUDA else "cpu"
# Tokens in a batch, and sentences between two writes.
BUDGET, CHUNK = (32768, 4096) if CUDA else (1024, 32)
TRAINING_BATCH = 16
PROMPT = "Premise: {}\n\nHypothesis: {}\n\nDoes the premise entail the hypothesis? yes or no"


class Check(NamedTuple):
    key: str
    against: list[str]  # one passage or, for a cosine, every sentence of the source
    sentence: str


def lines(path: Path) -> list[Any]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def in_batches(forward: Callable[[Any], Any], tokenizer: Any, encoded: Any) -> Any:
    """`forward` over tokenised texts, in batches of like length, in their first order."""
    lengths = [len(ids) for ids in encoded["input_ids"]]
    order = sorted(range(len(lengths)), key=lambda n: -lengths[n])
    found, start = [], 0
    while start < len(order):
        batch = order[start : start + max(1, BUDGET // lengths[order[start]])]
        chosen = {name: [values[n] for n in batch] for name, values in encoded.items()}
        found.append(forward(tokenizer.pad(chosen, return_tensors="pt").to(DEVICE)))
        start += len(batch)
    return torch.cat(found)[torch.tensor(order).argsort()]


def entailment(model: Any, batch: Any) -> Any:
    """Log-odds, which keep an order where probabilities would round to 1."""
    logits = model(**batch).logits.float()
    labels = [model.config.id2label[n].lower() for n in range(logits.shape[1])]
    others = [n for n, label in enumerate(labels) if label != "entailment"]
    return logits[:, labels.index("entailment")] - logits[:, others].logsumexp(1)


def nli(model: Any, tokenizer: Any, checks: Sequence[Check]) -> Any:
    encoded = tokenizer([c.against[0] for c in checks], [c.sentence for c in checks])
    return in_batches(lambda batch: entailment(model, batch), tokenizer, encoded)


def prompt(model: Any, tokenizer: Any, checks: Sequence[Check]) -> Any:
    """The log-odds that the answer begins with yes rather than no."""
    yes, no = (tokenizer(word)["input_ids"][0] for word in ("yes", "no"))

    def forward(batch: Any) -> Any:
        start = torch.full_like(batch["input_ids"][:, :1], model.config.decoder_start_token_id)
        logits = model(**batch, decoder_input_ids=start, use_cache=False).logits[:, 0].float()
        return logits[:, yes] - logits[:, no]

    encoded = tokenizer([PROMPT.format(c.against[0], c.sentence) for c in checks])
    return in_batches(forward, tokenizer, encoded)


def cosine(model: Any, tokenizer: Any, checks: Sequence[Check]) -> Any:
    """With the nearest sentence of the source. Both embedders take the mean of their tokens."""

    def forward(batch: Any) -> Any:
        tokens = model(**batch).last_hidden_state.float() * batch["attention_mask"][..., None]
        return torch.nn.functional.normalize(tokens.sum(1))

    texts = list(dict.fromkeys(text for c in checks for text in (c.sentence, *c.against)))
    vectors = in_batches(forward, tokenizer, tokenizer(texts, truncation=True)).cpu()
    row = {text: n for n, text in enumerate(texts)}
    return torch.stack(
        [(vectors[[row[t] for t in c.against]] @ vectors[row[c.sentence]]).max() for c in checks]
    )


# The jobs that each reads, its kind of model, and its precision on a GPU. T5 overflows in float16.
METHODS = {
    "nli": (nli, "passages", "AutoModelForSequenceClassification", torch.float16),
    "prompt": (prompt, "passages", "AutoModelForSeq2SeqLM", torch.bfloat16),
    "cosine": (cosine, "sources", "AutoModel", torch.float16),
}


def tune(model: Any, tokenizer: Any, examples: list[Any], rate: float, seed: int) -> None:
    """One pass, with frozen word embeddings and a rate that falls to zero."""
    torch.manual_seed(seed)
    random.Random(seed).shuffle(examples)
    batches = [examples[n : n + TRAINING_BATCH] for n in range(0, len(examples), TRAINING_BATCH)]
    model.get_input_embeddings().requires_grad_(False)
    optimiser = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], rate)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    model.train()
    for batch in batches:
        texts = ([each[name] for each in batch] for name in ("passage", "sentence"))
        encoded = tokenizer(*texts, padding=True, return_tensors="pt").to(DEVICE)
        truth = torch.tensor([float(each["supported"]) for each in batch], device=DEVICE)
        with torch.autocast(DEVICE, torch.bfloat16, enabled=CUDA):
            odds = entailment(model, encoded)
        torch.nn.functional.binary_cross_entropy_with_logits(odds, truth).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    model.eval()


def chunks(checks: Sequence[Check]) -> Iterator[list[Check]]:
    """The checks against one source stay together, so that it is embedded once."""
    chunk: list[Check] = []
    for check in checks:
        if len(chunk) >= CHUNK and check.against is not chunk[-1].against:
            yield chunk
            chunk = []
        chunk.append(check)
    yield chunk


def results(run: Any, checks: Sequence[Check], jobs: Path, models: Path | None) -> Iterator[Any]:
    method, _, kind, half = METHODS[run["method"]]
    source = models / Path(run["model"]).name if models else run["model"]
    tokenizer = transformers.AutoTokenizer.from_pretrained(source)
    model = getattr(transformers, kind).from_pretrained(source, dtype=torch.float32).to(DEVICE)
    if tuning := run.get("tuning"):
        examples = lines(jobs / f"{tuning['examples']}.jsonl")
        tune(model, tokenizer, examples, tuning["rate"], tuning["seed"])
    if CUDA:
        model.to(half)
    for chunk in chunks(checks):
        with torch.inference_mode():
            found = method(model, tokenizer, chunk).tolist()
        support = {check.key: round(each, 5) for check, each in zip(chunk, found, strict=True)}
        yield {"id": run["id"], "support": support}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="+", default=["*"], help="names, such as 'tuned-*'")
    parser.add_argument("--sets", nargs="+", help="all unless told")
    parser.add_argument("--models", type=Path, help="has a folder for each, without its owner")
    parser.add_argument("--results", type=Path, help="WORK/results unless told")
    options = parser.parse_args()
    transformers.logging.disable_progress_bar()
    jobs, folder = options.work / "jobs", options.results or options.work / "results"
    folder.mkdir(parents=True, exist_ok=True)
    runs = lines(jobs / "runs.jsonl")
    runs = [run for run in runs if any(fnmatch(run["name"], each) for each in options.only)]
    if not runs:
        parser.error(f"{jobs / 'runs.jsonl'} has no such name")
    work = {kind: lines(jobs / f"{kind}.jsonl") for kind in ("passages", "sources")}
    for run in runs:
        began = time.perf_counter()
        path = folder / ("tuned.jsonl" if "tuning" in run else "scores.jsonl")
        path.touch()
        done = {key for line in lines(path) if line["id"] == run["id"] for key in line["support"]}
        checks = [
            Check(key, job["against"], sentence)
            for job in work[METHODS[run["method"]][1]]
            if job["set"] in run["sets"] and job["set"] in (options.sets or run["sets"])
            for key, sentence in job["sentences"].items()
            if key not in done
        ]
        for result in results(run, checks, jobs, options.models) if checks else ():
            with path.open("a", encoding="utf-8") as file:
                file.write(json.dumps(result, separators=(",", ":"), allow_nan=False) + "\n")
        spent = time.perf_counter() - began
        print(f"{run['name']}: {len(checks):,} sentences in {spent:.0f} s on {DEVICE}", flush=True)


if __name__ == "__main__":
    main()
