"""English parts of speech, from the tagger that TextBlob bundles, which needs no download."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from attribution.progress import steps
from attribution.reading import Corpus

# Clitics stand alone, as in the Penn Treebank.
_TOKEN = re.compile(r"\w+?(?=n't\b)|n't\b|'(?:s|d|m|ll|re|ve)\b|\w+(?:-\w+)*|[,;:.?!]")


def tag_shares(corpus: Corpus, tags: Sequence[str]) -> NDArray[np.float64]:
    """Texts × Penn Treebank tags: the share of each text's tokens that has the tag.

    >>> from attribution.reading import Document
    >>> tag_shares(Corpus((Document("a", "The dogs didn’t."),)), ["DT", "NNS", "JJ"])
    array([[0.2, 0.2, 0. ]])
    """
    tag_of: dict[str, str] = {}
    shares = []
    for document in steps(corpus.documents, "Tagging parts of speech"):
        uses = Counter(_TOKEN.findall(document.text.replace("’", "'").replace("_", " ")))
        # The tagger looks at no neighbour, so each spelling is tagged once; the first place is special.
        tag_of.update(_tagger().find_tags([".", *(token for token in uses if token not in tag_of)]))
        found: Counter[str] = Counter()
        for token, times in uses.items():
            found[tag_of[token]] += times
        shares.append([found[tag] / max(found.total(), 1) for tag in tags])
    return np.array(shares)


@cache
def _tagger() -> Any:
    from textblob.en import parser

    # Loaded here because its lazy loading is not safe across threads. It leaves its file to be collected.
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        parser.lexicon.load()
    return parser
