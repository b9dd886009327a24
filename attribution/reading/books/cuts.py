"""A whole book in one file, split into chapters.

`find_cuts` proposes; a page lets the user change `chosen` and `kept`, or add cuts; `chapters` cuts.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from attribution.errors import InputError
from attribution.reading.books.headings import (
    PART,
    is_byline,
    is_matter,
    is_preliminary,
    is_unnumbered_chapter,
)
from attribution.reading.books.lines import Line, candidate_lines
from attribution.reading.books.outline import best_series, completed
from attribution.reading.documents import ACT, SCENE, UNTITLED, Corpus, Document
from attribution.reading.notes import note

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*+\S.*+)*")
_LINE = re.compile(r"\S.*")
_BOUNDARIES = [re.compile(mark) for mark in (r"\n\s*\n\s*", r"[.!?][\"”’»]?\s+|[。！？][」』”]?", r"\s+")]
_MOST_SUBHEADINGS = 5
_MOST_SPARE_CUTS = 300
_LONGEST_TITLE = 80
_PART_PAGE = 3_000  # Characters; more than this under a part's heading is a chapter in itself.
_EQUAL_PART, _MOST_EQUAL_PARTS = 12_000, 100


@dataclass(frozen=True, order=True)
class Cut:
    """A place where a book may be divided.

    Attributes:
        start: The character at which the heading starts, and the section before it ends.
        body: The character at which body text resumes, after the heading and any byline.
        title: The heading, or the first words where there is none.
        chosen: Whether the book is divided here.
        kept: Whether what follows is a chapter; false for a preface, an appendix or a part's title page.
    """

    start: int
    body: int
    title: str
    chosen: bool = True
    kept: bool = True


def find_cuts(document: Document) -> tuple[Cut, ...]:
    """Every likely heading in order, with the best split chosen; none is chosen if there is no such split."""
    if scenes := play_cuts(document):
        return scenes
    text = document.text
    lines = candidate_lines(document)
    series, listed = best_series(lines, text)
    series = completed(series, [line for line in lines if line.start not in listed], len(text))
    cuts = {line.start: _cut(text, line) for line in series}
    spans = [(cut.start, cut.body) for cut in cuts.values()]
    spare = []
    for line in lines:
        after = bisect_left(spans, (line.start + 1, 0))
        if line.start in listed or line.start in cuts or (after and line.start < spans[after - 1][1]):
            continue
        room = (spans[after][0] if after < len(spans) else len(text)) - line.start
        outside = after in (0, len(spans))
        prologue = outside and room > _PART_PAGE / 3 and is_unnumbered_chapter(line.text)
        if series and _opens_part(line, series[-1], room):
            cuts[line.start] = replace(_cut(text, line), kept=False)
        elif series and line.alone and (is_matter(line.text) or prologue):
            cuts[line.start] = _cut(text, line)
        elif line.alone:
            spare.append(line)
    for line in sorted(spare, key=lambda line: (not line.level, not line.numbering))[:_MOST_SPARE_CUTS]:
        cuts[line.start] = replace(_cut(text, line), chosen=False)
    if series and not _starts_late(series[0]) and (opening := _opening_chapter(text, lines, listed, cuts)):
        cuts[opening.start] = opening
    if 0 not in cuts or not cuts[0].chosen:
        kept = not series or _starts_late(series[0])
        cuts[0] = Cut(0, 0, _opening(text, 0), chosen=bool(series) and kept, kept=kept)
    return tuple(sorted(cuts.values()))


def play_cuts(document: Document, level: int = SCENE) -> tuple[Cut, ...]:
    """A cut at each `ACT` or each `SCENE` of a play, titled like “Act 2, scene 3”; none in any other text."""
    titles: dict[int, str] = {}
    act = ""
    for heading in document.headings:
        if heading.title and heading.level == ACT:
            titles[heading.start] = act = heading.title
        elif heading.title and heading.level <= level:
            titles[heading.start] = f"{act}, {heading.title.lower()}" if act else heading.title
    return tuple(Cut(start, start, title) for start, title in titles.items())


def cut_at(document: Document, phrase: str) -> Cut:
    """A cut just before a phrase, which must occur exactly once. Case, quotes and line breaks don't count."""
    words = (re.sub("['‘’\"“”]", "['‘’\"“”]", re.escape(word)) for word in phrase.split())
    found = list(islice(re.finditer(r"\s+".join(words), document.text, re.IGNORECASE), 2))
    if not phrase.strip() or not found:
        raise InputError("Those words are not in the book. Copy the first few words of the chapter.")
    if len(found) > 1:
        raise InputError("Those words occur more than once. Add the next few words.")
    start = found[0].start()
    return Cut(start, start, _opening(document.text, start))


def equal_cuts(document: Document, parts: int) -> tuple[Cut, ...]:
    """Cuts into parts of about equal length, between paragraphs or else sentences where they allow."""
    text, starts = document.text, {0}
    length = len(text) // max(parts, 1)
    for part in range(1, parts):
        near = (boundary.search(text, part * length, part * length + length // 4) for boundary in _BOUNDARIES)
        starts.add(next((found.end() for found in near if found), part * length))
    return tuple(Cut(start, start, _opening(text, start)) for start in sorted(starts))


def chapters(document: Document, cuts: Iterable[Cut] | None = None) -> Corpus:
    """The chapters that the chosen cuts give; by default those of `find_cuts`, or else equal parts.

    What stands before the first chosen cut is kept if a cut at the very start says so. With no such cut, it
    is front matter before a heading, and a chapter before a cut at a phrase.
    """
    text = document.text
    notes: list[str] = []
    wanted = find_cuts(document) if cuts is None else tuple(cuts)
    chosen = sorted({cut.start: cut for cut in wanted if cut.chosen}.values())
    if not chosen:
        chosen = list(equal_cuts(document, min(max(len(text) // _EQUAL_PART, 1), _MOST_EQUAL_PARTS)))
        outcome = f"it was cut into {len(chosen)} equal parts" if len(chosen) > 1 else "it is one chapter"
        notes += note(f"No chapter headings were found in {{}}, so {outcome}.", [document.name])
    if chosen[0].start:
        opening = Cut(0, 0, _opening(text, 0), kept=chosen[0].body == chosen[0].start)
        chosen.insert(0, next((cut for cut in wanted if not cut.start), opening))
    stops = [*(cut.start for cut in chosen[1:]), len(text)]
    sections = [(cut, _body(text, cut, stop)) for cut, stop in zip(chosen, stops, strict=True)]
    kept = [(cut, body) for cut, body in sections if cut.kept and any(map(str.isalpha, body))]
    if not kept:
        raise InputError("That split leaves no chapter. Keep at least one section.")
    documents = tuple(
        Document(f"{number} {_as_name(cut.title)}".strip(), body, document.author, document.sha256)
        for number, (cut, body) in enumerate(kept, 1)
    )
    if any(cut.body > cut.start for cut, _ in kept):
        share = 1 - sum(len(body) for _, body in kept) / len(text)
        count = f"{len(kept)} chapters" if len(kept) > 1 else "1 chapter"
        left_out = f"Headings, and front and back matter, were left out ({share:.1%} of the text)."
        notes += note(f"{{}} was split into {count}. {left_out}", [document.name])
    return Corpus(documents, tuple(notes))


def _opening_chapter(text: str, lines: list[Line], listed: set[int], cuts: dict[int, Cut]) -> Cut | None:
    """The story's own start, where it stands before the first chapter and is not called a preface."""
    first = min((cut.start for cut in cuts.values() if cut.chosen and cut.kept), default=0)
    before = [line for line in lines if line.start < first and (line.alone or line.start in listed)]
    if any(is_preliminary(line.text) and line.start not in listed for line in before):
        return None
    for line, stop in zip([None, *before], [*(line.start for line in before), first], strict=True):
        if stop - (line.stop if line else 0) > _PART_PAGE:
            if line is None:
                return Cut(0, 0, _opening(text, 0))
            return None if is_matter(line.text) or line.start in listed else _cut(text, line)
    return None


def _starts_late(first: Line) -> bool:
    """Whether a chapter stands before the first heading, to judge by its number or else by its place."""
    if first.number is not None:
        return first.number > 1
    return not (first.level or first.numbering) and first.start > _PART_PAGE


def _opens_part(line: Line, chapter: Line, room: int) -> bool:
    """Whether a line is a part's title page: above the chapters in rank, with little before the next."""
    named = line.alone and line.numbering is not None and line.numbering.label == PART
    if named and line.number is None:  # It may be a short sentence, such as “Part of it.”
        return room < 2 * _LONGEST_TITLE and line.text[-1].isalpha()
    return (named or 0 < line.level < chapter.level < UNTITLED) and room < _PART_PAGE


def _cut(text: str, line: Line) -> Cut:
    """A cut whose body starts below the heading's subtitle, date and byline."""
    if line.is_paragraph:
        return Cut(line.start, line.start, _opening(text, line.start))
    title, body = line.text, line.stop
    following = _PARAGRAPH if text.startswith("\n\n", body) or "\n\n" in text[body : body + 2_000] else _LINE
    for found in islice(following.finditer(text, body, body + 2_000), _MOST_SUBHEADINGS):
        after = text[found.end() : found.end() + 99].lstrip()
        wrapped = following is _LINE and (len(found[0]) > _LONGEST_TITLE / 2 or after[:1].islower())
        if not after or wrapped or not _is_subheading(" ".join(found[0].split())):
            break
        if body == line.stop and line.numbering and not line.numbering.title and not is_matter(found[0]):
            title += f" {found[0]}"
        body = found.end()
    return Cut(line.start, body, _shortened(title), kept=not is_matter(line.text))


def _is_subheading(paragraph: str) -> bool:
    if len(paragraph) > 200 or paragraph[0] in "\"'“‘„«»—–-「『" or paragraph[-1] in "!?。！？":
        return False
    # A sentence's first word has a capital anyway, and a title's short words have none.
    words = re.findall(r"(?<=[^.!?] )[^\W\d]+", paragraph)
    long_words = [word for word in words if len(word) > 3]
    capitals = sum(word[0].isupper() for word in long_words)
    in_title_case = capitals >= max(3, 0.8 * len(long_words), len(words) / 3)
    unpunctuated = len(paragraph) <= _LONGEST_TITLE and paragraph[-1].isalnum()
    return paragraph.isupper() or in_title_case or unpunctuated or is_byline(paragraph)


def _body(text: str, cut: Cut, stop: int) -> str:
    """A section's text. Below a heading, a last line in capitals is a signature or “THE END”."""
    section = text[cut.body : stop].strip()
    rest, _, last = section.rpartition("\n\n")
    signature = last.isupper() and len(last) < 40 and last.strip()[0].isalpha() and last[-1] not in "!?"
    return rest.strip() if rest and signature and cut.body > cut.start else section


def _opening(text: str, start: int) -> str:
    return _shortened(text[start : start + 200], 40)


def _shortened(title: str, length: int = _LONGEST_TITLE) -> str:
    title = " ".join(title.split())
    return title if len(title) <= length else f"{title[:length].rsplit(' ', 1)[0]}…"


def _as_name(title: str) -> str:
    return re.sub(r"[/\\]", "-", title).removesuffix(".")
