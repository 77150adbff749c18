"""A method, a source, a translator and a format that Crosstopic does not have."""

from dataclasses import dataclass

from crosstopic import Document
from crosstopic.exports import FORMATS, Format
from crosstopic.methods import METHODS, Method
from crosstopic.settings.declaration import option
from crosstopic.sources import SOURCES, Page, SourceKind
from crosstopic.translation import TRANSLATORS, TranslatorKind
from support.data import TEXTS

GLOSSARY = {"咖啡豆烘焙得很深，味道很浓": "Roasted coffee beans taste strong"}


@dataclass(frozen=True)
class TurnOptions:
    piles: int = option(2, "Piles to deal into", bounds=(1, 50))


def deal(features, task, options):
    return [number % options.piles for number in range(len(features.space))]


class Shelf:
    identity = ""

    def __init__(self, access):
        self.index = access.index

    def page(self, query, language, wanted, position):
        return Page([Document(self.index, text, "") for text in TEXTS if query in text.lower()])


class Glossary:
    name = identity = "glossary"
    most_texts, most_characters, workers = 10, 1000, 1

    def __init__(self, choice):
        pass

    def translate(self, texts, source, target):
        return [GLOSSARY[text] for text in texts]


def outline(result):
    return "".join(f"- {cluster.size} texts\n" for cluster in result.clusters).encode()


EXTRAS = [
    (METHODS, Method("deal", "Deals the texts like cards", deal, TurnOptions, finds_k=True)),
    (SOURCES, SourceKind("shelf", "The bookshelf", Shelf, takes=("index",))),
    (TRANSLATORS, TranslatorKind("glossary", "Our glossary", Glossary)),
    (FORMATS, Format("outline", "outline", ".md", "text/markdown", outline)),
]


def register_all():
    for registry, entry in EXTRAS:
        registry.register(entry)
