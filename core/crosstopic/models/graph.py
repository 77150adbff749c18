"""Builds ModernBERT as an ONNX graph from its weights, so that PyTorch is not needed.

The hidden state between layers is kept centred and Hadamard-rotated, and each layer norm's gain is moved into the
weights after it. A norm then only scales. Its output is close to a standard normal distribution, so one fixed
quantisation scale is enough.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper

from crosstopic.models.network import CONTRIB, Network, hadamard_weight

_ACTIVATION_LIMIT = 4.0  # standard deviations; larger activations are clipped

Weight = NDArray[np.floating]


def build_graph(
    weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any], max_tokens: int, bits: int | None
) -> onnx.ModelProto:
    """Return a graph from `tokens` (texts, length, width) and `window` (1, 1, length, length) to CLS vectors.

    All texts of a batch have one length, so nothing is padded.
    """
    net = _ModernBert(weights, config, max_tokens, bits)
    embedded = net.op("LayerNormalization", "tokens", net.gain("embeddings.norm"), epsilon=config["norm_eps"])
    mean = net.op("ReduceMean", embedded, net.constant([-1], np.int64))
    state = net.hadamard_rotate(net.op("Sub", embedded, mean))
    for layer in range(config["num_hidden_layers"]):
        state = net.attention(state, net.norm(state) if layer else embedded, layer)
        state = net.feed_forward(state, layer)
    final = net.op("Mul", net.hadamard_rotate(net.norm(state)), net.gain("final_norm"))
    net.nodes.append(helper.make_node("Flatten", [final], ["vectors"]))
    width = config["hidden_size"]
    return net.model(
        "modernbert",
        [
            helper.make_tensor_value_info("tokens", TensorProto.FLOAT, ["texts", "length", width]),
            helper.make_tensor_value_info("window", TensorProto.FLOAT, [1, 1, "length", "length"]),
        ],
        [helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["texts", width])],
    )


class _ModernBert(Network):
    def __init__(
        self, weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any], length: int, bits: int | None
    ) -> None:
        super().__init__(bits)
        self.weights, self.config, self.length = weights, config, length

    def weight(self, name: str) -> Weight:
        """Return a weight in double precision, so that every machine rounds it to the same integers."""
        return self.weights[f"{name}.weight"].astype(np.float64)

    def gain(self, name: str) -> str:
        return self.constant(self.weight(name))

    def weight_after_norm(self, name: str, norm: str) -> Weight:
        """Return a weight for the rotated and normalised state, with the norm's gain multiplied in."""
        return hadamard_weight(self.weight(name) * self.weight(norm))

    def add_residual(self, state: str, x: str, name: str) -> str:
        columns = self.weight(name).T
        return self.op("Add", state, self.linear(x, hadamard_weight(columns - columns.mean(1, keepdims=True)).T))

    def norm(self, state: str) -> str:
        ones = self.constant(np.ones(self.config["hidden_size"]))
        return self.op("SimplifiedLayerNormalization", state, ones, epsilon=self.config["norm_eps"])

    def rotate(self, x: str, theta: float) -> str:
        heads = self.config["num_attention_heads"]
        size = self.config["hidden_size"] // heads
        angles = np.outer(np.arange(self.length), theta ** (-np.arange(0, size, 2) / size))
        tables = self.constant(np.cos(angles)), self.constant(np.sin(angles))
        return self.op("RotaryEmbedding", x, self.constant([0], np.int64), *tables, domain=CONTRIB)

    def first(self, x: str, axis: int = 1) -> str:
        return self.op("Gather", x, self.constant([0], np.int64), axis=axis)

    def attention(self, state: str, x: str, layer: int) -> str:
        """Add a layer's attention block. `x` is the normalised state, or in layer 0 the embedded tokens."""
        name, query_input = f"layers.{layer}.attn", x
        local = layer % self.config["global_attn_every_n_layers"] != 0
        window = "window" if local else ""
        if layer == self.config["num_hidden_layers"] - 1:  # only the CLS row is read from here on
            state, query_input, window = self.first(state), self.first(x), window and self.first(window, axis=2)
        theta = self.config["local_rope_theta" if local else "global_rope_theta"]
        weight = self.weight_after_norm(f"{name}.Wqkv", f"{name}_norm") if layer else self.weight(f"{name}.Wqkv")
        query, key, value = np.split(weight, 3)
        limit = _ACTIVATION_LIMIT if layer else None
        mixed = self.op(
            "MultiHeadAttention",
            self.rotate(self.linear(query_input, query, limit), theta),
            self.rotate(self.linear(x, key, limit), theta),
            self.linear(x, value, limit),
            "",
            "",
            window,
            num_heads=self.config["num_attention_heads"],
            domain=CONTRIB,
        )
        return self.add_residual(state, mixed, f"{name}.Wo")

    def feed_forward(self, state: str, layer: int) -> str:
        name, x = f"layers.{layer}.mlp", self.norm(state)
        signal, gate = np.split(self.weight_after_norm(f"{name}.Wi", f"{name}_norm"), 2)
        silu = self.op("QuickGelu", self.linear(x, signal, _ACTIVATION_LIMIT), alpha=1.0, domain=CONTRIB)
        return self.add_residual(
            state, self.op("Mul", silu, self.linear(x, gate, _ACTIVATION_LIMIT)), f"{name}.Wo"
        )
