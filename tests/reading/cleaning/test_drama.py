"""Of a play only the speeches are kept, with its acts and scenes as headings."""

import pytest
from sample_files import WRITERS, kinds, one, tei

from attribution.reading import from_text
from attribution.reading.books import chapters, play_cuts
from attribution.reading.documents import ACT
from attribution.reading.drafts import DIRECTIONS, SPEAKERS

NAMES = ["Steward", "Mrs. Lane", "First Boatman"]
SPEECHES = [
    f"The ferry leaves at {hour}, and I am told\nThat none may board it later." for hour in range(1, 7)
]
PLACES = ["Act 1, scene 1", "Act 1, scene 2", "Act 2, scene 1"]
HEADINGS = ["ACT I\n\nSCENE I. A quay.", "SCENE II. An inn.", "ACT II. SCENE I."]
STYLES = {
    "name above": lambda name, speech: f"{name.upper()}.\n{speech}\n\n",
    "bare name above": lambda name, speech: f"{name.upper()}\n{speech} [He sits.]\n\n",
    "name apart": lambda name, speech: f"{name.upper()}, aside.\n\n{speech}\n\n",
    "no blank lines": lambda name, speech: f"  {name.upper()}. {speech}      Exit\n",
    "colon": lambda name, speech: f"{name.upper()}: {speech}\n\n[_Exit._]\n\n",
    "italics": lambda name, speech: f"_{name}._ {speech}\n\nEnter a Porter.\n\n",
    "parentheses": lambda name, speech: f"{name} (rising). {speech} (Sits down.)\n\n",
}


def play(style):
    scene = "".join(STYLES[style](NAMES[at % 3], speech) for at, speech in enumerate(SPEECHES))
    front = "THE FERRY\n\nACT I\nScene I. A quay\nACT II\n\nDramatis Personae\n\nSTEWARD.\nA porter\n\n"
    settings = zip(HEADINGS, ("Night", "Dawn", "Noon"), strict=True)
    return front + "".join(f"{heading}\n\n{hour}. A bell rings.\n\n{scene}" for heading, hour in settings)


@pytest.mark.parametrize("style", STYLES)
def test_a_play_in_plain_text(style):
    document = from_text(play(style), "play")
    assert document.text == "\n\n".join(SPEECHES * 3)
    assert {SPEAKERS, DIRECTIONS} <= kinds(document)
    assert [cut.title for cut in play_cuts(document)] == PLACES
    assert [scene.text for scene in chapters(document)] == ["\n\n".join(SPEECHES)] * 3
    assert [cut.title for cut in play_cuts(document, ACT)] == ["Act 1", "Act 2"]


@pytest.mark.parametrize("ending", ["docx", "html", "pdf"])
def test_a_play_in_another_format(ending):
    document = one(f"a.{ending}", WRITERS[ending](play("colon").split("\n\n")[3:]))
    assert document.text.split() == " ".join(SPEECHES * 3).split()


def test_a_prologue_a_soliloquy_and_a_direction_after_a_name():
    soliloquy = " ".join(SPEECHES * 3).replace("\n", " ")
    text = (
        play("colon").replace("A porter", "\nPROLOGUE: Hear us.") + "STEWARD, alone: Gone.\n\nSCENE II.\n\n"
    )
    speeches = from_text(text + soliloquy, "play").text.split("\n\n")
    assert speeches == ["Hear us.", *SPEECHES * 3, "Gone.", soliloquy]


def test_a_play_in_tei():
    speech = "<sp><speaker>A.</speaker> <l>One, <stage>aside</stage> two,</l>\n<lg><l>three.</l></lg></sp>"
    body = (
        f'<div type="act" n="1"><head>PROLOGUE</head>{speech}</div>'
        f'<div type="act" n="2"><head>ACTE I</head><stage>A quay.</stage>'
        f'<div type="scene"><head>SCÈNE PREMIÈRE. Le Roi.</head>{speech}{speech}</div>'
        f'<div type="scene" n="2">{speech}</div></div>'
    )
    document = one("a.xml", tei(body))
    assert document.text == "\n\n".join(["One, two,\nthree."] * 4)
    assert [(heading.start, heading.level, heading.title) for heading in document.headings] == [
        (0, 1, "Prologue"),
        (18, 1, "Act 1"),
        (18, 2, "Scene 1"),
        (54, 2, "Scene 2"),
    ]


def test_prose_is_no_play_though_it_quotes_one(writers):
    dialogue = "".join(STYLES["colon"](NAMES[at % 2], "Yes.") for at in range(20))
    for text in (
        f"{writers.text('Author A', words=2000)}\n\n{dialogue}The end.",
        "\n\n".join(["Yes. It was so.", "No. It was not.", "Mr. Lane. He knew."] * 9),
    ):
        assert from_text(text, "a").text == text
