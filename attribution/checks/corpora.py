"""Known and questioned texts, made fit for a verdict."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from attribution.checks.languages import foreign, languages
from attribution.checks.names import Names, naming, unsigned
from attribution.checks.overlaps import copies, fingerprints, works
from attribution.checks.titles import titles
from attribution.errors import InputError
from attribution.features.tokens import tokens_of
from attribution.reading import Corpus, Document
from attribution.reading.notes import note

_TINY_TEXT = 20  # Words; and a tenth of the middling text, since a corpus of short posts has no tiny one.
_SHORT_QUESTIONED = 200
_THIN_AUTHOR = 1_000
_MENTION = "A passing mention is harmless, but a byline or a signature should be deleted."
_UNSIGNED = "A byline or signature was removed from {}, so that only style counts."


@dataclass(frozen=True, eq=False)
class Checked:
    """Texts that are fit for a verdict, and what was done to make them so.

    Attributes:
        known: The known texts without duplicates or bylines.
        questioned: Every questioned text, in the order given, without bylines.
        copies: For each questioned text, the places in `known` of the texts that it repeats, contains
            or is part of. Leave those out of that text's verdict alone.
        foreign: For each questioned text, whether it is in another language or script than the known.
        notes: Plain sentences on what was found, the notes of both corpora included.
    """

    known: Corpus
    questioned: Corpus
    copies: tuple[tuple[int, ...], ...]
    foreign: tuple[bool, ...]
    notes: tuple[str, ...]


def check(known: Corpus, questioned: Corpus, *, pool: bool = False) -> Checked:
    """Check known and questioned texts against one another. With `pool`, the questioned ones become one."""
    known = known.derive(clean)
    authors = frozenset(document.author for document in known)
    questioned = questioned.derive(_without_bylines, authors) or questioned
    if pool and len(questioned) > 1:
        questioned = questioned.derive(_pooled)
    repeated, strange = copies(known, questioned), foreign(known, questioned)
    words = questioned.derive(tokens_of).words
    notes = [
        *known.notes,
        *questioned.notes,
        *note(
            "All or much of {} is also among the known texts. A verdict never uses a text's own copies.",
            _names(questioned, map(bool, repeated)),
        ),
        *note(
            f"A candidate is named in {{}}. {_MENTION}",
            naming(questioned, Names(authors), own=False),
        ),
        *note(
            "The language or script of {} seems to differ from that of the known texts. "
            "Style can be compared only within one language.",
            _names(questioned, strange),
        ),
        *note(
            f"There are fewer than {_SHORT_QUESTIONED} words in {{}}, which is very little to go on.",
            _names(questioned, words < _SHORT_QUESTIONED),
        ),
    ]
    return Checked(known, questioned, repeated, strange, tuple(dict.fromkeys(notes)))


def clean(known: Corpus) -> Corpus:
    """Known texts alone, as `check` leaves them, with its notes on them. Ask through `derive`."""
    names = Names(document.author for document in known)
    documents = [unsigned(document, names, document.author or "") for document in known]
    signed = [new.name for new, old in zip(documents, known, strict=True) if new is not old]
    corpus = Corpus(tuple(documents)) if signed else known
    kept, twice, contested = _without_repeats(documents, corpus.derive(fingerprints).wholes.tolist())
    if twice or contested:
        tokens, prints = corpus.derive(tokens_of).only(kept), corpus.derive(fingerprints).only(kept)
        corpus = Corpus(tuple(documents[at] for at in kept)).knowing(
            {tokens_of: tokens, fingerprints: prints}
        )
    lost = {document.author or "" for document in known} - {document.author or "" for document in corpus}
    notes = (
        *note(_UNSIGNED, signed),
        *note("Left out as exact copies of other known texts: {}.", twice),
        *note("Left out because the same text stands under more than one author: {}.", contested),
        *note("That leaves no text by {}.", lost),
        *_cautions(corpus, names),
    )
    return corpus.with_notes((*known.notes, *notes), keep=[tokens_of, fingerprints, works, languages])


def _without_bylines(corpus: Corpus, authors: frozenset[str | None]) -> Corpus | None:
    """The corpus without bylines, or `None` if it has none."""
    names = Names(authors)
    documents = tuple(unsigned(document, names, None) for document in corpus)
    signed = [new.name for new, old in zip(documents, corpus, strict=True) if new is not old]
    return Corpus(documents, corpus.notes + note(_UNSIGNED, signed)) if signed else None


def _pooled(corpus: Corpus) -> Corpus:
    """Each distinct text once, in an order that follows from the texts alone."""
    text = "\n\n".join(sorted({document.text for document in corpus}))
    name, digest = (
        f"Pooled text ({len(corpus):,} parts)",
        hashlib.sha256(text.encode(errors="replace")).hexdigest(),
    )
    return Corpus((Document(name, text, sha256=digest),), corpus.notes)


def _without_repeats(
    documents: list[Document], keys: Sequence[Hashable]
) -> tuple[list[int], list[str], list[str]]:
    """The places to keep, the names of spare copies, and the names of texts given to two authors."""
    groups = defaultdict(list)
    for document, key in zip(documents, keys, strict=True):
        groups[key].append(document)
    twice: list[str] = []
    contested: list[str] = []
    for group in (group for group in groups.values() if len(group) > 1):
        names = [document.name for document in sorted(group, key=lambda d: (d.text, len(d.name), d.name))]
        if len({document.author for document in group}) > 1:
            contested += names
        else:
            twice += names[1:]
    dropped = {*twice, *contested}
    if contested and len(dropped) == len(documents):
        raise InputError("The authors' folders hold the same texts. Give each author only their own.")
    return [at for at, document in enumerate(documents) if document.name not in dropped], twice, contested


def _cautions(known: Corpus, names: Names) -> tuple[str, ...]:
    """What the user should know about the known texts, where no handling is plainly right."""
    words, work = known.derive(tokens_of).words, known.derive(works)
    totals: Counter[str] = Counter()
    hands = defaultdict(set)
    for document, length, group in zip(known, words.tolist(), work.tolist(), strict=True):
        totals[document.author or ""] += length
        hands[group].add(document.author)
    shared = np.array([len(hands[group]) > 1 for group in work.tolist()], bool)
    minorities = [
        known.documents[at].name for language in known.derive(languages)[1:] for at in language.texts
    ]
    pieces = Counter(zip((document.author for document in known), known.derive(titles), strict=True))
    return (
        *note(
            "Some known texts are pieces of one work, and count as one in every test: those of {}.",
            {title for (_, title), count in pieces.items() if count > 1},
        ),
        *note(
            "Some known texts repeat much of one another, and count as one work in every test: {}.",
            _names(known, (np.bincount(work)[work] > 1) & ~shared),
        ),
        *note(
            "Texts under different authors repeat much of one another. Check who wrote {}.",
            _names(known, shared),
        ),
        *note(
            f"The author's own name occurs in {{}}. {_MENTION}",
            naming(known, names, own=True),
        ),
        *note(
            "The known texts seem to be in more than one language, and language can pass for style. "
            "Those unlike the rest: {}.",
            minorities,
        ),
        *note(
            "There are only a few words in {}. Check that nothing is missing.",
            _names(known, (words < _TINY_TEXT) & (10 * words < np.median(words))),
        ),
        *note(
            f"There are fewer than {_THIN_AUTHOR:,} known words by {{}}. More would make the answer safer.",
            [author for author, total in totals.items() if author and total < _THIN_AUTHOR],
        ),
    )


def _names(corpus: Corpus, flags: Iterable[bool | np.bool_]) -> list[str]:
    return [document.name for document, flag in zip(corpus, flags, strict=True) if flag]
