"""Chats as WhatsApp exports them on Android and iPhone, and as its desktop app copies them."""

import re
from collections import defaultdict

from attribution.reading.drafts import NOTICES, STAMPS, Draft

_MARKS = "\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069\ufeff"  # Of writing direction.
_DATE = (
    r"\d{1,4}\u200f?[./-][ \u200f]?\d{1,2}\u200f?[./-][ \u200f]?\d{1,4}|\d{1,2}\.?[ -]\w{3,9}\.?[ -]\d{2,4}"
)
_TIME = r"\d{1,2}[:.h]\d\d(?:[:.]\d\d)?"
_GAP = r"[^\d\n\]]{0,16}?"  # Such as “, ”, “ klo ”, “ p. m.” and “ 下午”.
_STAMP = re.compile(
    rf"^[{_MARKS}]*(?P<iphone>\[)?[{_MARKS}]*"
    rf"(?:(?:{_DATE}){_GAP}(?:{_TIME})|(?:{_TIME}){_GAP}(?:{_DATE})){_GAP}"
    r"(?(iphone)\]|(?:[ \xa0][-–]|:))[ \xa0]"
    r"(?:(?P<sender>[^:\n\"“„«]{1,50}):(?:[ \xa0]|$))?",
    re.MULTILINE,
)
_DELETED = (
    "This message was deleted|You deleted this message|Waiting for this message|Missed (?:voice|video) call"
    "|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Verpasster (?:Sprach|Video)anruf"
    "|Se eliminó este mensaje|Eliminaste este mensaje|Ce message a été supprimé|Vous avez supprimé ce message"
    "|Mensagem apagada|Você apagou esta mensagem|Questo messaggio è stato eliminato"
    "|Hai eliminato questo messaggio|Dit bericht is verwijderd|Данное сообщение удалено|null"
    "|(?:image|video|audio|sticker|GIF|document|Contact card) omitted|[Ll]ive location shared"
)
_ATTACHED = (
    "jpe?g|png|webp|gif|heic|mp[34]|3gp|mov|opus|m4a|aac|ogg|amr|wav"
    "|vcf|pdf|txt|csv|zip|apk|epub|rtf|od[tsp]|(?:doc|xls|ppt)x?"
)
# Whatever the phone's language, the app puts its own words in angle brackets or after a left-to-right mark.
_NOTICE = re.compile(
    rf"\A(?:\u200e.*|(?:{_DELETED})\.?$|.*\.(?i:{_ATTACHED}) \([^()\n]+\)$"
    r"|\w+: https://maps\.\S+$|POLL:\n(?s:.*))"
    r"|\A.* • \u200e.*|\u200e.{1,30} omitted$|\u200e?<[^\W\d][^<>\n]{3,80}>$",
    re.MULTILINE,
)
_UNMARKED = dict.fromkeys(map(ord, _MARKS))
_READ_AS_CHAT = "Read from a chat, with each sender's messages as one text: {}."
_TITLE_ROOM = 300  # Characters; a title may stand above the first message.


def senders_in(draft: Draft) -> list[Draft]:
    """A draft for each sender, with a paragraph for each message; none unless the text is a chat."""
    if draft.row or ":" not in draft.text[:_TITLE_ROOM] or not _STAMP.search(draft.text, 0, _TITLE_ROOM):
        return []
    text = re.sub(r"\r\n?", "\n", draft.text)
    stamps = list(_STAMP.finditer(text))
    signed = [stamp["sender"] for stamp in stamps if stamp["sender"]]
    # A diary has dated entries too, but few start like a name, and they do not take turns.
    if len(signed) < 2 or 2 * len(signed) < len(stamps) or len(set(signed)) > max(0.8 * len(signed), 3):
        return []
    drafts: defaultdict[str, Draft] = defaultdict(Draft)
    said = defaultdict(list)
    for stamp, stop in zip(stamps, [*(after.start() for after in stamps[1:]), len(text)], strict=True):
        if sender := " ".join((stamp["sender"] or "").translate(_UNMARKED).lstrip("~").split()):
            message = Draft(text[stamp.end() : stop].strip(), removed=drafts[sender].removed)
            message.discard(STAMPS, stamp[0])
            message.remove(NOTICES, _NOTICE)
            if words := message.text.translate(_UNMARKED).strip():
                said[sender].append(words)
    return [
        Draft("\n\n".join(messages), sender, sender, _READ_AS_CHAT, removed=drafts[sender].removed)
        for sender, messages in said.items()
    ]
