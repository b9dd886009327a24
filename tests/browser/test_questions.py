import pandas as pd
from playwright.sync_api import expect

from attribution import attribute
from attribution.report.attribute import readable


def chart(visitor, title):
    """The chart under a heading, once Plotly has drawn it."""
    found = visitor.page.locator(f"[class*='{title}'] .js-plotly-plot")
    expect(found.locator(".main-svg").first).to_be_visible()
    return found


def choose(visitor, label, option):
    box = visitor.page.get_by_role("combobox", name=label)
    box.scroll_into_view_if_needed()
    visitor.settle()  # Scrolling would close the list.
    box.click()
    visitor.page.get_by_role("option", name=option).click()
    return visitor.settle()


def test_from_dropped_folders_to_both_published_methods(visitor, writers, tmp_path):
    known = writers.save(writers.known(), tmp_path / "known")
    visitor.drop("known", *known.iterdir())
    visitor.drop(
        "questioned", writers.save(writers.unsigned(["Author B"]), tmp_path / "disputed") / "text1.txt"
    )
    book = writers.unsigned(["Author A", "Author C"] * 4, words=1200, stem="chapter")
    visitor.drop("book", writers.save(book, tmp_path / "book"))

    visitor.go("Who wrote this?")
    expect(visitor.answer).to_contain_text("probably written by Author B")
    expect(visitor.page.locator(".passage mark").first).to_be_visible()
    assert "4 of the 4 methods put Author B first" in visitor.text
    visitor.page.get_by_text("Settings", exact=True).click()
    choose(visitor, "Method", "Bigram scoring")
    expect(visitor.answer).to_contain_text("closest to Author B")
    assert "The shared bigrams" in visitor.text
    assert "What the equal-length rule left out" in visitor.text

    visitor.go("How reliable is it?")
    expect(visitor.answer).to_contain_text("unlikely to be luck")
    expect(chart(visitor, "Does-more-text-help").locator(".legendtext")).to_have_count(5)
    expect(chart(visitor, "The-chi-square-test")).to_contain_text("Observed: 12.0")
    expect(chart(visitor, "Who-is-mistaken-for-whom")).to_contain_text("Author C")

    visitor.go("Who wrote each chapter?")
    expect(chart(visitor, "The-plain-vote")).to_contain_text("Punctuation")


def test_the_page_gives_the_apis_table_and_keeps_names_as_text(visitor, writers, tmp_path):
    names = ["<img src=x onerror=alert(1)>", "![a](b.png) $x$", "作者"]
    known = writers.save(writers.known(names), tmp_path / "known")
    questioned = writers.save(writers.unsigned(names, stem="**t**"), tmp_path / "questioned")
    visitor.drop("known", known).drop("questioned", questioned).go("Who wrote this?")
    saved = pd.read_csv(visitor.download("Download CSV"))
    expected = readable(attribute(known, questioned))
    assert saved.Verdict.tolist() == expected.Verdict.tolist() == names
    assert saved["Probability among these"].tolist() == expected["Probability among these"].tolist()
    expect(chart(visitor, "How-sure-is-that")).to_contain_text(names[0])
    assert f"written by {names[0]}" in visitor.text
    assert visitor.page.get_by_test_id("stMain").locator("img").count() == 0


def test_a_link_holds_the_text_and_the_method(visit):
    first = choose(visit("attribute?example=presidents"), "Text", "Text E")
    assert "The closest candidate changes, between Jefferson and Monroe" in first.text
    choose(choose(first, "Compare with", "Jefferson"), "Part to read", "3")
    assert "This is part 3 of 3" in first.text
    assert "to tell Jefferson from" in choose(first, "Text", "Text A").text
    choose(choose(first, "Text", "Text E"), "Compare with", "Washington")
    first.page.get_by_text("Settings", exact=True).click()
    choose(first, "Method", "Cosine Delta")
    second = visit(first.page.url.removeprefix(f"{first.url}/"))
    expect(second.page.locator(".detail")).to_have_text(first.page.locator(".detail").inner_text())
    assert "Text E is closest to" in second.text
    assert "to tell Monroe from Washington" in second.text


def test_same_author_takes_the_other_known_authors_as_reference(visitor, writers, tmp_path):
    visitor.drop("known", writers.save(writers.known(["Author A"]), tmp_path / "one") / "Author A")
    visitor.drop("questioned", writers.save(writers.unsigned(["Author C"]), tmp_path / "disputed"))
    assert "Add a folder for at least one more author" in visitor.go("Who wrote this?").text
    assert "5 or more separate reference works" in visitor.go("Same author?").text
    others = writers.save(writers.known([f"Author {name}" for name in "BCDE"]), tmp_path / "others")
    visitor.go("Texts").drop("known", others).go("Same author?")
    expect(choose(visitor, "Candidate", "Author C").answer).to_contain_text("support for the same author")
    expect(chart(visitor, "Where-the-text-stands")).to_contain_text("Other people")
    assert "ENFSI" in visitor.download("Download the report").read_text(encoding="utf-8")
