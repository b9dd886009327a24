"""A metadata file: a table that lists other files, with facts about each, and holds no texts itself."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from attribution.reading.documents import Document
from attribution.reading.files import file_parts
from attribution.reading.notes import note
from attribution.reading.tables import Catalogue


def described(
    documents: Sequence[Document], catalogues: Iterable[tuple[str, Catalogue]]
) -> tuple[tuple[Document, ...], tuple[str, ...]]:
    """The documents with the facts of their rows in some named catalogues, and a note on each of those.

    A row may give a file's path or the end of it, with or without its ending, so long as only one file fits.
    """
    found, notes = list(documents), list[str]()
    for name, catalogue in catalogues:
        endings = [_endings(document.name) for document in found]
        uses = Counter(ending for own in endings for ending in own)
        rows = {}
        for _, cells in catalogue.rows:
            # The row's own path may be the longer, if only a folder below it was given.
            if fit := next((end for end in _endings(cells[catalogue.files], bare=False) if end in uses), ""):
                rows[fit] = cells
        matched = 0
        for at, own in enumerate(endings):
            if row := next((rows[end] for end in own if uses[end] == 1 and end in rows), None):
                cells = [cell.strip() * (place != catalogue.files) for place, cell in enumerate(row)]
                facts = {
                    heading: cell for heading, cell in zip(catalogue.headings, cells, strict=True) if cell
                }
                found[at] = replace(found[at], metadata=tuple((dict(found[at].metadata) | facts).items()))
                matched += 1
        if matched:
            notes.append(f"“{name}” gave facts about {matched:,} of the {len(found):,} texts.")
        else:
            unused = "Skipped {}. It lists files, but none of these texts. Add it together with its texts."
            notes += note(unused, [name], skipped=True)
    return tuple(found), tuple(notes)


def _endings(name: str, *, bare: bool = True) -> list[str]:
    """A path and its ends, from the longest; if `bare`, each also without the file's ending."""
    parts = [part.strip().casefold() for part in file_parts(name)]
    ends = ["/".join(parts[start:]) for start in range(len(parts))]
    return [*ends, *(end.rpartition(".")[0] for end in ends if bare and "." in parts[-1])]
