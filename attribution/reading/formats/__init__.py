"""One reader a format. Each is imported when its first file is met."""

import re
from importlib import import_module

from attribution.errors import InputError
from attribution.reading.archives import Archive
from attribution.reading.decoding import decode
from attribution.reading.drafts import Draft
from attribution.reading.limits import Budget

_MODULES = {
    "docx": "docx docm dotx",
    "odt": "odt",
    "epub": "epub",
    "pdf": "pdf",
    "rtf": "rtf",
    "html": "html htm xhtml",
    "markdown": "md markdown mdown",
    "tei": "xml tei",
    "csv": "csv tsv",
    "xlsx": "xlsx xlsm",
    "ods": "ods",
    "mhtml": "mht mhtml",
    "json": "json jsonl ndjson",
    "latex": "tex ltx",
    "mail": "eml mbox mbx",
    "msg": "msg",
    "text": "txt text asc utf8 doc",  # A .doc may be RTF, HTML or .docx under an old name.
}
_FORMATS = {ending: module for module, endings in _MODULES.items() for ending in endings.split()}
_ENDING = re.compile(r"\.([a-z][a-z\d]{0,7})$")

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SIGNATURES = {b"%PDF-": "pdf", b"{\\rtf": "rtf"}
_ZIP = b"PK\3\4"
_ZIPPED = {"word/document.xml": "docx", "META-INF/container.xml": "epub", "content.xml": "odt"}
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype )?html\b", re.IGNORECASE)
_MIME = re.compile(
    rb"(?im)(?:\xef\xbb\xbf)?(?:From \S+ .*\d:\d\d.*\n[\w-]+:"
    rb"|(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*?(?:Content-Type|Content-Transfer-Encoding|MIME-Version):)"
)

_CURES = {
    **dict.fromkeys(["pst", "ost", "olm"], "Drag the mails from Outlook into a folder, and add that."),
    "xls": "An old Excel file. Open it, and save it as .xlsx or .csv.",
    **dict.fromkeys(["pages", "wpd", "wps", "mobi", "azw3"], "Export it as .docx or .epub, and add that."),
    **dict.fromkeys(["7z", "rar", "tar", "gz", "tgz"], "Only zips can be opened. Unpack it first."),
    **dict.fromkeys(
        ["jpg", "jpeg", "png", "gif", "tif", "tiff", "heic", "webp"],
        "Pictures cannot be read. For a photographed page, run text recognition (OCR) first.",
    ),
}
_UNKNOWN = "Not a format that can be read. Save the text as .txt, .docx or .pdf."


def refusal(name: str) -> str | None:
    """Why a file of this name is not worth opening, with the cure."""
    ending = _ending(name)
    return None if ending in _FORMATS else _CURES.get(ending, _UNKNOWN)


def drafts_of(name: str, data: bytes, budget: Budget) -> list[Draft]:
    """The text of a file, or each of its rows, mails or works."""
    kind = _format(_ending(name), data, budget) if data else "text"
    if kind == "text":
        return [Draft(decode(data))]
    drafts: list[Draft] = import_module(f"{__name__}.{kind}").read(data, budget)
    return drafts


def _ending(name: str) -> str:
    found = _ENDING.search(name[-9:].lower())
    return found[1] if found else "txt"


def _format(ending: str, data: bytes, budget: Budget) -> str:
    """Files are often renamed, so their first bytes count for more than their names."""
    if ending == "msg":  # Other programs give that name to plain mail.
        return "msg" if data.startswith(_OLD_OFFICE) else "mail"
    if data.startswith(_OLD_OFFICE):
        if _FORMATS.get(ending) == "text":
            raise InputError("An old Word file (.doc). Open it in Word or LibreOffice, and save it as .docx.")
        raise InputError(
            "Locked with a password, or in an old Office format. "
            "Open it, and save a copy as .docx or .xlsx with no password."
        )
    if found := _SIGNATURES.get(data[:5]):
        return found
    if (named := _FORMATS.get(ending, "text")) != "text":
        return named
    if data.startswith(_ZIP):
        parts = Archive(data, budget).parts
        return next((kind for part, kind in _ZIPPED.items() if part in parts), "text")
    if _MIME.match(data, 0, 20_000):
        return "mhtml" if b"Content-Location:" in data[:20_000] else "mail"
    return "html" if _WEB_PAGE.match(data, 0, 500) else "text"
