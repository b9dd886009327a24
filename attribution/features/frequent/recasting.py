"""Texts recast before anything is counted: cut into samples, or rid of their punctuation."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import regex

from attribution.errors import InputError
from attribution.features.pieces import excerpt
from attribution.features.tokens import tokens_of
from attribution.reading import Corpus
from attribution.reading.notes import note

Titles = Callable[[Corpus], tuple[str, ...]]

_MOST_SAMPLES = 25_000
# An apostrophe or a hyphen inside a word belongs to its spelling.
_PUNCTUATION = regex.compile(r"(?:(?!(?<=[\p{L}\p{M}])['’\-]\p{L})\p{P})+")


def in_samples(corpus: Corpus, size: int | None, titles: Titles | None = None) -> Corpus:
    """Each text as consecutive samples of `size` words, named `text #1` and so on; with no size, as it is.

    The words left over at a text's end are not used. A text that is shorter than a sample stays whole. The
    samples of a text are one work: the one that `titles` gives it.
    """
    return corpus.derive(_sampled, size, titles) if size else corpus


def unpunctuated(corpus: Corpus) -> Corpus:
    """The texts without punctuation, paragraphs or the capitals of sentences, which an editor supplies."""
    texts = (_in_plain_words(document.text) for document in corpus)
    bare = (replace(document, text=text, headings=()) for document, text in zip(corpus, texts, strict=True))
    return Corpus(tuple(bare), corpus.notes)


def _in_plain_words(text: str) -> str:
    """A word keeps its capital only if the text never has it without, so names can still be told."""
    words = _PUNCTUATION.sub(" ", text).split()
    used = set(words)
    return " ".join(word.lower() if word.lower() in used else word for word in words)


def _sampled(corpus: Corpus, size: int, titles: Titles | None) -> Corpus:
    works = corpus.derive(titles) if titles else [text.work or text.name for text in corpus]
    tokens, samples, short = corpus.derive(tokens_of), [], []
    if (tokens.words // size).sum() > _MOST_SAMPLES:
        raise InputError(f"That would make over {_MOST_SAMPLES:,} samples. Choose a larger size.")
    for at, document in enumerate(corpus):
        ids, work = tokens.ids[tokens.of(at)], works[at]
        words = np.flatnonzero(tokens.is_word[ids])
        if len(words) < size:
            samples.append(replace(document, work=work))
            short.append(document.name)
        starts = [0, *words[size::size].tolist(), len(ids)]
        for number in range(1, len(words) // size + 1):
            text = excerpt(corpus, at, starts[number - 1], starts[number])
            name = f"{document.name} #{number}"
            samples.append(replace(document, name=name, text=text, work=work, headings=(), removed=()))
    whole = note(f"Used whole, being shorter than a sample of {size:,} words: {{}}.", short)
    return Corpus(tuple(samples), corpus.notes + whole)
