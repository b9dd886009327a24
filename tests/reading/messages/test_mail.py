"""Mail gives its sender's own words, under the sender's name."""

import struct
from email.message import EmailMessage

import pytest
from sample_files import WRITERS, kinds, one, refusal

from attribution.reading import from_text, read_files
from attribution.reading.drafts import BYLINES, QUOTED

OWN = "Dear Birch,\n\nI shall be at the café: at six.\nFrom there we can walk.\n\nBest regards,"
HEADER = "From: Ash Lane <ash@example.org>\nTo: birch@example.org\nSubject: Re: ferry\n\n"
OTHERS = {
    "quoted": "On Sun, 3 Mar 2024 at 09:00, Birch <birch@example.org>\nwrote:\n\n> r u coming\n>> or not",
    "quoted in Finnish": "su 3. maalisk. 2024 klo 9.00 Birch (b@example.org) kirjoitti:\n> tuletko",
    "not marked": "Am 03.03.2024 um 09:00 schrieb Birch:\n\nkommst du",
    "Outlook": "________________\nFrom: Birch\nSent: Sunday\nTo: Ash\nSubject: ferry\n\nr u coming",
    "French Outlook": "De : Birch\nEnvoyé : dimanche\nÀ : Ash\nObjet : bac\n\ntu viens",
    "original": "-----Original Message-----\nFrom: Birch\n\nr u coming",
    "forwarded": "---------- Forwarded message ---------\nr u coming",
    "Notes": "Birch@Office\n03/03/2001 09:00 AM\nTo: Ash\ncc:\nSubject: ferry\n\nr u coming",
    "signature": "-- \nA. Lane, who sails.",
    "name and address": "Ash Lane\nHarbour Master\nTel. +44 20 7946 0000",
    "phone": "Ash\n\nSent from my iPhone",
    "disclaimer": "This e-mail is confidential and intended only for the\nnamed recipient. Delete it.",
    "phone and signature": "Sent from my iPhone\n\n-- \nA. Lane, who sails.",
}


def mime(text, sender="Ash Lane <ash@example.org>", **content):
    message = EmailMessage()
    message["From"], message["Subject"] = sender, "Re: café"
    message.set_content(text, **content)
    return message


@pytest.mark.parametrize("other", OTHERS)
def test_only_the_senders_own_words_count(other):
    body = f"{OWN}\n\n{OTHERS[other]}\n"
    for name, data in (("a.eml", bytes(mime(body))), ("a.txt", (HEADER + body).replace("\n", "\r\n"))):
        document = one(name, data)
        assert (document.text, document.author) == (OWN, "Ash Lane")
        assert kinds(document) & {QUOTED, BYLINES}


def test_answers_between_quoted_lines_stay():
    body = (
        "Birch wrote:\n> when\n\nAt six.\n\n> where\n\nOn the whole, as he wrote:\nthe quay.\nThanks\nsee you"
    )
    assert (
        one("a.txt", HEADER + body).text
        == "At six.\n\nOn the whole, as he wrote:\nthe quay.\nThanks\nsee you"
    )


@pytest.mark.parametrize(
    "content", [{"cte": "base64"}, {"cte": "quoted-printable", "charset": "iso-8859-1"}, {"cte": "8bit"}]
)
@pytest.mark.parametrize("name", ["a.eml", "a.txt"])
def test_encodings_alternatives_and_attachments(name, content):
    message = mime(OWN, "Zoë Lane <zoe@example.org>", **content)
    message.add_alternative("<p>The same again.</p>", subtype="html")
    message.add_attachment("Someone else's report.", filename="report.txt")
    message.add_attachment(mime("Someone else's mail."))
    document = one(name, bytes(message))
    assert (document.text, document.author, document.metadata) == (
        OWN,
        "Zoë Lane",
        (("Subject", "Re: café"),),
    )


def test_a_mail_in_html_alone():
    page = '<div>At six.</div><div class="gmail_quote">Birch:<blockquote>when</blockquote></div>'
    assert one("a.eml", bytes(mime(page, subtype="html"))).text == "At six."


def test_a_mailbox_has_one_author_for_each_address():
    senders = ["Ash Lane <ash@example.org>", "ASH@example.org", "Birch <b@example.org>"]
    envelope = b"From someone Mon Mar  4 09:00:00 2024\n"
    box = b"\n".join(
        envelope + bytes(mime(OWN, sender)).replace(b"\nFrom t", b"\n>From t") for sender in senders
    )
    corpus = read_files([("Inbox/all.mbox", box)])
    assert [(d.author, d.text) for d in corpus] == [("Ash Lane", OWN), ("Ash Lane", OWN), ("Birch", OWN)]


def test_a_damaged_mail_does_not_cost_the_mailbox():
    start = b"\nFrom someone Mon Mar  4 09:00:00 2024\nFrom: Ash <ash@example.org>\nSubject: "
    mails = [b"Ferry\n\nAt six.", b"=?utf-8?B?QUJDR?=\n\nAt seven.", b"Photo\n\n" + bytes(range(256)) * 8]
    corpus = read_files([("all.mbox", b"".join(start + mail for mail in mails))])
    assert [document.text for document in corpus] == ["At six.", "At seven."]
    assert [note.names for note in corpus.notes] == [("all.mbox/mail 3",)]


def test_mail_in_a_persons_folder_is_theirs_unless_they_received_it():
    sent = {"Lane/1": "al7@example.org", "Lane/2": "al7@example.org", "Lane/3": "Cedar <c@example.org>"}
    sent |= {"Birch/1": "Bo Birch <b@example.org>"}
    corpus = read_files((f"{name}.eml", bytes(mime(OWN, sender))) for name, sender in sent.items())
    assert [document.author for document in corpus] == ["Birch", "Lane", "Lane", "Cedar"]


def test_several_mails_saved_as_one_text():
    text = "".join(f"From:\t{n}\nSent:\tMonday\nTo:\tAll\nSubject:\tNews\n\nNews of {n}.\n\n" for n in "AB")
    assert [(d.author, d.text) for d in read_files([("a.txt", text.encode())])] == [
        ("A", "News of A."),
        ("B", "News of B."),
    ]


def test_a_mail_printed_pasted_or_in_a_cell():
    mail = f"{HEADER}At six.\n\n{OTHERS['original']}"
    assert one("a.docx", WRITERS["docx"](list(filter(None, mail.split("\n"))))).text == "At six."
    assert one("a.csv", f'file,message\n1,"{mail}"').text == "At six."
    assert from_text(f"At six.\n\n{OTHERS['quoted']}", "a").text == "At six."


def test_a_story_that_shows_a_mail_is_whole():
    story = f"She opened it.\n\n{HEADER}Come.\n\nAs a poet wrote:\n\n> Go.\n\n-----\n\nShe went."
    assert one("a.txt", story).text == story


def test_a_mail_that_only_forwards_says_so():
    assert "no words of its sender's own" in refusal("a.eml", bytes(mime(OTHERS["forwarded"])))


def outlook(properties):
    """A compound file with a stream for each property. At 4,096 bytes, none needs the table of small ones."""
    entries = b"".join(struct.pack("<HHIQ", 0x1F, tag, 6, 4098) for tag in properties)
    streams = {
        f"__substg1.0_{tag:04X}001F": text.ljust(2048).encode("utf-16-le") for tag, text in properties.items()
    }
    streams["__properties_version1.0"] = (bytes(32) + entries).ljust(4096, b"\0")
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name, kind, right, child, start, size):
        spelt = name.encode("utf-16-le")
        return struct.pack("<64sHBBIII36xIQ", spelt, len(spelt) + 2, kind, 1, free, right, child, start, size)

    folder, table = entry("Root Entry", 5, free, 1, end, 0), [0xFFFFFFFD, 2, end]
    for number, name in enumerate(streams, 2):
        folder += entry(name, 2, number if number <= len(streams) else free, free, len(table), 4096)
        table += [*range(len(table) + 1, len(table) + 8), end]
    head = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x8I", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, end, 0, end, 0
    )
    sectors = struct.pack(f"<{len(table)}I", *table).ljust(512, b"\xff") + folder.ljust(1024, b"\0")
    return (head + bytes(4)).ljust(512, b"\xff") + sectors + b"".join(streams.values())


def test_outlooks_own_format():
    body = f"{OWN}\n\n{OTHERS['Outlook']}".replace("\n", "\r\n")
    document = one("a.msg", outlook({0x1000: body, 0x0C1A: "Ash Lane", 0x0C1F: "ash@example.org"}))
    assert (document.text, document.author) == (OWN, "Ash Lane")
