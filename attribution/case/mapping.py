"""The style map, drawn from a case's texts and the settings of its pages."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import pandas as pd

from attribution.case.parts import BOOK, parts
from attribution.case.results import Remember
from attribution.case.settings import Values, among, attributing, counting, options
from attribution.case.workspace import Texts
from attribution.errors import InputError
from attribution.methods.attribute.verdict import attribute
from attribution.methods.hands import Segmentation
from attribution.methods.style_map import StyleMap, style_map, together
from attribution.methods.style_map.marks import Pairs, groupings, marks
from attribution.reading import Corpus


@dataclass(frozen=True, eq=False)
class Mapped:
    """A map and how it is shown.

    Attributes:
        texts: Those that were mapped, before any were cut into samples.
        marks: See `style_map.marks`. They are grouped `by` one of the `groupings`.
        known: The authors who have a colour on the other pages.
        pair: The two authors whose words are compared, if there are two.
    """

    texts: Corpus
    result: StyleMap
    marks: pd.DataFrame
    by: str
    groupings: tuple[str, ...]
    known: frozenset[str | None]
    pair: tuple[str, ...]


def kinds_of(texts: Texts) -> dict[str, Corpus]:
    return {role.capitalize(): corpus for role, corpus in texts.items() if corpus}


def usual_kinds(texts: Texts) -> list[str]:
    loaded = list(kinds_of(texts))
    return [kind for kind in loaded if kind in ("Known", "Questioned")] or loaded


def mapped(texts: Texts, pages: Mapping[str, Values], remember: Remember) -> Mapped:
    """The map. It marks the verdicts of those other `pages` that have been opened."""
    settings = pages.get("style_map", {})
    wanted = settings.get("texts") or ()
    kinds = {kind: corpus for kind, corpus in kinds_of(texts).items() if kind in wanted}
    kinds = kinds or {kind: kinds_of(texts)[kind] for kind in usual_kinds(texts)}
    corpus = together(kinds)
    result = remember(style_map, corpus, **counting(settings))
    looks = options(settings, labels={}, verdicts=True, by="", first="", second="")
    verdicts = _verdicts(texts, kinds, pages, remember) if looks["verdicts"] else ()
    renamed = tuple((file, str(label)) for file, label in looks["labels"].items())
    known = frozenset(text.author for text in texts["known"])
    found: Mapped = remember(
        shown, corpus, result, looks["by"], renamed, verdicts, known, looks["first"], looks["second"]
    )
    return found


def shown(
    corpus: Corpus,
    result: StyleMap,
    by: str = "",
    renamed: Pairs = (),
    verdicts: Pairs = (),
    known: frozenset[str | None] = frozenset(),
    first: str = "",
    second: str = "",
) -> Mapped:
    """A map with its marks. A choice that does not fit it gives way to the usual one."""
    ways, authors, pair = list(groupings(result)), result.authors, list[str]()
    for wanted in (first, second) if len(authors) > 1 else ():
        pair.append(among([name for name in authors if name not in pair], wanted))
    by = among(ways, by)
    return Mapped(corpus, result, marks(result, by, renamed, verdicts), by, tuple(ways), known, tuple(pair))


def _verdicts(
    texts: Texts, kinds: Mapping[str, Corpus], pages: Mapping[str, Values], remember: Remember
) -> Pairs:
    """Who wrote the unsigned texts, by the pages that have been opened and have an answer."""
    found: list[tuple[str, str]] = []
    if "Questioned" in kinds and "attribute" in pages:
        with suppress(InputError):
            chosen = attributing(pages["attribute"])
            table = remember(attribute, texts["known"], texts["questioned"], **chosen).table
            found += zip("Questioned: " + table.file, table.author, strict=True)
    if "Book" in kinds and "chapters" in pages:
        with suppress(InputError):
            result = parts(texts, {**pages["chapters"], "text": BOOK}, remember).result
            if not isinstance(result, Segmentation):
                found += zip("Book: " + result.table.file, result.table.group, strict=True)
    return tuple((file, author) for file, author in found if isinstance(author, str))
