"""The published lists of function words, and the user's own. A slash pools inflections."""

import regex

from stylonet.errors import InputError, user_path
from stylonet.reading.formats import read_text
from stylonet.reading.text import WORD, normalise

# Tweedie, Singh and Holmes 1996.
_TWEEDIE = "an any can do every from his may on there upon"
# Mosteller and Wallace 1964.
_FINAL_30 = (
    "upon also an by of on there this to although both enough while whilst always though "
    "commonly consequently considerable/considerably according apt direction "
    "innovation/innovations language vigor/vigorous kind matter/matters particularly "
    "probability work/works"
)
_FUNCTION_70 = (
    "a all also an and any are as at be been but by can do down even every for from had has "
    "have her his if in into is it its may more must my no not now of on one only or our "
    "shall should so some such than that the their then there things this to up upon was were "
    "what when which who will with would your"
)
_ADDITIONAL_95 = (
    "affect again although among another because between both city commonly consequently "
    "considerable/considerably contribute defensive destruction did direction disgracing "
    "either enough fortune function himself innovation/innovations join language most nor "
    "offensive often pass perhaps rapid same second still those throughout under "
    "vigor/vigorous violate violence voice where whether while whilst about according "
    "adversaries after aid always apt asserted before being better care choice common danger "
    "decide degree during expence expense extent follow i imagine intrust kind large likely "
    "matter/matters moreover necessary necessity others particularly principle probability "
    "proper propriety provision requisite substance they though truth us usage we work/works"
)
LISTS = {
    "tweedie": tuple(_TWEEDIE.split()),
    "mosteller_wallace_30": tuple(_FINAL_30.split()),
    "mosteller_wallace_70": tuple(_FUNCTION_70.split()),
    "mosteller_wallace_165": (*_FUNCTION_70.split(), *_ADDITIONAL_95.split()),
}
_PRONOUNS = {
    "English": (
        "i me my mine myself we us our ours ourselves you your yours yourself yourselves thou "
        "thee thy thine thyself ye he him his himself she her hers herself it its itself they "
        "them their theirs themselves"
    ),
    "German": (
        "ich mich mir mein meine meinem meinen meiner du dich dir dein deine deinem deinen deiner "
        "er ihn ihm sein seine seinem seinen seiner seines sie ihr ihre ihrem ihren ihrer ihres "
        "es wir uns unser unsere euch euer ihnen sich"
    ),
    "French": (
        "je j me m moi mon ma mes tu te t toi ton ta tes il elle lui se s soi son sa ses nous "
        "notre nos vous votre vos ils elles eux leur leurs"
    ),
    "Spanish": (
        "yo me mí mi mis tú te ti tu tus él ella ello le se sí su sus nosotros nosotras nos "
        "nuestro nuestra vosotros os vuestro vuestra usted ustedes ellos ellas les"
    ),
    "Italian": (
        "io me mi mio mia miei mie tu te ti tuo tua tuoi tue egli ella lui lei esso essa sé si "
        "suo sua suoi sue noi ci nostro nostra voi vi vostro vostra essi esse loro"
    ),
    "Portuguese": (
        "eu me mim meu minha meus minhas tu te ti teu tua ele elle ela ella lhe se si seu sua "
        "seus suas nós nosso nossa vós vos vosso vossa você eles elles elas ellas lhes"
    ),
    "Hungarian": (
        "én engem nekem te téged neked ő őt neki mi minket nekünk ti titeket nektek ők őket nekik "
        "maga magam magad magát ön"
    ),
    "Latin": (
        "ego me mihi mei meus mea meum tu te tibi tui tuus tua tuum nos nobis noster nostra vos "
        "vobis vester vestra se sibi sui suus sua suum suis is ea id eius ei eum eam eo eos eorum"
    ),
}
PRONOUNS = {language: frozenset(words.split()) for language, words in _PRONOUNS.items()}
_ENTRY = regex.compile(rf"(?:{WORD.pattern})(?:/(?:{WORD.pattern}))*")


def word_list(words: str | tuple[str, ...]) -> tuple[str, ...]:
    """The entries of a published list, of a file, or of the words given."""
    if isinstance(words, tuple):
        text = " ".join(words)
    elif words in LISTS:
        return LISTS[words]
    elif (path := user_path(words)).is_file():
        text = regex.sub(r"(?m)^\s*#.*", "", read_text(path)[0].text)  # stylo's lists have comments
    else:
        raise InputError(
            f"'{words}' is neither a file nor a word list. Give a file, words such as "
            f"[upon,whilst], or one of: {', '.join(LISTS)}."
        )
    entries = tuple(dict.fromkeys(_ENTRY.findall(normalise(text).lower())))
    if not entries:
        raise InputError(f"The word list {words} holds no words. Give at least one.")
    return entries
