"""TEI XML: the body of the text, in its editor's reading."""

import re
from functools import partial

from attribution.errors import InputError
from attribution.reading.books.headings import numeral_value
from attribution.reading.cleaning.drama import Divisions
from attribution.reading.documents import ACT, SCENE
from attribution.reading.drafts import (
    BYLINES,
    CODE,
    DELETED,
    DIRECTIONS,
    FIGURES,
    FRONT,
    HEADING_MARKS,
    MARGINS,
    NOTES,
    SPEAKERS,
    Draft,
    division_mark,
)
from attribution.reading.formats import html
from attribution.reading.formats.markup import (
    BLOCK,
    INLINE,
    JOIN,
    LINE_BREAK,
    NOTHING,
    Element,
    Role,
    parse_xml,
    tag_of,
    text_of,
)
from attribution.reading.limits import Budget

_DIVISIONS = {"div", *(f"div{depth}" for depth in range(8))}
_BLOCKS = "p ab lg l sp item cell opener closer salute dateline epigraph argument text"
_TAGS = {
    **dict.fromkeys([*_DIVISIONS, *_BLOCKS.split()], BLOCK),
    **dict.fromkeys(["teiHeader", "front", "back", "trailer", "castList"], Role(block=True, drop=FRONT)),
    **dict.fromkeys(["byline", "docAuthor", "signed"], Role(block=True, drop=BYLINES)),
    **dict.fromkeys(["del", "rdg", "surplus"], Role(drop=DELETED)),
    **dict.fromkeys(["code", "eg", "egXML", "formula"], Role(drop=CODE)),
    **dict.fromkeys(["facsimile", "standOff", "sourceDoc", "gap", "rt"], NOTHING),
    **dict.fromkeys(["stage", "set", "view", "camera", "sound"], Role(drop=DIRECTIONS)),
    "speaker": Role(drop=SPEAKERS),
    "note": Role(drop=NOTES),
    "fw": Role(drop=MARGINS),
    "figure": Role(drop=FIGURES),
}
# Of two readings in a choice, the editor's correction counts, and otherwise what the source has.
_SECOND_CHOICES = {"sic", "reg", "expan"}


def read(data: bytes, budget: Budget) -> list[Draft]:
    root = parse_xml(data, budget)
    if tag_of(root) == "html":
        return html.read(data, budget)
    if tag_of(root).lower() not in ("tei", "tei.2", "teicorpus", "text", "body", "div"):
        raise InputError("XML, but not TEI. Save the text as TEI or as plain text.")
    draft = Draft()
    spoken = sum(len(text) for speech in root.iter("{*}sp") for text in speech.itertext())
    is_play = 2 * spoken > sum(len(text) for body in root.iter("{*}body") for text in body.itertext())
    draft.text = text_of(root, partial(_role_in_play, Divisions()) if is_play else _role, draft)
    return [draft]


def _role_in_play(divisions: Divisions, element: Element) -> Role:
    """A speech is one paragraph, and the acts and scenes are named outside the text."""
    tag = tag_of(element)
    if tag == "head":
        return Role(drop=DIRECTIONS)
    if tag in _DIVISIONS:
        opened = _divisions(divisions, element)
        return Role(block=True, before="".join(division_mark(*division) for division in opened))
    if tag in ("l", "lg", "p", "ab", "lb") and element.get("break") != "no":
        in_block = next(element.iterancestors("{*}sp", "{*}lg"), None) is not None
        return Role(before="\n") if in_block else _role(element)
    return _role(element)


def _divisions(divisions: Divisions, element: Element) -> list[tuple[int, str]]:
    """Its heading counts for more than its type: a prologue is often encoded as the first act."""
    head = " ".join(text_of(head, _role, Draft()) for head in element.findall("{*}head")[:1])
    head, kind = " ".join(head.strip(HEADING_MARKS).split()), element.get("type", "").lower()
    if opened := divisions.named(head):
        return opened
    level = SCENE if kind.startswith("sc") or _depth(element) else ACT
    name = re.split(r"[.:]", head)[0][:40]
    if kind.startswith(("act", "sc")) and not (name.isupper() and numeral_value(name) is None):
        number = numeral_value(element.get("n", "").rpartition(".")[2])
        return [divisions.next(ACT if kind.startswith("act") else SCENE, number or None)]
    return [(level, title.capitalize())] if (title := name or kind) else []


def _role(element: Element) -> Role:
    tag, parent = tag_of(element), element.getparent()
    if tag in ("lb", "pb", "cb"):
        return Role(text=JOIN) if element.get("break") == "no" else LINE_BREAK if tag == "lb" else INLINE
    if tag == "head":
        return Role(block=True, level=max(_depth(element), 1))
    if tag in _SECOND_CHOICES and tag_of(parent) == "choice":
        return Role(drop=DELETED)
    if tag == "p" and _opens_untitled_chapter(element, parent):
        return Role(block=True, opens=True)
    return _TAGS.get(tag, INLINE)


def _depth(element: Element) -> int:
    return sum(tag_of(above) in _DIVISIONS for above in element.iterancestors())


def _opens_untitled_chapter(paragraph: Element, parent: Element) -> bool:
    before = (tag_of(sibling) for sibling in paragraph.itersiblings(preceding=True))
    return parent.get("type") == "chapter" and not any(tag in ("p", "head") for tag in before)
