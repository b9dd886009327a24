import pandas as pd
from playwright.sync_api import expect

from attribution import attribute
from attribution.report.attribute import readable


def chart(visitor, title):
    """The chart under a heading, once Plotly has drawn it."""
    found = visitor.page.locator(f"[class*='{title}'] .js-plotly-plot")
    expect(found.locator(".main-svg").first).to_be_visible()
    return found


def test_from_dropped_folders_to_both_published_methods(visitor, writers, tmp_path):
    known = writers.save(writers.known(), tmp_path / "known")
    visitor.drop("known", *known.iterdir())
    visitor.drop(
        "questioned", writers.save(writers.unsigned(["Author B"]), tmp_path / "questioned") / "text1.txt"
    )
    book = writers.unsigned(["Author A", "Author C"] * 4, words=1200, stem="chapter")
    visitor.drop("book", writers.save(book, tmp_path / "book"))

    visitor.go("Who wrote this?")
    expect(visitor.answer).to_contain_text("probably written by Author B")
    expect(visitor.page.locator(".passage mark").first).to_be_visible()
    visitor.tab("Does it survive other settings?").shows("closest to Author B under all")
    expect(chart(visitor, "under-each-setting")).to_contain_text("Cosine Delta, 100 words")
    assert "under each setting" in visitor.download("Download the report").read_text(encoding="utf-8")
    visitor.shows("4 of the 4 methods put Author B first")
    visitor.page.get_by_text("Settings", exact=True).click()
    visitor.choose("Method", "Bigram scoring")
    expect(visitor.answer).to_contain_text("closest to Author B")
    visitor.tab("Methods and tables").shows("The shared bigrams")
    visitor.shows("What the equal-length rule left out")

    visitor.go("How reliable is it?")
    expect(visitor.answer).to_contain_text("unlikely to be luck")
    expect(chart(visitor, "Who-is-mistaken-for-whom")).to_contain_text("Author C")
    expect(chart(visitor.tab("The chi-square test"), "The-chi-square-test")).to_contain_text("Observed: 12.0")
    visitor.tab("Does more text help?")
    expect(chart(visitor, "Does-more-text-help").locator(".legendtext")).to_have_count(5)

    visitor.go("Who wrote which part?").tab("Does the plain vote agree?")
    expect(chart(visitor, "The-plain-vote")).to_contain_text("Punctuation")


def test_the_page_gives_the_apis_table_and_keeps_names_as_text(visitor, writers, tmp_path):
    names = ["<img src=x onerror=alert(1)>", "![a](b.png) $x$", "作者"]
    known = writers.save(writers.known(names), tmp_path / "known")
    questioned = writers.save(writers.unsigned(names, stem="**t**"), tmp_path / "questioned")
    visitor.drop("known", known).drop("questioned", questioned).go("Who wrote this?")
    saved = pd.read_csv(visitor.download("Download CSV"))
    expected = readable(attribute(known, questioned))
    assert saved.Verdict.tolist() == expected.Verdict.tolist() == names
    assert saved["Their chance"].tolist() == expected["Their chance"].tolist()
    expect(chart(visitor, "How-sure-is-that")).to_contain_text(names[0])
    visitor.shows(f"written by {names[0]}")
    assert visitor.page.get_by_test_id("stMain").locator("img").count() == 0


def test_a_link_holds_the_text_and_the_method(visit):
    first = visit("attribute?example=presidents").choose("Text", "Text E")
    first.tab("One hand throughout?").shows("The closest candidate changes, between Jefferson and Monroe")
    first.tab("Why?").choose("Compare with", "Jefferson").choose("Part to read", "3")
    first.shows("This is part 3 of 3")
    first.choose("Text", "Text A").shows("to tell Jefferson from").shows("Passage by passage")
    assert "This is part 3" not in first.text
    first.choose("Text", "Text E").choose("Compare with", "Washington")
    first.page.get_by_text("Settings", exact=True).click()
    first.choose("Method", "Cosine Delta").shows("Text E is closest to")
    second = visit(first.page.url.removeprefix(f"{first.url}/"))
    expect(second.page.locator(".detail")).to_have_text(first.page.locator(".detail").inner_text())
    second.shows("Text E is closest to")
    second.shows("to tell Monroe from Washington")


def test_same_author_takes_the_other_known_authors_as_reference(visitor, writers, tmp_path):
    visitor.drop("known", writers.save(writers.known(["Author A"]), tmp_path / "one") / "Author A")
    visitor.drop("questioned", writers.save(writers.unsigned(["Author C"]), tmp_path / "questioned"))
    visitor.go("Who wrote this?").shows("two or more known authors")
    visitor.go("Same author?").shows("five or more other people")
    others = writers.save(writers.known([f"Author {name}" for name in "BCDE"]), tmp_path / "others")
    visitor.go("Texts").drop("known", others).go("Same author?")
    expect(visitor.choose("Candidate", "Author C").answer).to_contain_text("support for the same author")
    visitor.tab("Methods").shows("the ratio wrongly supports").tab("How does it compare?")
    expect(chart(visitor, "Where-the-text-stands")).to_contain_text("Other people")
    assert "ENFSI" in visitor.download("Download the report").read_text(encoding="utf-8")
