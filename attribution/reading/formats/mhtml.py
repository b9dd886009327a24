"""A web page saved as one file, which is a MIME message whose first part is the page."""

from email import message_from_bytes

from attribution.reading.drafts import Draft
from attribution.reading.formats.mail import body_of
from attribution.reading.limits import Budget


def read(data: bytes, budget: Budget) -> list[Draft]:
    draft = Draft()
    draft.text = body_of(message_from_bytes(data), draft, budget, on_site=True)
    return [draft]
