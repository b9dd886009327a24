"""The style map, in a browser."""

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect


def test_from_folders_to_a_labelled_tree_in_print(visitor, writers, tmp_path):
    known = writers.known(words=1500)
    folder = writers.save(known, tmp_path / "known")
    rows = (f"{text.name},{('letter', 'sermon')[at % 2]}" for at, text in enumerate(known))
    (folder / "metadata.csv").write_text("\n".join(["file,genre", *rows]))
    visitor.drop("known", folder).go("Style map")
    expect(visitor.answer).to_contain_text("15 are closest in style to another text by the same author")
    expect(visitor.page.locator(".js-plotly-plot")).to_have_count(2)

    with visitor.running():
        visitor.page.get_by_role("button", name="Figure for print").nth(1).click()
    expect(visitor.page.locator(".st-key-printed .gtitle")).to_contain_text("Ward's tree")
    drawn = visitor.download("Save as SVG").read_text(encoding="utf-8")
    assert all(words in drawn for words in ('width="643"', "Author A: 1", "Ward's distance", "bootstrap"))
    with Image.open(visitor.download("Save as PNG")) as picture:
        assert (picture.width, *picture.info["dpi"]) == pytest.approx((17 / 2.54 * 300, 300, 300), abs=3)
    visitor.page.keyboard.press("Escape")

    visitor.tab("Author, or genre?").shows("sort better by author than by “genre”")
    visitor.choose("Colour by", "genre").shows("sermon")
    visitor.tab("Methods and tables").choose("Table", "Frequencies")
    assert pd.read_csv(visitor.download("Download CSV")).shape == (15, 501)
    visitor.tab("Which words differ?").choose("with this one", "Author C").shows("Author C prefers")
    visitor.tab("Does it survive other settings?").shows("formed under more than half")
    assert "Author C prefers" in visitor.download("Download the report").read_text(encoding="utf-8")


def test_the_example_names_its_questioned_texts_until_they_are_taken_off(visit):
    visitor = visit("style_map?example=presidents", dark=True)
    label = visitor.page.locator(".textpoint", has_text="Text A")
    expect(label).to_have_count(2)  # On the map and in the tree.
    visitor.page.get_by_text("Settings", exact=True).click()
    visitor.page.get_by_role("button", name="Questioned").click()
    expect(label).to_have_count(0)
    visitor.press("Use your own texts")
    expect(visitor.page.locator(".zone[data-role=known]")).to_be_visible()
