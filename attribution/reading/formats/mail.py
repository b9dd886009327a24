"""Mail as programs store it: one in an .eml file, or many in an mbox. Attachments are not read."""

import re
from email import message_from_bytes, policy
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message

from attribution.errors import InputError
from attribution.progress import steps
from attribution.reading.decoding import decode
from attribution.reading.drafts import QUOTED, Draft
from attribution.reading.formats.html import page_text
from attribution.reading.limits import Budget
from attribution.reading.messages.mail import signed

# `mailbox` reads only from disk, and takes any line that starts with “From ” for a new mail.
_ENVELOPE = re.compile(rb"^From \S*[^\n]{0,80}\d:\d\d[^\n]{0,40}\n(?=[!-9;-~]+:)", re.MULTILINE)
_ESCAPED = re.compile(rb"^>(>*From )", re.MULTILINE)
_LONG = 500  # Mails.


def read(data: bytes, budget: Budget) -> list[Draft]:
    if b"\0" in data[:4]:  # UTF-16, from a text editor.
        data = decode(data).encode()
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    starts = [envelope.end() for envelope in _ENVELOPE.finditer(data)]
    if not _ENVELOPE.match(data):
        return [_mail(data, budget)]
    budget.spend(files=len(starts) - 1)
    stops = [*(data.rindex(b"\nFrom ", 0, start) for start in starts[1:]), len(data)]
    spans = list(zip(starts, stops, strict=True))
    drafts = [
        _mail(_ESCAPED.sub(rb"\1", data[start:stop]), budget)
        for start, stop in (steps(spans, "Reading a mailbox") if len(spans) > _LONG else spans)
    ]
    for number, draft in enumerate(drafts, 1):
        draft.row = f"mail {number}"
    return drafts


def body_of(message: Message, draft: Draft, budget: Budget, *, on_site: bool = False) -> str:
    """The text that a mail program would show; of alternatives, the plain one."""
    kind = message.get_content_type()
    if kind == "message/rfc822":
        draft.discard(QUOTED, "An attached mail")
    elif message.is_multipart():
        parts: list[Message] = message.get_payload()  # type: ignore[assignment]
        texts = filter(str.strip, (body_of(part, draft, budget, on_site=on_site) for part in parts))
        return "\n\n".join(texts) if kind == "multipart/mixed" else next(texts, "")
    elif kind in ("text/plain", "text/html") and message.get_content_disposition() != "attachment":
        try:
            text = decode(message.get_payload(decode=True), declared=message.get_content_charset())  # type: ignore[arg-type]
        except InputError:  # An attachment that is not marked as one.
            return ""
        if kind == "text/html":
            return page_text(text, draft, budget, on_site=on_site)
        if str(message.get_param("format")).lower() == "flowed":  # RFC 3676: a last space joins two lines.
            space = "" if str(message.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?m)^(?!>|-- \r?$)(.*) \r?\n(?!>|\r?\n|-- )", rf"\1{space}", text)
        return text
    return ""


def _mail(data: bytes, budget: Budget) -> Draft:
    # The newer policy parses every header into a tree, at ten times the cost.
    message, draft = message_from_bytes(data, policy=policy.compat32), Draft()
    draft.text = body_of(message, draft, budget)
    return signed(draft, *(_field(message, name) for name in ("From", "Date", "Subject")))


def _field(message: Message, name: str) -> str:
    """A header's value; as it stands if it will not decode, so that one bad mail cannot cost a mailbox."""
    value = message.get(name, "")
    try:
        parts = decode_header(value)
        return "".join(part if isinstance(part, str) else decode(part, declared=code) for part, code in parts)
    except (HeaderParseError, InputError):
        return str(value)
