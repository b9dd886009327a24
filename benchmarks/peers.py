"""What we are timed against. Run by `speed.py`, in an environment with bitig 0.3.1 and scikit-learn.

usage: python benchmarks/peers.py bitig|recipe|counter KNOWN QUESTIONED CSV
"""

import csv
import re
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path


def bitig(known: list[str], authors: list[str], questioned: list[str]) -> list[str]:
    """Cosine Delta on 1,000 words."""
    from bitig import Corpus, CosineDelta, Document, MFWExtractor

    first, second = (
        Corpus([Document(str(at), text) for at, text in enumerate(t)]) for t in (known, questioned)
    )
    words = MFWExtractor(n=1000, lowercase=True)
    return list(CosineDelta().fit(words.fit_transform(first), authors).predict(words.transform(second)))


def recipe(known: list[str], authors: list[str], questioned: list[str]) -> list[str]:
    """The usual scikit-learn pipeline: tf-idf of character 2-5-grams, and a linear SVM."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.svm import LinearSVC

    grams = TfidfVectorizer(analyzer="char", ngram_range=(2, 5), lowercase=False, sublinear_tf=True, min_df=2)
    return list(LinearSVC().fit(grams.fit_transform(known), authors).predict(grams.transform(questioned)))


def counter(known: list[str], authors: list[str], questioned: list[str]) -> list[str]:
    """Bigram scoring with the standard library alone."""
    split = re.compile(r"\w+|[^\w\s]").findall
    texts = [split(text.lower()) for text in known]
    totals: Counter[str] = Counter()
    for author, tokens in zip(authors, texts, strict=True):
        totals[author] += len(tokens)
    smallest = min(totals.values())
    profiles: dict[str, Counter[tuple[str, str]]] = {author: Counter() for author in totals}
    for author, tokens in zip(authors, texts, strict=True):
        profiles[author].update(pairwise(tokens[: round(len(tokens) * smallest / totals[author])]))
    answers = []
    for text in questioned:
        pairs = Counter(pairwise(split(text.lower())))
        scores = {
            author: sum(count + profile[pair] for pair, count in pairs.items() if pair in profile)
            for author, profile in profiles.items()
        }
        answers.append(max(scores, key=scores.__getitem__))
    return answers


if __name__ == "__main__":
    peer = {"bitig": bitig, "recipe": recipe, "counter": counter}[sys.argv[1]]
    known, questioned = sorted(Path(sys.argv[2]).glob("*/*.txt")), sorted(Path(sys.argv[3]).glob("*.txt"))
    texts = [[path.read_text(encoding="utf-8") for path in paths] for paths in (known, questioned)]
    answers = peer(texts[0], [path.parent.name for path in known], texts[1])
    with Path(sys.argv[4]).open("w", newline="", encoding="utf-8") as sheet:
        csv.writer(sheet).writerows(
            [("file", "closest"), *zip((p.name for p in questioned), answers, strict=True)]
        )
