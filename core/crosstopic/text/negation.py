"""Lists the words that negate, so that no phrase is quoted without its negation."""

import re
from functools import cache


class Negates:
    """Bit flags for which word a negation applies to. A word may have both."""

    NEXT = 1  # "not working"
    PREVIOUS = 2  # "funktioniert nicht"


_NEGATE_NEXT = {
    "en": "no not never cannot without cant dont didnt doesnt isnt wont wasnt hasnt havent couldnt",
    "de": "nicht nichts nie niemals kein keine keinen keinem keiner keinerlei ohne",
    "nl": "niet niets nooit geen zonder",
    "sv": "inte ej aldrig ingen inget inga utan",
    "da": "ikke aldrig ingen intet uden",
    "no": "ikke aldri ingen uten",
    "fr": "pas jamais aucun aucune sans non",
    "es": "no nunca sin ningún ninguna",
    "pt": "não nao nunca sem nenhum nenhuma",
    "it": "non mai senza nessun nessuna",
    "ro": "nu fără",
    "pl": "nie bez brak",
    "ru": "не нет без нельзя",
    "uk": "не немає без",
    "el": "δεν μην χωρίς",
    "hu": "nem nincs",
    "fi": "ei en eivät ilman",
    "id": "tidak tak bukan belum tanpa gak nggak",
    "vi": "không chưa chẳng",
    "th": "ไม่ ไม่ได้ ไม่มี",
    "zh": "不 没 未 没有 无法 不能 不会 不太 不是 没法",
    "ko": "안 못",
    "hi": "नहीं बिना",
    "ar": "لا لم لن ليس غير بدون ولا ولم",
    "he": "לא אין בלי ללא ולא",
}
_NEGATE_PREVIOUS = {
    "de": "nicht nichts nie",
    "nl": "niet nooit",
    "sv": "inte aldrig",
    "da": "ikke aldrig",
    "no": "ikke aldri",
    "fr": "pas jamais",
    "tr": "değil yok",
    "hi": "नहीं",
    "ja": "ない ません せん なか なく にくい",
}
# verbs that take endings, and negate the previous word
_KOREAN_NEGATING_STEMS = ("않", "없", "못하", "못해", "못했")


def negates(word: str, language: str) -> int:
    """Return the `Negates` flags of a lower-case word, or 0 if it is not a negation."""
    of_next, of_previous = _negations_in(language)
    following = word in of_next or word.endswith("n't")
    preceding = word in of_previous or word.startswith(_KOREAN_NEGATING_STEMS)
    return following * Negates.NEXT + preceding * Negates.PREVIOUS


def negating_words(language: str) -> list[str]:
    return sorted(set.union(*_negations_in(language)))


@cache
def _negations_in(language: str) -> tuple[set[str], set[str]]:
    return set(_NEGATE_NEXT.get(language, "").split()), set(_NEGATE_PREVIOUS.get(language, "").split())


_TROUBLE = (
    r"(?:proble|problè|issue|crash|bug|error|erro\b|erreur|glitch|complain|fail|trouble|hassle|delay|fehler|abst[uü]rz"
    r"|ärger|beschwerde|störung|souci|panne|queja|fallo|klacht|проблем|ошиб|жалоб|нарекан|问题|毛病|問題|문제)"
)
_DENIAL = (
    r"\b(?:no|not|never|without|zero|kein\w*|ohne|nie|sin|ning[uú]n\w*|sans|aucune?|pas de|senza|nessun\w*|sem"
    r"|nenhum\w*|geen|zonder|без|нет|никаких) (?:(?:had|any|an?|one|single|more|major|real|gro\w+|weiter\w+) )*"
    r"|没有?(?:任何|什么)?"
)
_DENIED_TROUBLE = re.compile(rf"(?:{_DENIAL}){_TROUBLE}|{_TROUBLE}[はが가]? ?(?:な[いくし]|ありません|없)")


def denies_trouble(text: str) -> bool:
    """Return whether the text mentions problems only to deny them, as in "never had any problems"."""
    rest, denials = _DENIED_TROUBLE.subn("", text.lower())
    return denials > 0 and not re.search(_TROUBLE, rest)
