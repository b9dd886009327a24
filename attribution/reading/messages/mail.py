"""Mail as text: its header, and what in its body the sender did not write."""

import re
from itertools import pairwise

from attribution.reading.drafts import BYLINES, QUOTED, STAMPS, Draft

_FIELDS = {
    "from": "from|von|de|da|van|från|fra|od|от|от кого|发件人|差出人",
    "to": "to|an|à|a|para|aan|till|til|do|кому|收件人|宛先|b?cc|reply-to|attachments|importance",
    "date": "date|sent|datum|gesendet|envoyé|enviado(?: el)?|enviada em|fecha|data|inviato|verzonden|skickat"
    "|sendt|wysłano|дата|отправлено|发送时间|送信日時",
    "subject": "subject|re|betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|тема|主题|件名",
    "other": r"message-id|received|return-path|delivered-to|mime-version|content-[\w-]+|x-[\w-]+",
}
_NAME = "|".join(f"(?P<{field}>{names})" for field, names in _FIELDS.items())
_FIELD = re.compile(rf"(?i)[ \t*]*+(?:{_NAME})[ \xa0]?[:：]\**+(?P<value>.*)")
_ANY_FIELD = re.compile(r"[\w-]+: .*")
_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]++@[\w-]++(?:\.[\w-]++)+")
_ANSWERS = re.compile(r"(?i)\s*(?:re|fwd?|aw|wg|tr|rv|sv|r)\s?:")

_QUOTE = re.compile(r"^[ \t]{0,3}>(?![>.:_]*[<(:]|From ).*\n?", re.MULTILINE)
_WROTE = (
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|geschreven|skrev|napisał|napsal"
    r"|написал|пишет|kirjoitti)|写道"
)
_INTRODUCES = re.compile(rf"(?:{_WROTE}|<[^<>\s]+@[^<>\s]+>)[^:\n]{{0,120}}[:：]\s*$")
_DATED = re.compile(r"\d:\d\d\b|\d{4}.{0,40}@|\d/\d+/\d")
_SEPARATOR = re.compile(
    r"(?i)\s*(?:-{2,} ?(?:Original|Forwarded|Ursprüngliche|Weitergeleitete|Mensa[jg]e|Message|Messaggio"
    r"|Oorspronkelijk|Doorgestuurd|Исходное|Пересылаемое)\b.{0,120}-{2,}|-{5,} Forwarded by .*"
    r"|(?:Begin forwarded message|Anfang der weitergeleiteten \S+|Début du message \S+"
    r"|Inicio del mensaje reenviado) ?:)\s*"
)
_RULE_OR_STAMP = re.compile(
    r"[\s_=-]*|.{0,60}\d/\d+/\d+ \d+:\d\d(?::\d\d)?(?: [AP]M)?\s*|\s*\S.{0,40}@\S+\s*"
)
_FOOTER = re.compile(
    r"(?im)^(?:-- ?$|(?P<device>Sent (?:from|via|with) (?:my \w+|Mail|Outlook|Yahoo|Proton)|Get Outlook for"
    r"|Von meinem \S+ gesendet|Envoyé de mon|Enviado des?de mi|Enviado do meu|Inviato da).{0,40}$"
    r"|[\W_]{0,80}(?:confidentiality notice|disclaimer:|(?:this|the information (?:contained )?in this) "
    r"(?:e-?mail|message|communication)\b(?s:.{0,300}?)"
    r"intended\s(?:\w+\s){0,6}?(?:recipient|addressee|use of)))"
)
_CONTACT = re.compile(r"(?:\d[ ().-]{0,2}){9}|\w@\w|www\.|https?://")
_CLOSING = re.compile(
    r"(?i)(?:\w+ ){0,2}(?:regards|wishes|sincerely|faithfully|yours|thanks|thank you|best|cheers"
    r"|grü(?:ß|ss)en?|gruß|cordialement|saludos?|atentamente|saluti|groet(?:en)?)[,.!]?"
)
_LONGEST_SIGNATURE, _LONGEST_SIGNATURE_LINE = 10, 60  # Lines; characters.
_READ_AS_MAIL = "Read as mail, without headers, quoted mail and signatures: {}."
_LONGEST_ANSWER, _LONGEST_HEADER = 100, 80  # Lines.
_OPENING = 4  # Lines; a printed mail or a memo has a title above its header.
_HEAD = re.compile(rf"(?:\s*+.*+){{{_LONGEST_ANSWER + 1}}}")  # As far as the first line of a quotation.
_MAY_OPEN = re.compile(rf"\s*+(?:.{{0,80}}+\n\s*+){{0,{_OPENING - 1}}}?[*]*[^\s:：]{{1,20}}(?: \w+)? ?[:：]")


def mails_in(draft: Draft) -> list[Draft]:
    """The mails in a text that starts with a header or quotes a mail; otherwise none."""
    text = draft.text
    # Every header, and every mail that is quoted or forwarded, has a colon; many short texts have none.
    if ":" not in text and "：" not in text:
        return []
    head = text[: next(_HEAD.finditer(text)).end()]
    if not (_MAY_OPEN.match(text, 0, 400) or any(sign in head for sign in ("\n>", "-----", "wrote:"))):
        return []
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    filled = [at for at, line in enumerate(lines) if line.strip()]
    first = next((at for at in filled[:_OPENING] if _header(lines, at)[0]), None)
    if first is None or any(_is_body(line) for line in lines[:first]):
        # With no header of its own, it takes a mail program's line: a story may show a mail too.
        if not any(_opens_quotation(lines, at) for at in filled[:_LONGEST_ANSWER]):
            return []
        draft.remark = _READ_AS_MAIL
        return [_own_words(draft, "")]
    # Outlook saves many mails in one file with nothing between them. In an answer, that is the mail answered.
    starts, (fields, resume) = [first], _header(lines, first)
    for at in filled:
        if draft.row or _ANSWERS.match(fields.get("subject", "")) or _SEPARATOR.fullmatch(lines[at]):
            break
        if at >= resume and "from" in (header := _header(lines, at))[0]:
            starts.append(at)
            fields, resume = header
    mails = []
    for number, (start, stop) in enumerate(pairwise([*starts, len(lines)]), 1):
        fields, body = _header(lines, start)
        mail = draft if number == 1 else Draft()
        mail.discard(STAMPS, " ".join(lines[start if number > 1 else 0 : body]))
        mail.text, mail.row = "\n".join(lines[body:stop]), f"mail {number}" if starts[1:] else mail.row
        mail.remark = _READ_AS_MAIL
        mails.append(signed(mail, fields.get("from", ""), fields.get("date", ""), fields.get("subject", "")))
    return mails


def signed(draft: Draft, sender: str, date: str, subject: str) -> Draft:
    """A mail's own words, under the name of its sender unless a table has named the author."""
    address = found[0].lower() if (found := _ADDRESS.search(sender[:500])) else ""
    name = " ".join(re.split(r"[<\[]", sender)[0].replace('"', "").split()).strip("'")
    if not draft.author:
        draft.author = name or address or None
        draft.sender = address or name
    details = {"Date": date, "Subject": subject}
    draft.metadata += tuple((field, " ".join(value.split())) for field, value in details.items() if value)
    draft.mail = True
    return _own_words(draft, name)


def _own_words(draft: Draft, name: str) -> Draft:
    """Take out quoted and forwarded mail and the signature. Answers between quoted lines stay."""
    lines = re.split(r"\r\n?|\n", draft.text)
    kept: list[str] = []
    for at, line in enumerate(lines):
        if _QUOTE.match(line):
            draft.discard(QUOTED, line)
        elif _INTRODUCES.search(line[-300:]) and _quote_follows(lines, at):
            wrapped = kept and re.search(r"\d{4}|\d:\d\d", kept[-1]) and not re.search(r"\d", line)
            draft.discard(QUOTED, f"{kept.pop() if wrapped else ''} {line}")
        elif _opens_quotation(lines, at) or _header(lines, at)[0]:
            while kept and _RULE_OR_STAMP.fullmatch(kept[-1]):
                kept.pop()
            draft.discard(QUOTED, " ".join(lines[at:]))
            break
        elif line.strip() or (kept and kept[-1].strip()):
            kept.append(line)
    draft.text = "\n".join(kept).strip()
    # A line such as “Sent from my phone” may stand above an answer, and ends nothing.
    footers = _FOOTER.finditer(draft.text)
    draft.cut(
        BYLINES, [(each.start(), each.end() if each["device"] else len(draft.text)) for each in footers]
    )
    draft.cut(BYLINES, [(_signature(draft.text.rstrip(), name), len(draft.text))])
    return draft


def _header(lines: list[str], start: int) -> tuple[dict[str, str], int]:
    """The fields of the header that starts at a line, if one does, and the line after it."""
    fields: dict[str, str] = {}
    stop, spaced = start, False
    for at in range(start, min(start + _LONGEST_HEADER, len(lines))):
        line = lines[at]
        if found := _FIELD.fullmatch(line):
            field = next(field for field in _FIELDS if found[field])
            # Word puts a blank line between all fields; below fields that have none, it starts the body.
            spaced = spaced or (at > stop == start + 1)
            if at > stop and (not spaced or (field in fields and field != "to")):
                break
            fields.setdefault(field, found["value"].strip())
            stop = at + 1
        elif at == stop > start and line.strip() and (line[0].isspace() or _ANY_FIELD.fullmatch(line)):
            stop = at + 1
        elif at == start or line.strip():
            break
    whole = len(fields) > 1 and ("subject" in fields or len(fields) > 2 or "@" in fields.get("from", ""))
    return (fields, stop) if whole and fields.keys() & {"from", "to"} else ({}, start)


def _is_body(line: str) -> bool:
    """Whether a line above a header is more than its title."""
    return line.rstrip().endswith((".", "!", "?", ",", ":")) or bool(_SEPARATOR.fullmatch(line))


def _opens_quotation(lines: list[str], at: int) -> bool:
    line = lines[at]
    if _INTRODUCES.search(line[-300:]):
        stamp = " ".join(lines[max(at - 1, 0) : at + 1])
        return len(line) < 200 and bool(_DATED.search(stamp) or ("," in line and _quote_follows(lines, at)))
    return bool(_SEPARATOR.fullmatch(line))


def _quote_follows(lines: list[str], at: int) -> bool:
    return bool(_QUOTE.match(next(filter(str.strip, lines[at + 1 : at + 4]), "")))


def _signature(text: str, name: str) -> int:
    """Where the last short lines start that give the sender's name or how to reach them."""
    names = set(re.findall(r"\w+", name.casefold())) if "@" not in name else set()
    start = at = len(text)
    contact = False
    below = ""
    for line in reversed(text.rsplit("\n", 2 * _LONGEST_SIGNATURE)[1:]):
        words = re.findall(r"\w+", line.casefold())
        if _CLOSING.fullmatch(line.strip()):  # The closing is the writer's habit, and stays.
            return at if below.istitle() else start
        sentence = len(words) > 3 and line.rstrip().endswith((".", "!", "?"))
        if sentence or len(line) > _LONGEST_SIGNATURE_LINE or re.match(r"\W*[Pp]\.? ?[Ss]\b", line):
            break
        at -= len(line) + 1
        below = line.strip() or below
        contact = contact or bool(_CONTACT.search(line))
        if words and (names.issuperset(words) or (contact and len(words) > 1 and below.istitle())):
            start = at
    return start
