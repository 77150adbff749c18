"""The built-in encoder: IBM's Granite multilingual embeddings, int8, on ONNX Runtime."""

import json
import os
import platform
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from crosstopic.errors import CrosstopicError
from crosstopic.models.download import File, Release, download
from crosstopic.models.tokenizer import load_tokenizer
from crosstopic.progress import Cancelled, Progress, silent
from crosstopic.storage.models import converted_model
from crosstopic.threads import cores

MODEL = "ibm-granite/granite-embedding-97m-multilingual-r2"
RELEASE = Release(
    MODEL,
    "835ad14087e140460703cf0fae09f97d469d65c2",
    {
        "config.json": File(1216, "de948b0bdc6f356afad7a84b276d8dd7e7fe10fb9add1bb5e610621c28e41ebc"),
        "tokenizer.json": File(25301672, "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f"),
        "model.safetensors": File(194889568, "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be"),
    },
)
MAX_TOKENS = 128
CPU = "CPUExecutionProvider"
# Part of the name of converted models and of their vectors. Raise the number when the files or the graph change.
_CONVERSION = "d0638e6c9b1f30388df3fd3187951b547c422883 2"
_TOKENS_PER_BATCH = 256  # small enough for the activations to stay in a core's cache
_TOKENS_PER_GPU_BATCH = 16384
_MOST_CHARACTERS = 16 * MAX_TOKENS
_VNNI_FEATURES = frozenset({"AVX512_CLX", "AVX512_ICL"})  # NumPy's names for groups of CPU features


class Granite:
    window = MAX_TOKENS

    def __init__(self, folder: Path, provider: str, bits: int | None) -> None:
        self.folder, self.provider = folder, provider
        self.name = folder.name
        config = json.loads((folder / "config.json").read_bytes())
        self._special_tokens = config["bos_token_id"], config["eos_token_id"]
        self._mask = _local_attention_mask(config["local_attention"] // 2)
        with ThreadPoolExecutor(1) as pool:  # ONNX Runtime loads on another core meanwhile
            loading = pool.submit(session, folder / "graph.onnx", provider, bits)
            self._tokenize, self._session = load_tokenizer(folder), loading.result()
        self._table: NDArray[np.uint16] = np.load(folder / "tokens.npy", mmap_mode="r")

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Return one embedding for each text.

        A batch holds only texts with the same number of tokens. Nothing is padded, so no text affects another's
        vector.
        """
        session, table, window, (opening, closing) = self._session, self._table, self._mask, self._special_tokens
        whole = self.tokens([text[:_MOST_CHARACTERS] for text in texts])
        ids = [[opening, *tokens[: MAX_TOKENS - len(self._special_tokens)], closing] for tokens in whole]
        vectors = np.empty((len(texts), table.shape[1]), np.float32)

        def run(rows: list[int]) -> None:
            tokens = to_float32(table[np.array([ids[row] for row in rows])])
            length = tokens.shape[1]
            feed = {"tokens": tokens, "window": window[None, None, :length, :length].copy()}
            vectors[rows] = session.run(None, feed)[0]

        on_cpu = self.provider == CPU
        with ThreadPoolExecutor(cores() if on_cpu else 1) as pool:
            list(pool.map(run, _batches(ids, _TOKENS_PER_BATCH if on_cpu else _TOKENS_PER_GPU_BATCH)))
        return vectors

    def count_tokens(self, texts: list[str]) -> list[int]:
        return [len(self._special_tokens) + len(tokens) for tokens in self.tokens(texts)]

    def tokens(self, texts: list[str]) -> list[list[int]]:
        """Return the token ids of each whole text, without the start and end tokens."""
        return list(map(self._tokenize, texts))

    def token_vectors(self, tokens: NDArray[np.integer]) -> NDArray[np.float32]:
        return to_float32(self._table[tokens])


def load_granite(provider: str = CPU, progress: Progress = silent, bits: int | None = None) -> Granite:
    """Return the encoder, after downloading and converting it if needed. CROSSTOPIC_MODEL may name its folder."""
    model = _own_folder()
    if model and not Path(model).is_dir():
        raise CrosstopicError(f"CROSSTOPIC_MODEL is {model}, which is not a folder.")
    if provider not in (installed := onnxruntime.get_available_providers()):
        raise CrosstopicError(
            f"ONNX Runtime has no {provider} here, only {', '.join(installed)}. "
            "For an NVIDIA GPU, replace the onnxruntime package with onnxruntime-gpu."
        )
    bits = (bits or weight_bits()) if provider == CPU else None  # GPU providers lack the int8 operator

    def convert_to(folder: Path) -> None:
        progress("Getting the language model (once)", 0, 1)
        from crosstopic.models.convert import convert

        files = _files_in(Path(model)) if model else download(RELEASE, progress)
        convert(files, MAX_TOKENS, bits, folder, progress)

    load = partial(_granite, provider=provider, bits=bits)
    return converted_model(model or MODEL, f"{_CONVERSION} {bits}", convert_to, load, progress)


def source_files() -> Mapping[str, File]:
    """Return the sizes and hashes of the files that the model is converted from."""
    if folder := _own_folder():
        return {name: File.of(path) for name, path in _files_in(Path(folder)).items()}
    return RELEASE.files


def _own_folder() -> str:
    return os.path.expanduser(os.environ.get("CROSSTOPIC_MODEL", ""))


def _files_in(folder: Path) -> dict[str, Path]:
    """Return the paths of the model's files. Their hashes are not checked: the user may have tuned the model."""
    for name in RELEASE.files:
        if not (folder / name).is_file():
            raise CrosstopicError(f"The model folder {folder} has no {name}.")
    return {name: folder / name for name in RELEASE.files}


def preload() -> Granite | None:
    """Return the model if it is converted already. Otherwise the first progress report cancels the download."""
    try:
        encoder = load_granite(progress=_cancel)
    except Cancelled:
        return None
    encoder.encode([""])
    return encoder


def _cancel(stage: str, done: int, total: int) -> None:
    raise Cancelled


def weight_bits() -> int:
    """Return the bits per weight: CROSSTOPIC_WEIGHT_BITS, or else the most that this CPU handles at full speed."""
    chosen = os.environ.get("CROSSTOPIC_WEIGHT_BITS", "")
    if chosen not in ("", "7", "8"):
        raise CrosstopicError(f"CROSSTOPIC_WEIGHT_BITS must be 7 or 8, not {chosen!r}.")
    return int(chosen or _fastest_bits())


def _fastest_bits() -> int:
    """Return 7 on x86 without VNNI, whose fast instructions overflow with 8-bit weights. Otherwise return 8."""
    extensions = np.show_config("dicts")["SIMD Extensions"]
    has_vnni = not _VNNI_FEATURES.isdisjoint([*extensions.get("baseline", ()), *extensions.get("found", ())])
    return 8 if has_vnni or platform.machine().lower() not in ("x86_64", "amd64") else 7


_granite = cache(Granite)


def _local_attention_mask(radius: int) -> NDArray[np.float32]:
    """Return the mask that is added to attention scores, so that a token sees only `radius` tokens each way."""
    distance = np.abs(np.subtract.outer(np.arange(MAX_TOKENS), np.arange(MAX_TOKENS)))
    return np.where(distance <= radius, 0, -1e9).astype(np.float32)


def session(
    graph: Path, provider: str, bits: int | None, memory_pool: bool = True
) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # for Windows builds that ignore ORT_DISABLE_TELEMETRY
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # one batch on each core is faster than all cores on one batch
    options.enable_mem_pattern = False
    options.enable_cpu_mem_arena = memory_pool  # a pool is not shared between sessions
    if bits and bits > _fastest_bits():
        options.add_session_config_entry("session.x64quantprecision", "1")  # slower sums that do not overflow
    return onnxruntime.InferenceSession(graph, options, providers=[provider])


def _batches(ids: list[list[int]], tokens: int) -> list[list[int]]:
    """Return the row numbers in batches of about `tokens` tokens. The texts of a batch have the same length."""
    rows_of: dict[int, list[int]] = defaultdict(list)
    for row, text in enumerate(ids):
        rows_of[len(text)].append(row)
    batches = []
    for length, rows in rows_of.items():
        size = max(1, tokens // length)
        batches += [rows[start : start + size] for start in range(0, len(rows), size)]
    return sorted(batches, key=lambda rows: -len(rows) * len(ids[rows[0]]))  # largest first, to balance the cores


def to_float32(bfloat16: NDArray[np.uint16]) -> NDArray[np.float32]:
    return np.left_shift(bfloat16, 16, dtype=np.uint32).view(np.float32)
