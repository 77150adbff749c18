"""Classifies a segment of text as a word, a stop word, a number or punctuation, and finds its stem."""

import re
import threading
import unicodedata
from functools import cache, lru_cache

import Stemmer

from crosstopic.languages import LETTER, NOT_LATIN
from crosstopic.text.chinese import simplified
from crosstopic.text.negation import negates


class Kind:
    """The kinds of segment. These are plain integers, because an IntEnum is much slower in NumPy and in loops."""

    BREAK = 0  # punctuation, URLs and most English stop words: a phrase cannot cross one
    JOINER = 1  # a space or a hyphen
    STOP = 2  # allowed only in the middle of a phrase
    NUMBER = 3  # allowed in a phrase, but not alone; also some words that mean little alone
    WORD = 4


_JOINERS = {" ", "-", "‐", "·", "・"}
_DOMAIN_ENDING = re.compile(
    r"(?<!\basp)(?<!\bvb)(?<!\bado)\.(com|org|net|edu|gov|info|html?|php|cn|de|fr|uk|ru|io)\b"
)
_ELISION = re.compile(r"(?:[cdjlmnst]|qu|un|dell|all|nell|sull|dall)'(?=\w)")
_HIRAGANA = re.compile("[\u3041-\u309f]+")
# Cutting words to a fixed length serves agglutinative languages, and those that have no stemmer.
_STEM_LENGTH = {"ko": 2, "tr": 5, "th": 20, "ja": 20}
_DEFAULT_STEM_LENGTH = 6
_EXTRA_STOP_WORDS = {
    "en": """
        also can could may might must shall will just get got via per etc vs us yet still even ever much
        many every another since within without upon among whether however really almost certainly either im
        ive dont cant didnt doesnt
    """,
    "zh": "都可 即可 应 向",
    "de": """
        haben hatten wurde wurden waren worden einige diese diesem diesen seiner seinen ihrer ihren gegen
        zwischen
    """,
}
_PARTICLES = set("的了和是在与及或等也都就把被为对从有不这那我你他她它们之其")
_PARTICLES |= set("而但很还又将让并个吗呢吧啊于以到由着过最更已该每各可能向用给跟至往才却再则即应")
_PARTICLES |= {
    *("và", "của", "là", "các", "những", "cho", "với", "trong", "ở", "vào", "tại", "được", "bị", "đã", "đang"),
    *("sẽ", "này", "đó", "thì", "mà", "rất", "cũng", "có", "một", "để", "khi", "từ", "về", "tôi", "nhưng", "quá"),
}
_CHINESE_MEASURE_WORD = re.compile(
    "[一两几这那每某该哪][个款部台件条只张本位名种辆家次场些份座项套支颗片块双批类]|[款辆些]"
)
# These complete a phrase, as in "top up" and "too expensive", but mean little alone.
_COMPLEMENTS = {"too", "up", "out", "off", "down"}
_CONNECTORS = {"of", "the", "and", "for", "in", "on", "by", "from", "to", "an", "at", "with", "across", "vs"}
_CONNECTORS |= {"do", "does", "did"}  # as in "app does not work"
_ACRONYMS = {"US", "IT", "WHO"}
_NOT_STOP_WORDS = {
    "fr": {"été", "état"},
    "de": {"jahr", "zeit", "mann", "welt", "ende", "teil", "tag", "uhr"},
    "es": {"día", "días"},
    "ru": {"дом", "мир", "вода", "жена", "свет", "жизнь", "земля", "город", "война", "работа", "деньги", "машина"},
}
# Stems that mean little alone, though they may be part of a name.
FILLERS = frozenset(
    re.findall(
        r"\w+",
        """
        home homepag welcom page site websit offici repli new full best good first one two use make made come came
        go went like now find includ say said today year day time thing peopl want need know think take help pleas
        way lot well whole
        """,
    )
)
_stemmer_lock = threading.Lock()  # a Snowball stemmer keeps state


@lru_cache(maxsize=1 << 17)
def analyse(segment: str, language: str) -> tuple[int, str]:
    """Return the segment's `Kind`, and the stem under which all forms of the word are counted."""
    if segment in _JOINERS:
        return Kind.JOINER, ""
    if not segment.isalpha() and not LETTER.search(segment):
        if segment[0].isdigit():
            return Kind.NUMBER, segment
        return (Kind.STOP, segment) if segment == "&" else (Kind.BREAK, "")
    if segment in _ACRONYMS:
        return Kind.WORD, segment
    word = fold(segment, language)
    if "." in word and _DOMAIN_ENDING.search(word):
        return Kind.BREAK, ""
    language = _language_of(word, language)
    if negates(word, language) or (language == "zh" and _CHINESE_MEASURE_WORD.fullmatch(word)):
        return Kind.STOP, word
    if language == "en" and word in _COMPLEMENTS:
        return Kind.NUMBER, word
    stops = stop_words(language)
    if "'" in word and word not in stops:
        word = _ELISION.sub("", word) if language in ("fr", "it", "ca") else word.partition("'")[0] or word
    if word in stops or (language == "ja" and _HIRAGANA.fullmatch(word)):
        if language == "en" and word not in _CONNECTORS and len(word) > 1:
            return Kind.BREAK, ""  # a phrase across "is" or "which" is part of a sentence, not a name
        # A syllable that is a stop word alone may also be part of a longer word or a name.
        return (Kind.NUMBER if is_syllable(word, language) and word not in _PARTICLES else Kind.STOP), word
    if len(word) == 1 and word < "\u2e80":  # as in "vitamin C"; a single ideograph is a word
        return (Kind.NUMBER if segment.isupper() else Kind.STOP), word
    return Kind.WORD, _stem(word.replace(".", ""), language)  # "U.K." is "UK"


def is_syllable(segment: str, language: str) -> bool:
    """Return whether the segment may be only a part of a word.

    Vietnamese is written in syllables, and unknown Chinese and Japanese words are split into single characters.
    """
    return language == "vi" or (language in ("zh", "ja") and len(segment) == 1 and segment >= "\u3400")


def fold(text: str, language: str = "") -> str:
    """Return the text normalised for comparison: lower case, NFKC, and simplified characters for Chinese."""
    if text.isascii() and language != "tr":
        return text.lower()
    if language == "tr":
        text = text.replace("I", "ı")
    if language == "zh":
        text = simplified(text)
    return unicodedata.normalize("NFKC", text).replace("İ", "i").replace("’", "'").lower()


@lru_cache(maxsize=1 << 14)
def negation_of(segment: str, language: str) -> int:
    """Return the `Negates` flags of a segment, or 0 if it is not a negation."""
    word = fold(segment, language)
    return negates(word, _language_of(word, language))


def _language_of(word: str, language: str) -> str:
    """Return the language to analyse the word in.

    ASCII words in a text of another script are usually names or English, so they should match English texts.
    """
    return "en" if language in NOT_LATIN and word.isascii() else language


@cache
def stop_words(language: str) -> frozenset[str]:
    """Return the language's stop words.

    They are the list in `stopwords` and, except for English, the short words of the list in `stopwordsiso`. The
    longer words of that list include topic words, so they are used only if there is no other list.
    """
    import stopwords

    # Its Turkish list is garbled.
    short = set() if language == "tr" else set(stopwords.safe_get_stopwords(language))
    if language != "en":
        import stopwordsiso

        short |= {word for word in stopwordsiso.stopwords(language) if len(word) <= 4 or not short}
    return frozenset(
        (short | set(_EXTRA_STOP_WORDS.get(language, "").split())) - _NOT_STOP_WORDS.get(language, set())
    )


def _stem(word: str, language: str) -> str:
    stemmer = _stemmer(language)
    if stemmer is None:
        return word[: _STEM_LENGTH.get(language, _DEFAULT_STEM_LENGTH)]
    with _stemmer_lock:
        return str(stemmer.stemWord(word))


@cache
def _stemmer(language: str) -> "Stemmer.Stemmer | None":
    try:
        return None if language in _STEM_LENGTH else Stemmer.Stemmer(language, 0)
    except KeyError:
        return None
