"""Converts the encoder's downloaded weights into the files that ONNX Runtime loads. This runs once."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path

import ml_dtypes
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from crosstopic.errors import CrosstopicError
from crosstopic.models.graph import build_graph
from crosstopic.models.tokenizer import write_tokenizer
from crosstopic.progress import Progress


def convert(files: Mapping[str, Path], max_tokens: int, bits: int | None, to: Path, progress: Progress) -> None:
    config_file, tokenizer_file, weights_file = (
        files[name] for name in ("config.json", "tokenizer.json", "model.safetensors")
    )
    progress("Preparing the language model (once)", 0, 2)
    try:
        config = json.loads(config_file.read_bytes())
        if (config.get("model_type"), config.get("hidden_activation")) != ("modernbert", "silu"):
            raise CrosstopicError(
                f"{config_file.parent} is not a Granite R2 embedding model. Pass other models as `encoder`."
            )
        weights = load_file(weights_file)
        write_tokenizer(json.loads(tokenizer_file.read_bytes()), to)
    except (ValueError, KeyError, SafetensorError) as error:
        raise CrosstopicError(f"The files in {weights_file.parent} are damaged. Get them again.") from error
    progress("Preparing the language model (once)", 1, 2)
    # The token embeddings are most of the model. In their own file they are memory-mapped, and read as needed.
    table = weights.pop("embeddings.tok_embeddings.weight")
    np.save(to / "tokens.npy", table.astype(ml_dtypes.bfloat16, copy=False).view(np.uint16))
    graph = build_graph(weights, config, max_tokens, bits)
    (to / "graph.onnx").write_bytes(graph.SerializeToString())
    shutil.copyfile(config_file, to / "config.json")
    progress("Preparing the language model (once)", 2, 2)
