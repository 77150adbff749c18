"""Translates on this machine, with CTranslate2. Needs the optional 'local' packages."""

from contextlib import suppress
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from crosstopic.errors import ServiceError, missing_extra
from crosstopic.languages import UNDETERMINED, language_code, language_name
from crosstopic.models.hub import hub_access
from crosstopic.network.keys import TRANSLATOR
from crosstopic.storage.models import converted_model, model_identity
from crosstopic.text.sentences import sentences
from crosstopic.translation.contract import TranslatorChoice

OPUS_MT = "Helsinki-NLP/opus-mt-{source}-{target}"
_MULTILINGUAL = "mul"  # ISO 639's code for several languages
_ALTERNATIVE_CODES = {"no": "nb"}
_T5_TARGETS = ("de", "fr", "ro")


class _NoModel(ServiceError):
    pass


class Local:
    name = "local"
    most_texts = 128
    most_characters = 20_000
    workers = 1  # CTranslate2 uses all cores itself

    def __init__(self, choice: TranslatorChoice) -> None:
        if not all(map(find_spec, ("ctranslate2", "transformers", "torch"))):
            raise missing_extra("The local translator", "local")
        self._model = choice.translator_model or TRANSLATOR.model_for("") or OPUS_MT
        self._missing: dict[str, str] = {}
        self.identity = model_identity(self._model, self.name)

    def translate(self, texts: list[str], source: str, target: str) -> list[str]:
        try:
            return self._translate_with(model_for_pair(self._model, source, target), texts, source, target)
        except _NoModel:
            if "en" not in (source, target):  # most pairs go through English
                return self.translate(self.translate(texts, source, "en"), "en", target)
            multilingual = model_for_pair(
                self._model, *(code if code == "en" else _MULTILINGUAL for code in (source, target))
            )
            with suppress(_NoModel):  # the error about the original pair is more useful
                return self._translate_with(multilingual, texts, source, target)
            raise

    def _translate_with(self, name: str, texts: list[str], source: str, target: str) -> list[str]:
        if name not in self._missing:
            try:
                engine, tokenizer = _load(name, anonymous=self._model == OPUS_MT)
            except ServiceError as error:
                self._missing[name] = str(error)
        if name in self._missing:
            raise _NoModel(f"{self._missing[name]} Name a model with `translator_model`.", 404)
        prefix = _prefix(tokenizer, source, target)
        # These models were trained on single sentences: given two, they tend to drop one.
        pieces = [sentences(text, most_characters=400) for text in texts]
        tokens = [
            tokenizer.convert_ids_to_tokens(tokenizer.encode(prefix + s.strip())) for text in pieces for s in text
        ]
        results = engine.translate_batch(
            tokens, beam_size=2, max_batch_size=32, max_decoding_length=2 * max(map(len, tokens)) + 10
        )
        decoded = (
            # On a fragment a model may loop, so the output is bounded by the input's length.
            tokenizer.decode(
                tokenizer.convert_tokens_to_ids(result.hypotheses[0][: 2 * len(given) + 10]),
                skip_special_tokens=True,
            )
            for given, result in zip(tokens, results, strict=True)
        )
        return [" ".join([next(decoded) for _ in text]) for text in pieces]


def model_for_pair(model: str, source: str, target: str) -> str:
    """Return the model's name for this pair. An unknown source language uses the multilingual model."""
    return model.replace("{source}", _MULTILINGUAL if source == UNDETERMINED else source).replace(
        "{target}", target
    )


def _prefix(tokenizer: Any, source: str, target: str) -> str:
    """Return the prefix that tells a multilingual model the target language, or "" if the model needs none."""
    if type(tokenizer).__name__.startswith("T5"):
        if source != "en" or target not in _T5_TARGETS:
            raise _NoModel("T5 translates only from English into French, German or Romanian.", 404)
        return f"translate English to {language_name(target)}: "
    offered = getattr(tokenizer, "supported_language_codes", [])
    marks = [
        mark for mark in offered if language_code(mark.strip("<>")) in (target, _ALTERNATIVE_CODES.get(target))
    ]
    if offered and not marks:  # without a prefix, it could answer in any of its languages
        raise _NoModel(f"The model does not translate into {language_name(target)}.", 404)
    return f"{min(marks, key=lambda mark: ('Hans' not in mark, len(mark), mark))} " if marks else ""


@lru_cache(maxsize=4)
def _load(model: str, anonymous: bool) -> tuple[Any, Any]:
    import ctranslate2
    from transformers import AutoTokenizer

    def convert(folder: Path) -> None:
        with hub_access(model, anonymous=anonymous):
            tokenizer = AutoTokenizer.from_pretrained(model)
            converter = ctranslate2.converters.TransformersConverter(model)
            converter.convert(str(folder / "engine"), quantization="int8")
        tokenizer.save_pretrained(folder / "tokenizer")

    def load(folder: Path) -> tuple[Any, Any]:
        return ctranslate2.Translator(str(folder / "engine")), AutoTokenizer.from_pretrained(folder / "tokenizer")

    return converted_model(model, "ctranslate2 int8", convert, load)
