"""Measure attribution and verification on labelled corpora.

usage: python benchmarks/accuracy.py CORPORA [--parts closed published withheld open verification]

CORPORA/TASK/SET, for the tasks attribution, open_set and verification, holds a problem, or a folder each:
`known/AUTHOR/*.txt`, `questioned/*.txt`, and `truth.csv` with the columns `file` and `author` (empty for a
text by someone else). A verification problem's name is its kind, a hyphen, and a number.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

from attribution import attribute, verify

REFERENCE_PROBLEMS = 30
Rows = Iterator[dict[str, Any]]


def sets(folder: Path) -> dict[str, list[Path]]:
    found = {
        path.name: sorted(sheet.parent for sheet in path.rglob("truth.csv"))
        for path in sorted(folder.glob("*"))
    }
    return {name: problems for name, problems in found.items() if problems}


def marked(problem: Path, table: pd.DataFrame) -> pd.DataFrame:
    truth = pd.read_csv(problem / "truth.csv", dtype="str").rename(columns={"author": "truth"})
    return truth.merge(table, on="file", how="left", validate="one_to_one")


def answers(problem: Path, known: list[Path] | None = None, **options: Any) -> pd.DataFrame:
    return marked(problem, attribute(known or problem / "known", problem / "questioned", **options).table)


def f1(tables: list[pd.DataFrame], column: str) -> float:
    """Each candidate's F1, averaged over the candidates and then over the problems."""

    def one(table: pd.DataFrame) -> float:
        truths = table.truth.value_counts()
        said, right = table[column].value_counts(), table.truth[table.truth == table[column]].value_counts()
        return float((2 * right / truths.add(said, fill_value=0)).reindex(truths.index).fillna(0).mean())

    return float(np.mean([one(table) for table in tables]))


def closed(corpora: Path) -> Rows:
    for name, problems in sets(corpora / "attribution").items():
        tables = [answers(problem) for problem in problems]
        table = pd.concat(tables, ignore_index=True)
        right, said = table.closest == table.truth, table.probability.fillna(0)
        gaps = (right - said).groupby(np.minimum(said * 10 // 1, 9)).sum()
        row = {
            "set": name,
            "accuracy": right.mean(),
            "named": table.author.notna().mean(),
            "right when named": right[table.author.notna()].mean(),
            "right at 0.9 or more": right[said >= 0.9].mean(),
            "calibration error": gaps.abs().sum() / len(table),
        }
        if len(problems) > 1:
            typed = [answers(problem, as_typed=True) for problem in problems]
            row |= {"F1": f1(tables, "closest"), "F1 as typed": f1(typed, "closest")}
        yield row


def published(corpora: Path) -> Rows:
    for name, problems in sets(corpora / "attribution").items():
        tables = {
            m: pd.concat(answers(p, method=m) for p in problems) for m in ("bigram", "delta", "burrows")
        }
        yield {"set": name} | {
            method: (table.closest == table.truth).mean() for method, table in tables.items()
        }


def withheld(corpora: Path) -> Rows:
    """Every third author is withheld, so that their texts are by someone else."""
    for name, (problem, *more) in sets(corpora / "attribution").items():
        kept = [folder for at, folder in enumerate(sorted((problem / "known").iterdir())) if at % 3]
        if len(kept) > 2 and not more:
            table = answers(problem, kept)
            among = table.truth.isin([folder.name for folder in kept])
            named, right = table.author[~among].notna().mean(), (table.author == table.truth)[among].mean()
            yield {"set": name, "others named": named, "own named rightly": right}


def open_set(corpora: Path) -> Rows:
    for name, problems in sets(corpora / "open_set").items():
        yield {"set": name, "F1 as typed": f1([answers(p, as_typed=True) for p in problems], "author")}


def verification(corpora: Path) -> Rows:
    """The reference is the known texts of the next 30 problems of the same kind."""
    for name, problems in sets(corpora / "verification").items():
        kinds = (
            pd.Series(problems).groupby([problem.name.rpartition("-")[0] for problem in problems]).agg(list)
        )
        tables = {
            kind: pd.concat(_verified(own, at) for at in range(len(own))) for kind, own in kinds.items()
        }
        for kind, table in (tables | {name: pd.concat(tables.values())}).items():
            # Positive where the evidence points the right way.
            same, log_lr = table.truth.notna().to_numpy(), table.log10_lr.fillna(0).to_numpy()
            margin = np.where(same, log_lr, -log_lr)
            auc = mannwhitneyu(log_lr[same], log_lr[~same]).statistic / (same.sum() * (~same).sum())
            c_at_1 = (margin > 0).mean() * (1 + (margin == 0).mean())
            cllr = pd.Series(np.log2(1 + 10**-margin)).groupby(same).mean().mean()
            yield {"set": kind, "AUC": auc, "AUC × c@1": auc * c_at_1, "Cllr": cllr}


def _verified(problems: list[Path], at: int) -> pd.DataFrame:
    problem = problems[at]
    others = [
        problems[(at + step) % len(problems)] for step in range(1, min(REFERENCE_PROBLEMS + 1, len(problems)))
    ]
    reference = [path for other in others for path in sorted(other.glob("known/*/*.txt"))]
    return marked(problem, verify(problem / "known", problem / "questioned", reference, as_typed=True).table)


PARTS = {
    "closed": closed,
    "published": published,
    "withheld": withheld,
    "open": open_set,
    "verification": verification,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    for part in options.parts:
        table = pd.DataFrame(PARTS[part](options.corpora))
        print(f"{part}\n{table.round(3).to_string(index=False, na_rep='')}\n", flush=True)
