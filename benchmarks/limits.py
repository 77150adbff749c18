"""Seconds and memory in which `crosstopic cluster` refuses input that is over each limit, given 2 GB (Linux)."""

import bz2
import gzip
import lzma
import multiprocessing
import os
import re
import resource
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

import pyarrow
from pyarrow import parquet

from benchmarks.common import print_table

MEGABYTE = 1 << 20
MEMORY_BYTES = 2048 * MEGABYTE
MOST_CPU_SECONDS = 60
SENTENCE = "The parcel came a week late, and the box was wet \N{PACKAGE} "
SHEET = "xl/worksheets/sheet1.xml"


def main(arguments):
    print_table(
        "Limits", ["Input", "File, MB", "CPU seconds", "Peak MB", "The limit that is named"], map(tried, CASES)
    )


def tried(name):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name.rpartition(" ")[2])
        # In a process of its own, since the command's peak memory starts from this one's.
        (writer := multiprocessing.get_context("fork").Process(target=CASES[name], args=[path])).start()
        writer.join()
        size = sum(file.stat().st_size for file in Path(folder).rglob("*"))
        command = [sys.executable, "-m", "crosstopic", "cluster", path]
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=_cap)
        message = process.stderr.read()
        usage = os.wait4(process.pid, 0)[2]
    limit = re.search(r"the limit (?:of|is) (.*?)[.:](\s|$)", message)
    outcome = limit[1] if limit else f"NOT REFUSED: {message.strip()[-100:]!r}"
    return name, f"{size / MEGABYTE:.1f}", f"{usage.ru_utime + usage.ru_stime:.1f}", usage.ru_maxrss >> 10, outcome


def _cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))


def repeated(start, piece, megabytes):
    yield start.encode()
    yield from [piece.encode() * (MEGABYTE // len(piece.encode()) + 1)] * megabytes


def packed(start, piece, megabytes, compress=gzip.compress):
    """Each megabyte is a member of its own, so that only one has to be compressed."""

    def write(path):
        first, block = map(compress, repeated(start, piece, 1))
        path.write_bytes(first + block * megabytes)

    return write


def zipped(**parts):
    names = {"sheet": SHEET, "strings": "xl/sharedStrings.xml", "content": "content.xml"}

    def write(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in parts.items():
                with archive.open(names[name], "w", force_zip64=True) as part:
                    for block in repeated(*content):
                        part.write(block)

    return write


def opendocument(rows, columns, text):
    cell = f'<table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">{text}'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-cell></table:table-row>'
    return zipped(content=(f"<table:table>{row}</table:table>", " ", 0))


def columnar(rows, text, is_one_list=False):
    def write(path):
        column = pyarrow.DictionaryArray.from_arrays(pyarrow.repeat(pyarrow.scalar(0, "int8"), rows), [text()])
        column = pyarrow.ListArray.from_arrays([0, rows], column) if is_one_list else column
        parquet.write_table(pyarrow.table({"text": column}), path, store_schema=False, compression="zstd")

    return write


def folder_of(files, write, suffix):
    def write_all(path):
        path.mkdir()
        for number in range(files):
            write(path / f"{number}{suffix}")

    return write_all


def empty(megabytes, path):
    path.touch()
    os.truncate(path, megabytes * MEGABYTE)


# The last word of each name is the file's.
CASES = {
    "501 MB, a.csv": partial(empty, 501),
    "5 GB of lines, a.txt.gz": packed("", "ab\n", 5000),
    "5 GB of lines, a.txt.bz2": packed("text\n", "ab\n", 5000, bz2.compress),
    "5 GB of lines, a.txt.xz": packed("", "ab\n", 5000, lzma.compress),
    "30 million short lines, a.txt.gz": packed("", "ab\n", 90),
    "900 MB of empty lines, a.txt.gz": packed("", "\n", 900),
    "900 MB of long rows, a.csv.gz": packed("id,text\n", f'7,"{SENTENCE * 6}"\n', 900),
    "200 MB of commas, a.csv.gz": packed("", ",", 200),
    "200 MB of commas under a header, a.csv.gz": packed("text\n", ",", 200),
    "15 million columns, a.csv.gz": packed("id,text,", "ab,", 45),
    "Rows of 1,000 cells, a.csv.gz": packed("", "ab," * 999 + "ab\n", 900),
    "Rows of empty cells, a.csv.gz": packed("id,text\n", "," * 999 + "\n", 900),
    "Markdown rows, a.md.gz": packed("| text |\n|---|\n", "| ab |\n", 300),
    "Empty objects, a.json.gz": packed("[", "{},", 900),
    "Long records, a.json.gz": packed('{"data": [', f'{{"id": 7, "text": "{SENTENCE * 6}"}},', 900),
    "Long records, a.jsonl.gz": packed("", f'{{"id": 7, "text": "{SENTENCE * 6}"}}\n', 900),
    "Pages of objects, a.jsonl.gz": packed("", "[" + "{}," * 999 + "{}]\n", 900),
    "Bare strings, a.jsonl.gz": packed("", '"ab"\n', 900),
    "Nested lists, a.json.gz": packed("", "[", 900),
    "Feed entries, a.xml.gz": packed("<rss>", "<item><title>ab</title></item>", 900),
    "Nested elements, a.xml.gz": packed("<searchresult>", "<a>", 50),
    "Empty elements, a.xml.gz": packed("<searchresult>", "<a/>", 900),
    "Entities, a.xml.gz": packed("<!DOCTYPE rss [", '<!ENTITY a "b">', 10),
    "Table rows, a.html.gz": packed("<table>", "<tr><td>ab", 900),
    "Wide spans, a.html.gz": packed("<table>", "<tr><td colspan=1000>ab", 20),
    "Tall spans, a.html.gz": packed("<table><tr>" + "<td rowspan=0>ab" * 1000, "<tr>", 4),
    "References, a.ris.gz": packed("", "TY  - JOUR\nER  - \n", 900),
    "1,100 MB of cells, a.xlsx": zipped(sheet=("", '<c r="A1"><v>1</v></c>', 1100)),
    "Cells without places, a.xlsx": zipped(sheet=("", "<c><v>1</v></c>", 900)),
    "A far cell, a.xlsx": zipped(sheet=('<c r="XFD1048576"><v>1</v></c>', " ", 0)),
    "A shared text, a.xlsx": zipped(
        strings=("", f"<si><t>{'a' * 30_000}</t></si>", 1), sheet=("", '<c r="A1" t="s"><v>0</v></c>', 50)
    ),
    "Repeated rows, a.ods": opendocument(10**9, 1, "ab"),
    "Repeated cells, a.ods": opendocument(10**6, 1000, "a"),
    "A repeated text, a.ods": opendocument(10**6, 1, "a" * 30_000),
    "30 million rows, a.parquet": columnar(30_000_000, lambda: "ab"),
    "A dictionary with a text of 12 MB, a.parquet": columnar(5000, lambda: "a" * 12 * MEGABYTE),
    "The same in one list, a.parquet": columnar(5000, lambda: "a" * 12 * MEGABYTE, is_one_list=True),
    "A list of 60 million, a.parquet": columnar(60_000_000, lambda: "ab", is_one_list=True),
    "Files of 200 MB, folder": folder_of(3, partial(empty, 200), ".csv"),
    "Packed texts of 400 MB, folder": folder_of(9, packed("", "a", 400), ".txt.gz"),
    "Tables of 1.7 million rows, folder": folder_of(9, packed("text\n", "ab\n", 5), ".csv.gz"),
    "Parquet of 1.9 million rows, folder": folder_of(9, columnar(1_900_000, lambda: "ab"), ".parquet"),
}
