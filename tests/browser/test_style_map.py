"""The style map, in a browser."""

from playwright.sync_api import expect


def test_dropped_folders_are_mapped_and_contrasted(visitor, writers, tmp_path):
    visitor.drop("known", writers.save(writers.known(words=1500), tmp_path / "known")).go("Style map")
    expect(visitor.answer).to_contain_text("15 are closest in style to another text by the same author")
    expect(visitor.page.locator(".js-plotly-plot")).to_have_count(4)
    assert "Author B prefers" in visitor.text

    box = visitor.page.get_by_role("combobox", name="with this one")
    box.scroll_into_view_if_needed()
    visitor.settle()  # A scroll closes the list.
    box.click()
    visitor.page.get_by_role("option", name="Author C").click()
    assert "Author C prefers" in visitor.settle().text
    assert "Author C prefers" in visitor.download("Download the report").read_text(encoding="utf-8")


def test_the_example_names_its_disputed_texts_until_they_are_taken_off(visit):
    visitor = visit("style_map?example=presidents", dark=True)
    label = visitor.page.locator(".textpoint", has_text="Text A")
    expect(label).to_have_count(2)  # On the map and in the tree.
    visitor.page.get_by_text("Disputed", exact=True).click()
    expect(label).to_have_count(0)
