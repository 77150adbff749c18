"""The built-in text generation model: IBM's Granite 4.0, int8, on ONNX Runtime."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from crosstopic.errors import CrosstopicError
from crosstopic.models.attention import attend
from crosstopic.models.download import File, Release, download
from crosstopic.models.granite import CPU, session, to_float32, weight_bits
from crosstopic.progress import Progress, silent
from crosstopic.storage.models import converted_model

RELEASE = Release(
    "ibm-granite/granite-4.0-350m",
    "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2",
    {
        "config.json": File(1764, "089690e22b9eafadcdd385afa5b6f3ea2446674ff5398c71df23be059d7c795d"),
        "tokenizer.json": File(7153421, "e2bad66439538cb4d5a7580680932432ed9ece9d3b8577e675512bdf11599253"),
        "model.safetensors": File(704786224, "21bc1ccaf0eb6a8a503addd93cb7422df71129de0a641a5525e4a665813b6dfc"),
    },
    "Downloading the translation model (712 MB, once)",
    "Try again, or choose another `translator`.",
)
ROOT = -1  # the parent of a tree's first node
_CONVERSION = 2  # raise it when the files or the graphs change
_TOKENS_PER_PASS = 128  # few enough for the activations to stay in a core's cache, and to cancel between passes


class Decoder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = json.loads((folder / "config.json").read_bytes())
        self.end: int = self.config["eos_token_id"]
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.encode_special_tokens = True  # "<|end_of_text|>" in a text is text
        self._special = {token.content: n for n, token in self.tokenizer.get_added_tokens_decoder().items()}
        self.table: NDArray[np.uint16] = np.load(folder / "tokens.npy", mmap_mode="r")
        # The last stage first: loading it takes the most memory for a moment.
        numbers = reversed(range(self.config["num_hidden_layers"] + 1))
        self.last, *stages = [
            session(folder / f"{n}.onnx", CPU, weight_bits(), memory_pool=False) for n in numbers
        ]
        self.stages: list[onnxruntime.InferenceSession] = stages[::-1]

    def tokens(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def opening(self, role: str) -> list[int]:
        """Return the tokens that begin a chat turn of the system, the user or the assistant."""
        return [self._special["<|start_of_role|>"], *self.tokens(role), self._special["<|end_of_role|>"]]

    def closing(self) -> list[int]:
        return [self.end, *self.tokens("\n")]

    def turn(self, role: str, text: str) -> list[int]:
        return [*self.opening(role), *self.tokens(text), *self.closing()]


class Tree:
    """The key-value cache: each token that the model has read is a node, whose parent is the token before it."""

    def __init__(self, decoder: Decoder, room: int, check: Callable[[], None]) -> None:
        """Make room for `room` nodes; only those in use take memory. `check` is called often, and may raise."""
        config = decoder.config
        self.decoder, self.check, self.size = decoder, check, 0
        self.parents, self.positions = np.empty((2, room), np.int64)
        self.head_size = config["hidden_size"] // config["num_attention_heads"]
        shape = room, config["num_key_value_heads"], self.head_size
        self.memory = [(np.empty(shape, np.float32), np.empty(shape, np.float32)) for _ in decoder.stages]

    def copy(self, more_room: int, check: Callable[[], None]) -> "Tree":
        tree = Tree(self.decoder, self.size + more_room, check)
        tree.size = self.size
        for theirs, own in zip(tree._arrays(), self._arrays(), strict=True):
            theirs[: self.size] = own[: self.size]
        return tree

    def _arrays(self) -> list[NDArray[np.generic]]:
        return [self.parents, self.positions, *(array for pair in self.memory for array in pair)]

    def grow(self, branches: Sequence[tuple[int, Sequence[int]]]) -> list[tuple[int, list[tuple[int, float]]]]:
        """Add each (parent node, tokens) as a branch, and run the model on the new tokens.

        For each branch, return its last node and the most probable next tokens, as (token, log probability).
        """
        first, leaves = self.size, []
        for parent, tokens in branches:
            nodes = slice(self.size, self.size + len(tokens))
            self.parents[nodes] = [parent, *range(nodes.start, nodes.stop - 1)]
            self.positions[nodes] = np.arange(len(tokens)) + (0 if parent == ROOT else self.positions[parent] + 1)
            self.size = nodes.stop
            leaves.append(nodes.stop - 1)
        new = np.concatenate([tokens for _, tokens in branches])
        top_tokens = []
        for nodes_now in np.array_split(np.arange(first, self.size), -(-len(new) // _TOKENS_PER_PASS)):
            top_tokens += self._read(new[nodes_now - first], int(nodes_now[0]), np.isin(nodes_now, leaves))
        return list(zip(leaves, top_tokens, strict=True))

    def _read(
        self, tokens: NDArray[np.int64], first: int, leaves: NDArray[np.bool_]
    ) -> list[list[tuple[int, float]]]:
        nodes, by_head = slice(first, first + len(tokens)), (len(tokens), -1, self.head_size)
        feed = {"state": to_float32(self.decoder.table[tokens])[None]}
        for stage, (keys, values) in zip(self.decoder.stages, self.memory, strict=True):
            self.check()
            state, queries, new_keys, new_values = stage.run(
                None, feed | {"positions": self.positions[None, nodes]}
            )
            keys[nodes], values[nodes] = new_keys.reshape(by_head), new_values.reshape(by_head)
            attended = attend(queries.reshape(by_head), keys, values, self.parents, first)
            feed = {"state": state, "attended": attended.reshape(state.shape)}
        if not leaves.any():
            return []
        log_chances, choices = self.decoder.last.run(None, {name: rows[:, leaves] for name, rows in feed.items()})
        return [
            list(zip(*row, strict=True)) for row in zip(choices[0].tolist(), log_chances[0].tolist(), strict=True)
        ]


def variant() -> str:
    return f"decoder {_CONVERSION} {weight_bits()}"


def load_decoder(folder: str = "", progress: Progress = silent) -> Decoder:
    """Return the decoder, after downloading and converting it if needed. `folder` may hold another Granite 4.0."""

    def convert_to(converted: Path) -> None:
        from crosstopic.models.decoder_graph import convert

        convert(
            _files_in(Path(folder)) if folder else download(RELEASE, progress), weight_bits(), converted, progress
        )

    return converted_model(folder or RELEASE.model, variant(), convert_to, _decoder, progress)


def _files_in(folder: Path) -> dict[str, Path]:
    for pattern in ("config.json", "tokenizer.json", "*.safetensors"):
        if not any(folder.glob(pattern)):
            raise CrosstopicError(f"The model folder {folder} has no {pattern}.")
    return {file.name: file for file in folder.iterdir()}


_decoder = lru_cache(maxsize=1)(Decoder)
