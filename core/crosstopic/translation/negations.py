"""Detects a negation that a translation lost or added.

Embeddings cannot show this: "works" and "does not work" have similar ones.
"""

import re
from functools import cache

from icu4py.breakers import SentenceBreaker

from crosstopic.languages import UNDETERMINED
from crosstopic.text.guessing import guess
from crosstopic.text.negation import negating_words

# Words that always negate, in addition to those from `negating_words`.
_CERTAIN_NEGATIONS = {
    "en": r"nothing|nobody|none|neither|nor|nowhere|\w+n['’]t",
    "de": r"nix|niemand\w*|nirgend\w+|weder|keins|keines",
    "nl": r"niks|niemand|nergens|noch",
    "fr": r"rien|(?:ne |n['’])(?:\S{1,20} ){1,2}plus",
    "es": r"nada|nadie|ninguno|jamás|tampoco|ni",
    "pt": r"nada|ninguém|nem|jamais",
    "it": r"niente|nulla|nessuno|neanche|nemmeno|neppure|né",
    "ru": r"ничего|никто|никогда|ни",
    "ar": r"[وف]?(?:ليست?|لست|لا|لم|لن)",
    "zh": r"不|[没沒]|[无無]法|从未|從未",
    "ja": r"ない|なかった|ません",
}
# Words that can correctly translate a negation, or be translated as one: "unable", "lacks", "hardly".
_POSSIBLE_NEGATIONS = {
    "en": r"un(?!der|til|i[tvoqf])\w{3,}|(?:non|dis[alhrs]|mis[stu]|imp[oe]|in(?:[ace]|s[eu]|vis|val)|irr)\w*"
    r"|\w*less(?:ly)?|lack\w*|fail\w*|refus\w*|den[yi]\w*|avoid\w*|prevent\w*|stop\w*|hardly|barely|scarcely"
    r"|rarely|seldom|only|few|little|free|except|rather than|instead|absen\w+|zero",
    "de": r"un(?!ter|ser|i)\w{3,}|\w+(?:los|frei)(?:e[mnrs]?)?|fehl\w*|miss\w+|kaum|selten|nur|erst|wenig\w*"
    r"|null|nein|außer|statt",
    "nl": r"on(?!der|ze|line)\w{3,}|\w+(?:loos|loze|vrij)|mis\w+|nauwelijks|amper|zelden|slechts|weinig|nee",
    "fr": r"ne|n['’]\w*|ni|nul\w*|personne|guère|i(?:n[aceéiosuv]|mp[oru]|ll|rr)\w+|(?:dé[cfps]|mé[cf])\w+"
    r"|manqu\w+|peu|échou\w+|refus\w*|absen\w+|seul\w*",
    "es": r"i(?:n[aceiosuúv]|mp[oru]|le|rr)\w+|des[acfh]\w+|fal[tl]\w+|carec\w+|apenas|poc[oa]s?|s[oó]lo|ausen\w+",
    "pt": r"i(?:n[aceiosuúv]|mp[oru]|le|rr)\w+|des[acfh]\w+|fal[th]\w+|mal|pouc[oa]s?|só|apenas|ausen\w+",
    "it": r"i(?:n[aceiosuv]|mp[oru]|ll|rr)\w+|dis[aos]\w+|manc\w+|fall\w+|priv[oaie]|poc[oaeh]\w*|solo|no",
    "ru": r"(?:не|ни|бе[зс])\w+|отсутств\w+|едва|только",
    "ar": r"[وف]?(?:ما|مش|مو|بلا|دون|عدم|أبدا|فشل)|\w*غير",
    "zh": r"[不没沒无無未非别別勿否难難缺]",
    "ja": r"な[いかくけし]|ません|ず|ぬ|にくい|[不無未非]|だめ|ダメ|いいえ",
}
# Fixed phrases that only look like negations. They mean "however", "good", "few" and so on.
_SET_PHRASES = re.compile(r"(?i)sin embargo|no obstante|差不多|不[错錯过過仅僅但少断斷同管论論久]|[少危]ない")
_WITHOUT_SPACES = ("zh", "ja")


def changed_negation(text: str, translation: str, source: str, target: str) -> str:
    """Return a reason for doubt if one side has a clear negation and the other has no possible one, or else "".

    If both have the same number of sentences, these are compared in pairs. Languages without word lists are not
    checked.
    """
    source = guess(text).best if source == UNDETERMINED else source
    if not {source, target} <= _CERTAIN_NEGATIONS.keys():
        return ""
    originals, translations = (list(SentenceBreaker(side, "en")) for side in (text, translation))
    for own, translated in (
        zip(originals, translations, strict=True) if len(originals) == len(translations) else [(text, translation)]
    ):
        if _negates(own, source) and not _pattern(target, True).search(translated):
            return "a negation may be lost"
        if _negates(translated, target) and not _pattern(source, True).search(own):
            return "a negation may be added"
    return ""


def _negates(sentence: str, language: str) -> bool:
    return bool(_pattern(language, False).search(_SET_PHRASES.sub(" ", sentence)))


@cache
def _pattern(language: str, with_possible: bool) -> re.Pattern[str]:
    patterns = [_CERTAIN_NEGATIONS[language], *[_POSSIBLE_NEGATIONS[language]] * with_possible]
    if language in _WITHOUT_SPACES:
        return re.compile("|".join(patterns))
    return re.compile(rf"\b(?:{'|'.join([*negating_words(language), *patterns])})\b", re.IGNORECASE)
