"""Builds Granite's decoder as ONNX graphs from its weights, so that PyTorch is not needed.

The network is split into stages at each attention step, which `attention.py` computes. So a stage ends one layer
and begins the next, and it handles each token independently.
"""

import json
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper
from safetensors import SafetensorError, safe_open

from crosstopic.errors import CrosstopicError
from crosstopic.models.network import CONTRIB, Network, hadamard_weight
from crosstopic.progress import Progress

_MOST_TOKENS = 2048  # in a prompt and its answer together
_TOP_K = 4  # how many of the most probable next tokens the model returns
_STAGE = "Preparing the translation model (once)"
_TABLE = "model.embed_tokens.weight"
_TOKENS_PER_OUTPUT_PART = 8192  # so that the whole output layer is never in memory as floats
_TYPES = {"positions": TensorProto.INT64, "choices": TensorProto.INT64}

Weights = Callable[[str], NDArray[Any]]


def convert(files: Mapping[str, Path], bits: int | None, to: Path, progress: Progress) -> None:
    """Write the decoder's graphs, embeddings, tokenizer and config to a folder. `bits=None` keeps float32."""
    source = files["config.json"].parent
    try:
        config = json.loads(files["config.json"].read_bytes())
        if not _is_plain_granite(config):
            raise CrosstopicError(
                f"{source} is not a Granite 4.0 model without Mamba layers (no -h- in its name)."
            )
        file_of = {
            key: path for name, path in files.items() if name.endswith(".safetensors") for key in _keys(path)
        }

        def weights(name: str) -> NDArray[Any]:
            # Reopened each time, or the whole file would stay in memory.
            with safe_open(file_of[name], "np") as file:
                return np.asarray(file.get_tensor(name))

        stages = config["num_hidden_layers"] + 1
        for number in range(stages):
            progress(_STAGE, number, stages)
            (to / f"{number}.onnx").write_bytes(_Stage(weights, config, bits).build(number).SerializeToString())
        np.save(to / "tokens.npy", weights(_TABLE).astype(ml_dtypes.bfloat16, copy=False).view(np.uint16))
    except (ValueError, KeyError, SafetensorError) as error:
        raise CrosstopicError(f"The files in {source} are damaged. Get them again.") from error
    for name in ("tokenizer.json", "config.json"):
        shutil.copyfile(files[name], to / name)
    progress(_STAGE, stages, stages)


def _keys(path: Path) -> list[str]:
    with safe_open(path, "np") as file:
        return list(file.keys())


def _is_plain_granite(config: Mapping[str, Any]) -> bool:
    return bool(
        config.get("model_type") == "granitemoehybrid"
        and set(config["layer_types"]) == {"attention"}
        and config["position_embedding_type"] == "rope"
        and config["tie_word_embeddings"]
        and not config["num_local_experts"]
    )


class _Stage(Network):
    def __init__(self, weights: Weights, config: Mapping[str, Any], bits: int | None) -> None:
        super().__init__(bits)
        self.weights, self.config = weights, config

    def build(self, number: int) -> onnx.ModelProto:
        if number == 0:
            inputs, state = ["state"], self.op("Mul", "state", self.constant(self.config["embedding_multiplier"]))
        else:
            inputs, state = ["state", "attended"], self.after_attention(f"model.layers.{number - 1}")
        if number == self.config["num_hidden_layers"]:
            self.top_tokens(state)
            return self.stage(inputs, ["log_chances", "choices"])
        outputs = {"next_state": state, **self.before_attention(state, f"model.layers.{number}")}
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        return self.stage([*inputs, "positions"], list(outputs))

    def stage(self, inputs: Sequence[str], outputs: Sequence[str]) -> onnx.ModelProto:
        def declared(names: Sequence[str]) -> list[onnx.ValueInfoProto]:
            return [helper.make_tensor_value_info(n, _TYPES.get(n, TensorProto.FLOAT), None) for n in names]

        return self.model("granite", declared(inputs), declared(outputs))

    def normed(self, x: str, name: str) -> str:
        gain = self.weights(f"{name}.weight")
        x = self.op("SimplifiedLayerNormalization", x, self.constant(gain), epsilon=self.config["rms_norm_eps"])
        return self.hadamard_rotate(x)

    def add_residual(self, state: str, x: str, name: str) -> str:
        weight = hadamard_weight(self.weights(f"{name}.weight")) * self.config["residual_multiplier"]
        return self.op("Add", state, self.linear(self.hadamard_rotate(x), weight))

    def before_attention(self, state: str, layer: str) -> dict[str, str]:
        x = self.normed(state, f"{layer}.input_layernorm")
        query, key, value = (
            hadamard_weight(self.weights(f"{layer}.self_attn.{part}_proj.weight")) for part in "qkv"
        )
        size = self.config["hidden_size"] // self.config["num_attention_heads"]
        angles = np.outer(np.arange(_MOST_TOKENS), self.config["rope_theta"] ** (-np.arange(0, size, 2) / size))
        rotary_inputs = "positions", self.constant(np.cos(angles)), self.constant(np.sin(angles))
        queries = self.linear(x, query * self.config["attention_multiplier"])
        return {
            "queries": self.op("RotaryEmbedding", queries, *rotary_inputs, domain=CONTRIB),
            "keys": self.op("RotaryEmbedding", self.linear(x, key), *rotary_inputs, domain=CONTRIB),
            "values": self.linear(x, value),
        }

    def after_attention(self, layer: str) -> str:
        state = self.add_residual("state", "attended", f"{layer}.self_attn.o_proj")
        x = self.normed(state, f"{layer}.post_attention_layernorm")
        signal, gate = np.split(hadamard_weight(self.weights(f"{layer}.shared_mlp.input_linear.weight")), 2)
        silu = self.op("QuickGelu", self.linear(x, signal), alpha=1.0, domain=CONTRIB)
        return self.add_residual(
            state, self.op("Mul", silu, self.linear(x, gate)), f"{layer}.shared_mlp.output_linear"
        )

    def top_tokens(self, state: str) -> None:
        x, table = self.normed(state, "model.norm"), self.weights(_TABLE)
        parts = [
            self.linear(
                x, hadamard_weight(table[start : start + _TOKENS_PER_OUTPUT_PART]) / self.config["logits_scaling"]
            )
            for start in range(0, len(table), _TOKENS_PER_OUTPUT_PART)
        ]
        log_chances = self.op("LogSoftmax", self.op("Concat", *parts, axis=-1))
        inputs = [log_chances, self.constant([_TOP_K], np.int64)]
        self.nodes.append(helper.make_node("TopK", inputs, ["log_chances", "choices"]))
