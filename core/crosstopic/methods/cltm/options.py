"""The options of `cltm` and `lda`."""

from dataclasses import dataclass

from crosstopic.settings.declaration import option


@dataclass(frozen=True)
class LdaOptions:
    iterations: int = option(0, "Passes of the sampler (0 chooses from the size)", bounds=(0, 10_000))


@dataclass(frozen=True)
class CltmOptions(LdaOptions):
    doc_score: str = option("word-score", "What a text's score sums", choices=("word-score", "beta"))
