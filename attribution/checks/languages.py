"""Whether texts are in one language, judged by their commonest words, so that any language will do."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from attribution.features.tokens import Tokens, tokens_of
from attribution.reading import Corpus

_WORDS = 20
_MOST_LANGUAGES = 4
_RATE = 0.15  # A word counts as used at this share of its usual rate; a quotation falls short of that.
_MATCH = 0.55  # Of the common words that a text of its length should have.
_LONG_ENOUGH, _LONG_ENOUGH_FOR_NONE = 20, 7  # Expected uses of the common words.
_ENGLISH = ["and", "for", "have", "it", "not", "of", "that", "the", "this", "to", "was", "with", "you"]
_ENGLISH_SHARE = 0.08


@dataclass(frozen=True, eq=False)
class Language:
    """A language's commonest words, their rates, and the known texts that are in it."""

    words: NDArray[np.object_]
    rates: NDArray[np.float64]
    texts: NDArray[np.intp]


def languages(corpus: Corpus) -> tuple[Language, ...]:
    """The languages of a corpus, the one with most texts first. Ask through `derive`."""
    tokens = corpus.derive(tokens_of)
    left = tokens.words > 0
    found: list[Language] = []
    while left.any() and len(found) < _MOST_LANGUAGES:
        rates = _rates(tokens, _core(tokens, left))
        top = np.argsort(-rates, kind="stable")[:_WORDS]
        others = left & _differs(tokens, tokens.vocabulary[top], rates[top])
        if (others == left).all():
            break
        found.append(Language(tokens.vocabulary[top], rates[top], np.flatnonzero(left & ~others)))
        left = others
    return tuple(sorted(found, key=lambda language: -len(language.texts)))


def foreign(known: Corpus, questioned: Corpus) -> tuple[bool, ...]:
    """For each questioned text, whether it is in none of the known texts' languages and scripts."""
    tokens = questioned.derive(tokens_of)
    differs = [_differs(tokens, language.words, language.rates) for language in known.derive(languages)]
    return tuple(np.all(differs, axis=0).tolist()) if differs else (False,) * len(questioned)


def is_english(corpus: Corpus) -> bool:
    """Whether most of the text is in English."""
    tokens = corpus.derive(tokens_of)
    shares = _counts(tokens, np.array(_ENGLISH, object)).sum(axis=1) / np.maximum(tokens.words, 1)
    return bool(2 * tokens.words[shares > _ENGLISH_SHARE].sum() > tokens.words.sum())


def _core(tokens: Tokens, texts: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Texts that all use the same common words, and so are in one language however mixed the rest are."""
    rates = _rates(tokens, texts)
    top = np.argsort(-rates, kind="stable")[:_WORDS]
    uses = _counts(tokens, tokens.vocabulary[top]) > 2 * _RATE * tokens.words[:, None] * rates[top]
    core = texts
    for users in uses.T:
        if 3 * (core & users).sum() >= texts.sum():
            core = core & users
    return core


def _rates(tokens: Tokens, texts: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Each word's mean rate over some texts, rounded so that the order of adding cannot break a tie."""
    rates: NDArray[np.float64] = (texts / np.maximum(tokens.words, 1) / texts.sum()) @ tokens.counts
    return rates.round(10) * _is_spelt(tokens)


def _differs(tokens: Tokens, words: NDArray[np.object_], rates: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether each text lacks too many of a language's commonest words for its length."""
    # Figures are left out, or a table of prices would pass for another language.
    expected = (tokens.counts @ _is_spelt(tokens))[:, None] * rates
    used = (_counts(tokens, words) > _RATE * expected) @ rates
    likely = -np.expm1(-expected) @ rates
    uses = expected.sum(axis=1)
    differs: NDArray[np.bool_] = np.where(used > 0, uses >= _LONG_ENOUGH, uses >= _LONG_ENOUGH_FOR_NONE)
    return differs & (used < _MATCH * likely)


def _is_spelt(tokens: Tokens) -> NDArray[np.int32]:
    """For each entry of the vocabulary, 1 if it is a word and not a figure. Figures sort together."""
    spelt = tokens.is_word.astype(np.int32)
    spelt[slice(*np.searchsorted(tokens.vocabulary, ["0", ":"]))] = 0
    return spelt


def _counts(tokens: Tokens, words: NDArray[np.object_]) -> NDArray[np.int32]:
    """Texts × words."""
    places = np.searchsorted(tokens.vocabulary, words)
    present = np.append(tokens.vocabulary, "")[places] == words
    counts = np.zeros((len(tokens.words), len(words)), np.int32)
    counts[:, present] = tokens.counts[:, places[present]].toarray()
    return counts
