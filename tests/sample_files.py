"""Small files in each format, built in memory."""

import io
import textwrap
import zipfile
import zlib
from html import escape

import docx
import openpyxl

from attribution.features.tokens import tokenise
from attribution.reading import read_files

PARAGRAPHS = [
    "The café on the corner was well-known, and it’s said that “nobody” paid there — not even Zoë. "
    "She came every day at nine, and sat by the window with a résumé that she never finished.",
    "On the third of May the owner asked her for 12 francs & a reason. She laughed; he didn't ask again, "
    "and the matter was left where it lay until the autumn.",
]
TEXT = "\n\n".join(PARAGRAPHS)
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OFFICE = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text", "table")
)


def one(name, data):
    """The only document of a file."""
    corpus = read_files([(name, data.encode() if isinstance(data, str) else data)])
    assert len(corpus) == 1, corpus.notes
    return corpus.documents[0]


def refusal(name, data):
    """The note on a file that cannot be read, once it is seen that its neighbour is read."""
    corpus = read_files(
        [(name, data.encode() if isinstance(data, str) else data), ("fine.txt", b"All is well.")]
    )
    assert [document.name for document in corpus] == ["fine.txt"]
    (note,) = corpus.notes
    assert name in note
    return note


def tokens(text):
    found = tokenise([text])
    return found.vocabulary[found.ids].tolist()


def kinds(document):
    return {removal.kind for removal in document.removed}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def tagged(paragraphs, tag="p"):
    return "\n".join(f"<{tag}>{escape(paragraph)}</{tag}>" for paragraph in paragraphs)


def word(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return document


def html(body):
    return f"<!DOCTYPE html><html><head><title>A title</title></head><body>{body}</body></html>"


def tei(body, doctype=""):
    header = "<teiHeader><fileDesc><title>A title</title></fileDesc></teiHeader>"
    return f'{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body}</body></text></TEI>'


def opendocument(body, kind="text"):
    inner = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    return zipped({"content.xml": f"<office:document-content {OFFICE}>{inner}</office:document-content>"})


def epub(bodies, extra=None):
    """Pages are stored in the reverse of their reading order, under names that need escaping."""
    items = "".join(f'<item id="p{n}" href="page%20{9 - n}.xhtml"/>' for n in range(len(bodies)))
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(bodies)))
    head = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script/></head>'
    pages = {f"book/page {9 - n}.xhtml": f"{head}<body>{body}</body></html>" for n, body in enumerate(bodies)}
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/content.opf"/></container>',
            "book/content.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **dict(sorted(pages.items())),
            **(extra or {}),
        }
    )


def rtf(paragraphs):
    units = (memoryview(paragraph.encode("utf-16-le")).cast("h") for paragraph in paragraphs)
    spelt = ("".join(chr(unit) if 0 < unit < 128 else f"\\u{unit}?" for unit in each) for each in units)
    return "{\\rtf1\\ansi{\\fonttbl{\\f0 Times;}}" + "\\par\n".join(spelt) + "}"


def xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return saved(book)


def printed(text, y, size=10, x=72):
    """What a PDF's page says to draw one line."""
    return b"BT /F1 %g Tf %g %g Td <%s> Tj ET\n" % (size, x, y, text.encode("cp1252").hex().encode())


def typeset(paragraphs, top=720):
    page = b""
    for paragraph in paragraphs:
        for line in textwrap.wrap(paragraph, 70):
            page += printed(line, top)
            top -= 12
        top -= 8
    return page


def pdf(pages, trailer=b"", layers=1):
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b""]
    font = b"/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>>>"
    for content in pages:
        for _ in range(layers):
            content = zlib.compress(content, 1)
        filters = b"/FlateDecode" * layers
        objects.append(b"<</Length %d/Filter[%s]>>\nstream\n%s\nendstream" % (len(content), filters, content))
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents %d 0 R%s>>" % (len(objects), font)
        )
    kids = b" ".join(b"%d 0 R" % number for number in range(4, len(objects) + 1, 2))
    objects[1] = b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages))
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    end = b"trailer\n<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF" % (
        len(objects) + 1,
        trailer,
        len(data),
    )
    return data + table + end


WRITERS = {
    "txt": "\n\n".join,
    "md": "\n\n".join,
    "html": lambda paragraphs: html(tagged(paragraphs)),
    "xml": lambda paragraphs: tei(tagged(paragraphs)),
    "docx": lambda paragraphs: saved(word(paragraphs)),
    "odt": lambda paragraphs: opendocument(tagged(paragraphs, "text:p")),
    "epub": lambda paragraphs: epub([tagged([paragraph]) for paragraph in paragraphs]),
    "rtf": rtf,
    "xlsx": lambda paragraphs: xlsx([["text"], ["\n\n".join(paragraphs)]]),
    "pdf": lambda paragraphs: pdf([typeset(paragraphs)]),
}
