"""Summaries written by a sequence-to-sequence model, of texts of any length."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from semgauge.spec.errors import InputError
from semgauge.text.models.devices import full_precision
from semgauge.text.models.embedding import Progress
from semgauge.text.models.loading import TOKENIZER_FILES, Model, load_transformer, resolve_model

DEFAULT_SUMMARISER = Model("facebook/bart-large-cnn", "37f520fa929c961707657b28798b30c003dd100b")

# Such models learn from summaries of about this length, and ramble when held to longer ones.
MAX_PART_WORDS = 90
_MIN_PART_WORDS = 12
_TOKENS_A_WORD = 1.5
_BATCH_TOKENS = 8192  # Writing is one token at a time, so it needs many texts at once to be quick.


def resolve_summariser(name: str | Path) -> Model:
    return DEFAULT_SUMMARISER if name == DEFAULT_SUMMARISER.name else resolve_model(name)


class Writer:
    def __init__(self, tokenizer: Any, network: Any) -> None:
        self._tokenizer, self._network = tokenizer, network
        tasks = getattr(network.config, "task_specific_params", None) or {}
        self._prefix = tasks.get("summarization", {}).get("prefix", "")
        positions = getattr(network.config, "max_position_embeddings", 512)
        self.window: int = min(tokenizer.model_max_length, positions)

    def count(self, texts: Sequence[str]) -> list[int]:
        """The tokens that each text takes of the window, the prefix and special tokens too."""
        encoded = self._tokenizer([self._prefix + text for text in texts], verbose=False)
        return [len(tokens) for tokens in encoded["input_ids"]]

    def write(self, texts: Sequence[str], tokens: int) -> list[str]:
        """Greedy, so that the same text gives the same summary."""
        prompts = [self._prefix + text for text in texts]
        inputs = self._tokenizer(prompts, padding=True, return_tensors="pt")
        with full_precision(self._network.device.type):
            written = self._network.generate(
                **inputs.to(self._network.device),
                min_length=tokens * 3 // 4,
                max_length=tokens + 2,
                num_beams=1,
                do_sample=False,
                no_repeat_ngram_size=3,
                length_penalty=1.0,
                early_stopping=False,
            )
        return list(self._tokenizer.batch_decode(written, skip_special_tokens=True))


@lru_cache(maxsize=1)
def load_writer(model: Model) -> Writer:
    decisive = ("generation_config.json", *TOKENIZER_FILES)
    tokenizer, network = load_transformer(model, "AutoModelForSeq2SeqLM", decisive=decisive)
    return Writer(tokenizer, network)


def _parts(sentences: Sequence[str], words: float, writer: Writer) -> Iterator[tuple[str, int]]:
    """Runs of sentences that each fit the window, with their shares of the words."""
    text = " ".join(sentences)
    (tokens,) = writer.count([text])
    count = math.ceil(max(tokens / writer.window, words / MAX_PART_WORDS))
    if count == 1 or (len(sentences) == 1 and tokens <= writer.window):
        yield text, math.floor(words)
        return
    if len(text) < 2:
        raise InputError(f"the model's window of {writer.window} tokens is too small")
    if len(sentences) == 1:
        sentences = [text[: len(text) // 2], text[len(text) // 2 :]]
    count = min(count, len(sentences))
    total = sum(map(len, sentences))
    for n in range(count):
        run = sentences[len(sentences) * n // count : len(sentences) * (n + 1) // count]
        yield from _parts(run, words * sum(map(len, run)) / total, writer)


def _written(
    parts: Sequence[tuple[str, int]], model: Model, progress: Progress | None
) -> dict[tuple[str, int], str]:
    """Lengths are rounded up so that parts share batches."""
    writer = load_writer(model)
    by_length = defaultdict(list)
    for text, words in dict.fromkeys(parts):
        by_length[16 * math.ceil(words * _TOKENS_A_WORD / 16) or 16].append((text, words))
    found: dict[tuple[str, int], str] = {}
    for tokens, group in by_length.items():
        group.sort(key=lambda part: -len(part[0]))
        while group:
            size = max(1, _BATCH_TOKENS // writer.count([group[0][0]])[0])
            batch, group = group[:size], group[size:]
            found |= zip(batch, writer.write([text for text, _ in batch], tokens), strict=True)
            if progress:
                progress(len(found), len(set(parts)))
    return found


def summarise(
    jobs: Sequence[tuple[Sequence[str], int]], model: Model, *, progress: Progress | None = None
) -> list[list[tuple[str, int]]]:
    """For each (sentences, words): each of its parts' summary, and that part's share of the words.

    Nothing is cut off: every sentence is in one part. If the parts are so many that each would get
    only a few words, their summaries are summarised in turn.
    """
    if progress:
        progress(0, 0)
    writer = load_writer(model)
    divided = [list(_parts(sentences, words, writer)) for sentences, words in jobs]
    crowded = {
        n for n, parts in enumerate(divided) if 1 < len(parts) > jobs[n][1] / _MIN_PART_WORDS
    }
    for n in crowded:
        divided[n] = [(text, min(writer.window // 8, MAX_PART_WORDS)) for text, _ in divided[n]]
    found = _written([part for parts in divided for part in parts], model, progress)
    results = [[(found[part], part[1]) for part in parts] for parts in divided]
    again = {n: ([text for text, _ in results[n]], jobs[n][1]) for n in crowded}
    if again:
        for n, result in zip(
            again, summarise([*again.values()], model, progress=progress), strict=True
        ):
            results[n] = result
    return results
