"""A chat gives each sender's messages, without what the app wrote."""

import pytest
from sample_files import one, zipped

from attribution.reading import from_paste, read_files

STAMPS = [
    "12/03/2024, 09:10 - ",
    "3/12/24, 9:10\u202fAM - ",
    "12.03.24, 09:10 - ",
    "12.03.24,\xa009:10\xa0-\xa0",
    "12/3/2024 9:10 p.\xa0m. - ",
    "2024-03-12, 09:10 - ",
    "12-03-2024 09:10 - ",
    "12.3.2024 klo 9.10 - ",
    "2024/3/12 下午9:10 - ",
    "2024. 3. 12. 오후 9:10 - ",
    "١٢\u200f/٣\u200f/٢٠٢٤، ٩:١٠ ص - ",
    "[12/03/2024, 09:10:11] ",
    "\u200e[3/12/24, 9:10:11\u202fPM] ",
    "[09:10, 12/03/2024] ",
]
LINES = [
    "Messages and calls are end-to-end encrypted.",
    "Ash: are you coming <3",
    "+44 7700 900000: <Media omitted>",
    "+44 7700 900000: yes: at six\nor seven <This message was edited>",
    "Ash: \u200eimage omitted",
    "Ash: Diese Nachricht wurde gelöscht",
    "Ash: IMG-1.jpg (file attached)\nlook",
    'Ash changed the subject to "Plans: ferry"',
    "~\u202fAsh: \u200e<attached: 1.jpg>",
]
SAID = {"Ash": "are you coming <3\n\nlook", "+44 7700 900000": "yes: at six\nor seven"}


@pytest.mark.parametrize("stamp", STAMPS)
def test_each_spelling_of_the_date(stamp):
    chat = "".join(f"{stamp}{line}\r\n" for line in LINES)
    for corpus in (read_files([("Chat.zip", zipped({"_chat.txt": chat}))]), from_paste(chat, "Chat")):
        assert {document.author: document.text for document in corpus} == SAID


@pytest.mark.parametrize("message", ["try example.com (really good)", "fine.see (if you can)"])
def test_a_message_that_ends_in_brackets_is_no_attachment(message):
    chat = f"{STAMPS[0]}Ash: {message}\n{STAMPS[0]}Birch: Plan.PDF (Datei angehängt)\nthanks"
    assert [document.text for document in from_paste(chat, "Chat")] == [message, "thanks"]


def test_a_diary_is_no_chat():
    diary = "12/03/2024, 09:10 - Woke late.\n13/03/2024, 09:10 - Note: rain.\n14/03/2024, 09:10 - Sun."
    assert one("a.txt", diary).text == diary
