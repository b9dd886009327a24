"""Does the answer survive other settings? Each text's closest candidate, over a range of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Unpack

import numpy as np
import pandas as pd

from attribution.checks import Checked
from attribution.errors import InputError
from attribution.features.frequent.settings import Features, Settings, under_variations
from attribution.features.tokens import tokens_of
from attribution.methods.attribute.model import Model
from attribution.methods.scorers.base import Method
from attribution.methods.scorers.candidates import FEWEST_WORDS, Candidates, candidates
from attribution.methods.scorers.delta import BurrowsDelta, CosineDelta
from attribution.methods.scorers.registry import METHODS
from attribution.methods.scorers.settings import is_delta, prepared, taken_by
from attribution.reading import Source, read, read_known
from attribution.reading.notes import note
from attribution.wording import counted, listed

FIRM = 0.9
"""The share of the settings under which one candidate must be closest, for the answer to survive."""
_VARIED = {"unit", "ngram", "words", "culling"}


@dataclass(frozen=True, eq=False)
class Sweep:
    """The closest candidate under each setting. To be closest is no verdict: someone else may be closer.

    Attributes:
        table: A row for each text and setting: `file`; the `setting` in words; its `method`, `unit`, `ngram`,
            `words` and `culling`; and the `closest` candidate, missing for a tie.
    """

    table: pd.DataFrame = field(repr=False)
    authors: tuple[str, ...]
    notes: tuple[str, ...]
    features: Features
    checked: Checked = field(repr=False)

    @property
    def votes(self) -> pd.DataFrame:
        """Texts × authors: the number of settings under which each is closest."""
        votes = pd.crosstab(self.table.file, self.table.closest)
        return votes.reindex(self.table.file.unique(), columns=list(self.authors), fill_value=0)

    @property
    def settings(self) -> int:
        return int(self.table.setting.nunique())

    @property
    def summary(self) -> str:
        votes, total = self.votes, self.settings
        if len(votes) == 1:
            return self.sentence(votes.index[0])
        best = votes.max(axis=1)
        if (best == total).all():
            return (
                f"Each of the {len(votes):,} texts has the same closest candidate under all {total} settings."
            )
        shaky = best.index[best < FIRM * total].tolist()
        firm = (
            f"For {len(votes) - len(shaky):,} of the {len(votes):,} texts, one candidate is closest under at "
            f"least {FIRM:.0%} of the {total} settings."
        )
        return f"{firm} It depends on the settings for {listed(shaky, 3)}." if shaky else firm

    def sentence(self, file: str) -> str:
        """How one text fares."""
        votes, total = self.votes.loc[file].sort_values(ascending=False, kind="stable"), self.settings
        if votes.iloc[0] == total:
            return f"{file} is closest to {votes.index[0]} under all {counted(total, 'setting')}."
        shares = [f"to {author} under {number}" for author, number in votes[votes > 0].items()]
        lead = "Mostly" if votes.iloc[0] >= FIRM * total else "It depends on the settings"
        return f"{lead}: out of {total}, {file} is closest {listed(shares, 3) or 'to nobody'}."


def sweep(
    known: Source,
    questioned: Source,
    *,
    as_typed: bool = False,
    pool: bool = False,
    **settings: Unpack[Settings],
) -> Sweep:
    """Try every method, and the Deltas over a range of features. Other `settings` hold for every Delta."""
    features = Features.of(**settings)
    if fixed := _VARIED & features.changed.keys():
        raise InputError(f"A sweep varies {listed(sorted(fixed))} by itself. Leave that out.")
    checked = prepared(read_known(known), read(questioned), features, pool=pool)
    texts, arranged = checked.questioned, checked.known.derive(candidates)
    usable = (texts.derive(tokens_of).words >= FEWEST_WORDS) & ~np.array(checked.foreign)
    files = np.array([text.name for text in texts], object)
    if not usable.any():
        raise InputError("No questioned text is long enough and in the language of the known texts.")
    plain = [name for name in METHODS if not is_delta(name)]
    models = {name: checked.known.derive(Model, name, as_typed, taken_by(name, features)) for name in plain}
    without = [models[plain[0]].with_works(copies) for copies in checked.copies]
    authors, met = arranged.authors, set[tuple[str, str, bytes]]()

    def tried(method: Method, /, **about: object) -> pd.DataFrame:
        scores = method.scores(texts, without).values[usable].round(9)
        alone = (scores == scores.max(axis=1, keepdims=True)).sum(axis=1) == 1
        closest = pd.Series(np.array(authors, object)[scores.argmax(axis=1)], dtype="str").where(alone)
        return pd.DataFrame({"file": files[usable], **about, "closest": closest})

    def deltas(varied: Features) -> list[pd.DataFrame]:
        return [tried(delta, **about) for delta, about in _deltas(arranged, as_typed, varied, met)]

    tables = [tried(model.method, setting=model.method.title, method=name) for name, model in models.items()]
    tables += under_variations(features, deltas)
    tables.sort(key=lambda table: list(METHODS).index(table.method[0]))
    table = pd.concat(tables).sort_index(kind="stable").reset_index(drop=True)
    table = table[["file", "setting", "method", "unit", "ngram", "words", "culling", "closest"]]
    left_out = note("Left out, as too short or in another language: {}.", files[~usable].tolist())
    table = table.astype({"ngram": "Int64", "words": "Int64"})
    return Sweep(table, authors, (*checked.notes, *left_out), features, checked)


def _deltas(
    known: Candidates, as_typed: bool, features: Features, met: set[tuple[str, str, bytes]]
) -> Iterator[tuple[Method, dict[str, object]]]:
    """Each Delta with its settings. Short texts run out of features, so those already `met` are left out."""
    for name, kind in (("delta", CosineDelta), ("burrows", BurrowsDelta)):
        try:
            delta = kind(known, as_typed, features)
        except InputError:
            if not met:
                raise
            continue  # Culling has left nothing to compare.
        if (key := (name, features.noun, delta.columns.tobytes())) not in met:
            met.add(key)
            words, culled = len(delta.columns), f", culled {features.culling:.0%}" * bool(features.culling)
            about = {each: getattr(features, each) for each in _VARIED} | {"method": name, "words": words}
            yield delta, about | {"setting": f"{delta.title}, {words:,} {features.noun}{culled}"}
