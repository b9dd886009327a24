"""JSON and JSON Lines: a list of records is a table. Telegram, Messenger, Slack and X export such lists."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from attribution.errors import InputError
from attribution.reading.decoding import decode
from attribution.reading.drafts import Draft
from attribution.reading.formats.tables import MOST_COLUMNS, drafts_from
from attribution.reading.limits import TOO_BIG, Budget
from attribution.reading.tables import TEXT, Table, column

_NO_TEXTS = "It holds no list of texts. Give each record an “author” and a “text”."
_START = re.compile(r"[^\s,]")
_FORWARDED = ("forwarded_from", "retweeted_status")
_PLACEHOLDER = re.compile(r"RT @\w+: .*|\[(?:deleted|removed)\]|<@\w+> has joined the \w+", re.DOTALL)


def read(data: bytes, budget: Budget) -> list[Draft]:
    if data.count(b",") > 4 * budget.limits.tags:  # A parsed value takes a quarter of what a tag takes.
        raise InputError(TOO_BIG)
    try:
        values = list(_values(decode(data)))
        records = [dict(_cells(record)) for record in _records(values[0] if len(values) == 1 else values)]
    except json.JSONDecodeError as error:
        raise InputError(f"Not valid JSON at line {error.lineno}. Correct it, or export it again.") from None
    except (RecursionError, ValueError):
        raise InputError(_NO_TEXTS) from None
    headings = list(dict.fromkeys(key for record in records for key in record))[:MOST_COLUMNS]
    # A program's settings are JSON too, so one record alone must say that it holds a text.
    if not headings or (len(records) == 1 and column(headings, TEXT) is None):
        raise InputError(_NO_TEXTS)
    rows = [
        (number, [record.get(key, "") for key in headings])
        for number, record in enumerate(records, 1)
        if _is_own(record)
    ]
    budget.spend(files=len(rows))
    return drafts_from([Table.guessed("", headings, rows)], _NO_TEXTS)


def _values(text: str) -> Iterator[Any]:
    """One value, or one after another."""
    decoder, at = json.JSONDecoder(strict=False), 0
    while start := _START.search(text, at):
        value, at = decoder.raw_decode(text, start.start())
        yield value


def _records(value: Any) -> list[dict[str, Any]]:
    """The rows of a table in any of the usual shapes."""
    if isinstance(value, list):
        return [item if isinstance(item, dict) else {"text": item} for item in value]
    if not isinstance(value, dict) or not value:
        return []
    fields = list(value.values())
    if (at := column(list(value), TEXT)) is not None:
        if isinstance(fields[at], str):
            return [value]
        # A column a key, as pandas writes.
        columns = {k: list(v.values()) if isinstance(v, dict) else v for k, v in value.items()}
        sizes = {len(cells) if isinstance(cells, list) else -1 for cells in columns.values()}
        if len(sizes) == 1 and sizes != {-1} and not _holds_records(list(columns.values())[at]):
            return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    if all(_is_prose(field) for field in fields):  # An author a key.
        return [
            {"author": author, "text": text}
            for author, texts in value.items()
            for text in ([texts] if isinstance(texts, str) else texts)
        ]
    if all(isinstance(field, dict) and column(list(field), TEXT) is not None for field in fields):
        return fields
    inner = (_records(field) for field in fields if isinstance(field, dict) or _holds_records(field))
    return max(
        inner,
        key=lambda rows: (bool(rows) and column(list(rows[-1]), TEXT) is not None, len(rows)),
        default=[],
    )


def _is_own(record: dict[str, str]) -> bool:
    """Whether a post is its sender's words: not forwarded, deleted, or a notice such as “joined”."""
    forwarded = any(key.partition(".")[0] in _FORWARDED and value for key, value in record.items())
    notice = record.get("type") == "service" and "action" in record  # Telegram's.
    return not (forwarded or notice or any(map(_PLACEHOLDER.fullmatch, record.values())))


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _is_prose(value: Any) -> bool:
    texts = value if isinstance(value, list) else [value]
    return all(isinstance(text, str) for text in texts) and any(text.count(" ") > 2 for text in texts)


def _cells(record: dict[str, Any], above: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{above}{key}.")
        elif isinstance(value, list):
            # Paragraphs, or as Telegram has it, stretches of one text between its links and bold words.
            pieces = [item.get("text", "") if isinstance(item, dict) else item for item in value]
            if key != "text_entities":
                yield above + key, ("" if _holds_records(value) else "\n\n").join(map(_cell, pieces))
        else:
            yield above + key, _cell(value)


def _cell(value: Any) -> str:
    text = "" if value is None else str(value)
    if not text.isascii():
        with suppress(UnicodeError):  # Facebook and Instagram write each byte of UTF-8 as a character.
            return text.encode("latin-1").decode()
        return text.encode(errors="ignore").decode()  # Half of an emoji, where a post was cut short.
    return text
