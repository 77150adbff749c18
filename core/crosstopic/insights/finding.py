"""Finding rows: by the letters in them, or by what they mean."""

from collections.abc import Iterable

import numpy as np

from crosstopic.errors import CrosstopicError
from crosstopic.methods.options import SemanticOptions
from crosstopic.pipeline.workspace import workspace_of
from crosstopic.progress import Progress, silent
from crosstopic.result import Result


def filter_rows(result: Result, rows: Iterable[int], words: str) -> list[int]:
    """The rows whose text, translations or address hold every one of the words, in any case."""
    if not (wanted := words.casefold().split()):
        return list(rows)

    def holds(row: int) -> bool:
        document = result.documents[row]
        text = " ".join(
            [document.text, document.url, *(p.text for p in document.translations.values())]
        ).casefold()
        return all(word in text for word in wanted)

    return list(filter(holds, rows))


def search_by_meaning(
    result: Result, text: str, most: int = 20, progress: Progress | None = None
) -> list[tuple[int, float]]:
    """(row, cosine) for the distinct texts nearest in meaning to `text`, which may be in any language."""
    from crosstopic.encoder import embed, load_encoder

    if not text.strip():
        raise CrosstopicError("Type what to look for.")
    settings = result.settings
    options = SemanticOptions(
        **{name: settings.options[name] for name in ("encoder", "provider") if name in settings.options}
    )
    workspace = workspace_of(result.collection, settings.query, settings.language)
    origin = workspace.space(options, progress or silent).origin
    assert origin
    wanted = embed(workspace.masked([text]), load_encoder(options.encoder, options.provider))[0]
    cosines = np.einsum("ij,j->i", origin.vectors, wanted, dtype=np.float32)
    return [(workspace.distinct[n], float(cosines[n])) for n in np.argsort(-cosines, kind="stable")[:most]]
