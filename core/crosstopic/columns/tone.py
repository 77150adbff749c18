"""Rough sentiment of a text or a label, from short lists of words.

This is far too rough to judge one text. Over many it shows which end of a rating scale is the good one, with no
model to download and the same answer on every machine.
"""

import re
from collections.abc import Iterable

from crosstopic.text.negation import Negates, negates

_MOST_CHARACTERS = 300
_NEGATION_WINDOW = 3  # words, as in "not at all satisfied"
_PRAISE = r"""
    good great excel+ent\w* best love\w* perfe[ck]t\w* amazing wonderful fantasti\w+ brilliant thanks? happy
    satisfied likely friendly helpful easy super top gut(?:e[mnrs]?)? toll\w? prima hervorragend\w*
    zufrieden danke freundlich\w* bon(?:ne)? bien parfait\w* satisfaite? merci génial buen[oa]?s? genial
    satisfech[oa] gracias encanta bom boa ótim[oa] satisfeit[oa] ottim[oa] buon[oa]? soddisfatt[oa] grazie
    goede? uitstekend tevreden bra dobr\w+ świetn\w+ výborn\w+ iyi harika memnun\w* bagus хорош\w* отличн\w+
    спасибо доволен ممتاز جيد
"""
_COMPLAINT = r"""
    bad poor\w* terrible awful horrible worst useless rude hate disappoint\w+ dissatisfied unsatisfied
    unhappy unlikely late slow broken fail\w* crash\w* schlecht\w* mangelhaft ungenügend unzufrieden\w*
    enttäusch\w+ katastroph\w+ unfreundlich\w* leider kaputt spät langsam\w* mauvais\w* nul déçue?
    insatisfaite? retard mal[oa]s? p[ée]s+im[oa] insatisfech[oa] insatisfeit[oa] ruim insoddisfatt[oa]
    delus[oa] slechte? ontevreden dålig\w* fataln\w+ słab\w+ špatn\w+ kötü berbat buruk плох\w+ ужасн\w+
    недоволен سيء
"""
_PRAISES, _COMPLAINS = (re.compile("|".join(words.split())) for words in (_PRAISE, _COMPLAINT))
_WORD = re.compile(r"[\w']+")
# For scripts without spaces. Complaints are matched first, because one may contain a word of praise.
_CJK_WORDS = re.compile(
    "(不[太很]?(?:好|满意|滿意|喜欢)|差|糟|失望|垃圾|不満|悪|残念|ひどい|良くな|불만|별로|최악|나쁨|나빠)"
    "|好|满意|滿意|喜欢|不错|棒|良|満足|最高|素晴|좋|만족|최고"
)


def tone(text: str, languages: Iterable[str]) -> int:
    """Return 1 for praise, -1 for a complaint, and 0 for neither.

    `languages` are those that the text may be in.
    """
    text, languages = text[:_MOST_CHARACTERS].lower().replace("’", "'"), list(languages)
    words = _WORD.findall(text)
    total = sum(-1 if complaint else 1 for complaint in _CJK_WORDS.findall(text))
    for place, word in enumerate(words):
        if sign := bool(_PRAISES.fullmatch(word)) - bool(_COMPLAINS.fullmatch(word)):
            before = words[max(0, place - _NEGATION_WINDOW) : place]
            is_negated = any(negates(other, code) & Negates.NEXT for other in before for code in languages)
            total += -sign if is_negated else sign
    return (total > 0) - (total < 0)
