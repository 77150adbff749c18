"""The built-in translator: its speed beside transformers, the topics that it keeps, and each language's chrF."""

import json
import subprocess
import sys
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import mean

import crosstopic
from benchmarks.common import groups_of, print_table
from benchmarks.quality import ari
from crosstopic.languages import language_name
from crosstopic.progress import silent
from crosstopic.reading.samples import sample
from crosstopic.translation import TranslatorChoice
from crosstopic.translation.batches import Request, doubts_about, translate_all
from crosstopic.translation.builtin import Builtin

SAMPLES = ("jaguar", "apple", "mercury")
SUITES = {
    "mixed-8": ("zh", "de", "fr", "es", "ja", "ru", "ar"),
    "parallel": ("it",),
    "laptop-4": ("pt", "ko"),
    "intents-10": ("nl", "tr"),
}
RESULTS, SENTENCES, SEEDS = 40, 32, 10
QUICK = 6, ("apple",), {"mixed-8": ("de",), "parallel": ("it",)}, 6


class Unrefusing(Builtin):
    """So that the refused languages are measured too."""

    def refusal(self, source, target):
        return ""


def main(arguments):
    results, samples, suites, sentences = QUICK if arguments.quick else (RESULTS, SAMPLES, SUITES, SENTENCES)
    crosstopic.make_translator("builtin").load(silent)
    header = ["Tool", "Seconds", "CPU seconds", "Peak MB", "chrF"]
    print_table(f"{results} Chinese results", header, speed(results, arguments.peer_python))
    header = ["Sample", "Method", "Supplied", "Built in", "Kept"]
    print_table(f"ARI, mean of {SEEDS} seeds", header, topics(samples))
    header = ["Language", "Suite", "chrF into English", "Doubtful", "chrF out of English", "Doubtful"]
    print_table(f"Up to {sentences} sentences", header, languages(arguments.data, suites, sentences))


def chrf(translations, references):
    """Popović 2015, over the whole set: runs of 1 to 6 characters without spaces, with recall counting double."""

    def runs(text, length):
        text = "".join(text.split())
        return Counter(text[start : start + length] for start in range(len(text) - length + 1))

    precisions, recalls = [], []
    for length in range(1, 7):
        pairs = [(runs(a, length), runs(b, length)) for a, b in zip(translations, references, strict=True)]
        shared = sum((made & wanted).total() for made, wanted in pairs)
        precisions.append(shared / sum(made.total() for made, _ in pairs))
        recalls.append(shared / sum(wanted.total() for _, wanted in pairs))
    precision, recall = mean(precisions), mean(recalls)
    return 100 * 5 * precision * recall / (4 * precision + recall)


def speed(results, peer_python):
    chinese = [document for name in SAMPLES for document in sample(name) if document.language == "zh"][:results]
    texts = [text for document in chinese for text in document.passage]
    references = [text for document in chinese for text in document.translations["en"]]
    request = json.dumps(texts)
    for tool, python in (("builtin", sys.executable), ("transformers", peer_python)):
        if python:
            command = [python, Path(__file__).with_name("translation_worker.py"), tool]
            answer = subprocess.run(command, input=request, stdout=subprocess.PIPE, text=True, check=True)
            *figures, translations = json.loads(answer.stdout)
            yield [tool, *(f"{figure:.1f}" for figure in (*figures, chrf(translations, references)))]


def topics(samples):
    for name in samples:
        supplied = sample(name)
        bare = [replace(document, translations={}) for document in supplied]
        gold = [{"label": document.columns["topic"]} for document in supplied]
        for method in ("cltm", "rb"):
            theirs, own = (
                mean_ari(gold, supplied, name, method, None),
                mean_ari(gold, bare, name, method, "builtin"),
            )
            yield [name, method, theirs, own, f"{own / theirs:.0%}"]


def mean_ari(gold, documents, query, method, translator):
    collection, k = crosstopic.collect(documents), len({row["label"] for row in gold})
    results = (
        crosstopic.cluster(collection, query, method, k, seed=n, translator=translator) for n in range(SEEDS)
    )
    return mean(ari(gold, result.assignments) for result in results)


def languages(data, suites, sentences):
    for suite, codes in suites.items():
        for code in codes:
            own, english = zip(*sentence_pairs(data, suite, code)[:sentences], strict=True)
            yield [
                language_name(code),
                suite,
                *judged(own, english, code, "en"),
                *judged(english, own, "en", code),
            ]


def sentence_pairs(data, suite, code):
    """Only those with an even checksum: the prompt was chosen on the others."""
    rows = [row for group in groups_of(next(data.rglob(f"{suite}.jsonl"))) for row in group]
    pairs = [(row["snippet"], row["snippet_en"]) for row in rows if row["language"] == code]
    pairs = pairs or [(row[f"snippet_{code}"], row["snippet"]) for row in rows]
    return [pair for pair in pairs if zlib.crc32(pair[1].encode()) % 2 == 0]


def judged(texts, references, source, target):
    translator, requests = Unrefusing(TranslatorChoice()), [Request(text, source, target) for text in texts]
    found, _ = translate_all(requests, translator)
    score = chrf([found.get(request, "") for request in requests], references)
    return f"{score:.1f}", f"{len(doubts_about(found, translator))} of {len(found)}"
