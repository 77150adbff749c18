"""Finding the order of a column's values, as in ratings, ages and answers on a scale."""

import re
from collections.abc import Iterable

_NUMBER = re.compile(r"(?:(?<!\w)[-−])?\d+(?:[.,]\d+)*")
_THOUSANDS = re.compile(r"[-−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_BELOW = re.compile(r"<|≤|under\b|below\b|less than\b|up to\b")
STARS = re.compile("[★⭐☆\ufe0f ]+")
# From low to high. Synonyms are separated by "/".
RATING_SCALES = (
    "extremely dissatisfied, very dissatisfied/very unsatisfied, dissatisfied/unsatisfied, somewhat dissatisfied, "
    "neutral/neither satisfied nor dissatisfied, somewhat satisfied, satisfied, very satisfied, "
    "extremely satisfied",
    "very unlikely/extremely unlikely, unlikely, somewhat unlikely, neutral/neither likely nor unlikely, "
    "somewhat likely, likely, very likely/extremely likely",
    "terrible, very poor/very bad, poor/bad, fair/average/ok/okay/neutral/neither good nor poor, good, "
    "very good/great, excellent",
    "sehr unzufrieden, unzufrieden, eher unzufrieden, neutral/weder noch/teils teils, eher zufrieden, zufrieden, "
    "sehr zufrieden",
    "ungenügend/sehr schlecht, mangelhaft/schlecht, ausreichend, befriedigend/mittel, gut, sehr gut",
    "très insatisfait/pas du tout satisfait, insatisfait/peu satisfait, neutre, plutôt satisfait/assez satisfait, "
    "satisfait, très satisfait",
    "muy insatisfecho, insatisfecho, neutral, satisfecho, muy satisfecho",
    "非常不满意/很不满意, 不满意, 一般, 满意, 非常满意/很满意",
)
AGREEMENT = (
    "strongly disagree, disagree, somewhat disagree, neutral/neither agree nor disagree, somewhat agree, agree, "
    "strongly agree"
)
_WORDED_SCALES = (
    AGREEMENT,
    *RATING_SCALES,
    "very negative, negative, neutral/mixed, positive, very positive",
    "very low/lowest, low, medium/normal/moderate, high, very high/highest, urgent, critical",
    "never, rarely, sometimes, often, usually, always",
    "detractor, passive, promoter",
    "monday/mon, tuesday/tue, wednesday/wed, thursday/thu, friday/fri, saturday/sat, sunday/sun",
)
_LEAST_SHARE_ON_SCALE = 0.7  # of the distinct values; the rest may be answers such as "n/a"

Rank = tuple[float, ...]


def in_order(values: Iterable[str]) -> list[str]:
    """Return the values that lie on one scale, from low to high. Empty if they have no order."""
    plain = {value: plain_label(value) for value in values}
    scales = [_numbered(plain.values()), _starred(plain.values()), *map(worded_ranks, _WORDED_SCALES)]
    ranks = max(scales, key=lambda scale: sum(text in scale for text in plain.values()))
    ranked = sorted((value for value in plain if plain[value] in ranks), key=lambda value: ranks[plain[value]])
    return ranked if len(ranked) > 1 and len(ranked) >= _LEAST_SHARE_ON_SCALE * (len(plain) - 1) else []


def plain_label(value: str) -> str:
    return " ".join(value.casefold().replace("_", " ").split())


def _numbered(texts: Iterable[str]) -> dict[str, Rank]:
    """Return a sort key for each text with a number, such as "4 - Good", "$20", "under 18", "18-24" or 5.1.44."""
    return {
        text: (*_number(found[0]), -bool(_BELOW.match(text)))
        for text in texts
        if (found := _NUMBER.search(text)) and (found.start() <= 1 or _BELOW.match(text) or "over " in text)
    }


def _number(digits: str) -> Rank:
    digits = digits.replace("−", "-").replace(",", "" if _THOUSANDS.fullmatch(digits) else ".")
    return tuple(map(float, digits.split("."))) if digits.count(".") > 1 else (float(digits),)


def _starred(texts: Iterable[str]) -> dict[str, Rank]:
    return {text: (text.count("★") + text.count("⭐"),) for text in texts if STARS.fullmatch(text)}


def worded_ranks(scale: str) -> dict[str, Rank]:
    return {name: (rank,) for rank, step in enumerate(scale.casefold().split(", ")) for name in step.split("/")}
