"""Building an ONNX graph whose products are in integers.

Activations are quantised with a fixed scale, or with one per token. The stock dynamic quantisation finds one
per tensor, which loses far more and makes a text's vector depend on the rest of its batch.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from scipy.linalg import hadamard

CONTRIB = "com.microsoft"
_LEVELS, _ZERO = 127, 128  # of an activation: unsigned bytes, for which x86 has the quick instructions
_BLOCK = 64
_SPREAD = hadamard(_BLOCK).astype(np.float32) / _BLOCK**0.5  # its own inverse


def spread_weight(weight: NDArray[Any]) -> NDArray[np.floating]:
    """The weight that makes of spread activations what this one makes of plain ones."""
    return (weight.reshape(-1, _BLOCK) @ _SPREAD).reshape(weight.shape)


class Network:
    """Collects nodes. Each method adds some and returns the name of their output.

    Activations are (texts, length, width). `bits=None` keeps float32 weights.
    """

    def __init__(self, bits: int | None) -> None:
        self.bits = bits
        self.nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._quantised: dict[str, tuple[str, ...]] = {}

    def model(
        self, name: str, inputs: Sequence[onnx.ValueInfoProto], outputs: Sequence[onnx.ValueInfoProto]
    ) -> onnx.ModelProto:
        graph = helper.make_graph(self.nodes, name, inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, value: Any, dtype: type = np.float32) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def spread(self, x: str) -> str:
        """Activations have a few huge values, beside which the rest would round to nothing.

        A rotation spreads them over their block, and the weights are rotated alike (QuaRot, Ashkboos et al. 2024).
        """
        blocks = self.op("Reshape", x, self.constant([-1, _BLOCK], np.int64))
        return self.op("Reshape", self.op("MatMul", blocks, self.constant(_SPREAD)), self.op("Shape", x))

    def linear(self, x: str, weight: NDArray[np.floating], limit: float | None = None) -> str:
        """x @ weight.T. Where x hardly ever passes a known `limit`, no token needs a scale of its own."""
        if self.bits is None:
            return self.op("MatMul", x, self.constant(weight.T))
        if x not in self._quantised:
            self._quantised[x] = self._within(x, limit) if limit else self._by_token(x, weight.shape[1])
        data, *peak = self._quantised[x]
        step = np.abs(weight).max(axis=1).clip(1e-12) / (2 ** (self.bits - 1) - 1)
        product = self.op(
            "MatMulIntegerToFloat",
            data,
            self.constant(np.round(weight.T / step), np.int8),
            self.constant(limit / _LEVELS if limit else 1),
            self.constant(step),
            self.constant(_ZERO, np.uint8),
            self.constant(0, np.int8),  # the default, without which x64quantprecision aborts in ONNX Runtime 1.24
            domain=CONTRIB,
        )
        return self.op("Mul", product, *peak) if peak else product

    def _within(self, x: str, limit: float) -> tuple[str]:
        return (self.op("QuantizeLinear", x, self.constant(limit / _LEVELS), self.constant(_ZERO, np.uint8)),)

    def _by_token(self, x: str, width: int) -> tuple[str, str]:
        """The bytes, and what one step of them is worth for each token."""
        peak = self.op("ReduceMax", self.op("Abs", x), self.constant([-1], np.int64))
        scale = self.op("Mul", self.op("Max", peak, self.constant(1e-12)), self.constant(1 / _LEVELS))
        zero = numpy_helper.from_array(np.array([_ZERO], np.uint8))
        zeros = self.op("ConstantOfShape", self.op("Shape", scale), value=zero)
        return self.op("QuantizeLinear", x, scale, zeros, axis=-1, block_size=width), scale
