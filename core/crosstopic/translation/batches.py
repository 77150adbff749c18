"""Translates many texts with any translator, with caching, batching, threads and retries."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from typing import NamedTuple

from crosstopic.errors import LanguageRefused, ServiceError
from crosstopic.languages import LETTER
from crosstopic.network.http import with_retries
from crosstopic.progress import Progress, silent
from crosstopic.storage.caches import keep_translations, known_translations
from crosstopic.text.sentences import pieces
from crosstopic.translation import Translator
from crosstopic.translation.checks import flaw, is_unchanged_text, may_stay_unchanged
from crosstopic.translation.contract import SmallModel, refusal_of
from crosstopic.translation.negations import changed_negation

_FATAL_STATUSES = {401, 402, 403, 408, 429}  # these stop the run: a smaller or later batch would fail too
_MAX_FAILURES_IN_A_ROW = 12
_SECONDS_BETWEEN_REPORTS = 1


class Request(NamedTuple):
    text: str
    source: str
    target: str


def translate_all(
    requests: Iterable[Request], translator: Translator, progress: Progress = silent
) -> tuple[dict[Request, str], ServiceError | None]:
    """Return the translations that succeeded and, if any failed, the last error. Each is cached as it arrives."""
    parts = {request: pieces(request.text, translator.most_characters) for request in requests}
    wanted: dict[tuple[str, str], dict[str, None]] = {}
    done: dict[Request, str] = {}
    for (_, source, target), texts in parts.items():
        for text in texts:
            if source == target or not LETTER.search(text):
                done[Request(text, source, target)] = text
            else:
                wanted.setdefault((source, target), {})[text] = None
    try:
        run = _Run(translator, translator.identity if wanted else "", done)
    except ServiceError as error:
        return _complete_translations(parts, done), error
    if refusal := refusal_of(translator, wanted):
        run.error = LanguageRefused(refusal)
    batches = []
    for pair, distinct in wanted.items():
        if refusal_of(translator, [pair]):
            continue
        stored = known_translations(run.identity, *pair, distinct)
        known = run.cacheable(stored)  # an earlier version may have cached bad answers
        done |= {Request(text, *pair): translation for text, translation in known.items()}
        unknown = [text for text in distinct if text not in known]
        if isinstance(translator, SmallModel):
            # Batch texts of similar length, because a batch takes as many steps as its longest text.
            unknown.sort(key=len, reverse=True)
        batches += [(batch, *pair) for batch in _batched(unknown, translator)]

    if batches:
        run.send_all(batches, progress)
    translations = _complete_translations(parts, done)
    return translations, run.error if len(translations) < len(parts) else None


def doubts_about(
    translations: dict[Request, str], translator: Translator, progress: Progress = silent
) -> dict[Request, str]:
    """Return the reason for each translation that is doubtful. Only a `SmallModel`'s translations are checked."""
    doubts: dict[Request, str] = {}
    if isinstance(translator, SmallModel):
        worded = [request for request in translations if LETTER.search(request.text)]
        for target in sorted({request.target for request in worded}):
            asked = [request for request in worded if request.target == target]
            pairs = [(request.text, translations[request]) for request in asked]
            doubts |= zip(asked, translator.doubts(pairs, target, progress), strict=True)
        for request in worded:
            negation = changed_negation(request.text, translations[request], request.source, request.target)
            doubts[request] = negation or doubts[request]
    return {request: reason for request, reason in doubts.items() if reason}


def _complete_translations(parts: dict[Request, list[str]], done: dict[Request, str]) -> dict[Request, str]:
    """Return the joined translation of each request whose parts have all been translated."""
    whole = {
        request: [done.get(request._replace(text=text)) for text in texts] for request, texts in parts.items()
    }
    return {request: " ".join(map(str, texts)) for request, texts in whole.items() if None not in texts}


class _Run:
    def __init__(self, translator: Translator, identity: str, done: dict[Request, str]) -> None:
        self.translator, self.identity, self.done = translator, identity, done
        # A small model marks an unchanged text as doubtful instead. A retry would give the same answer.
        self.accepts_unchanged = isinstance(translator, SmallModel)
        self.stopped = threading.Event()
        self.error: ServiceError | None = None
        # By language pair, because a service may lack just one.
        self.failures_in_a_row: Counter[tuple[str, str]] = Counter()

    def send_all(self, batches: list[tuple[list[str], str, str]], progress: Progress) -> None:
        if isinstance(self.translator, SmallModel):
            self.translator.load(progress)
        total, finished = sum(len(texts) for texts, _, _ in batches), 0
        with ThreadPoolExecutor(self.translator.workers) as pool:
            try:
                sizes = {pool.submit(self.send, *batch): len(batch[0]) for batch in batches}
                progress("Translating", 0, total)
                while sizes:
                    for future in wait(sizes, _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED).done:
                        future.result()
                        finished += sizes.pop(future)
                    progress("Translating", finished, total)
            finally:
                self.stopped.set()

    def send(self, texts: list[str], source: str, target: str, retry: bool = True) -> None:
        """Translate one batch into `done`. If it fails, send each half, so that one bad text does not fail all."""
        if self.stopped.is_set() or self.failures_in_a_row[source, target] >= _MAX_FAILURES_IN_A_ROW:
            return

        def attempt() -> list[str]:
            if isinstance(self.translator, SmallModel):
                answers = self.translator.translate_until(self.stopped, texts, source, target)
            else:
                answers = self.translator.translate(texts, source, target)
            if len(answers) != len(texts):
                raise ServiceError(f"The translator returned {len(answers)} translations for {len(texts)} texts.")
            return answers

        try:
            answers = with_retries(attempt, self.stopped) if retry else attempt()
        except ServiceError as error:
            self.error = error
            self.failures_in_a_row[source, target] += 1
            if error.status in _FATAL_STATUSES:
                self.stopped.set()
            elif len(texts) > 1 and error.status != 404:
                self.send(texts[: len(texts) // 2], source, target, retry=False)
                self.send(texts[len(texts) // 2 :], source, target, retry=False)
            return
        translations = {}
        for text, answer in zip(texts, answers, strict=True):
            if instead := flaw(text, answer) or self._wrongly_unchanged(text, answer, source, target):
                self.error = ServiceError(f"The translator returned {instead} instead of a translation.")
            else:
                translations[text] = answer.strip().encode(errors="ignore").decode()
        self.failures_in_a_row[source, target] = 0 if translations else self.failures_in_a_row[source, target] + 1
        keep_translations(self.identity, source, target, self.cacheable(translations))
        self.done.update({Request(text, source, target): found for text, found in translations.items()})

    def cacheable(self, translations: dict[str, str]) -> dict[str, str]:
        """Return the translations that may be written to the cache or read from it.

        A name that a server returns unchanged is used but not cached, because a broken server gives the same
        answer.
        """
        return {
            text: found
            for text, found in translations.items()
            if not flaw(text, found) and (self.accepts_unchanged or not is_unchanged_text(text, found))
        }

    def _wrongly_unchanged(self, text: str, answer: str, source: str, target: str) -> str:
        is_wrong = (
            not self.accepts_unchanged
            and is_unchanged_text(text, answer)
            and not may_stay_unchanged(text, source, target)
        )
        return "the text that it was sent" if is_wrong else ""


def _batched(texts: list[str], translator: Translator) -> Iterator[list[str]]:
    batch: list[str] = []
    for text in texts:
        if len(batch) == translator.most_texts or sum(map(len, batch)) + len(text) > translator.most_characters:
            yield batch
            batch = []
        batch.append(text)
    if batch:
        yield batch
