"""Recognises a column's role from its heading, in many languages and spellings."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from crosstopic.languages import language_code

# For each role, the likelier names come first.
_HEADINGS_BY_ROLE = {
    "text": """
        snippet text content body abstract description summary message comment review post tweet feedback
        fulltext excerpt sentence question answer response utterance snippets texts comments reviews
        selftext verbatim verbatims pagecontent textoriginal abstractnote texte
        extrait contenu resume commentaire inhalt beschreibung auszug textauszug zusammenfassung kommentar
        nachricht texto fragmento extracto contenido descripcion resumen comentario mensaje conteudo
        descricao resumo trecho testo contenuto descrizione estratto commento tekst inhoud beschrijving
        omschrijving tresc opis metin icerik acıklama ozet текст описание фрагмент содержание комментарии
        отзыв 摘要 内容 內容 正文 文本 描述 简介 片段 评论 本文 概要 説明 要約 テキスト スニペット 抜粋
        コメント 내용 본문 요약 설명 텍스트 النص نص المحتوى الوصف पाठ विवरण
    """,
    "title": """
        title headline heading subject pagetitle articletitle documenttitle titles
        titre sujet titel uberschrift betreff titulo titular
        asunto titolo tytul baslık заголовок название 标题 標題 题目 タイトル 題名 見出し 件名 제목 العنوان
        عنوان शीर्षक
    """,
    "url": """
        url link href uri permalink webaddress website address lien adresse enlace direccion endereco
        indirizzo adres baglantı ссылка адрес 网址 網址 链接 連結 地址 リンク 링크 주소 الرابط رابط
    """,
    "language": """
        language lang languagecode locale langue sprache idioma lengua lingua taal jezyk dil язык 语言 語言
        语种 言語 언어 اللغة भाषा
    """,
    "id": """
        id docid documentid idstr 编号
    """,
    "query": """
        query searchquery searchterm requete suchanfrage suchbegriff consulta запрос 查询 搜索词 検索語
    """,
}
# Fields nested under these describe a person. They are not the record's text, URL or language.
_PEOPLE = {"user", "users", "author", "authors", "owner", "creator", "sender", "account", "profile", "reporter"}
# A heading that ends in one of these words marks metadata, even if its cells are long.
_METADATA_WORDS = """
    name names email mail phone agent company organisation organization affiliation affiliations journal book
    citation publisher editor editors references keywords tags city country location date time timestamp file
    path nom nombre nome autor autoren auteur auteurs autores datum fecha 姓名 作者 日期 名前 氏名 имя автор
"""
_METADATA = _PEOPLE.union(_METADATA_WORDS.split())
_WRAPPERS = {"text", "value", "rendered", "raw", "plain", "content"}  # as in title.rendered
_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}|[^\W\d_a-zA-Z]+")


class Named(NamedTuple):
    """The role that a heading gives its column. The most likely column for a role sorts first."""

    depth: int  # how deeply the field is nested
    rank: int
    role: str


def plain_name(heading: str) -> str:
    """Return the heading in lower case, without accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading.casefold())))


_ROLES = {
    plain_name(name): (role, rank)
    for role, names in _HEADINGS_BY_ROLE.items()
    for rank, name in enumerate(names.split())
}
UNAMBIGUOUS_RANKS = 2  # the first two headings in a role's list leave no doubt
_TRANSLATED = re.compile(r"(.*?[^_ .(\[-])[_ .(\[-]++([a-z]{2}(?:[-_][a-z]{2,4})?)[)\]]?", re.IGNORECASE)


@lru_cache(maxsize=1024)
def role_of(heading: str) -> tuple[str, int]:
    """Return the role that a heading names (or ""), and the heading's rank in that role's list."""
    plain = plain_name(heading) if len(heading) < 40 else ""
    stem = plain.removesuffix("text").removesuffix("body")  # as in reviewText and message_body
    return _ROLES.get(plain) or (_ROLES[stem] if _ROLES.get(stem, "-")[0] == "text" else ("", 0))


@lru_cache(maxsize=1024)
def named_as(heading: str) -> Named:
    """Return the heading's depth, rank and role. A nested field such as tweet.full_text uses its last part."""
    *parents, last = [heading] if " " in heading else heading.split(".")
    role, rank = role_of(heading)
    if parents and _PEOPLE.isdisjoint(map(str.casefold, parents)):
        if last in _WRAPPERS and role_of(parents[-1])[0] in ("text", "title"):
            role, rank = role_of(parents[-1])
        elif role_of(last)[0]:
            role, rank = role_of(last)
    return Named(len(parents), rank, role)


def is_metadata(heading: str) -> bool:
    """Return whether the heading marks metadata, such as names, dates or citations.

    A heading of more than three words is treated as a question, whatever its last word is.
    """
    *parents, last = heading.split(".")
    words = [word.casefold() for word in _WORD.findall(last)]
    return not _PEOPLE.isdisjoint(parents) or (0 < len(words) <= 3 and words[-1] in _METADATA)


def translation_of(heading: str) -> tuple[str, str]:
    """Return ("snippet", "fr") for "snippet_fr", or ("", "") if the heading does not end in a language code."""
    match = _TRANSLATED.fullmatch(heading.strip())
    language = language_code(match[2]) if match else ""
    return (match[1], language) if match and language else ("", "")
