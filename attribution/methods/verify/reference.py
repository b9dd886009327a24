"""Who is the candidate, and which texts by other people can be a reference."""

from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from attribution.checks.languages import foreign
from attribution.checks.overlaps import copies
from attribution.errors import InputError
from attribution.features.pieces import spaced
from attribution.features.tokens import tokens_of
from attribution.methods.scorers.candidates import Candidates, arranged
from attribution.reading import Corpus, Source
from attribution.reading.notes import listed, note

FEWEST_REFERENCES, MOST_REFERENCES = 5, 500
"""Works. Fewer than the first are not used."""


def folder_of(known: Source) -> str | None:
    """The name of the one folder or zip that was given."""
    return Path(known).resolve().name.removesuffix(".zip") if isinstance(known, str | Path) else None


def sides(
    known: Corpus, reference: Corpus, candidate: str | None, folder: str | None
) -> tuple[Corpus, Corpus]:
    """The candidate's texts, and everyone else's together with the reference texts.

    The `folder`'s own name as the candidate says that it is all one person's, in several works.
    """
    authors = {document.author for document in known if document.author}
    if candidate and candidate not in authors and (candidate == folder or not authors):
        own = tuple(replace(d, author=candidate, work=d.work or d.author) for d in known)
    elif candidate in authors:
        own = tuple(document for document in known if document.author == candidate)
    elif candidate is None and len(authors) < 2:
        own = tuple(replace(document, author=min(authors, default=None)) for document in known)
    else:
        cause = f"No known text is by “{candidate}”" if candidate else "The known texts have several authors"
        whole = f", or “{folder}” if those are all one person's works" if folder and len(authors) > 1 else ""
        raise InputError(f"{cause}. Say who the candidate is: one of {listed(authors)}{whole}.")
    taken = {document.name for document in own}
    others = [*(document for document in known if document.name not in taken and document.author), *reference]
    return Corpus(own, known.notes), Corpus(tuple(others), reference.notes)


def usable(reference: Corpus, known: Corpus) -> Corpus:
    """The reference texts that can be used, with notes on the rest; none if there are too few."""
    if not reference:
        return reference
    reasons = {
        "repeat the candidate's": np.array([*map(bool, copies(known, reference))]),
        "are by the candidate": np.array(
            [bool(d.author) and d.author == known.documents[0].author for d in reference]
        ),
        "are not in the candidate's language": np.array(_foreign(reference, known)),
        "have almost no text": ~arranged(reference).substantial,
    }
    names, notes = np.array([document.name for document in reference], object), reference.notes
    for reason, found in reasons.items():
        notes += note(f"Reference texts left out because they {reason}: {{}}.", names[found].tolist())
    kept = ~np.any(list(reasons.values()), axis=0)
    return (
        reference.with_notes(notes, keep=[tokens_of])
        if kept.all()
        else Corpus(tuple(compress(reference, kept)), notes)
    )


def by_person(reference: Corpus) -> Candidates:
    """An even sample of a very large reference. A work with no author counts as one more person's."""
    everyone = arranged(reference)
    unsigned = np.array([document.author is None for document in reference])
    # People are numbered by their works, and those by their words, so no name matters.
    firsts = np.full(len(everyone.authors), len(reference))
    np.minimum.at(firsts, everyone.labels, everyone.works)
    people = np.unique(np.where(unsigned, everyone.works, firsts[everyone.labels]), return_inverse=True)[1]
    kept = np.flatnonzero(np.isin(people, spaced(people.max() + 1, MOST_REFERENCES)))
    sampled, labels = everyone.only(kept), np.unique(people[kept], return_inverse=True)[1]
    return replace(sampled, authors=tuple(map(str, range(labels.max() + 1))), labels=labels)


def _foreign(reference: Corpus, known: Corpus) -> list[bool]:
    """One odd known text can make a whole reference look foreign, so then both sides must say so."""
    strange = list(foreign(known, reference))
    flagged = Corpus(tuple(compress(reference, strange)))
    if 2 * len(flagged) > len(reference) and not any(foreign(flagged, known)):
        return [False] * len(reference)
    return strange
