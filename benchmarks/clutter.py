"""How much of a recurring passage is removed, by what it is and where it stands.

The passages are model-written and model-labelled. No weight or threshold was fitted to them.
"""

import random
from pathlib import Path
from statistics import mean

import crosstopic
from benchmarks.common import groups_of, print_table
from crosstopic.settings.clustering import Settings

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
]
TRIALS, TEXTS = 60, 80


def main(arguments):
    lines = (
        (Path(__file__).with_name("data") / "boilerplate_held_out.tsv").read_text(encoding="utf-8").splitlines()
    )
    examples = [line.split("\t") for line in lines]
    texts = [row["snippet"].rstrip(".?") for row in groups_of(arguments.data / "suites" / "banking.jsonl")[0]]
    rows = []
    for kind, frame, count, share in CASES:
        chance, passages = random.Random(0), [text for _, own, _, text in examples if own == kind]
        trials = (
            removed(chance.sample(texts, TEXTS), chance.sample(passages, count), frame, share)
            for _ in range(TRIALS)
        )
        rows.append([kind, repr(frame), count, f"{share:.0%}", mean(trials)])
    print_table("Recurring passages", ["Kind", "Place", "Different ones", "Texts with one", "Removed"], rows)


def removed(texts, passages, frame, share):
    """The share of the passages' letters that is not compared."""
    added = [passages[n % len(passages)] for n in range(round(share * len(texts)))]
    framed = [frame.format(text=text, passage=passage) for text, passage in zip(texts, added, strict=False)]
    corpus = crosstopic.collect([*framed, *texts[len(framed) :]], input_language="en").corpus(Settings())
    compared = [corpus.documents[text].text for text in corpus.position[: len(framed)]]
    return min(1.0, (letters(framed) - letters(compared)) / letters(added))


def letters(texts):
    return sum(map(str.isalpha, "".join(texts)))
