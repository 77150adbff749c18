"""How the time of every regular expression and every reader grows with long, repetitive input.

Each is timed at two sizes. Linear time rises by `FACTOR`, and quadratic time by its square.
"""

import gc
import inspect
import io
import json
import pkgutil
import re
import time
from contextlib import suppress
from functools import partial
from importlib import import_module

import pandas
import regex
import xlsxwriter

import crosstopic
from benchmarks.common import print_table

PACKAGES = ("crosstopic", "crosstopic_dashboard")
SCRIPTS = re.compile(r"__main__|\.app_pages\b|crosstopic_dashboard\.app$")  # importing one would run it
FACTOR = 4
SUSPECT_RATIO = 2 * FACTOR
PATTERN_CHARACTERS = 1000
NOISE_SECONDS = 0.002
FILLERS = (
    *"aA1 \n\t.,-_\"'<([@#/=:;*好",
    "a ",
    "A ",
    "a\n",
    "1.",
    "a.",
    "a-",
    "a, ",
    "Aa. ",
    "\r\n",
    " \n",
    "> a\n",
)
CLASSES = {r"\s": " ", r"\d": "1", r"\w": "a", r"\S": "a", r"\n": "\n", r"\r": "\r", r"\t": "\t"}
MOST_LITERALS = 25
FIRST_REPEATS = 64
MOST_REPEATS = 200_000
READER_SECONDS = 0.05
TEXT = "the parcel came late"


def repeating(start, piece, end=""):
    """`piece` may hold `$n`, which is its number."""
    return lambda count: start + "".join(piece.replace("$n", str(number)) for number in range(count)) + end


def wide(heading, cell):
    return lambda count: "\n".join(repeating("", f"{piece},")(count) for piece in (heading, cell, f"{cell} x"))


def workbook(rows):
    with xlsxwriter.Workbook(stream := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return stream.getvalue()


def in_json(make):
    return lambda count: json.dumps(make(range(count)))


FEED = '<rss version="2.0"><channel><item><description>'
FEED_END = "</description></item></channel></rss>"
# The last word of each name is the file's.
FILES = {
    "Lines, a.txt": repeating("", f"{TEXT} $n\n"),
    "Empty lines, a.txt": repeating("", "\n", TEXT),
    "Wrapped paragraphs, a.txt": repeating("", f"A {TEXT} and\n{TEXT}.\n\n"),
    "Spaces, a.txt": repeating("", " ", TEXT),
    "Open fences, a.txt": repeating("```\n", "\n```  "),
    "Mail headers, a.txt": repeating("", "a: b\n \n"),
    "Comments, a.txt": repeating("", "%\n "),
    "Chat times, a.txt": repeating("", "1/2/26, 3:04 - a\n"),
    "Rows, a.csv": repeating("id,text\n", f"$n,{TEXT}\n"),
    "Totals, a.csv": repeating(f"text,n\n{TEXT},1\n", "Total,$n\n"),
    "Quotes, a.csv": repeating("", '"'),
    "Open quotes, a.csv": repeating("", ',"a""'),
    "Stray quotes, a.csv": repeating("id,text\n", '$n,"a\n$n,b"\n'),
    "Lines in one cell, a.csv": repeating('id,text\n1,"', "a\n", '"'),
    "A long heading, a.csv": repeating("id,", "a _", f"\n1,{TEXT}"),
    "Mixed separators, a.csv": repeating("", "a,;'|\t\\"),
    "Columns of prose, a.csv": wide("q $n?", f"{TEXT} $n"),
    "Columns of one name, a.csv": wide("comment", TEXT),
    "Columns of numbers, a.csv": wide("Q$n", "$n"),
    "Columns without names, a.csv": repeating("text", ",", f"\n{TEXT}"),
    "Rows, a.md": repeating("|text|\n|-|\n", f"|{TEXT}|\n"),
    "Rules, a.md": repeating("text\n", "|- ", "x"),
    "References, a.ris": repeating("", f"TY  - JOUR\nAB  - {TEXT}\nER  -\n"),
    "Lines of one abstract, a.ris": repeating("TY  - JOUR\nAB  - ", f"{TEXT}\n"),
    "Rows, a.html": repeating("<table>", f"<tr><td>$n<td>{TEXT}"),
    "Tables, a.html": repeating("", f"<table><tr><th>q$n<tr><td>{TEXT}</table>"),
    "Pieces of one cell, a.html": repeating("<table><tr><th>text<tr><td>", f"{TEXT}<br>"),
    "Open elements, a.html": repeating("<table><tr><th>text<tr><td>", "<b>a</i>"),
    "Open tags, a.html": repeating("<table>", "<a b='"),
    "Open comments, a.html": repeating("<table>", "<!--"),
    "Attributes, a.html": repeating("<table ", "a$n=1 ", ">"),
    "Entries, a.rss": repeating(FEED, f"{TEXT}</description></item><item><description>", FEED_END),
    "Entities, a.rss": repeating(FEED, "&lt;a b=&amp;", FEED_END),
    "Open tags, a.rss": repeating(FEED, "<a b='"),
    "Open elements, a.rss": repeating(FEED, "<b>a"),
    "Categories, a.rss": repeating(FEED + "a</description>", "<category>$n</category>", "</item></channel></rss>"),
    "Documents, a.xml": repeating(
        "<searchresult>", f"<document><title>{TEXT}</title></document>", "</searchresult>"
    ),
    "Records, a.jsonl": repeating("", f'{{"id": $n, "post": {{"text": "{TEXT}"}}}}\n'),
    "Backslashes, a.json": repeating('["\\ud83d', "\\\\", '"]'),
    "Lists, a.json": in_json(lambda numbers: {f"k{n}": [{"text": TEXT}] for n in numbers}),
    "Pages, a.json": in_json(lambda numbers: [{"data": [{"text": f"{TEXT} {n}"}]} for n in numbers]),
    "Objects by id, a.json": in_json(lambda numbers: {n: {"text": TEXT, "tags": ["a"]} for n in numbers}),
    "Nested fields, a.json": in_json(lambda numbers: [{"text": TEXT} | {n: {"a": 1} for n in numbers}]),
    "Rows, a.xlsx": lambda count: workbook([number, TEXT] for number in range(count)),
    "Columns, a.xlsx": lambda count: workbook([["text", *range(count)], [TEXT] * count]),
    "Rows, a.parquet": lambda count: pandas.DataFrame({"text": [TEXT] * count}).to_parquet(),
    "Columns, a.parquet": lambda count: pandas.DataFrame([[TEXT] * count]).rename(columns=str).to_parquet(),
    "Rows, a.mat": lambda count: f"{count} 2 {count}\n" + "1 1\n" * count,
}


def main(arguments):
    found = patterns()
    suspects = [(name, *worst) for name, use in found.items() if (worst := worst_growth(*use))]
    header = ["Pattern", "Input", "Seconds", f"Times the input of 1/{FACTOR} the size"]
    print_table(f"Patterns that are not linear, of {len(found)}", header, suspects)
    if not arguments.quick:
        print_table("Readers", ["Reader", *header[2:]], reader_growth())


def reader_growth():
    """For each file, the seconds at the first size that takes long enough to measure, and their growth."""
    for name, make in FILES.items():
        seconds = partial(reading_seconds, name.rpartition(" ")[2], make)
        seconds(FIRST_REPEATS)  # imports the libraries
        count = FIRST_REPEATS
        while (small := min(seconds(count), seconds(count))) < READER_SECONDS and count < MOST_REPEATS:
            count *= FACTOR
        large = seconds(count * FACTOR)
        yield f"{name}, {count * FACTOR:,} times", large, large / small


def reading_seconds(name, make, count):
    content = make(count)
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = name

    def read():
        with suppress(crosstopic.CrosstopicError):  # a refusal must be as quick
            crosstopic.read(file)

    gc.collect()
    return cpu_seconds(read)


def patterns():
    """By name, each compiled pattern at module level or in a constant there, and the method to time."""
    uses = {}
    for module in _modules():
        source = inspect.getsource(module)
        for name, value in vars(module).items():
            for number, pattern in enumerate(_patterns_in(value) if name.isupper() else ()):
                label = f"{module.__name__}.{name}" + f"[{number}]" * (number > 0)
                methods = re.findall(rf"^(?!from ).*?\b{name}\b(?! =)(\.\w+)?", source, re.MULTILINE)
                uses.setdefault(pattern, (label, set()))[1].update(methods)
    return {label: (pattern, _slowest(methods)) for pattern, (label, methods) in uses.items()}


def _slowest(methods):
    """A pattern that is only ever tried at the start of a text is not timed as a search."""
    if methods and methods <= {".match", ".fullmatch"}:
        return "fullmatch" if ".fullmatch" in methods else "match"
    return "findall"


def _modules():
    for package in map(import_module, PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.ispkg and not SCRIPTS.search(module.name):
                with suppress(ModuleNotFoundError):  # it needs an extra
                    yield import_module(module.name)


def _patterns_in(value):
    if isinstance(value, re.Pattern | regex.Pattern):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.items() if isinstance(value, dict) else value:
            yield from _patterns_in(inner)


def repetitions(source):
    """Pairs of a beginning and a piece to repeat: common characters, and the pattern's own literals."""
    source = re.sub(r"\\.", lambda escape: CLASSES.get(escape[0], escape[0]), source)
    source = re.sub(r"\(\?(P<\w+>|<?[=!>]|\w*:)|\\[bBAZ]|\\p\{\w+\}|\{\d*,?\d*\}", "|", source)
    pieces = [re.sub(r"\\(.)", r"\1", piece) for piece in re.findall(r"(?:\\.|[^\\|()\[\]*+?^$])+", source)]
    literals = list(dict.fromkeys(piece[:20] for piece in pieces))
    literals = literals[:: len(literals) // MOST_LITERALS + 1]
    literals += ["".join(pieces[:count])[:40] for count in range(2, 6)]
    yield from (("", filler) for filler in FILLERS)
    for literal in filter(None, dict.fromkeys(literals)):
        yield from (("", literal + gap) for gap in ("", " ", "a", "\n"))
        yield from ((literal, filler) for filler in " a1\n")


def worst_growth(pattern, method):
    """The first input on which the time is not linear, its seconds and their growth; None if there is none."""
    is_bytes = isinstance(pattern.pattern, bytes)

    def seconds(start, piece, size):
        text = start + piece * (size // len(piece)) + "\x01"
        subject = text.encode() if is_bytes else text
        return cpu_seconds(lambda: getattr(pattern, method)(subject))

    for start, piece in repetitions(pattern.pattern.decode("latin-1") if is_bytes else pattern.pattern):
        # Small sizes first, so that a pattern that is worse than quadratic ends.
        size = PATTERN_CHARACTERS // FACTOR**3
        while seconds(start, piece, size) < NOISE_SECONDS and size <= PATTERN_CHARACTERS:
            size *= FACTOR
        if (small := seconds(start, piece, size)) > NOISE_SECONDS:
            large = seconds(start, piece, size * FACTOR)
            if large > SUSPECT_RATIO * small:
                return f"`{start!r} + {piece!r} * {size * FACTOR // len(piece)}`", large, large / small
    return None


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start
