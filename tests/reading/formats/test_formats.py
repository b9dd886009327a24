"""Each format gives the body text, and only that."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from docx.oxml import parse_xml
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_files import (
    PARAGRAPHS,
    TEXT,
    WORD,
    WRITERS,
    epub,
    html,
    kinds,
    one,
    opendocument,
    pdf,
    printed,
    refusal,
    saved,
    tei,
    tokens,
    typeset,
    word,
    zipped,
)

from attribution.reading import read_files
from attribution.reading.drafts import CODE, COMMENTS, DELETED, FIGURES, FRONT, MARGINS, NAVIGATION, NOTES

UNPRINTED = sorted(set(WRITERS) - {"pdf"})


@pytest.mark.parametrize("ending", WRITERS)
def test_one_text_gives_the_same_tokens_in_every_format(ending):
    assert tokens(one(f"a.{ending.upper()}", WRITERS[ending](PARAGRAPHS)).text) == tokens(TEXT)


@pytest.mark.parametrize("ending", UNPRINTED)
def test_any_script_and_its_paragraphs_survive(ending):
    paragraphs = ["Всё смешалось в доме.", "满纸荒唐言，𠮷一把辛酸泪。", "שלום עולם 😀"]
    assert one(f"a.{ending}", WRITERS[ending](paragraphs)).text == "\n\n".join(paragraphs)


@settings(max_examples=8)
@given(
    st.lists(
        st.from_regex(r"[A-Zé]a( ([b-t][aeü]){1,4}(’s)?[,;]?){1,20}\.", fullmatch=True),
        min_size=1,
        max_size=4,
    )
)
def test_any_prose_reads_the_same_in_every_format(paragraphs):
    for ending, write in WRITERS.items():
        assert tokens(one(f"a.{ending}", write(paragraphs)).text) == tokens(" ".join(paragraphs)), ending


@pytest.mark.parametrize("ending", ["docx", "odt", "rtf", "html"])
def test_wrapped_text_pasted_a_line_to_a_paragraph_keeps_its_real_paragraphs(ending):
    wrapped = "\n\n".join(textwrap.fill(paragraph, 50) for paragraph in PARAGRAPHS)
    assert one(f"a.{ending}", WRITERS[ending](wrapped.split("\n"))).text == wrapped


@pytest.mark.parametrize(
    ("name", "ending"), [("a.doc", "rtf"), ("a.doc", "docx"), ("a.txt", "html"), ("a", "pdf")]
)
def test_a_renamed_file_is_read_as_what_it_is(name, ending):
    assert tokens(one(name, WRITERS[ending](PARAGRAPHS)).text) == tokens(TEXT)


def test_word_tracked_changes_fields_and_margins():
    document = word(["Kept"])
    document.sections[0].header.paragraphs[0].text = "Running head"
    for xml in (
        "<w:del {}><w:r><w:delText> struck</w:delText></w:r></w:del>",
        "<w:moveFrom {}><w:r><w:t> moved</w:t></w:r></w:moveFrom>",
        "<w:r {}><w:rPr><w:vanish/></w:rPr><w:t> hidden</w:t></w:r>",
        "<w:r {}><w:instrText>PAGEREF x</w:instrText></w:r>",
        "<w:ins {}><w:r><w:t> and add</w:t></w:r>\n  <w:r><w:t>ed.  Twice.</w:t></w:r></w:ins>",
    ):
        document.paragraphs[0]._p.append(parse_xml(xml.format(WORD)))
    document.add_comment(document.paragraphs[0].runs[0], "A comment")
    document.add_heading("Next", 2)
    document.add_table(1, 1).cell(0, 0).text = "A cell."
    read = one("a.docx", saved(document))
    assert read.text == "Kept and added.  Twice.\n\nNext\n\nA cell."
    assert kinds(read) == {DELETED, MARGINS, NOTES}
    assert [(read.text[h.start :][:4], h.level) for h in read.headings] == [("Next", 2)]


def test_word_emoji_are_read_from_their_fallback():
    document = word(["See you "])
    either = '<AlternateContent xmlns="mc"><Choice><symEx/></Choice><Fallback><w:t>😊</w:t></Fallback>'
    document.paragraphs[0]._p.append(parse_xml(f"<w:r {WORD}>{either}</AlternateContent></w:r>"))
    assert one("a.docx", saved(document)).text == "See you 😊"


def test_opendocument_text_in_a_shape_is_left_out():
    shape = '<custom-shape xmlns="draw"><text:p>A label</text:p></custom-shape>'
    assert one("a.odt", opendocument(f"<text:p>One {shape}sentence.</text:p>")).text == "One sentence."


def test_opendocument_notes_and_changes():
    body = (
        "<text:tracked-changes><text:deletion><text:p>struck</text:p></text:deletion>"
        "</text:tracked-changes>"
        "<text:p>Kept<text:note><text:note-citation>1</text:note-citation><text:p>A note</text:p></text:note>"
        " on. <text:s/>Next<text:line-break/>line</text:p>"
    )
    read = one("a.odt", opendocument(body))
    assert (read.text, kinds(read)) == ("Kept on.  Next\nline", {DELETED, NOTES})


def test_rtf_links_notes_changes_and_code_pages():
    source = (
        r"{\rtf1\ansi\ansicpg1251{\header Head\par}\'cc\'e8\'f0 {\field{\*\fldinst{HYPERLINK "
        r'"https://example.org"}}{\fldrslt{link}}}{\footnote A note}{\deleted gone} kept '
        r"\deleted lost\deleted0 "
        r"here.\par A\cell B\cell\row}"
    )
    read = one("a.rtf", source)
    assert (read.text, kinds(read)) == ("Мир link kept here.\n\nA\n\nB", {MARGINS, NOTES, DELETED})


def test_a_web_page_without_its_furniture():
    body = (
        "<nav>Home</nav><header>Site</header><script>var x;</script><article><header><h1>Title</h1></header>"
        '<p>Ke<b>pt</b><sup><a href="#n1">1</a></sup> <del>not</del> text'
        '<span class="pagenum">[7]</span>.</p>'
        "<pre><code>print(1)</code></pre><pre>Verse stays\nas it is</pre><p>漢<ruby>字<rt>じ</rt></ruby></p>"
        '<div class="footnotes">1. A note</div><h2 id="footnotes">Footnotes in history</h2></article>'
    )
    read = one("a.html", html(body))
    assert read.text == "Title\n\nKept text.\n\nVerse stays\nas it is\n\n漢字\n\nFootnotes in history"
    assert kinds(read) == {NAVIGATION, MARGINS, NOTES, DELETED, CODE}


def test_a_page_with_hundreds_of_unclosed_tags_is_read_to_its_end():
    assert one("a.html", html("<font>word " * 600 + "end")).text.endswith("word end")


def test_markdown_without_code_notes_and_front_matter():
    source = "---\nauthor: A\n---\n# Title {#t}\n\nSome *kept*[^1] [words](https://example.org).\n"
    read = one("a.markdown", source + "\n```\nx = 1\n```\n\n![A picture](a.png)\n\n[^1]: A note.\n")
    assert (read.text, kinds(read)) == ("Title\n\nSome kept words.", {FRONT, CODE, NOTES})


def test_tei_in_its_editors_reading():
    body = (
        '<p>A <choice><sic>teh</sic><corr>the</corr></choice> ex\n<lb break="no"/>ample<note>A note</note>'
        "<fw>12</fw> <del>old</del><add>new</add> caf&eacute;.</p>"
    )
    read = one("a.xml", tei(body, '<!DOCTYPE TEI SYSTEM "absent.dtd">'))
    assert read.text == "A the example new café."
    assert kinds(read) == {FRONT, NOTES, MARGINS, DELETED}


def test_pdf_running_heads_page_numbers_and_footnotes(writers):
    bodies = [writers.text("Author A", page, 120).split("\n\n") for page in range(6)]
    pages = [
        printed(str(41 + n), 40, x=300) + printed(("The Title", "An Author")[n % 2], 760) + typeset(body)
        for n, body in enumerate(bodies)
    ]
    pages[2] += (
        printed("Called.", 300) + printed("1", 304, 6, 114) + printed("1 A note in small print.", 90, 8)
    )
    bodies[2].append("Called.")
    read = one("a.pdf", pdf(pages))
    assert tokens(read.text) == tokens(" ".join(" ".join(body) for body in bodies))
    assert kinds(read) == {MARGINS, NOTES}


def test_pdf_letterhead_and_broken_words():
    lines = ["It is a well-known exam-", "ple, and so well-", "known that we stop."]
    page = printed("Head office", 760) + b"".join(printed(line, 700 - 12 * n) for n, line in enumerate(lines))
    assert one("a.pdf", pdf([page])).text == "It is a well-known example, and so well-known that we stop."


def test_pdfs_can_be_read_by_many_visitors_at_once(writers):
    texts = [writers.text("Author A", number, 100) for number in range(12)]
    with ThreadPoolExecutor(6) as pool:
        read = pool.map(lambda text: one("a.pdf", WRITERS["pdf"](text.split("\n\n"))).text, texts)
    assert [text.split() for text in read] == [text.split() for text in texts]


PICTURE = b"BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI"
LOCK = b"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>" % (b"11" * 32, b"22" * 32)
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
DRM = {"META-INF/encryption.xml": '<e><CipherReference URI="book/page%209.xhtml"/></e>'}


@pytest.mark.parametrize(
    ("name", "data", "cure"),
    [
        ("scan.pdf", pdf([PICTURE]), "OCR"),
        ("locked.pdf", pdf([typeset(PARAGRAPHS)], LOCK), "password"),
        ("old.doc", OLD_OFFICE, "save it as .docx"),
        ("locked.docx", OLD_OFFICE, "password"),
        ("locked.odt", zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
        ("locked.epub", epub(["<p>Text</p>"], DRM), "without protection"),
        ("cut.docx", WRITERS["docx"](PARAGRAPHS)[:900], "save a new copy"),
        ("cut.zip", b"PK\3\4 and no more", "save a new copy"),
        ("data.xml", "<settings>on</settings>", "not TEI"),
        ("photo.jpg", b"\xff\xd8\xff", "OCR"),
        ("photo.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "Not a text file"),
        ("book.xls", OLD_OFFICE, ".xlsx"),
        ("empty.txt", b"", "No words"),
        ("empty.docx", saved(word([])), "No words"),
        ("marks.txt", " \n* * *\n", "No words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_with_the_cure(name, data, cure):
    assert cure in refusal(name, data)


def test_a_partly_scanned_pdf_says_so():
    corpus = read_files([("a.pdf", pdf([typeset(PARAGRAPHS), PICTURE]))])
    assert len(corpus) == 1
    assert "OCR" in corpus.notes[0]


@given(st.sampled_from(sorted(WRITERS)), st.integers(0, 2000), st.binary(max_size=20))
def test_a_damaged_file_is_read_or_noted_and_never_raises(ending, at, noise):
    data = WRITERS[ending](PARAGRAPHS)
    data = data.encode() if isinstance(data, str) else data
    corpus = read_files([(f"a.{ending}", data[:at] + noise + data[at + 9 :])])
    assert corpus.documents or corpus.notes
    assert "The app failed" not in "".join(corpus.notes)


def test_format_libraries_are_not_imported_for_plain_text():
    script = (
        "import sys; from attribution.reading import read_files; read_files([('a.txt', b'Words.')]); "
        "print({'lxml', 'pypdfium2', 'openpyxl', 'markdown_it', 'striprtf'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_sites_comments_and_furniture():
    body = (
        '<div class="cookie-banner">We use cookies.</div><ul><li><a href="/">Home</a></li><li>'
        '<a href="/a">Us</a></li></ul><div class="layout-sidebar"><form>'
        '<div class="post tag-social"><p>The ferry left at six.</p><p>Nobody waved.</p>'
        '<div class="share-buttons">Share this</div></div></form><div id="sidebar"><p>Me</p></div></div>'
        f'<section id="comments"><p>{"lol same here " * 30}</p></section>'
    )
    read = one("a.html", html(body) + "<p>A postscript.</p>")
    assert read.text == "The ferry left at six.\n\nNobody waved.\n\nA postscript."
    assert kinds(read) == {COMMENTS, NAVIGATION}


def test_indented_markdown_is_prose():
    assert one("a.md", "One.\n\n\tTwo.\n\n    Three.\n").text == "One.\n\nTwo.\n\nThree."


def test_words_drop_capitals_and_embedded_pages():
    capital = '<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr><w:r><w:t>T</w:t></w:r></w:p>'
    body = f'{capital}<w:p><w:r><w:t>he ferry.</w:t></w:r></w:p><w:altChunk id="a"/><w:altChunk id="b"/>'
    parts = {
        "word/document.xml": f"<w:document {WORD}>{body}</w:document>",
        "word/_rels/document.xml.rels": '<r><l Id="a" Target="a.mht"/><l Id="b" Target="/b.docx"/></r>',
        "word/a.mht": "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\nIt l=\neft.",
        "b.docx": WRITERS["docx"](["It sank."]),
    }
    assert one("a.docx", zipped(parts)).text == "The ferry.\n\nIt left.\n\nIt sank."


def test_teis_entities_ids_and_alternatives():
    body = (
        '<p xml:id="1">A kni&yogh;t of <app>\n<rdg>old</rdg>\n<rdg>yore</rdg></app>, wi<choice>\n'
        "<unclear>t</unclear>\n<unclear>c</unclear>\n</choice>h <app><rdg>no</rdg><lem>a</lem></app> "
        's<subst>\n<del>p</del>\n<add>w</add>\n</subst>o<supplied>r</supplied>d.</p><p xml:id="1">So.</p>'
    )
    doctype = '<!DOCTYPE TEI [<!ENTITY yogh "&#541;">]>'
    assert one("a.xml", tei(body, doctype)).text == "A kniȝt of old, with a sword.\n\nSo."
    outside = tei("<p>A kni&yogh;t.</p>", '<!DOCTYPE TEI SYSTEM "absent.dtd">')
    assert "defined in another file" in read_files([("a.xml", outside.encode())]).notes[0]


def test_the_works_of_one_tei_file_stay_apart():
    work = (
        "<TEI><teiHeader><titleStmt><title>{0}</title><author><forename>A.</forename><surname>{1}</surname>"
        "</author></titleStmt></teiHeader><text><body><p>Of {0}.</p></body></text></TEI>"
    )
    data = f"<teiCorpus>{work.format('Tides', 'Ash')}{work.format('Rain', 'Birch')}</teiCorpus>"
    assert [(d.name, d.author, d.text) for d in read_files([("a.xml", data.encode())])] == [
        ("a.xml/1 Tides", "A. Ash", "Of Tides."),
        ("a.xml/2 Rain", "A. Birch", "Of Rain."),
    ]


def test_latex_without_its_apparatus():
    source = r"""\documentclass{article}\newcommand{\boat}{ferry}\title{A title}
\begin{document}\maketitle
\section*{The \emph{caf\'e}}\label{a}
The \boat{} left\footnote{A {note}.} at six~\citep[p.~2]{b}, % a comment
``on time''---at 5\% of $x^2$ cost (\ref{a}).
\begin{figure}\caption{A boat}\end{figure}\begin{equation}a=b\end{equation}

\begin{itemize}\item See \href{https://example.org}{this}.\end{itemize}
\begin{verbatim}x = {\end{verbatim}
\end{document} Left over."""
    read = one("a.tex", source)
    assert read.text == "The café\n\nThe ferry left at six, “on time”—at 5% of cost.\n\nSee this."
    assert (kinds(read), len(read.headings)) == ({FRONT, NOTES, CODE, FIGURES}, 1)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"See \url{https://example.org/a%20b} now.", "See now."),
        (r"See \href{https://example.org/a%20b}{this} now.", "See this now."),
        ("%\\begin{comment}\nKept.\n%\\end{comment}\n", "Kept."),
        ("% \\iffalse\nKept.", "Kept."),
        ("A line.\\\\% gone", "A line."),
        (r"Type \verb|%|here.", "Type here."),
    ],
)
def test_latex_comments_start_where_tex_starts_them(source, text):
    assert one("a.tex", f"{source}\n\nThe end.").text == f"{text}\n\nThe end."


def test_an_error_of_ours_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setattr("attribution.reading.formats.docx._role", None)
    assert "no fault of the file" in refusal("a.docx", WRITERS["docx"](PARAGRAPHS))
