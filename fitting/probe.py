"""A small built-in case, whose numbers change whenever the features or the methods do."""

from dataclasses import replace
from functools import cache

from attribution.examples import presidents
from attribution.reading import Corpus


@cache
def probe_case() -> tuple[Corpus, Corpus]:
    """Known and questioned texts."""
    example = presidents()
    known, questioned = (
        Corpus(tuple(replace(document, text=document.text[:3000]) for document in documents))
        for documents in (example.known.documents[::2], example.questioned.documents[:2])
    )
    return known, questioned
