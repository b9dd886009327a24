"""The known texts as every method sees them: by author and by work, in an order of their own."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from natsort import natsorted
from numpy.typing import NDArray

from attribution.checks.links import linked
from attribution.checks.overlaps import fingerprints, works
from attribution.checks.titles import titles
from attribution.errors import InputError
from attribution.features.tokens import Tokens, tokens_of
from attribution.reading import Corpus

FEWEST_WORDS = 20
"""Below this many words, an author has no profile and a text gets no answer at all."""


@dataclass(frozen=True, eq=False)
class Candidates:
    """Known texts, ready for the methods.

    Attributes:
        authors: In natural order of name.
        labels: Each text's place in `authors`.
        works: Each text's work. Near-duplicates are one work, and so are the pieces of one title.
        order: The texts, work by work, in an order that follows from their words and not from any name.
    """

    corpus: Corpus
    authors: tuple[str, ...]
    labels: NDArray[np.intp]
    works: NDArray[np.intp]
    order: NDArray[np.intp]

    @property
    def tokens(self) -> Tokens:
        return self.corpus.derive(tokens_of)

    @cached_property
    def lengths(self) -> NDArray[np.intp]:
        """Each text's tokens."""
        return np.diff(self.tokens.bounds)

    @cached_property
    def works_by_author(self) -> list[list[int]]:
        """Each author's works. One that two authors share stands with the first text's author."""
        by_author: list[list[int]] = [[] for _ in self.authors]
        firsts = self.order[np.unique(self.works[self.order], return_index=True)[1]]
        for label, work in zip(self.labels[firsts].tolist(), self.works[firsts].tolist(), strict=True):
            by_author[label].append(work)
        return by_author

    def texts_of(self, author: int, without: tuple[int, ...] = ()) -> NDArray[np.intp]:
        return self.order[(self.labels[self.order] == author) & ~np.isin(self.order, without)]

    @cached_property
    def has_several(self) -> NDArray[np.bool_]:
        """For each author, whether they have more than one work."""
        return np.array([len(own) > 1 for own in self.works_by_author])

    @cached_property
    def testable(self) -> NDArray[np.bool_]:
        """For each text, whether its author is still a candidate when its work is held out."""
        testable: NDArray[np.bool_] = self.has_several[self.labels] & self.substantial
        return testable

    @cached_property
    def substantial(self) -> NDArray[np.bool_]:
        """For each text, whether it is long enough to test on. Among short messages, a usual one is."""
        words = self.tokens.words
        substantial: NDArray[np.bool_] = words >= np.clip(np.median(words) / 2, 1, FEWEST_WORDS)
        return substantial

    def only(self, texts: NDArray[np.intp]) -> "Candidates":
        """Some of the texts, which must leave every author one at least."""
        kept = np.sort(texts)
        corpus = Corpus(tuple(self.corpus.documents[at] for at in kept))
        corpus.knowing({tokens_of: self.tokens.only(kept.tolist())})
        works = np.unique(self.works[kept], return_inverse=True)[1]
        order = np.searchsorted(kept, self.order[np.isin(self.order, kept)])
        return Candidates(corpus, self.authors, self.labels[kept], works, order)


def candidates(known: Corpus) -> Candidates:
    """Arrange checked known texts, or say why no method could use them. Ask through `derive`."""
    found = arranged(known)
    authors, labels = found.authors, found.labels
    if len(authors) < 2:
        raise InputError(
            f"All the known texts are by {authors[0]}. Add a folder for at least one more author, "
            'or ask "Same author?" (the verify command), which needs only one candidate.'
        )
    thin = np.flatnonzero(np.bincount(labels, known.derive(tokens_of).words) < FEWEST_WORDS)
    if len(thin):
        name = known.documents[np.argmax(labels == thin[0])].name
        raise InputError(
            f"There are fewer than {FEWEST_WORDS} known words by {authors[thin[0]]} (in {name}). "
            "Add more of this author's writing, or remove the author."
        )
    return found


def arranged(corpus: Corpus) -> Candidates:
    """Any texts by author and by work. Those with no author stand together."""
    authors = tuple(natsorted(sorted({document.author or "" for document in corpus})))
    place = {author: at for at, author in enumerate(authors)}
    labels = np.array([place[document.author or ""] for document in corpus])
    return Candidates(corpus, authors, labels, *_works(corpus))


def _works(corpus: Corpus) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each text's work, and the texts work by work; both are numbered by what the texts say."""
    count = len(corpus)
    ends = np.concatenate([corpus.derive(works) + count, _by_title(corpus) + 2 * count])
    joined = linked(np.tile(np.arange(count), 2), ends, 3 * count)[:count]
    by_content = np.argsort(corpus.derive(fingerprints).wholes, kind="stable")
    _, firsts, inverse = np.unique(joined[by_content], return_index=True, return_inverse=True)
    numbers = np.empty(count, np.intp)
    numbers[by_content] = np.argsort(np.argsort(firsts))[inverse]
    return numbers, by_content[np.argsort(numbers[by_content], kind="stable")]


def _by_title(corpus: Corpus) -> NDArray[np.intp]:
    """A number for each text, shared by the pieces of one work."""
    numbers: dict[tuple[str | None, str], int] = {}
    keys = zip((document.author for document in corpus), corpus.derive(titles), strict=True)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])
