"""Who wrote which part, in a browser."""

from playwright.sync_api import expect


def test_dropped_chapters_are_grouped_named_and_voted_on(visitor, writers, tmp_path):
    book = writers.save(writers.unsigned("AABABBAAAB", 1000, "chapter"), tmp_path / "book")
    visitor.drop("book", *sorted(book.iterdir())).go("Who wrote which part?")
    expect(visitor.answer).to_have_text(
        "The style points to 2 hands: Hand 1 has 6 chapters and Hand 2 has 4."
    )
    visitor.tab("Why?").shows("What tells the hands apart").shows("How many hands?")
    visitor.tab("Methods").shows("by consensus over random halves").shows("AICBT")
    visitor.tab("Does the plain vote agree?")
    for voter in ("Lexical", "Punctuation", "Bag of words", "Syntactic", "Majority"):
        expect(visitor.page.locator(".ytick", has_text=voter)).to_be_attached()

    visitor.page.get_by_text("I know who wrote some parts").click()
    visitor.page.get_by_role("textbox", name="Author 1").fill("Author B")
    visitor.page.keyboard.press("Enter")
    visitor.settle().choose("Parts by author 1", "chapter3.txt")
    expect(visitor.answer).to_contain_text("Author B has 4 chapters")
    assert "Author B has 4 chapters" in visitor.download("Download the report").read_text(encoding="utf-8")

    visitor.choose("Parts by author 2", "chapter3.txt")
    visitor.shows("is given two authors")


def test_a_link_to_the_example_keeps_its_settings_and_shows_the_mixed_chapter(visit):
    visitor = visit("chapters?example=book&chapters.name1=Madison&chapters.by1=Chapter+4", phone=True)
    expect(visitor.answer).to_contain_text("and Madison has")
    visitor.shows("two hands inside “Chapter 10”")
    visitor.choose("Read a passage", "Chapter 2: Hand 1")
    expect(visitor.page.locator(".passage mark").first).to_have_attribute("title", "Hand 1")


def test_a_click_on_the_strip_shows_the_passage(visitor, writers, tmp_path):
    second = writers.text("B", words=2000)
    (tmp_path / "report.txt").write_text(f"{writers.text('A', words=2000)}\n\n{second}")
    visitor.drop("book", tmp_path / "report.txt").go("Who wrote which part?")
    expect(visitor.answer).to_contain_text("Hand 1 has 50% and Hand 2 has 50%. The hand changes once.")
    with visitor.running():
        visitor.page.locator(".barlayer .point").nth(1).click(force=True)
    expect(visitor.page.locator(".passage mark[title='Hand 2']")).to_contain_text(second[-60:])


def test_marks_outlast_a_correction_of_the_split(visitor, writers, tmp_path):
    chapters = [f"CHAPTER {at}\n\n{writers.text(by, at, 900)}" for at, by in enumerate("AABABBAAB", 1)]
    (tmp_path / "book.txt").write_text("\n\n".join(chapters))
    visitor.drop("book", tmp_path / "book.txt").go("Who wrote which part?")
    visitor.page.get_by_text("I know who wrote some parts").click()
    visitor.choose("Parts by author 1", "9 CHAPTER 9")
    expect(visitor.answer).to_contain_text("Author 1 has 4 chapters")

    visitor.go("Texts").zone("book")
    visitor.page.get_by_text("Correct the split").click()
    visitor.settle()
    phrase = visitor.page.get_by_label("Type its first words")
    phrase.fill("no such words")
    visitor.press("Split there")
    expect(visitor.page.get_by_test_id("stExpander").get_by_text("not in the book")).to_be_in_viewport()
    phrase.fill(chapters[0].split("\n\n")[4][:60])
    visitor.press("Split there").shows("a book of 10 chapters").go("Who wrote which part?")
    expect(visitor.answer).to_contain_text("Author 1 has 4 chapters")
