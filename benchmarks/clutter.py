"""How much of a recurring passage is removed, by what it is and where it stands.

The passages are model-written and model-labelled. No weight was fitted to them.
"""

import random
from collections import defaultdict
from pathlib import Path
from statistics import mean

import numpy as np

import crosstopic
from benchmarks.common import groups_of, print_table
from crosstopic.settings.clustering import Settings

AMONG_FOOTERS = 0.25  # with this share, all the other texts end in a footer
# The kind of passage, its place, how many different ones there are, and the share of the texts that have one.
CASES = [
    ("footer", "{text}\n\n{passage}", 3, 1),
    ("footer", "{text}\n\n{passage}", 1, 0.3),
    ("footer", "{text}. {passage}", 1, 0.3),
    ("site", "{text} - {passage}", 3, 1),
    ("preamble", "{passage} {text}", 1, 1),
    ("statement", "{text}. {passage}", 1, 0.3),
    ("statement", "{text}\n\n{passage}", 1, 0.3),
    ("error", "{text}. {passage}", 1, 0.3),
    ("error", "{text}\n{passage}", 1, 0.3),
    ("reason", "{passage}. {text}", 5, 1),
    ("reason", "{text} - {passage}", 5, 1),
    ("reason", "{text}\n\n{passage}", 5, 1),
    ("footer", "{text} {passage}", 1, 0.3),
    ("heading", "{passage}\n{text}", 1, 0.3),
    ("error", "{host} - {passage}", 4, 1),
    ("error", "{host}\n{passage}", 4, 1),
    ("statement", "{text}\n\n{passage}", 1, AMONG_FOOTERS),
    ("keyword", "{text} - {passage}", 2, 0.1),
]
BOILERPLATE = ("footer", "site", "preamble", "heading")
FORMS = [
    "Product:\nOrder number:\nWhat happened:",
    "### Account\n### Device\n### Summary",
    "Filiale:\nKundennummer:\nAnliegen:",
    "**Branch**\n**Date of visit**\n**Your story**",
]
KEYWORDS = ["Card", "Transfer", "Exchange Rate", "Account", "Payment", "Top Up"]  # words of the texts themselves
TEXTS = 80


def main(arguments):
    shares = shares_removed(arguments.data, 60)
    rows = [
        [kind, repr(frame), count, f"{share:.0%}", x]
        for (kind, frame, count, share), x in zip(CASES, shares, strict=True)
    ]
    print_table("Recurring passages", ["Kind", "Place", "Different ones", "Texts with one", "Removed"], rows)


def shares_right(data):
    """For each case, the share that is removed if it is boilerplate, and else the share that stays."""
    shares = np.array(shares_removed(data, 20))
    return np.where([kind in BOILERPLATE for kind, *_ in CASES], shares, 1 - shares)


def shares_removed(data, trials):
    passages = defaultdict(list, heading=FORMS, keyword=KEYWORDS)
    for line in (Path(__file__).with_name("data") / "boilerplate_held_out.tsv").read_text("utf-8").splitlines():
        _, kind, _, passage = line.split("\t")
        passages[kind].append(passage)
    texts = [row["snippet"].rstrip(".?") for row in groups_of(data / "suites" / "banking.jsonl")[0]]

    def of_case(kind, frame, count, share):
        chance = random.Random(0)
        draws = ((chance.sample(texts, TEXTS), chance.sample(passages[kind], count)) for _ in range(trials))
        ending = (lambda: "\n\n" + chance.choice(passages["footer"])) if share == AMONG_FOOTERS else str
        return mean(removed(some, recurring, frame, share, ending()) for some, recurring in draws)

    return [of_case(*case) for case in CASES]


def removed(texts, passages, frame, share, ending):
    """The share of the passages' letters that is not compared. The texts with no passage get the `ending`."""
    added = [passages[n % len(passages)] for n in range(round(share * len(texts)))]
    framed = [
        frame.format(text=text, passage=passage, host=f"node{n}")
        for n, (text, passage) in enumerate(zip(texts, added, strict=False))
    ]
    others = [text + ending for text in texts[len(framed) :]]
    corpus = crosstopic.collect([*framed, *others], input_language="en").corpus(Settings())
    compared = [corpus.documents[text].text for text in corpus.position[: len(framed)]]
    return min(1.0, (letters(framed) - letters(compared)) / letters(added))


def letters(texts):
    return sum(map(str.isalpha, "".join(texts)))
