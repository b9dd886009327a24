"""The report on the whole case, from the page to paper."""

import pandas as pd
import pypdfium2
from playwright.sync_api import expect

from attribution.report.html import render
from attribution.report.sections import Report, Section

A4_TEXT_WIDTH = 718  # Pixels, between the margins.


def test_the_whole_case_gets_one_report_under_the_visitors_title(visitor, writers, tmp_path):
    visitor.drop("known", writers.save(writers.known(), tmp_path / "known"))
    visitor.drop("questioned", writers.save(writers.unsigned(["Author B"]), tmp_path / "questioned"))
    visitor.press("Report on the whole case").press("Add a title and notes")
    visitor.page.get_by_label("Title", exact=True).fill("The <b>letter</b>")
    visitor.page.get_by_label("Notes", exact=True).fill("For the committee.")
    visitor.press("Put them in the report").reload()
    with visitor.running():
        visitor.page.get_by_test_id("stCheckbox").get_by_text("How reliable is it?").click()
    report = tmp_path / "report.html"
    report.write_bytes(visitor.download("Download the report").read_bytes())

    page = visitor.page
    page.goto(report.as_uri())
    expect(page.locator("h1")).to_have_text("The <b>letter</b>")
    expect(page.locator("article > h2")).to_have_text(["Who wrote this?", "Style map"])
    expect(page.locator(".notes")).to_have_text("For the committee.")
    expect(page.locator(".chart .main-svg").first).to_be_visible()
    with pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True)) as printed:
        assert [round(side) for side in printed[0].get_size()] == [595, 842]


def test_wide_tables_fit_on_paper_with_no_word_broken(browser):
    names = [f"Hamilton/federalist{number}.txt" for number in range(30)]
    wide = pd.DataFrame(0.1234, names, names).rename_axis("Text")
    wordy = pd.DataFrame({f"Column {at}": ["Hamilton"] for at in range(14)} | {"Example": ["Words " * 60]})
    odd = pd.DataFrame({"Text": ["x" * 300], "Author": ["Hamilton"]})
    report = Report("Title", "Answer.", [Section("", table=table) for table in (wide, wordy, odd)], {}, "")
    with browser.new_page(viewport={"width": A4_TEXT_WIDTH, "height": 1000}) as page:
        page.emulate_media(media="print")
        page.set_content(render(report))
        assert page.evaluate("document.documentElement.scrollWidth") <= A4_TEXT_WIDTH
        lines = page.evaluate(
            """() => [...document.querySelectorAll("td, th")]
                .filter((cell) => cell.innerText.startsWith("Hamilton"))
                .map((cell) => {
                    const word = new Range();
                    word.setStart(cell.firstChild, 0);
                    word.setEnd(cell.firstChild, 8);
                    return word.getClientRects().length;
                })"""
        )
    assert set(lines) == {1}


def test_an_examples_report_has_the_settings_of_its_pages(visit):
    visitor = visit("attribute?example=presidents")
    visitor.page.get_by_text("Settings", exact=True).click()
    visitor.choose("Method", "Cosine Delta").shows("this method puts")
    answer = visitor.answer.inner_text()
    expect(visitor.go("Report").page.locator(".detail").first).to_have_text(answer)
