"""Mail and chat, in whatever format they were saved: each sender's own words."""

from attribution.reading.drafts import Draft
from attribution.reading.messages.chat import senders_in
from attribution.reading.messages.mail import mails_in


def messages_in(draft: Draft) -> list[Draft]:
    """A draft for each sender of a chat or for each mail; any other text stays as it is."""
    return senders_in(draft) or mails_in(draft) or [draft]
