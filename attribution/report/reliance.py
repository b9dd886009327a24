"""What a reader needs in order to rely on a result: the method's name, and how often it errs."""

from collections.abc import Iterable

from attribution.evaluation.significance import Significance
from attribution.methods.attribute.evidence import Evidence
from attribution.methods.hands import Grouping, Segmentation, Vote
from attribution.methods.scorers.registry import method_named
from attribution.methods.verify.examination import Examination
from attribution.wording import counted, listed, percent, roughly

VERIFICATION = "Reference-normalised n-gram verification"
HANDS = {
    Grouping: "Consensus clustering of chapters",
    Segmentation: "Segmentation of a continuous text into hands",
    Vote: "Majority vote of four k-means clusterings",
}
HANDS_ERRORS = (
    "This cannot be measured on your text, since its true division is not known. One person's separate "
    "pieces are often taken for several hands, above all in different genres. Authors who write alike, and a "
    "hand with only a small share, are often missed. The rates on books of known authorship are in the "
    "software's documentation, under “How hands are found”."
)
ATTRIBUTION_LIMITS = (
    "The true author may be none of the candidates. The closest candidate is then still somebody.",
)
VERIFICATION_LIMITS = (
    "A likelihood ratio is not the chance of authorship, and it holds only against the kind of people that "
    "the text was compared with.",
)
_EASIER = (
    "That test leaves out texts by someone else, and texts in another genre than the known ones. On those "
    "the method errs more often."
)


def citable(method: str) -> str:
    """The name of a scorer in a paper, where “the default method” would say nothing."""
    return "Multi-view n-gram ridge attribution" if method == "auto" else method_named(method).title


def attribution_errors(evidence: Iterable[Evidence]) -> str:
    """The record on the known texts, at the length of each text whose evidence is shown."""
    records = sorted({each.record for each in evidence if each.record}, key=lambda record: record.words)
    if not records:
        return (
            "This could not be measured on these texts. It takes two or more separate works by each author."
        )
    rates = [
        f"On excerpts of about {roughly(record.words)} words from {counted(record.works, 'known work')}, "
        f"each left out of training, the closest candidate was the wrong one {1 - record.accuracy:.0%} of "
        f"the time (95% interval: {1 - record.high:.0%} to {1 - record.low:.0%})."
        for record in records
    ]
    return "\n\n".join([*dict.fromkeys(rates), _EASIER])


def verification_errors(examined: Examination) -> str:
    """How often the ratio supports the wrong side, at this text's length."""
    trials = examined.trials.dropna(subset="log10_lr")
    wrongly = {
        "reference": "supports the candidate for {} by other people",
        "known": "supports someone else for {} by the candidate",
    }
    counts = [
        wrongly[str(role)].format(f"{own.misleads.sum():,} of {counted(len(own), 'excerpt')}")
        for role, own in trials.groupby("role")
    ]
    sentences = [f"On your own texts at this length, the ratio wrongly {listed(counts)}."] if counts else []
    if examined.usual:
        sentences.append(
            f"On public texts of this length, with no reference texts, it wrongly supports the candidate for "
            f"{percent(examined.usual['others'])} of other people's texts, and someone else for "
            f"{percent(examined.usual['own'])} of the candidate's."
        )
    return " ".join(sentences) or "This could not be measured on these texts."


def evaluation_errors(test: Significance) -> str:
    return (
        f"It was wrong on {test.trials - test.correct:,} of {counted(test.trials, 'unseen work')}. {_EASIER}"
    )
