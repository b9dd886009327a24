"""Measure the grouping of chapters on labelled corpora, beside the plain vote.

usage: python benchmarks/books.py CORPORA [--parts books splices made]

CORPORA/books/SET holds `chapters/` and `truth.csv` (columns `file` and `author`; `A+B` is a joint chapter),
or a folder of these for each book. CORPORA/attribution/SET holds `questioned/` and `truth.csv` likewise.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from attribution.methods.hands import cluster
from attribution.reading import Corpus, Document, read

SEEDS = range(10)
SPLICES, MADE = 12, 20  # For each set.
SHAPES = [(6, 6), (8, 4), (5, 5, 5), (7, 4, 4), (5, 5, 5, 5)]  # Chapters by each author.
CHAPTER, NOVEL = 12_000, 200_000  # Bytes of UTF-8, which hold about as much in any script.


def labelled(corpora, task, folder):
    """For each set, its problems: a corpus and the author of each document."""
    for group in sorted(path for path in (corpora / task).iterdir() if path.is_dir()):
        problems = []
        for sheet in sorted(group.rglob("truth.csv")):
            authors = pd.read_csv(sheet, dtype=str, index_col="file")["author"]
            corpus = read(sheet.parent / folder)
            problems.append((corpus, pd.Series([authors[Path(text.name).name] for text in corpus])))
        yield group.name, problems


def agrees(groups, truth):
    """Whether each chapter's group is the true one, under the best naming. A tie or a gap is wrong."""
    shared = pd.crosstab(groups, truth)
    rows, columns = linear_sum_assignment(shared, maximize=True)
    return groups.map(dict(zip(shared.index[rows], shared.columns[columns], strict=True))) == truth


def as_book(texts):
    return Corpus(tuple(Document(f"chapter{at}", text) for at, text in enumerate(texts, 1)))


def measure(book, truth):
    """One book's figures."""
    sole = ~truth.str.contains("+", regex=False)
    authors, result = truth[sole].nunique(), cluster(book)
    figures = {
        "count right": len(result.hands) == authors,
        "said one": len(result.hands) == 1,
        "firm and wrong": result.summary.startswith("The style points" if authors == 1 else "No sign"),
        "one stands apart": "stands apart" in result.summary,
    }
    if 1 < authors < len(book):
        votes = cluster(book, authors=authors, method="vote").table
        for name, groups in {
            "auto": cluster(book, authors=authors).table["group"],
            "vote": votes["group"],
            "vote, ties broken": votes["group"].fillna(votes["tie_break"]),
        }.items():
            figures[name] = agrees(groups[sole], truth[sole]).mean()
    return figures


def steadiness(book, method, authors):
    """The share of chapters that have one group, or one tie, under every seed."""
    runs = [
        cluster(book, method=method, authors=authors, seed=seed).table["group"].fillna("") for seed in SEEDS
    ]
    return np.all([agrees(run, runs[0]) for run in runs], axis=0).mean()


def books(corpora):
    rows = []
    for name, problems in labelled(corpora, "books", "chapters"):
        for book, truth in problems:
            joint = truth.str.contains("+", regex=False)
            authors = truth[~joint].nunique()
            row = {"set": name, **measure(book, truth), "steady, estimated": steadiness(book, "auto", None)}
            if 1 < authors < len(book):
                row |= {f"steady, {method}": steadiness(book, method, authors) for method in ("auto", "vote")}
            if joint.any():
                print(f"Joint chapters of {name}:\n{cluster(book, authors=authors).table[joint]}\n")
            rows.append(row)
    return pd.DataFrame(rows).set_index("set").astype(float).groupby("set").mean()


def splices(corpora):
    """Give one chapter the second half of another author's, and see whether it alone is flagged."""
    rows = []
    for name, problems in labelled(corpora, "books", "chapters"):
        chance = random.Random(name)
        for book, truth in (problems * SPLICES)[:SPLICES]:
            sole = truth[~truth.str.contains("+", regex=False)]
            prolific = [author for author, chapters in Counter(sole).items() if chapters >= 4]
            if len(prolific) < 2:
                continue
            host, guest = (chance.choice(sole.index[sole == by]) for by in chance.sample(prolific, 2))
            texts = pd.Series([chapter.text for chapter in book])[sole.index]
            seam = len(texts[host]) // 2
            texts[host] = f"{texts[host][:seam]} {texts[guest][len(texts[guest]) // 2 :]}"
            texts, authors = texts.drop(guest), sole.drop(guest).reset_index(drop=True)
            result, at = cluster(as_book(texts), authors=sole.nunique()), texts.index.get_loc(host)
            inside = result.sections[result.sections["file"] == result.table["file"][at]]
            theirs = result.table["group"].groupby(authors).agg(lambda groups: groups.mode()[0])
            halves = np.where(inside["start"] + inside["end"] < 2 * seam, sole[host], sole[guest])
            rows.append(
                {
                    "set": name,
                    "flagged": result.table["mixed"][at],
                    "others flagged": result.table["mixed"].drop(at).mean(),
                    "sections right": (inside["group"].to_numpy() == theirs[halves].to_numpy()).mean(),
                }
            )
    return pd.DataFrame(rows).groupby("set").mean()


def chapters_by_author(corpus, truth):
    """A novel gives its first stretches as chapters; any other text gives its beginning."""
    pools = {}
    for text, author in zip(corpus, truth, strict=True):
        data = text.text.encode()
        starts = range(0, 15 * CHAPTER, CHAPTER) if len(data) > NOVEL else [0]
        pools.setdefault(author, []).extend(data[at : at + CHAPTER].decode(errors="ignore") for at in starts)
    return pools


def made(corpora):
    """Books put together from the questioned texts of the attribution sets."""
    rows, judged = [], []
    for name, problems in labelled(corpora, "attribution", "questioned"):
        chance, pools = random.Random(name), [chapters_by_author(*problem) for problem in problems]
        for at in range(MADE):
            pool, shape = pools[at % len(pools)], SHAPES[at % len(SHAPES)]
            able = [author for author in pool if len(pool[author]) >= max(shape)]
            if len(able) < len(shape):
                continue
            authors = chance.sample(able, len(shape))
            blocks = [
                (text, by)
                for by, n in zip(authors, shape, strict=True)
                for text in chance.sample(pool[by], n)
            ]
            kinds = {
                "in blocks": blocks,
                "shuffled": chance.sample(blocks, len(blocks)),
                "one author": [(text, authors[0]) for text in pool[authors[0]][:12]],
                "one guest": [(text, authors[0]) for text in pool[authors[0]][:11]] + blocks[-1:],
            }
            for kind, chapters in kinds.items():
                book, truth = as_book(text for text, _ in chapters), pd.Series([by for _, by in chapters])
                rows.append({"kind": kind, "set": name, **measure(book, truth)})
                if kind == "shuffled":
                    table = cluster(book, authors=len(shape)).table
                    judged.append(table.assign(right=agrees(table["group"], truth)))
    print(pd.concat(judged).groupby("doubtful")["right"].agg(["size", "mean"]), end="\n\n")
    figures = pd.DataFrame(rows).set_index(["kind", "set"]).astype(float).groupby(["kind", "set"])
    return figures.mean().assign(books=figures.size())


def main(parts, about):
    parser = argparse.ArgumentParser(description=about, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    for part in arguments.parts:
        print(parts[part](arguments.corpora).round(3).to_string(na_rep=""), end="\n\n", flush=True)


if __name__ == "__main__":
    main({"books": books, "splices": splices, "made": made}, __doc__)
