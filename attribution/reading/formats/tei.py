"""TEI XML: the body of the text, in its editor's reading."""

from attribution.errors import InputError
from attribution.reading.drafts import BYLINES, CODE, DELETED, FIGURES, FRONT, MARGINS, NOTES, Draft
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
_BLOCKS = "p ab lg l sp speaker stage item cell opener closer salute dateline epigraph argument text"
_TAGS = {
    **dict.fromkeys([*_DIVISIONS, *_BLOCKS.split()], BLOCK),
    **dict.fromkeys(["teiHeader", "front", "back", "trailer"], Role(block=True, drop=FRONT)),
    **dict.fromkeys(["byline", "docAuthor", "signed"], Role(block=True, drop=BYLINES)),
    **dict.fromkeys(["del", "rdg", "surplus"], Role(drop=DELETED)),
    **dict.fromkeys(["code", "eg", "egXML", "formula"], Role(drop=CODE)),
    **dict.fromkeys(["facsimile", "standOff", "sourceDoc", "gap", "rt"], NOTHING),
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
    draft.text = text_of(root, _role, draft)
    return [draft]


def _role(element: Element) -> Role:
    tag, parent = tag_of(element), element.getparent()
    if tag in ("lb", "pb", "cb"):
        return Role(text=JOIN) if element.get("break") == "no" else LINE_BREAK if tag == "lb" else INLINE
    if tag == "head":
        return Role(block=True, level=_depth(element))
    if tag in _SECOND_CHOICES and tag_of(parent) == "choice":
        return Role(drop=DELETED)
    if tag == "p" and _opens_untitled_chapter(element, parent):
        return Role(block=True, opens=True)
    return _TAGS.get(tag, INLINE)


def _depth(element: Element) -> int:
    return max(sum(tag_of(above) in _DIVISIONS for above in element.iterancestors()), 1)


def _opens_untitled_chapter(paragraph: Element, parent: Element) -> bool:
    before = (tag_of(sibling) for sibling in paragraph.itersiblings(preceding=True))
    return parent.get("type") == "chapter" and not any(tag in ("p", "head") for tag in before)
