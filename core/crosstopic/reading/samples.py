"""The samples that ship with Crosstopic."""

import crosstopic_samples
from crosstopic.data.documents import ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.reading.reader import read


def sample(name: str) -> ResultSet:
    if name not in crosstopic_samples.SAMPLES:
        raise CrosstopicError(
            f"There is no sample {name!r}. The samples are: {', '.join(crosstopic_samples.SAMPLES)}."
        )
    return read(crosstopic_samples.path(name))
