"""Patterns that recognise a column by its heading. They match whole words, so "operating" is not a rating."""

import re

_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")


def spaced(heading: str) -> str:
    """Return the heading's words in lower case: "review created at" for "reviewCreated_at"."""
    return " ".join(_WORD.findall(heading)).casefold()


def _any_of(words: str, parts: str = "") -> re.Pattern[str]:
    """Return a pattern for any of the `words` or `parts`.

    Parts may also match inside a word, for compounds and scripts without spaces.
    """
    return re.compile("|".join([rf"\b(?:{'|'.join(words.split())})\b", *parts.split()]))


# On these scales, the highest value is always the best.
STARS = _any_of(
    r"stars? nps sterne étoiles? estrellas? estrelas? stelle sterren gwiazd\w* зв[её]зд\w*", "星(?!期) 별점"
)
RATING = _any_of(
    r"ratings? rated csat satisf\w+ recommend\w* empfehl\w+ weiterempfehl\w+ recomend\w+ recommand\w+ puntuaci\w+ "
    r"calificaci\w+ valoraci\w+ valutazione soddisf\w+ avalia\w+ évaluation beoordeling waardering ocena betyg "
    r"hodnocení puan\w* оценка рейтинг تقييم التقييم",
    r"bewertung\b zufrieden tevreden 评分 評分 評価 满意 滿意 満足 평점 만족",
)
# These may be ratings too, but are often something else.
SCORE = _any_of(r"score overall you\srate voto cijfer punteggio балл", "得分 点数")
# Countries differ on whether the lowest of these is the best.
GRADE = _any_of(r"not[ae] grade známka", r"schulnote gesamtnote")
OVERALL = _any_of(r"overall total global\w* general insgesamt", r"\bgesamt 总体 総合")
NOT_AN_OPINION = _any_of(
    r"helpful\w* useful\w* votes likes upvotes count num id confidence relevance similarity search match risk "
    r"credit spam toxicity priority urgency severity avg average mean previous age content anzahl hilfreich"
)

TIME = _any_of(
    "at on ts dt utc unix epoch when day month quarter year created published posted updated modified sent "
    "data jahr zeit quartal année año ano anno год",
    r"date\b time\b timestamp datum fecha tarih tanggal дата время 日期 时间 時間 日付 日時 年 날짜",
)
DATE = _any_of("date timestamp datum fecha дата 日期 日付 날짜")
NUMBER = _any_of("id version ver build firmware no number count price ip")
IDENTIFIER = _any_of(
    r"id uuid guid key no nr num number nummer numéro número ref url link номер", r"[a-z]{4}id\b 编号 番号"
)
TIME_OF_WRITING = _any_of(
    r"creat\w+ submi\w+ posted published written received recorded completed answer\w* respon\w+ review survey "
    r"feedback comment timestamp réponse respuesta resposta risposta",
    "erstell antwort eingang befragung 提交 回答 投稿",
)
OTHER_TIME = _any_of(
    r"updat\w+ modif\w+ edited repl\w+ closed resolved due expir\w+ signup sign joined since regist\w+ hire\w* "
    r"order\w* purchas\w+ release\w* start\w* last first",
    "bestell kauf änder",
)
BIRTH = _any_of(
    r"birth\w* dob born naissance nacimiento nascimento nascita urodzenia рождения doğum",
    "geburt geboorte 出生 生日 生年 생년",
)
