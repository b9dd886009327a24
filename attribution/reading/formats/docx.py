"""Word documents, as they read with every tracked change accepted."""

import re
from functools import partial

from attribution.reading.archives import Archive
from attribution.reading.drafts import CODE, DELETED, FIGURES, MARGINS, NAVIGATION, NOTES, Draft
from attribution.reading.formats.markup import (
    BLOCK,
    INLINE,
    LINE_BREAK,
    NOTHING,
    Element,
    Role,
    attribute,
    parse_xml,
    tag_of,
    text_of,
)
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
    **dict.fromkeys(["pPr", "rPr", "sdtPr", "instrText", "fldData", "Fallback", "rt"], NOTHING),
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
_STYLE_PART = "word/styles.xml"


def read(data: bytes, budget: Budget) -> list[Draft]:
    archive, draft = Archive(data, budget), Draft()
    links = parse_xml(archive.part("_rels/.rels"), budget) if "_rels/.rels" in archive.parts else []
    main = (link.get("Target") for link in links if link.get("Type", "").endswith("/officeDocument"))
    document = parse_xml(archive.part(next(main, "word/document.xml").lstrip("/")), budget)
    roles = archive.template(_STYLE_PART, _style_roles) if _STYLE_PART in archive.parts else {}
    draft.text = text_of(document, partial(_role, roles), draft)
    for kind, names in _OTHER_PARTS.items():
        for name in sorted(filter(names.fullmatch, archive.parts)):
            draft.discard(kind, text_of(parse_xml(archive.part(name), budget), partial(_role, {}), Draft()))
    return [draft]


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
