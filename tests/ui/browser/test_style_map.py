"""The style map, in a browser."""

from playwright.sync_api import expect


def test_dropped_folders_are_mapped_and_contrasted(visitor, writers, tmp_path):
    visitor.drop("known", writers.save(writers.known(words=1500), tmp_path / "known")).go("Style map")
    expect(visitor.answer).to_contain_text("15 are closest in style to another text by the same author")
    expect(visitor.page.locator(".js-plotly-plot")).to_have_count(4)
    visitor.shows("Author B prefers")

    visitor.choose("with this one", "Author C").shows("Author C prefers")
    assert "Author C prefers" in visitor.download("Download the report").read_text(encoding="utf-8")


def test_the_example_names_its_questioned_texts_until_they_are_taken_off(visit):
    visitor = visit("style_map?example=presidents", dark=True)
    label = visitor.page.locator(".textpoint", has_text="Text A")
    expect(label).to_have_count(2)  # On the map and in the tree.
    visitor.page.get_by_text("Questioned", exact=True).click()
    expect(label).to_have_count(0)
