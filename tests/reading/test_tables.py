"""Which columns of a table are read, in spreadsheets and in JSON."""

import json

import pytest
from sample_files import refusal

from attribution.reading import read_files

A, B = "The ferry left at six, I think.", "It rained in Köln all day."


def rows(name, data):
    return [(d.author, d.text) for d in read_files([(name, data.encode())])]


@pytest.mark.parametrize(
    "header",
    ["screen_name,label,text", "author,post,tweet_text", "Student,Grade,Essay", "Name,Mood,Their answer"],
)
@pytest.mark.parametrize("mark", ",;\t")
def test_columns_by_heading_or_by_their_cells(header, mark):
    table = f'Survey\n\n{header}\nAsh,positive,"A"\nBirch,negative,"B"\n'.replace(",", mark)
    assert rows("t.csv", table.replace('"A"', f'"{A}"').replace('"B"', B)) == [("Ash", A), ("Birch", B)]


def test_labels_are_not_authors_and_a_first_row_of_text_is_no_header():
    assert rows("t.csv", f"label,text\npositive,{B}") == [(None, B)]
    assert rows("t.csv", f'Ash,"{A}"\nBirch,{B}') == [(None, A), (None, B)]


@pytest.mark.parametrize(
    ("header", "authors"),
    [
        ("author,genre,transcript", ["Ash", "Birch"]),
        ("Texts,,\nauthor,genre,text", ["Ash", "Birch"]),
        ("Name,Genre,What did you write today?", ["Ash", "Birch"]),
        ("president,genre,transcript", [None, None]),
    ],
)
def test_a_genre_or_a_title_is_not_the_heading_of_the_texts(header, authors):
    table = f'{header}\nAsh,letter,"{A}"\nBirch,speech,{B}'
    assert rows("t.csv", table) == list(zip(authors, [A, B], strict=True))


def test_a_label_above_the_header_is_no_header():
    table = f'Author,Ash\ndate,text\n1901,"{A}"\n1902,{B}'
    assert [document.text for document in read_files([("a.csv", table.encode())])] == [A, B]


def test_a_genre_is_not_the_header_of_a_list_of_files():
    (document,) = read_files([("a.txt", A.encode()), ("list.csv", b"file,genre\na.txt,essay")])
    assert document.metadata == (("genre", "essay"),)


def test_the_work_and_the_other_columns_are_kept():
    (document,) = read_files([("t.csv", f"author,title,year,text\nAsh,Tides,1901,{B}".encode())])
    assert (document.work, document.metadata) == ("Tides", (("title", "Tides"), ("year", "1901")))


RECORDS = [{"author": "Ash", "text": A}, {"author": "Birch", "text": B}]
SHAPES = {
    "records": RECORDS,
    "with an action": [record | {"action": "reply"} for record in RECORDS],
    "wrapped": {"tags": [{"a": 1}] * 3, "data": {"posts": RECORDS}},
    "by id": dict(zip("xy", RECORDS, strict=True)),
    "columns": {"author": {"0": "Ash", "1": "Birch"}, "text": {"0": A, "1": B}},
    "by author": {"Ash": [A], "Birch": B},
    "nested": [{"user": {"screen_name": r["author"]}, "full_text": r["text"]} for r in RECORDS]
    + [{"user": {"screen_name": "Ash"}, "full_text": "RT @birch: Not hers."}],
    "Discord": {"messages": [{"author": {"name": r["author"]}, "content": r["text"]} for r in RECORDS]},
    "Messenger": [
        {"sender_name": r["author"], "content": r["text"].encode().decode("latin-1")} for r in RECORDS
    ],
    "Telegram": {
        "name": "Chat",
        "messages": [
            {"from": "Ash", "text": [A[:4], {"type": "bold", "text": A[4:9]}, A[9:]]},
            {"from": "Ash", "forwarded_from": "Cedar", "text": "Not her words."},
            {"type": "service", "actor": "Ash", "action": "pin_message", "text": "Pinned it."},
            {"from": "Birch", "text": B},
        ],
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_json_in_its_usual_shapes(shape):
    assert rows("a.json", json.dumps(SHAPES[shape], indent=1)) == [("Ash", A), ("Birch", B)]


def test_json_lines():
    assert rows("a.jsonl", "\r\n\r\n".join(map(json.dumps, RECORDS))) == [("Ash", A), ("Birch", B)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [('{"version": 2, "about": "The settings of some program"}', "no list"), ('[\n{"text": }]', "line 2")],
)
def test_json_without_texts_is_refused_with_its_cause(data, cause):
    assert cause in refusal("a.json", data)
