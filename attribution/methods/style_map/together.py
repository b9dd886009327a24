"""Texts of several kinds on one map."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from attribution.errors import InputError
from attribution.features.tokens import tokens_of
from attribution.reading import Corpus

ROLE = "Loaded as"
"""The name under which a text's kind stands in its metadata."""


def together(kinds: Mapping[str, Corpus]) -> Corpus:
    """One corpus from several, the same object each time. A name found twice gets its kind before it."""
    if not kinds:
        raise InputError(
            "No texts are chosen for the map. Choose some, or give the known texts their authors."
        )
    (kind, first), *rest = kinds.items()
    return first.derive(_join, kind, *rest)


def _join(first: Corpus, kind: str, *rest: tuple[str, Corpus]) -> Corpus:
    kinds = [(kind, first), *rest]
    uses = Counter(text.name for _, corpus in kinds for text in corpus)
    texts = [
        replace(
            text,
            name=f"{kind}: {text.name}" if uses[text.name] > 1 else text.name,
            metadata=(*text.metadata, (ROLE, kind)),
        )
        for kind, corpus in kinds
        for text in corpus
    ]
    joined = Corpus(tuple(texts), tuple(dict.fromkeys(note for _, corpus in kinds for note in corpus.notes)))
    return joined if rest else joined.knowing({tokens_of: first.derive(tokens_of)})
