"""Made-up authors, the same on every run, and the settings of the property tests."""

import hashlib

import numpy as np
import pytest
from hypothesis import settings

from attribution.reading import Corpus, Document

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

COMMON = """the of and to a in that it is was for as with be by on not this but at from or which have an they
all were there would their we when so if more no out up into than them only upon while very such"""
SYLLABLES = [consonant + vowel for consonant in "bdklmnprst" for vowel in "aeiou"]
WORDS = np.array(COMMON.split() + [first + second for first in SYLLABLES for second in SYLLABLES[::4]])


class Writers:
    """Any name is an author, with habits of their own in words, commas and sentence length."""

    def text(self, author, number=0, words=600):
        """The author's text of that number."""
        habits, chance = _random(author), _random(f"{author} {number}")
        weights = habits.lognormal(0, 0.6, len(WORDS)) / np.arange(3, len(WORDS) + 3)
        stop, comma, semicolon = habits.uniform([0.04, 0.02, 0], [0.1, 0.12, 0.02])
        drawn = chance.choice(WORDS, words, p=weights / weights.sum())
        marks = chance.choice(
            [".", ",", ";", ""], words, p=[stop, comma, semicolon, 1 - stop - comma - semicolon]
        )
        marks[-1] = "."
        sentences = " ".join(np.char.add(drawn, marks)).removesuffix(".").split(". ")
        ends = (".\n\n" if at % 6 == 5 else ". " for at in range(len(sentences)))
        return "".join(
            sentence.capitalize() + end for sentence, end in zip(sentences, ends, strict=True)
        ).strip()

    def known(self, authors=("Author A", "Author B", "Author C"), texts=5, words=600):
        """A corpus of `<author>/<number>.txt`."""
        return Corpus(
            tuple(
                _document(f"{author}/{number}.txt", self.text(author, number, words), author)
                for author in authors
                for number in range(1, texts + 1)
            )
        )

    def unsigned(self, authors, words=600, stem="text"):
        """A corpus of `<stem>1.txt`, `<stem>2.txt`… by these authors in turn, none of them in `known`."""
        return Corpus(
            tuple(
                _document(f"{stem}{number}.txt", self.text(author, f"{stem}{number}", words))
                for number, author in enumerate(authors, 1)
            )
        )

    def save(self, corpus, folder):
        """Write a corpus as files below `folder`, and return the folder."""
        for document in corpus:
            path = folder / document.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(document.text, encoding="utf-8")
        return folder


def _random(name):
    return np.random.default_rng(list(hashlib.sha256(name.encode()).digest()))


def _document(name, text, author=None):
    return Document(name, text, author, hashlib.sha256(text.encode()).hexdigest())


@pytest.fixture(scope="session")
def writers():
    return Writers()
