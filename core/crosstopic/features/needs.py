"""What a method can ask to be given, and the options that come with each need."""

from dataclasses import dataclass
from typing import Any, Literal

from crosstopic.languages import require_languages
from crosstopic.settings.declaration import NoOptions, option

# Vectors, which cross languages; one term matrix, in one language; or a term matrix for each language.
Need = Literal["meaning", "terms", "languages"]


@dataclass(frozen=True)
class MeaningOptions:
    encode_all: bool = option(
        False,
        "Read every text in full",
        help="Above 8,000 texts, the meaning of the plain cases is estimated from their words, unless this is on.",
    )
    scheduler: str = option(
        "", "The address of a Dask scheduler, whose workers then encode and place the texts", in_dashboard=False
    )
    encoder: str = option("", "A sentence-transformers model instead of the built-in one", in_dashboard=False)
    provider: str = option("", "An ONNX Runtime provider, such as CUDAExecutionProvider", in_dashboard=False)
    vectors: Any = option(
        None, "Your own vectors, one per row: an array or a .npy file", convert=lambda v: v, in_dashboard=False
    )


@dataclass(frozen=True)
class LanguageOptions:
    enrich: list[str] | None = option(
        None,
        "Further languages",
        convert=require_languages,
        placeholder="such as fr,de",
        help="Further languages, such as fr,de.",
    )


OPTIONS_OF_NEED: dict[Need, type[Any]] = {
    "meaning": MeaningOptions,
    "terms": NoOptions,
    "languages": LanguageOptions,
}
