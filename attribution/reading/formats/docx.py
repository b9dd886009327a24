"""Word documents, as they read with every tracked change accepted."""

import posixpath
import re
from functools import partial
from itertools import islice

from attribution.reading.archives import Archive
from attribution.reading.drafts import CODE, DELETED, FIGURES, MARGINS, NAVIGATION, NOTES, Draft
from attribution.reading.formats import drafts_of
from attribution.reading.formats.markup import Element, attribute, parse_xml, tag_of
from attribution.reading.formats.roles import BLOCK, INLINE, LINE_BREAK, NOTHING, Role, text_of
from attribution.reading.limits import Budget

_TAGS = {
    "t": Role(exact=True),
    "tab": Role(text="\t"),
    "br": LINE_BREAK,
    "cr": LINE_BREAK,
    "noBreakHyphen": Role(text="-"),
    "oMath": Role(drop=CODE),
    **dict.fromkeys(["del", "moveFrom"], Role(drop=DELETED)),
    **dict.fromkeys(["drawing", "pict", "object"], Role(drop=FIGURES)),
    **dict.fromkeys(["pPr", "rPr", "sdtPr", "instrText", "fldData", "rt"], NOTHING),
    "Choice": NOTHING,  # It needs an extension of the format. The Fallback beside it has an emoji as text.
}
_STYLES = {
    CODE: re.compile("source ?code|code( block)?"),
    NAVIGATION: re.compile(r"toc.*|contents (\d|heading)|table of figures"),
    FIGURES: re.compile("(image |table )?caption"),
}
_HEADING = re.compile(r"heading ?(\d)")
_OTHER_PARTS = {
    NOTES: re.compile(r"word/(footnotes|endnotes|comments)\.xml"),
    MARGINS: re.compile(r"word/(header|footer)\d*\.xml"),
}
_MAIN_PART, _STYLE_PART = "word/document.xml", "word/styles.xml"


def read(data: bytes, budget: Budget) -> list[Draft]:
    archive, draft = Archive(data, budget), Draft()
    main = next((to for kind, to in _links(archive, "").values() if kind == "officeDocument"), _MAIN_PART)
    document = parse_xml(archive.part(main), budget)
    roles = archive.template(_STYLE_PART, _style_roles) if _STYLE_PART in archive.parts else {}
    _join_drop_capitals(document)
    embedded = {}
    if chunks := [attribute(chunk, "id") for chunk in document.iter("{*}altChunk")]:
        links = _links(archive, main)
        embedded = {chunk: _embedded(archive, links.get(chunk, ("", ""))[1], draft) for chunk in chunks}

    def role_of(element: Element) -> Role:
        if embedded and tag_of(element) == "altChunk":
            return Role(block=True, text=embedded[attribute(element, "id")])
        return _role(roles, element)

    draft.text = text_of(document, role_of, draft)
    for kind, names in _OTHER_PARTS.items():
        for name in sorted(filter(names.fullmatch, archive.parts)):
            draft.discard(kind, text_of(parse_xml(archive.part(name), budget), partial(_role, {}), Draft()))
    return [draft]


def _links(archive: Archive, part: str) -> dict[str, tuple[str, str]]:
    """The kind and the name of each part that a part refers to, by its id."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        link.get("Id", ""): (
            link.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/"),
        )
        for link in (parse_xml(archive.part(listing), archive.budget) if listing in archive.parts else [])
    }


def _embedded(archive: Archive, part: str, draft: Draft) -> str:
    """The text of a page or a document that Word shows in place, as web applications' exports have it."""
    inner = drafts_of(part, archive.part(part), archive.budget)
    for removal in (removal for each in inner for removal in each.removed.values()):
        draft.record(removal)
    return "\n\n".join(each.text for each in inner)


def _join_drop_capitals(document: Element) -> None:
    """Word sets a drop capital as a framed paragraph before the rest of its word."""
    for frame in list(document.iter("{*}framePr")):
        capital = next(frame.iterancestors("{*}p"), None)
        if capital is not None and attribute(frame, "dropCap") in ("drop", "margin"):
            for rest in islice(capital.itersiblings("{*}p"), 1):
                rest[:0] = [child for child in capital if tag_of(child) != "pPr"]
                capital.getparent().remove(capital)


def _style_roles(data: bytes, budget: Budget) -> dict[str, Role]:
    styles = parse_xml(data, budget).iter("{*}style")
    return {attribute(s, "styleId"): _paragraph(attribute(s.find("{*}name"), "val"), s) for s in styles}


def _role(styles: dict[str, Role], element: Element) -> Role:
    tag = tag_of(element)
    if tag == "p":
        style = attribute(element.find("{*}pPr/{*}pStyle"), "val")
        role = styles.get(style, BLOCK)
        return _paragraph(style, element) if role is BLOCK else role
    if tag != "r":
        return _TAGS.get(tag, INLINE)
    hidden = element.find("{*}rPr/{*}vanish")
    return INLINE if hidden is None or attribute(hidden, "val") in ("0", "false") else Role(drop=DELETED)


def _paragraph(style: str, owner: Element) -> Role:
    """The role that a style's name and outline level give. Word stores built-in names in English."""
    for kind, names in _STYLES.items():
        if names.fullmatch(style.lower()):
            return Role(block=True, drop=kind)
    if heading := _HEADING.fullmatch(style.lower()):
        return Role(block=True, level=int(heading[1]))
    outline = attribute(owner.find("{*}pPr/{*}outlineLvl"), "val")
    return Role(block=True, level=int(outline) + 1) if outline.isdecimal() and int(outline) < 9 else BLOCK
