"""Turning the downloaded weights into the files that the runtime loads. This runs once."""

import json
import shutil
from pathlib import Path

import ml_dtypes
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from crosstopic.encoder.download import model_file
from crosstopic.encoder.graph import build_graph
from crosstopic.errors import CrosstopicError
from crosstopic.progress import Progress


def convert(
    model: str, revision: str | None, max_tokens: int, bits: int | None, to: Path, progress: Progress
) -> None:
    config_file, tokenizer_file, weights_file = (
        model_file(model, name, revision, progress)
        for name in ("config.json", "tokenizer.json", "model.safetensors")
    )
    progress("Preparing the language model (once)", 0, 1)
    try:
        config = json.loads(config_file.read_bytes())
        if (config.get("model_type"), config.get("hidden_activation")) != ("modernbert", "silu"):
            raise CrosstopicError(
                f"{model} is not a Granite R2 embedding model. Pass other models as the option 'encoder'."
            )
        weights = load_file(weights_file)
    except (ValueError, SafetensorError) as error:
        raise CrosstopicError(
            f"The files in {weights_file.parent} are damaged. Delete them and run again."
        ) from error
    # The token table is most of the model. Outside the graph it is memory-mapped, and mostly never read.
    table = weights.pop("embeddings.tok_embeddings.weight")
    np.save(to / "tokens.npy", table.astype(ml_dtypes.bfloat16, copy=False).view(np.uint16))
    graph = build_graph(
        {name: value.astype(np.float32) for name, value in weights.items()}, config, max_tokens, bits
    )
    (to / "graph.onnx").write_bytes(graph.SerializeToString())
    shutil.copyfile(tokenizer_file, to / "tokenizer.json")
    shutil.copyfile(config_file, to / "config.json")
    progress("Preparing the language model (once)", 1, 1)
