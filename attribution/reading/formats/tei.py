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
from attribution.reading.formats.markup import Element, parse_xml, tag_of
from attribution.reading.formats.roles import BLOCK, INLINE, JOIN, LINE_BREAK, NOTHING, Role, text_of
from attribution.reading.limits import Budget

_DIVISIONS = {"div", *(f"div{depth}" for depth in range(8))}
_BLOCKS = "p ab lg l sp item cell opener closer salute dateline epigraph argument text line postscript"
_TAGS = {
    **dict.fromkeys([*_DIVISIONS, *_BLOCKS.split()], BLOCK),
    **dict.fromkeys(["teiHeader", "front", "back", "trailer", "castList"], Role(block=True, drop=FRONT)),
    **dict.fromkeys(["byline", "docAuthor", "signed"], Role(block=True, drop=BYLINES)),
    **dict.fromkeys(["del", "surplus"], Role(drop=DELETED)),
    **dict.fromkeys(["code", "eg", "egXML", "formula"], Role(drop=CODE)),
    **dict.fromkeys(["facsimile", "standOff", "gap", "rt", "index", "metamark", "figDesc", "desc"], NOTHING),
    "space": Role(text=" "),
    **dict.fromkeys(["stage", "set", "view", "camera", "sound"], Role(drop=DIRECTIONS)),
    "speaker": Role(drop=SPEAKERS),
    **dict.fromkeys(["note", "witDetail", "listBibl", "interp", "interpGrp"], Role(drop=NOTES)),
    "fw": Role(drop=MARGINS),
    "figure": Role(drop=FIGURES),
}
# Of two readings in a choice, the editor's correction counts, and otherwise what the source has.
_SECOND_CHOICES = {"sic", "reg", "expan", "ex"}
_ALTERNATIVES = {"choice", "app", "rdgGrp", "subst"}


def read(data: bytes, budget: Budget) -> list[Draft]:
    root = parse_xml(data, budget)
    if tag_of(root) == "html":
        return html.read(data, budget)
    if tag_of(root).lower() not in ("tei", "tei.2", "teicorpus", "teicorpus.2", "text", "body", "div"):
        raise InputError("XML, but not TEI. Save the text as TEI or as plain text.")
    for parent in root.iter(*(f"{{*}}{tag}" for tag in _ALTERNATIVES)):
        parent.text = (parent.text or "").strip()  # Indentation between alternatives divides no word.
        for child in parent:
            child.tail = (child.tail or "").strip()
    works = [
        text
        for text in root.iter("{*}text")
        if text.find("{*}group") is None
        and not any(tag_of(a) in ("body", "front", "back") for a in text.iterancestors())
    ]
    if len(works) < 2:
        return [_work(root)]
    budget.spend(files=len(works))
    return [_credited(_work(text), text, number) for number, text in enumerate(works, 1)]


def _work(root: Element) -> Draft:
    draft = Draft()
    spoken = sum(len(text) for speech in root.iter("{*}sp") for text in speech.itertext())
    is_play = 2 * spoken > sum(len(text) for body in root.iter("{*}body") for text in body.itertext())
    draft.text = text_of(root, partial(_role_in_play, Divisions()) if is_play else _role, draft)
    return draft


def _credited(draft: Draft, text: Element, number: int) -> Draft:
    """One of several works, with the title and the author that its own header or title page gives."""

    def first(*paths: str) -> str:
        found = (text.find(re.sub(r"(\w+)", r"{*}\1", path)) for path in paths)
        return next(
            (text_of(element, _role_in_credit, Draft()) for element in found if element is not None), ""
        )

    text.extend(list(text.itersiblings("{*}teiHeader", preceding=True))[:1])
    title = first("teiHeader//titleStmt/title", "front//titlePart", "front//head", "body/head", "body/*/head")
    title = " ".join(re.sub(r"[/\\]", " ", title).split())[:80]
    draft.row = f"{number} {title}".strip()
    draft.author = " ".join(first("teiHeader//titleStmt/author", ".//docAuthor").split()) or None
    return draft


def _role_in_credit(element: Element) -> Role:
    return NOTHING if tag_of(element) in ("idno", "note") else Role(before=" ")


def _role_in_play(divisions: Divisions, element: Element) -> Role:
    """A speech is one paragraph, and the acts and scenes are named outside the text."""
    tag = tag_of(element)
    if tag == "head":
        return Role(drop=DIRECTIONS)
    if tag in ("front", "back") and element.find(".//{*}sp") is not None:
        return BLOCK
    if (parent := element.getparent()) is not None and tag_of(parent) in ("front", "back"):
        if element.find(".//{*}sp") is None:  # A spoken prologue may stand beside the title page.
            return Role(block=True, drop=FRONT)
        if tag in ("prologue", "epilogue"):
            return Role(block=True, before=division_mark(ACT, tag.capitalize()))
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
    if tag == "sourceDoc":  # A transcription page by page, which the edited text repeats if there is one.
        return NOTHING if parent is not None and parent.find("{*}text") is not None else BLOCK
    if tag == "ref" and element.get("type", "").lower().startswith(("note", "footnote")):
        return Role(drop=NOTES)
    if tag == "head":
        return Role(block=True, level=max(_depth(element), 1))
    if parent is not None and tag_of(parent) in ("choice", "app", "rdgGrp") and tag != "note":
        return INLINE if element is _preferred(parent) else Role(drop=DELETED)
    if tag == "del" and parent is not None and tag_of(parent) == "restore":
        return INLINE
    if tag == "p" and parent is not None and _opens_untitled_chapter(element, parent):
        return Role(block=True, opens=True)
    return _TAGS.get(tag, INLINE)


def _preferred(alternatives: Element) -> Element:
    """The reading that counts: the lemma or the correction, or else the first."""
    ranks = {"lem": -1, "note": 2, "wit": 2, "witDetail": 2} | dict.fromkeys(_SECOND_CHOICES, 1)
    return min(
        alternatives, key=lambda reading: ranks.get(tag_of(reading), 0) - (reading.find("{*}lem") is not None)
    )


def _depth(element: Element) -> int:
    return sum(tag_of(above) in _DIVISIONS for above in element.iterancestors())


def _opens_untitled_chapter(paragraph: Element, parent: Element) -> bool:
    before = (tag_of(sibling) for sibling in paragraph.itersiblings(preceding=True))
    return parent.get("type") == "chapter" and not any(tag in ("p", "head") for tag in before)
