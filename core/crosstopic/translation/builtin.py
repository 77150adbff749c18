"""The built-in translator. A small language model writes candidates, and the encoder helps to choose one."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, wait
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from crosstopic.errors import CrosstopicError
from crosstopic.languages import LETTER, NOT_LATIN, UNDETERMINED, language_name
from crosstopic.models.beam_search import Answer, Prompt, answers
from crosstopic.models.decoder import RELEASE, Decoder, load_decoder, variant
from crosstopic.models.encoding import embed, load_encoder
from crosstopic.network.http import in_background
from crosstopic.progress import Progress
from crosstopic.storage.models import model_identity
from crosstopic.text.sentences import sentences
from crosstopic.threads import cores
from crosstopic.translation.checks import flaw
from crosstopic.translation.contract import TranslatorChoice
from crosstopic.translation.doubts import doubt, surface_error, without_names
from crosstopic.translation.examples import EXAMPLES, examples
from crosstopic.translation.negations import changed_negation

# The directions with a chrF of 38 or more in `python -m benchmarks translation`.
INTO_ENGLISH = ("ar", "de", "es", "fr", "it", "ja", "nl", "pt", "ru", "zh")
OUT_OF_ENGLISH = ("de", "es", "fr", "it", "nl", "pt")
_CACHE_VERSION = 2  # part of the cache key: raise it when a change here alters the translations
# The system prompt that the model was trained with.
_SYSTEM_PROMPT = "You are a helpful assistant. Please ensure responses are professional, accurate, and safe."
_EXTRA_CANDIDATES = 3
# Cosine with the original. Extra candidates are slow, and rarely improve on an answer above this.
_MIN_SIMILARITY_WITHOUT_RETRY = 0.85
_SIMILARITY_WEIGHT = 10  # of that cosine, relative to the mean log probability of an answer's tokens
_MAX_SENTENCE_CHARACTERS = 300
# Answer length over text length, by whether the target script is non-Latin and so needs more tokens.
_MAX_TOKEN_RATIO = {False: 2, True: 4}
_EXTRA_TOKENS = 10
_SECONDS_BETWEEN_REPORTS = 0.3
_MAX_WORKERS = 4  # each takes up to 250 MB


class Builtin:
    name = "builtin"
    most_texts = 24
    most_characters = 1200

    def __init__(self, choice: TranslatorChoice) -> None:
        self._folder = choice.translator_model and str(Path(choice.translator_model).expanduser())
        if self._folder and not Path(self._folder).is_dir():
            raise CrosstopicError(
                f"{self._folder} is not a folder. Download the model, and give its folder as `translator_model`."
            )
        self.workers = min(cores(), _MAX_WORKERS)
        self.identity = model_identity(self._folder or RELEASE.model, f"{variant()} {_CACHE_VERSION}")

    def refusal(self, source: str, target: str) -> str:
        sources, targets = (EXAMPLES, EXAMPLES) if self._folder else (INTO_ENGLISH, OUT_OF_ENGLISH)
        if source not in ("en", UNDETERMINED, *sources):
            direction = f"from {language_name(source)}"
        elif target not in ("en", *targets):
            direction = f"into {language_name(target)}"
        else:
            return ""
        return (
            f"The built-in translator does not translate {direction} well enough. Better choices are a "
            "LibreTranslate server, a larger chat model or Google."
        )

    def load(self, progress: Progress) -> None:
        """Load the models in a thread, so that `progress` can report and cancel even during one long step."""
        latest, abandoned = ("Loading the translation model", 0, 1), threading.Event()

        def note(stage: str, done: int, total: int) -> None:
            nonlocal latest
            if abandoned.is_set():
                raise CancelledError
            latest = stage, done, total

        loading = in_background(lambda: (load_encoder(progress=note), load_decoder(self._folder, note)))
        try:
            while not wait([loading], _SECONDS_BETWEEN_REPORTS).done:
                progress(*latest)
        finally:
            abandoned.set()
        loading.result()

    def translate(self, texts: list[str], source: str, target: str) -> list[str]:
        return self.translate_until(threading.Event(), texts, source, target)

    def translate_until(self, stopped: threading.Event, texts: list[str], source: str, target: str) -> list[str]:
        def check() -> None:
            if stopped.is_set():
                raise CancelledError

        if refusal := self.refusal(source, target):
            raise CrosstopicError(refusal)
        if "en" not in (source, target):  # the model is weak on pairs without English
            return self.translate_until(stopped, self.translate_until(stopped, texts, source, "en"), "en", target)
        # Translate each sentence separately. Given several, the model tends to drop one.
        split = [[sentence.strip() for sentence in sentences(text, _MAX_SENTENCE_CHARACTERS)] for text in texts]
        wanted = list(dict.fromkeys(filter(LETTER.search, (sentence for text in split for sentence in text))))
        best = _Job(load_decoder(self._folder), source, target, check).translations(wanted)
        return [" ".join(best.get(sentence, sentence) for sentence in text) for text in split]

    def doubts(self, pairs: Sequence[tuple[str, str]], target: str, progress: Progress) -> list[str]:
        def checking(stage: str, done: int, total: int) -> None:
            progress("Checking the translations", done, total)

        nameless = [without_names(*pair, target) for pair in pairs]
        wordings = list(dict.fromkeys(chain(*pairs, *(names.values() for names in nameless))))
        vectors = dict(zip(wordings, embed(wordings, load_encoder(progress=progress), checking), strict=True))

        def similarity(text: str, wording: str) -> float:
            return float(np.einsum("i,i", vectors[text], vectors[wording], dtype=np.float32))

        return [
            doubt(
                text,
                found,
                target,
                similarity(text, found),
                {n: similarity(text, rest) for n, rest in names.items()},
            )
            for (text, found), names in zip(pairs, nameless, strict=True)
        ]


class _Candidate(NamedTuple):
    """A possible translation. The better of two compares as greater."""

    passes_checks: bool  # `surface_error` finds nothing, and no negation is lost or added
    score: float
    similarity: float
    text: str


@dataclass(frozen=True)
class _Job:
    decoder: Decoder
    source: str
    target: str
    check: Callable[[], None]

    def translations(self, texts: list[str]) -> dict[str, str]:
        """Return the best translation of each text. Extra candidates are generated only if the first is weak."""
        best = dict(zip(texts, self.best_of(1, texts), strict=True))
        weak = [
            text
            for text in texts
            if not best[text].passes_checks or best[text].similarity < _MIN_SIMILARITY_WITHOUT_RETRY
        ]
        for text, candidate in zip(weak, self.best_of(_EXTRA_CANDIDATES, weak), strict=True):
            best[text] = max(best[text], candidate)
        return {text: candidate.text for text, candidate in best.items()}

    def best_of(self, width: int, texts: list[str]) -> list[_Candidate]:
        decoder = self.decoder
        kind = "text" if self.source == UNDETERMINED else f"{language_name(self.source)} text"
        request = f"Translate the following {kind} into {language_name(self.target)}:\n\n"
        beginning = decoder.turn("system", _SYSTEM_PROMPT)
        for text, translation in examples(self.source, self.target):
            beginning += decoder.turn("user", request + text) + decoder.turn("assistant", translation)
        beginning += decoder.opening("user") + decoder.tokens(request)
        ending = [*decoder.closing(), *decoder.opening("assistant")]
        growth = _MAX_TOKEN_RATIO[self.target in NOT_LATIN]
        prompts = [
            Prompt(tokens + ending, growth * len(tokens) + _EXTRA_TOKENS) for tokens in map(decoder.tokens, texts)
        ]
        found = answers(decoder, beginning, prompts, width, self.check)
        return [self.best(text, outputs) for text, outputs in zip(texts, found, strict=True)]

    def best(self, text: str, outputs: list[Answer]) -> _Candidate:
        """Return the best of the model's answers.

        If none is a translation, return the text itself, which `doubts` later marks. An answer with a line break
        is rejected: the sentence has none, so the model is commenting on it.
        """
        outputs = [
            answer
            for answer in outputs
            if answer.ended and "\n" not in answer.text and not flaw(text, answer.text)
        ]
        vectors = load_encoder().encode([text, *(answer.text for answer in outputs)])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        candidates = (
            _Candidate(
                not (
                    surface_error(text, answer.text, self.target)
                    or changed_negation(text, answer.text, self.source, self.target)
                ),
                answer.log_probability + _SIMILARITY_WEIGHT * similarity,
                similarity,
                answer.text,
            )
            for answer, similarity in zip(outputs, (vectors[1:] * vectors[0]).sum(axis=1), strict=True)
        )
        return max(candidates, default=_Candidate(False, -np.inf, 0, text))
