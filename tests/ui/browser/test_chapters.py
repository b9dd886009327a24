"""Who wrote each chapter, in a browser."""

from playwright.sync_api import expect


def test_dropped_chapters_are_grouped_named_and_voted_on(visitor, writers, tmp_path):
    book = writers.save(writers.unsigned("AABABBAAAB", 1000, "chapter"), tmp_path / "book")
    visitor.drop("book", *sorted(book.iterdir())).go("Who wrote each chapter?")
    expect(visitor.answer).to_have_text(
        "The style points to 2 hands: Hand 1 has 6 chapters and Hand 2 has 4."
    )
    for voter in ("Lexical", "Punctuation", "Bag of words", "Syntactic", "Majority"):
        expect(visitor.page.locator(".ytick", has_text=voter)).to_be_attached()

    visitor.page.get_by_text("I know who wrote some chapters").click()
    visitor.page.get_by_role("textbox", name="Author 1").fill("Author B")
    visitor.page.keyboard.press("Enter")
    visitor.settle().choose("Chapters by author 1", "chapter3.txt")
    expect(visitor.answer).to_contain_text("Author B has 4 chapters")
    assert "Author B has 4 chapters" in visitor.download("Download the report").read_text(encoding="utf-8")

    visitor.choose("Chapters by author 2", "chapter3.txt")
    visitor.shows("is given two authors")


def test_a_link_to_the_example_keeps_its_settings_and_shows_the_mixed_chapter(visit):
    visitor = visit("chapters?example=book&chapters.name1=Madison&chapters.by1=Chapter+4", phone=True)
    expect(visitor.answer).to_contain_text("and Madison has")
    visitor.shows("two hands inside “Chapter 10”")
    visitor.choose("Read a chapter", "Chapter 2")
    expect(visitor.page.locator(".passage mark").first).to_have_attribute("title", "Hand 1")


def test_too_few_chapters_get_advice(visitor, writers, tmp_path):
    visitor.drop("book", writers.save(writers.unsigned("AB"), tmp_path / "book")).go(
        "Who wrote each chapter?"
    )
    visitor.shows("at least 4 chapters")
