"""EPUB e-books: their pages in reading order."""

import posixpath
from urllib.parse import unquote

from attribution.errors import InputError
from attribution.reading.archives import Archive
from attribution.reading.damage import DAMAGED
from attribution.reading.decoding import decode
from attribution.reading.drafts import FRONT, HEADING_MARKS, NAVIGATION, NOTES, Draft, heading_mark
from attribution.reading.formats.html import page_text
from attribution.reading.formats.markup import Element, attribute, parse_xml
from attribution.reading.limits import Budget

_ENCRYPTION = "META-INF/encryption.xml"
_GUIDE = {"toc": NAVIGATION, "notes": NOTES} | dict.fromkeys(["cover", "title-page", "copyright-page"], FRONT)
_LONGEST_TITLE = 80


def read(data: bytes, budget: Budget) -> list[Draft]:
    archive = Archive(data, budget)
    container = parse_xml(archive.part("META-INF/container.xml"), budget)
    package_path = attribute(container.find(".//{*}rootfile"), "full-path")
    package = parse_xml(archive.part(package_path), budget)

    def path_of(item: Element) -> str:
        return posixpath.normpath(
            posixpath.join(posixpath.dirname(package_path), unquote(item.get("href", "")))
        )

    items = {item.get("id"): item for item in package.iter("{*}item")}
    # A guide entry with a fragment points into a page that holds other things too, and matches no path.
    apart = {path_of(entry): _GUIDE.get(entry.get("type")) for entry in package.iter("{*}reference")}
    locked = _locked(archive)
    draft, pages = Draft(), []
    for entry in package.iter("{*}itemref"):
        if (item := items.get(entry.get("idref"))) is None:
            raise InputError(DAMAGED)
        path = path_of(item)
        if path in locked:
            raise InputError("A copy-protected (DRM) e-book. Use a copy without protection.")
        if "html" not in item.get("media-type", "html"):
            continue
        text = page_text(decode(archive.part(path)), draft, budget)
        if "nav" in item.get("properties", "").split():
            draft.discard(NAVIGATION, text)
        elif kind := apart.get(path) or (NOTES if entry.get("linear") == "no" else None):
            draft.discard(kind, text)
        elif text:
            pages.append(text)
    if not any(mark in page for page in pages for mark in HEADING_MARKS):
        # Without headings, a page that opens on a short line is the book's only sign of a new chapter.
        pages = [heading_mark(1) * (0 < page.find("\n\n") < _LONGEST_TITLE) + page for page in pages]
    draft.text = "\n\n".join(pages)
    return [draft]


def _locked(archive: Archive) -> set[str]:
    if _ENCRYPTION not in archive.parts:
        return set()
    listing = parse_xml(archive.part(_ENCRYPTION), archive.budget)
    return {unquote(entry.get("URI", "")) for entry in listing.iter("{*}CipherReference")}
