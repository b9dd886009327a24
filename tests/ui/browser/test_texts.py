"""The Texts page, used as a visitor uses it."""

import zipfile

import docx
import pandas as pd
from playwright.sync_api import expect


def go_to_cell(visitor, row, column, table):
    """Tables are drawn on a canvas, so a cell is reached by the arrow keys."""
    canvas = visitor.page.get_by_test_id("data-grid-canvas").filter(visible=True).nth(table)
    cell = canvas.get_by_test_id(f"glide-cell-{column}-{row}")
    expect(cell).to_be_attached()
    # A table takes a selection only under the pointer, and selects its first cell when it gets the focus.
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    visitor.page.mouse.move(box["x"] + 40, box["y"] + 52, steps=2)
    visitor.settle()
    canvas.blur()
    canvas.focus()
    expect(canvas.locator("[aria-selected=true]").first).to_be_attached()
    steps = [("Control+Home", 0, 0)]
    steps += [("ArrowDown", 0, down + 1) for down in range(row)]
    steps += [("ArrowRight", across + 1, row) for across in range(column)]
    for key, across, down in steps:
        visitor.page.keyboard.press(key)
        expect(canvas.get_by_test_id(f"glide-cell-{across}-{down}")).to_have_attribute(
            "aria-selected", "true"
        )


def tick(visitor, row, table=0):
    go_to_cell(visitor, row, 0, table)
    with visitor.running():
        visitor.page.keyboard.press("Space")


def type_in_cell(visitor, row, column, text, table=0):
    go_to_cell(visitor, row, column, table)
    visitor.page.keyboard.press("Enter")
    visitor.page.locator(".gdg-input").fill(text)
    with visitor.running():
        visitor.page.keyboard.press("Enter")


def first_table(visitor):
    return pd.read_csv(visitor.download("Download CSV"), keep_default_na=False)


def authors(visitor):
    return dict(first_table(visitor)[["Author", "Texts"]].to_numpy())


def test_an_untidy_drop_goes_in_and_says_what_was_left_out(visitor, writers, tmp_path):
    folder = writers.save(writers.known(["Author A", "作者乙"], texts=2), tmp_path / "corpus")
    (folder / "Author A" / "wide.txt").write_text(writers.text("Author A", 3), encoding="utf-16")
    (folder / "Author A" / ".DS_Store").write_bytes(b"\0\0\0\1Bud1")
    (folder / "Author A" / "old.doc").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))
    (folder / "作者乙" / "drafts").mkdir()
    (folder / "作者乙" / "drafts" / "page.html").write_text(f"<p>{writers.text('作者乙', 3)}</p>")
    word = docx.Document()
    word.add_paragraph(writers.text("作者乙", 4))
    word.save(folder / "作者乙" / "letter.docx")
    with zipfile.ZipFile(folder / "Author C.zip", "w") as archive:
        archive.writestr("one.md", writers.text("Author C"))

    visitor.drop("known", *folder.iterdir())
    assert authors(visitor) == {"Author A": 3, "Author C": 1, "作者乙": 4}
    visitor.shows("old.doc")
    assert ".DS_Store" not in visitor.text

    visitor.press("Next: add a questioned text")
    expect(visitor.page.get_by_text("Drop the texts whose author is in question")).to_be_visible()
    with visitor.running():
        visitor.page.get_by_text("Or paste a text").filter(visible=True).click()
    visitor.page.get_by_role("textbox", name="Text", exact=True).fill(writers.text("Author A", 9))
    visitor.press("Add this text")
    visitor.shows("8 known texts by 3 authors, 1 questioned text")


def test_authors_are_named_merged_and_removed_in_the_table(visitor, writers, tmp_path):
    visitor.drop("known", writers.save(writers.known(texts=2), tmp_path / "known"))
    visitor.drop("known", *writers.save(writers.unsigned(["D", "D"]), tmp_path / "loose").iterdir())
    visitor.shows("2 texts with no author yet")
    type_in_cell(visitor, 0, 1, "=Author D")
    assert authors(visitor) == {"'=Author D": 2, "Author A": 2, "Author B": 2, "Author C": 2}
    type_in_cell(visitor, 2, 1, " Author A ")
    tick(visitor, 0)
    visitor.press("Remove selected")
    assert authors(visitor) == {"Author A": 4, "Author C": 2}

    visitor.page.get_by_text("Every text").click()
    visitor.settle()
    type_in_cell(visitor, 0, 2, "Author C", table=1)
    assert authors(visitor) == {"Author A": 3, "Author C": 3}
    type_in_cell(visitor, 0, 2, "Author A", table=1)
    tick(visitor, 5, table=1)
    visitor.press("Remove selected")
    assert authors(visitor) == {"Author A": 4, "Author C": 1}

    visitor.page.get_by_role("button", name="Remove all").click()
    visitor.press("Yes, remove them")
    visitor.shows("See an example")


def test_the_preview_shows_what_was_kept_and_removed_as_plain_text(visitor, tmp_path):
    body = "**Bold** ![a](a.png) &lt;img src=b.png&gt; :smile: www.localhost.test and so on."
    path = tmp_path / "![c](c.png) $x$ www.localhost.test.html"
    path.write_text(f"<p>{body}</p><pre><code>print(1)</code></pre>")
    visitor.drop("questioned", path)
    tick(visitor, 0)
    visitor.press("Preview selected")
    dialog = visitor.page.get_by_role("dialog")
    expect(dialog).to_contain_text("**Bold** ![a](a.png) <img src=b.png> :smile: www.localhost.test")
    assert path.name in dialog.inner_text().replace("\u2060", "")
    expect(dialog).to_contain_text("of the file was removed")
    assert "print" not in dialog.locator(".passage").inner_text()
    assert dialog.locator("img, a, .katex").count() == 0


def test_a_book_in_one_file_is_split_and_the_split_corrected(visitor, writers, tmp_path):
    chapters = [f"CHAPTER {number}\n\n{writers.text('Author A', number)}" for number in range(1, 5)]
    chapters[2] += f"\n\nHere a new hand begins. {writers.text('Author B')}"
    (tmp_path / "book.txt").write_text("\n\n".join(chapters))
    visitor.drop("book", tmp_path / "book.txt")
    visitor.shows("a book of 4 chapters")

    visitor.page.get_by_text("Correct the split").click()
    visitor.settle()
    tick(visitor, 1, table=1)
    visitor.shows("a book of 3 chapters")
    tick(visitor, 1, table=1)
    visitor.shows("a book of 4 chapters")
    phrase = visitor.page.get_by_label("Type its first words")
    phrase.fill("no such words")
    visitor.press("Split there")
    visitor.shows("not in the book")
    phrase.fill("here a new hand")
    visitor.press("Split there")
    visitor.shows("a book of 5 chapters")
    visitor.press("Undo my corrections")
    visitor.shows("a book of 4 chapters")


def test_thousands_of_files_and_one_larger_than_a_part_arrive_whole(visitor, writers, tmp_path):
    folder = writers.save(
        writers.known([f"Author {n}" for n in range(50)], texts=50, words=40), tmp_path / "all"
    )
    (folder / "Long").mkdir()
    (folder / "Long" / "novel.txt").write_text((writers.text("Long", words=1000) + "\n\n") * 1700)
    assert (folder / "Long" / "novel.txt").stat().st_size > 6_000_000
    visitor.drop("known", folder)
    table = first_table(visitor)
    assert table["Texts"].tolist() == [50] * 50 + [1]
    assert table["Words"].tolist() == [2000] * 50 + [1_700_000]


def test_a_folder_is_chosen_by_keyboard_on_a_phone(visit, writers, tmp_path):
    visitor = visit(phone=True, dark=True)
    # Playwright does not wait for its own request to catch file dialogs, and a key press can overtake it.
    visitor.page.on("filechooser", lambda _: None)
    expect(visitor.page.locator(".zone button").first).to_be_visible()  # The zone draws after the page.
    visitor.settle()
    visitor.page.get_by_role("tab", name="Known authors").focus()
    for _ in range(4):
        visitor.page.keyboard.press("Tab")
        if visitor.page.locator(".zone button:focus").count():
            break
    with visitor.page.expect_file_chooser() as chooser:
        visitor.page.keyboard.press("Enter")
    chooser.value.set_files(writers.save(writers.known(), tmp_path / "known"))
    expect(visitor.page.get_by_text("15 known texts by 3 authors")).to_be_visible()
    assert visitor.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_refusal_keeps_what_was_loaded(visit, start_server, writers, tmp_path):
    server = start_server(ATTRIBUTION_MAX_MB="1")
    visitor = visit(server=server)
    visitor.drop("known", writers.save(writers.known(["Secret A", "Secret B"]), tmp_path / "known"))
    (tmp_path / "large.txt").write_text("word " * 300_000)
    with zipfile.ZipFile(tmp_path / "small.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(tmp_path / "large.txt", "Author C/large.txt")
    (tmp_path / "empty").mkdir()
    for name, message in [("large.txt", "1 MB"), ("empty", "No text was found"), ("small.zip", "1 MB")]:
        visitor.drop("known", tmp_path / name)
        expect(visitor.page.get_by_role("alert").filter(visible=True)).to_contain_text(message)
        visitor.shows("10 known texts by 2 authors")
    assert "Secret" not in server.log.read_text()
