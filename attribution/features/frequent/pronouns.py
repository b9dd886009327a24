"""Personal, possessive and reflexive pronouns, which tell more of a text's narrator than of its author.

A form that is mostly something else, such as French “le” or Italian “la”, is not listed.
"""

import unicodedata

from attribution.errors import InputError
from attribution.features.commonest import commonest
from attribution.features.tokens import Tokens

PRONOUNS = {
    "English": """i me my mine myself we us our ours ourselves you your yours yourself yourselves thou thee
        thy thine thyself ye he him his himself she her hers herself it its itself they them their theirs
        themselves""",
    "German": """ich mich mir du dich dir er ihn ihm sie ihr ihnen es wir uns euch sich mein meine meinem
        meinen meiner meines dein deine deinem deinen deiner deines sein seine seinem seinen seiner seines
        ihre ihrem ihren ihrer ihres unser unsere unserem unseren unserer unseres euer eure eurem euren eurer
        eures""",
    "French": """je j me m moi tu te t toi il elle lui nous vous ils elles eux leur leurs se soi mon ma mes
        ton ta tes son sa ses notre nos votre vos mien mienne tien tienne sien sienne nôtre vôtre""",
    "Spanish": """yo me mí conmigo tú te ti contigo vos usted ustedes él ella ello le les se nosotros nosotras
        nos vosotros vosotras os ellos ellas mi mis tu tus su sus mío mía míos mías tuyo tuya tuyos tuyas suyo
        suya suyos suyas nuestro nuestra nuestros nuestras vuestro vuestra vuestros vuestras""",
    "Italian": """io me mi tu te ti egli ella lui lei esso essa noi ci voi vi essi esse loro si sé mio mia
        miei mie tuo tua tuoi tue suo sua suoi sue nostro nostra nostri nostre vostro vostra vostri vostre""",
    "Portuguese": """eu me mim comigo tu te ti contigo você vocês ele ela lhe lhes se si nós vós vos eles elas
        dele dela deles delas meu minha meus minhas teu tua teus tuas seu sua seus suas nosso nossa nossos
        nossas vosso vossa vossos vossas""",
    "Dutch": """ik mij me mijn mijne jij je jou jouw gij ge u uw uwe hij hem zijne zij ze haar hare wij we ons
        onze jullie hen hun hunne zich zichzelf""",
    "Polish": """ja mnie mi mną ty ciebie cię tobie ci tobą on ona ono jego go niego jemu mu niemu nim jej
        niej ją nią my nas nam nami wy was wam wami oni one ich nich im nimi je siebie sobie sobą mój moja
        moje mojego mojej twój twoja twoje swój swoja swoje swego swojej nasz nasza nasze wasz wasza wasze""",
    "Russian": """я меня мне мной ты тебя тебе тобой он она оно его него ему нему им ним нём нем её ее неё нее
        ей ней мы нас нам нами вы вас вам вами они их них ими ними себя себе собой мой моя моё мое мои твой
        твоя твои свой своя свои свою своей своего наш наша наши ваш ваша ваши""",
    "Latin": """ego me mihi mei tu te tibi tui nos nobis vos uos vobis uobis se sibi sui eius ei eum eam eorum
        earum eis eos eas meus mea meum meam meo meis tuus tua tuum tuam tuo tuis suus sua suum suam suo suis
        suos suas noster nostra nostrum nostri nostro nostris vester vestra vestrum vestri""",
    "Ancient Greek": """εγω εμου μου εμοι μοι εμε με ημεισ ημων ημιν ημασ συ σου σοι σε υμεισ υμων υμιν υμασ
        αυτοσ αυτου αυτω αυτον αυτη αυτησ αυτην αυτο αυτοι αυτων αυτοισ αυτουσ αυται αυταισ αυτασ αυτα εαυτου
        εαυτω εαυτον εαυτων εαυτοισ εαυτουσ""",
}
_TELLING = 300  # The commonest words, by which the language is told.
_FEWEST_FOUND = 4


def pronouns_in(tokens: Tokens) -> list[str]:
    """The texts' pronouns, by the list that has most of their commonest words."""
    common = set(map(_bare, tokens.vocabulary[commonest(tokens.counts.sum(axis=0), _TELLING)]))
    forms = max((set(forms.split()) for forms in PRONOUNS.values()), key=lambda forms: len(forms & common))
    if len(forms & common) < _FEWEST_FOUND:
        raise InputError(
            f"Too few pronouns were found to tell the language. There are lists for {', '.join(PRONOUNS)}. "
            "Keep the pronouns, and type them among the words to leave out."
        )
    return [word for word in tokens.vocabulary if _bare(word) in forms]


def _bare(word: str) -> str:
    """A Greek word without its accents, which vary with its place and its editor; any other as it is."""
    if not unicodedata.name(word[0], "").startswith("GREEK"):
        return word
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word))).casefold()
