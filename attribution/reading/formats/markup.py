"""Safe parsing of XML, and its names without their namespaces."""

from typing import TypeAlias

from lxml import etree

from attribution.errors import InputError
from attribution.reading.damage import DAMAGED, parsing
from attribution.reading.limits import Budget

Element: TypeAlias = etree._Element


def parse_xml(data: bytes, budget: Budget) -> Element:
    """Parse without opening any other file or address. libxml2 refuses entities that multiply a text."""
    check_tags(data, budget)
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        recover=True,
    )
    with parsing():
        root = etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    # Lesser errors, such as an xml:id that is a number or comes twice, lose no text.
    for error in parser.error_log.filter_from_fatals():
        raise InputError(f"{DAMAGED} Its XML breaks off at line {error.line}: {error.message}.")
    if root is None:
        raise InputError(DAMAGED)
    return root


def check_tags(data: bytes, budget: Budget) -> None:
    """Refuse markup whose tree would take too much memory. An attribute costs as much as a tag."""
    if data.count(b"<") + data.count(b"=") + data.count(b"&") > budget.limits.tags:
        raise InputError("Too much formatting for the limit. Save it as plain text, or in several files.")


def tag_of(element: Element) -> str:
    """An element's name without its namespace."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element | None, name: str) -> str:
    """An attribute's value, in whichever namespace, or nothing."""
    items = element.items() if element is not None else []
    return next((value for key, value in items if key.rpartition("}")[2] == name), "")


def whole_number(element: Element, name: str) -> int:
    """An attribute that counts something, or 1."""
    value = attribute(element, name)
    return int(value) if value.isdecimal() and len(value) < 12 else 1
