"""Outlook's .msg files."""

from email.header import decode_header, make_header

from oxmsg import Message

from attribution.reading.damage import parsing
from attribution.reading.drafts import Draft
from attribution.reading.formats.html import page_text
from attribution.reading.limits import Budget
from attribution.reading.messages.mail import signed


def read(data: bytes, budget: Budget) -> list[Draft]:
    with parsing():
        message = Message.load(data)
        plain, page = message.body, None if message.body else message.html_body
        sender = str(make_header(decode_header(message.sender or "")))
        date, subject = str(message.sent_date or ""), message.subject
    draft = Draft()
    draft.text = (plain or page_text(page or "", draft, budget)).rstrip("\0")
    return [signed(draft, *(field.replace("\0", "") for field in (sender, date, subject)))]
