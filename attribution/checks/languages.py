"""Whether texts are in one language.

Their commonest words decide, so that any language will do, also an old or a small one. Another genre lacks
common words too, so chardet's language models have a veto. docs/texts.md says why none decides alone.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

import chardet
import numpy as np
from numpy.typing import NDArray

from attribution.features.commonest import commonest
from attribution.features.tokens import Tokens, tokens_of
from attribution.reading import Corpus

_WORDS, _VOCABULARY = 20, 2_000
_FAMILIAR = 0.65  # Another genre lacks common words too, but this much of it is in the wider vocabulary.
_KINDRED = 0.3  # With less in the vocabulary it is another language, though chardet knows only its relative.
_SAMPLE, _SAMPLED_TEXTS = 2_000, 9  # Characters from the middle of a text; texts that name a language.
_MOST_LANGUAGES = 4
_FEWEST_USES, _SMALLEST_CORE = 8, 1_500
_RATE = 0.15  # A word counts as used at this share of its usual rate; a quotation falls short of that.
_MATCH = 0.55  # Of the common words that a text of its length should have.
_LONG_ENOUGH, _LONG_ENOUGH_FOR_NONE = 20, 7  # Expected uses of the common words.
_ENGLISH = "and for have it not of that the this to was with you"
_MESSAGE_ENGLISH = "u ur my your we she they can will just got get go going what when how but if at why now"
_ENGLISH_SHARE = 0.08


@dataclass(frozen=True, eq=False)
class Language:
    """A language's commonest words, their rates, its wider vocabulary, some samples, and its known texts."""

    words: NDArray[np.object_]
    rates: NDArray[np.float64]
    vocabulary: NDArray[np.object_]
    samples: tuple[str, ...] = field(repr=False)
    texts: tuple[int, ...] = ()

    @cached_property
    def code(self) -> str | None:
        """Asked only when a text is in doubt, since chardet's models take a moment to load."""
        return Counter(map(_code, self.samples)).most_common(1)[0][0]


def languages(corpus: Corpus) -> tuple[Language, ...]:
    """The languages of a corpus, the one with most texts first. Ask through `derive`."""
    tokens = corpus.derive(tokens_of)
    left = tokens.words > 0
    found: list[Language] = []
    while left.any() and len(found) < _MOST_LANGUAGES:
        core = _core(tokens, left)
        rates = _rates(tokens, core)
        # In a few short texts, the words of their topic are common by accident.
        uses = (core @ tokens.counts) * _is_spelt(tokens)
        users = core.astype(np.int32) @ (tokens.counts > 0)
        rates[(uses < _FEWEST_USES) | (users < min(core.sum(), 3))] = 0
        top = commonest(rates, _WORDS)
        wider = commonest(uses, _VOCABULARY)
        members = np.flatnonzero(core)
        longest = members[np.argsort(-tokens.words[members], kind="stable")[:_SAMPLED_TEXTS]]
        samples = tuple(corpus.documents[at].text for at in longest)
        language = Language(tokens.vocabulary[top], rates[top], tokens.vocabulary[wider], samples)
        others = left & _differs(corpus, language)
        if (others == left).all():
            break
        found.append(replace(language, texts=tuple(np.flatnonzero(left & ~others).tolist())))
        left = others
    return tuple(sorted(found, key=lambda language: -len(language.texts)))


def foreign(known: Corpus, questioned: Corpus) -> tuple[bool, ...]:
    """For each questioned text, whether it is in none of the known texts' languages and scripts."""
    differs = [_differs(questioned, language) for language in known.derive(languages)]
    return tuple(np.all(differs, axis=0).tolist()) if differs else (False,) * len(questioned)


def is_english(corpus: Corpus) -> bool:
    """Whether most of the text is in English."""
    tokens = corpus.derive(tokens_of)

    def share_of(words: str) -> NDArray[np.float64]:
        return _counts(tokens, np.array(words.split(), object)).sum(axis=1) / np.maximum(tokens.words, 1)

    shares = share_of(_ENGLISH)
    english = shares > _ENGLISH_SHARE
    if 2 * tokens.words[english].sum() <= tokens.words.sum():  # Short messages and slang lack those words.
        english = shares + share_of(_MESSAGE_ENGLISH) > 2 * _ENGLISH_SHARE
        for at in np.flatnonzero(~english & (tokens.words > 0)):
            english[at] = _code(corpus.documents[at].text) == "en"
    return bool(2 * tokens.words[english].sum() > tokens.words.sum())


def _code(text: str) -> str | None:
    """The language whose letter pairs fit best, among the 50 or so that chardet knows."""
    start = max(len(text) - _SAMPLE, 0) // 2
    return chardet.detect(text[start : start + _SAMPLE].encode(errors="replace"))["language"]


def _core(tokens: Tokens, texts: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Texts that all use the same common words, and so are in one language however mixed the rest are."""
    rates = _rates(tokens, texts)
    top = commonest(rates, _WORDS)
    uses = _counts(tokens, tokens.vocabulary[top]) > 2 * _RATE * tokens.words[:, None] * rates[top]
    core = texts
    for users in uses.T:
        fewer = core & users
        if 3 * fewer.sum() >= texts.sum() and tokens.words[fewer].sum() >= _SMALLEST_CORE:
            core = fewer
    return core


def _rates(tokens: Tokens, texts: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Each word's mean rate over some texts."""
    rates: NDArray[np.float64] = (texts / np.maximum(tokens.words, 1) / texts.sum()) @ tokens.counts
    return rates * _is_spelt(tokens)


def _differs(corpus: Corpus, language: Language) -> NDArray[np.bool_]:
    """Whether each text lacks too many of a language's commonest words for its length."""
    tokens = corpus.derive(tokens_of)
    # Figures are left out, or a table of prices would pass for another language.
    lengths = tokens.counts @ _is_spelt(tokens)
    expected = lengths[:, None] * language.rates
    used = (_counts(tokens, language.words) > _RATE * expected) @ language.rates
    likely = -np.expm1(-expected) @ language.rates
    long_enough = expected.sum(axis=1) >= np.where(used > 0, _LONG_ENOUGH, _LONG_ENOUGH_FOR_NONE)
    familiar = tokens.counts @ np.isin(
        np.arange(len(tokens.vocabulary)), tokens.places_of(language.vocabulary)
    )
    differs: NDArray[np.bool_] = long_enough & (used < _MATCH * likely) & (familiar < _FAMILIAR * lengths)
    for at in np.flatnonzero(differs & (familiar >= _KINDRED * lengths)):
        differs[at] = _code(corpus.documents[at].text) != language.code
    return differs


def _is_spelt(tokens: Tokens) -> NDArray[np.int32]:
    """For each entry of the vocabulary, 1 if it is a word and not a figure. Figures sort together."""
    spelt = tokens.is_word.astype(np.int32)
    spelt[slice(*np.searchsorted(tokens.vocabulary, ["0", ":"]))] = 0
    return spelt


def _counts(tokens: Tokens, words: NDArray[np.object_]) -> NDArray[np.int32]:
    """Texts × words."""
    places = tokens.places_of(words)
    counts = np.zeros((len(tokens.words), len(words)), np.int32)
    counts[:, places >= 0] = tokens.counts[:, places[places >= 0]].toarray()
    return counts
