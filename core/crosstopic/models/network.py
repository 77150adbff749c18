"""Builds an ONNX graph whose matrix products use integers.

Activations are quantised with a fixed scale, or with one scale per token. ONNX Runtime's dynamic quantisation uses
one scale per tensor, which loses far more precision and makes a text's vector depend on the rest of its batch.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from scipy.linalg import hadamard

CONTRIB = "com.microsoft"
# Activations are quantised to unsigned bytes, for which x86 has fast instructions.
_LEVELS = 127  # on each side of zero
_ZERO_POINT = 128
_HADAMARD_SIZE = 64
_HADAMARD = hadamard(_HADAMARD_SIZE).astype(np.float32) / _HADAMARD_SIZE**0.5  # its own inverse


def hadamard_weight(weight: NDArray[Any]) -> NDArray[np.floating]:
    """Return the weight that gives the same output on rotated activations as this one gives on unrotated ones."""
    return (weight.reshape(-1, _HADAMARD_SIZE) @ _HADAMARD).reshape(weight.shape)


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

    def hadamard_rotate(self, x: str) -> str:
        """Multiply each block of the activations by a Hadamard matrix (QuaRot, Ashkboos et al. 2024).

        Activations have a few very large outliers, and at their scale all other values would be quantised to zero.
        The rotation spreads each outlier over its block. The weights are rotated in the same way.
        """
        blocks = self.op("Reshape", x, self.constant([-1, _HADAMARD_SIZE], np.int64))
        return self.op("Reshape", self.op("MatMul", blocks, self.constant(_HADAMARD)), self.op("Shape", x))

    def linear(self, x: str, weight: NDArray[np.floating], limit: float | None = None) -> str:
        """Compute x @ weight.T. With a `limit` that x rarely exceeds, use a fixed scale, not one per token."""
        if self.bits is None:
            return self.op("MatMul", x, self.constant(weight.T))
        if x not in self._quantised:
            self._quantised[x] = (
                self._quantise_fixed(x, limit) if limit else self._quantise_per_token(x, weight.shape[1])
            )
        data, *peak = self._quantised[x]
        step = np.abs(weight).max(axis=1).clip(1e-12) / (2 ** (self.bits - 1) - 1)
        product = self.op(
            "MatMulIntegerToFloat",
            data,
            self.constant(np.round(weight.T / step), np.int8),
            self.constant(limit / _LEVELS if limit else 1),
            self.constant(step),
            self.constant(_ZERO_POINT, np.uint8),
            self.constant(0, np.int8),  # the default, without which x64quantprecision aborts in ONNX Runtime 1.24
            domain=CONTRIB,
        )
        return self.op("Mul", product, *peak) if peak else product

    def _quantise_fixed(self, x: str, limit: float) -> tuple[str]:
        return (
            self.op("QuantizeLinear", x, self.constant(limit / _LEVELS), self.constant(_ZERO_POINT, np.uint8)),
        )

    def _quantise_per_token(self, x: str, width: int) -> tuple[str, str]:
        """Return the quantised activations, and each token's scale."""
        peak = self.op("ReduceMax", self.op("Abs", x), self.constant([-1], np.int64))
        scale = self.op("Mul", self.op("Max", peak, self.constant(1e-12)), self.constant(1 / _LEVELS))
        zero = numpy_helper.from_array(np.array([_ZERO_POINT], np.uint8))
        zeros = self.op("ConstantOfShape", self.op("Shape", scale), value=zero)
        return self.op("QuantizeLinear", x, scale, zeros, axis=-1, block_size=width), scale
