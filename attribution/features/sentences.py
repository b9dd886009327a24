"""Sentences, found by NLTK's Punkt with a list of abbreviations in place of its downloaded model."""

import re

import numpy as np
from numpy.typing import NDArray

from attribution.features.characters import OTHER_STOPS
from attribution.features.tokens import tokens_of
from attribution.progress import steps
from attribution.reading import Corpus

# The commonest in English, French, German and Spanish. Punkt tells initials by itself.
_ABBREVIATIONS = """a.m bzw ca capt cf ch co col corp d.h dr dra e.g esq etc fig fr gen gov hon hr i.e inc jr
lt ltd messrs mlle mme mr mrs ms mt nr p.m pp prof rev sen sr sra srta st u.k u.s ud usw vgl viz vol vs z.b"""
_PLAIN = str.maketrans("“”„«»‘’_", '"""""\'\' ')
_OTHER_STOPS = re.compile(f"[{OTHER_STOPS}]")


def sentence_lengths(corpus: Corpus) -> list[NDArray[np.intp]]:
    """For each text, the number of words in each of its sentences.

    >>> from attribution.reading import Document
    >>> sentence_lengths(Corpus((Document("a", "Mr. Lee left. “Why?” 不知道。是"),)))
    [array([3, 1, 3, 1])]
    """
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(_ABBREVIATIONS.split())
    punkt, tokens = PunktSentenceTokenizer(parameters), corpus.derive(tokens_of)
    lengths = []
    for at, document in enumerate(steps(corpus.documents, "Finding sentences")):
        ends = [end for _, end in punkt.span_tokenize(document.text.translate(_PLAIN))]
        ends += [stop.end() for stop in _OTHER_STOPS.finditer(document.text)]
        words = tokens.places[tokens.of(at)][tokens.is_word[tokens.ids[tokens.of(at)]]]
        lengths.append(np.unique(np.searchsorted(sorted(ends), words, "right"), return_counts=True)[1])
    return lengths
