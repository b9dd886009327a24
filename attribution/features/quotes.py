"""A token in its context."""

from attribution.features.tokens import tokens_of
from attribution.reading import Corpus

_CONTEXT = 45  # Characters on each side.


def quote(corpus: Corpus, text: int, token: int) -> str:
    """The words around one token of one text, on one line."""
    tokens = corpus.derive(tokens_of)
    place = tokens.places[tokens.of(text)][token]
    start, whole = max(place - _CONTEXT, 0), corpus.documents[text].text
    words = whole[start : place + _CONTEXT].split()
    # The words at the ends may be cut, unless the text itself ends there.
    cut = slice(int(start > 0), -1 if place + _CONTEXT < len(whole) else None)
    return f"…{' '.join(words[cut] if len(words) > 8 else words)}…"
