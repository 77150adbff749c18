"""Aligning a search's languages by their mutual nearest neighbours (Haghverdi et al. 2018).

A query's translation often has only some of its meanings. The languages' means then differ by subject too, and
cannot be subtracted. Texts that say nearly the same in two languages show what the language alone adds.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from crosstopic.data.arrays import Floats, Mask
from crosstopic.features.neighbours import even_sample
from crosstopic.features.space import unit

NEIGHBOURS = 3
SAME_SUBJECT = 0.45  # the least cosine of a pair
DOUBT = 3  # counts as so many pairs that show no difference, since a few pairs differ by chance
SAMPLE = 1000  # texts of each language; all their pairs are compared


def with_languages_aligned(vectors: Floats, mean: Floats, languages: Sequence[str]) -> Floats:
    """Return centred vectors, in place, with each language moved towards the commonest. `mean` uncentres them."""
    codes = np.array(languages)
    main, *further = (code for code, _ in Counter(languages).most_common())
    anchors = vectors[even_sample(np.flatnonzero(codes == main), SAMPLE)]
    for code in further:
        own = vectors[even_sample(np.flatnonzero(codes == code), SAMPLE)]
        cosines = unit(own + mean) @ unit(anchors + mean).T
        is_pair = _is_nearest(cosines) & _is_nearest(cosines.T).T & (cosines > SAME_SUBJECT)
        difference = is_pair.sum(axis=1) @ own - is_pair.sum(axis=0) @ anchors
        vectors[codes == code] -= difference / (is_pair.sum() + DOUBT)
    vectors -= vectors.mean(axis=0)
    return vectors


def _is_nearest(cosines: Floats) -> Mask:
    return cosines >= np.sort(cosines, axis=1)[:, -NEIGHBOURS:][:, :1]
