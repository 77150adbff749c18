"""The encoder's tokenizer. It runs on tiktoken, which loads it faster than the tokenizers library does.

Both give the same tokens, because the model's BPE merges are all the pairs of tokens that join to form another
token, in the order of the token ids. `python -m benchmarks alternatives` compares the two.
"""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from tiktoken import Encoding

FILE = "vocabulary.json"
_PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]


def load_tokenizer(folder: Path) -> Callable[[str], list[int]]:
    """Return a function from a text to its token ids. A special token such as "<|return|>" is read as text."""
    stored = json.loads((folder / FILE).read_bytes())
    ranks = {token.encode("latin-1"): number for number, token in enumerate(stored["tokens"])}
    # The model has no token for some bytes, such as control codes, and skips them. tiktoken needs one for each.
    known = len(ranks)
    for byte in range(256):
        ranks.setdefault(bytes([byte]), len(ranks))
    encoding = Encoding(folder.name, pat_str=stored["pattern"], mergeable_ranks=ranks, special_tokens={})
    return lambda text: [token for token in encoding.encode_ordinary(text) if token < known]


def write_tokenizer(original: Mapping[str, Any], to: Path) -> None:
    """Write the vocabulary and the splitting pattern of a tokenizer.json in the form that `load_tokenizer` reads.

    A tokenizer.json writes unprintable bytes as the characters from U+0100 on. They are turned back into bytes.
    """
    bytes_of_letters = dict(enumerate(sorted({*range(256)} - {*_PRINTABLE}), 0x100))
    numbers = original["model"]["vocab"]
    stored = {
        "pattern": original["pre_tokenizer"]["pretokenizers"][0]["pattern"]["Regex"],
        "tokens": [token.translate(bytes_of_letters) for token in sorted(numbers, key=numbers.__getitem__)],
    }
    (to / FILE).write_text(json.dumps(stored, ensure_ascii=False), "utf-8")
