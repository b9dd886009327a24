"""Links, reports, and several visitors on one server."""

import time

import psutil
from playwright.sync_api import expect


def test_a_link_is_right_as_the_first_visit_to_a_server(visit, start_server):
    sender = visit()
    sender.page.get_by_role("button", name="See an example").click()
    expect(sender.answer).to_be_visible()
    sender.settle()
    sender.shows("The true answer")
    link = sender.page.get_by_test_id("stCode").inner_text()
    assert link == sender.page.url

    reader = visit(link.removeprefix(f"{sender.url}/"), server=start_server())
    expect(reader.answer).to_have_text(sender.answer.inner_text())
    expect(reader.page).to_have_title("Who wrote this?")
    reader.go("Texts").shows("See an example")


def test_the_report_downloads_and_draws_its_charts_offline(visit, tmp_path):
    visitor = visit("attribute?example=presidents")
    answer = visitor.answer.inner_text()
    report = tmp_path / "report.html"
    report.write_bytes(visitor.download("Download the report").read_bytes())
    visitor.page.context.set_offline(True)
    visitor.page.goto(report.as_uri())
    expect(visitor.answer).to_have_text(answer)
    expect(visitor.page.locator(".chart .main-svg").first).to_be_visible()
    expect(visitor.page.get_by_role("columnheader", name="SHA-256")).to_be_visible()


def test_an_example_leaves_the_visitors_texts_and_their_texts_stay_out_of_the_address(
    visitor, writers, tmp_path
):
    visitor.drop("known", writers.save(writers.known(), tmp_path / "known"))
    visitor.go("Who wrote this?").page.get_by_role("button", name="See an example").click()
    expect(visitor.page.get_by_text("The true answer")).to_be_visible()
    visitor.settle().go("Texts").shows("15 known texts")
    visitor.drop("questioned", writers.save(writers.unsigned(["Author B"]), tmp_path / "questioned"))
    expect(visitor.go("Who wrote this?").answer).to_contain_text("Author B")
    assert visitor.page.url == f"{visitor.url}/attribute"


def test_ten_visitors_at_once_each_get_their_own_answer(visit, writers, tmp_path):
    visitors = {}
    for letter in "ABCDEFGHIJ":
        authors = [f"Author {letter}{number}" for number in range(3)]
        visitors[letter] = visitor = visit()
        visitor.drop("known", writers.save(writers.known(authors), tmp_path / letter / "known"))
        visitor.drop("questioned", writers.save(writers.unsigned(authors[1:2]), tmp_path / letter / "text"))
    for visitor in visitors.values():
        visitor.page.get_by_role("button", name="Who wrote this?").click()
    for letter, visitor in visitors.items():
        expect(visitor.answer).to_contain_text(f"Author {letter}1")
        text = visitor.settle().text
        assert [other for other in visitors if f"Author {other}1" in text] == [letter]


def test_memory_is_given_back_when_the_last_visitor_leaves(visit, start_server, writers, tmp_path):
    server = start_server("--server.disconnectedSessionTTL=2")
    process, size = psutil.Process(server.pid), 30_000_000
    page = writers.text("Author A") + "\n\n"
    for number in range(10):
        (tmp_path / f"{number}.txt").write_text(f"Part {number}. " + page * (size // 10 // len(page)))
    visitor = visit(server=server).drop("questioned", *tmp_path.glob("*.txt"))
    visitor.shows("10 questioned texts")
    loaded = process.memory_info().rss
    visitor.page.close()
    for _ in range(300):
        if process.memory_info().rss < loaded - 3 * size:
            break
        time.sleep(0.2)
    assert process.memory_info().rss < loaded - 3 * size
