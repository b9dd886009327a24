"""Nothing overlaps or is cut off, on a laptop, on a phone or in print."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

BOXES = "(found) => found.map((each) => each.getBoundingClientRect().toJSON()).filter((box) => box.width)"


def boxes(place, selector):
    return place.locator(selector).evaluate_all(BOXES)


def overlaps(found):
    return [
        (one, other)
        for one, other in combinations(found, 2)
        if min(one["right"], other["right"]) > max(one["left"], other["left"])
        and min(one["bottom"], other["bottom"]) > max(one["top"], other["top"]) + 2
    ]


@pytest.mark.parametrize(("place", "fewest"), [("laptop", 12), ("phone", 5), ("print", 12)])
def test_the_maps_labels_stand_apart(visit, place, fewest):
    visitor = visit("style_map?example=presidents", phone=place != "laptop")
    chart = visitor.page.locator(".js-plotly-plot").first
    if place == "print":
        with visitor.running():
            visitor.page.get_by_role("button", name="Figure for print").first.click()
        chart = visitor.page.locator(".st-key-printed")
    expect(chart.locator(".textpoint", has_text="Text A")).to_be_visible()
    labels = boxes(chart, ".textpoint text")
    assert len(labels) >= fewest
    assert overlaps(labels) == []


def test_a_phone_shows_every_tab_and_every_cell_and_scrolls_a_tree(visit):
    visitor = visit("attribute?example=presidents", phone=True).tab("Why?")
    expect(visitor.page.locator("td[data-title='Quoted from']").first).to_be_visible()
    assert max(box["right"] for box in boxes(visitor.page, "[role=tab], .wrapped td")) <= 390
    tree = visitor.open("style_map?example=presidents").page.locator("[class*=st-key-wide-]")
    expect(tree.locator(".main-svg").first).to_have_attribute("width", "640")
    assert tree.evaluate("(frame) => [frame.clientWidth < 390, frame.scrollWidth]") == [True, 640]


def test_in_print_every_column_has_its_name_and_the_caption_has_room(visitor, writers, tmp_path):
    texts = writers.unsigned(["Author A", "Author B"] * 6, stem="an unsigned essay ")
    visitor.drop("known", writers.save(writers.known(), tmp_path / "known"))
    visitor.drop("questioned", writers.save(texts, tmp_path / "questioned")).go("Who wrote this?")
    visitor.tab("Does it survive other settings?")
    printed = visitor.page.locator(".st-key-printed")
    for chart, ticks in ((0, 4), (1, 12)):
        with visitor.running():
            visitor.page.get_by_role("button", name="Figure for print").nth(chart).click()
        with visitor.running():
            visitor.page.get_by_label("Caption").fill("The book was grouped on random halves. " * 6)
            visitor.page.keyboard.press("Control+Enter")
        expect(printed.locator(".gtitle")).to_contain_text("The book")
        expect(printed.locator(".xtick text").filter(visible=True)).to_have_count(ticks)
        assert overlaps(boxes(printed, ".gtitle, .xtitle, .xtick text")) == []
        assert boxes(printed, ".gtitle")[0]["right"] < boxes(printed, ".main-svg")[0]["right"]
        visitor.page.keyboard.press("Escape")
        expect(printed).to_have_count(0)
