"""The one registry of clustering methods. Their code is imported only when it runs."""

from collections.abc import Sequence

from crosstopic.errors import CrosstopicError
from crosstopic.methods.cltm.options import CltmOptions, LdaOptions
from crosstopic.methods.cluto.options import BisectionOptions, GraphOptions, TrialOptions
from crosstopic.methods.communities.options import CommunityOptions
from crosstopic.methods.contract import Method
from crosstopic.methods.nmf.options import NmfOptions
from crosstopic.registry import Registry
from crosstopic.settings.declaration import names_in

PAPERS_K = 5
_MAX_AGGLOMERATIVE_TEXTS = 15_000  # two tables of all pairwise distances then take under 2 GB
_COMMUNITIES = "communities.method:communities"
_PRECOMPUTE = "communities.method:precompute"
_OWN = "Finds the number of topics itself"
_DING = "Ding's paper"
_TANG = "Tang's paper"
_CLUTO = "CLUTO, as compared by Ding"
_PLAIN = "Baselines"
DING = ("cltm", "rb", "rbr", "direct", "agglo", "bagglo", "graph")

METHODS = Registry(
    "method",
    Method(
        "semantic",
        "By meaning, across languages, with no translation",
        _COMMUNITIES,
        CommunityOptions,
        "meaning",
        finds_k=True,
        precompute=_PRECOMPUTE,
        title="By meaning",
        family=_OWN,
    ),
    Method(
        "fast",
        "By shared words, with no model",
        _COMMUNITIES,
        CommunityOptions,
        finds_k=True,
        precompute=_PRECOMPUTE,
        title="By shared words",
        family=_OWN,
    ),
    Method(
        "cltm",
        "Ding's cross-lingual topic model",
        "cltm.topic_models:cltm",
        CltmOptions,
        title="Cross-lingual topic model",
        family=_DING,
    ),
    Method(
        "nmf",
        "Tang's multi-language matrix factorisation",
        "nmf.latent:nmf",
        NmfOptions,
        "languages",
        title="Multi-language factorisation",
        family=_TANG,
    ),
    Method(
        "rb",
        "CLUTO: repeated bisection",
        "cluto.partitional:rb",
        BisectionOptions,
        title="Repeated bisection",
        family=_CLUTO,
    ),
    Method(
        "rbr",
        "CLUTO: repeated bisection, then refinement",
        "cluto.partitional:rbr",
        BisectionOptions,
        title="Refined bisection",
        family=_CLUTO,
    ),
    Method(
        "direct",
        "CLUTO: all clusters at once",
        "cluto.partitional:direct",
        TrialOptions,
        title="All clusters at once",
        family=_CLUTO,
    ),
    Method(
        "agglo",
        "CLUTO: agglomerative (UPGMA)",
        "cluto.agglomerative:agglo",
        most_texts=_MAX_AGGLOMERATIVE_TEXTS,
        title="Agglomerative",
        family=_CLUTO,
    ),
    Method(
        "bagglo",
        "CLUTO: agglomerative, biased by a bisection",
        "cluto.agglomerative:bagglo",
        TrialOptions,
        most_texts=_MAX_AGGLOMERATIVE_TEXTS,
        title="Biased agglomerative",
        family=_CLUTO,
    ),
    Method(
        "graph",
        "CLUTO: min-cuts of the neighbour graph",
        "cluto.mincut:graph",
        GraphOptions,
        most_texts=50_000,
        title="Graph cuts",
        family=_CLUTO,
    ),
    Method(
        "kmeans",
        "Plain k-means on tf-idf",
        "cluto.kmeans:kmeans",
        TrialOptions,
        title="Plain k-means",
        family=_PLAIN,
    ),
    Method(
        "lda",
        "Plain LDA: each text's likeliest topic",
        "cltm.topic_models:lda",
        LdaOptions,
        title="Plain LDA",
        family=_PLAIN,
    ),
)
register = METHODS.register
get_method = METHODS.named


def get_methods(names: str | Sequence[str]) -> list[Method]:
    """Return the methods named in a list, or in a string such as "cltm,rb", without repeats."""
    if not (parts := names_in(names)):
        raise CrosstopicError(f"Name at least one method: {', '.join(METHODS)}.")
    return list(map(get_method, parts))
