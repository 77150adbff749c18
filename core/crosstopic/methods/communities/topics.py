"""From the communities that the runs agree on to topics: whole, unmixed, and large enough."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.confidence import fit_with_the_rest
from crosstopic.features.space import Space
from crosstopic.methods.communities.ensemble import build_ensemble, consensus, silhouette, smoothed
from crosstopic.methods.communities.graphs import Graphs, build_graphs, pieces_of
from crosstopic.methods.communities.groups import LEAST_COHESION, Groups, groups_of, merged
from crosstopic.methods.reshaping import each_alone, exactly, place_everything, renumbered
from crosstopic.methods.sizes import is_often_repeated
from crosstopic.progress import Progress, silent

_KIN = 0.6  # the least kinship of the parts of one topic
_BELONGS = 0.3  # the least that a text or a crumb has in common with the group that it joins
_LOOSE = 0.24  # the cohesion, from afar, under which search results share no meaning of the query
_ONE_TOPIC = 0.13  # of relatedness times linkage


@dataclass(frozen=True)
class Communities:
    """All that depends on neither k nor the least size."""

    space: Space
    rows: Floats  # by text: the input rows that it stands for
    graphs: Graphs
    smooth: Floats
    assignments: Ints
    seed: int

    def groups(self, assignments: Ints) -> Groups:
        return groups_of(assignments, self.space, self.graphs.voting[0], self.rows)

    def groups_from_afar(self, assignments: Ints) -> Groups:
        """Centring takes most from the largest topics, and this gives it back."""
        return replace(self, space=self.space.zoom_out()).groups(assignments)

    def pieces(self, assignments: Ints, fewest: int = 1) -> Groups:
        return self.groups(pieces_of(assignments, self.graphs, self.seed, fewest))


def find_communities(space: Space, rows: Floats, seed: int, progress: Progress = silent) -> Communities:
    graphs = build_graphs(space)
    smooth = smoothed(space, graphs.usual)
    agreed = renumbered(consensus(build_ensemble(graphs, smooth, space.has_meaning, seed, progress)), 2)
    return Communities(space, rows, graphs, smooth, agreed, seed)


def natural_topics(found: Communities, least: int, of_a_query: bool = False) -> Ints:
    """As many topics as there are, each of at least `least` rows. What belongs to none is in Other."""
    assignments = _large_topics_joined(found.assignments, found)
    if found.space.has_meaning:  # by words alone, the parts of a true topic often share nothing
        assignments = _unrelated_parts_separated(assignments, found)
    if of_a_query:
        assignments = _grab_bags_emptied(assignments, found)
    return _crumbs_swept(_repeated_texts_set_apart(assignments, found), found, least)


def k_topics(k: int, found: Communities, least: int) -> Ints:
    """The natural topics, merged or divided until there are k, with every text in one."""
    assignments = place_everything(natural_topics(found, least), found.space)
    fitted = _fewer(k, assignments, found) if assignments.max() >= k else _more(k, assignments, found, least)
    return exactly(k, fitted, found.space)


def _large_topics_joined(assignments: Ints, found: Communities) -> Ints:
    """Modularity cuts large topics up. Their parts are nearly as alike across as within, and much linked."""
    return merged(found.groups(assignments), lambda g: g.relatedness * g.linkage, _ONE_TOPIC, fewest=2).of_text


def _unrelated_parts_separated(assignments: Ints, found: Communities) -> Ints:
    """Modularity also lumps small groups that share only what they are not. So rebuild clusters from pieces."""

    def kinship(groups: Groups) -> Floats:
        """The parts of a broad topic are loose, and little related. Close-knit groups have to be related more."""
        strictness = groups.cohesion.clip(LEAST_COHESION) ** 0.25
        return groups.relatedness / np.outer(strictness, strictness) + groups.within(assignments)

    return merged(found.pieces(assignments), kinship, _KIN).of_text


def _grab_bags_emptied(assignments: Ints, found: Communities) -> Ints:
    """Namesakes with one page each make a loose cluster. Only those of its texts that are alike stay together."""
    groups = found.groups_from_afar(assignments)
    is_loose = np.append(groups.cohesion < _LOOSE, False)[groups.of_text]
    texts = found.groups(np.where(is_loose, np.arange(len(assignments)), -1))
    kept = renumbered(merged(texts, lambda g: g.likeness, _BELONGS).of_text, 3)  # two may be alike by chance
    return np.where(is_loose, np.where(kept < 0, -1, len(groups) + kept), groups.of_text)


def _repeated_texts_set_apart(assignments: Ints, found: Communities) -> Ints:
    """What many people wrote is a topic, even with no other text like it."""
    if not (repeated := is_often_repeated(found.rows)).any():
        return assignments
    apart = repeated & (fit_with_the_rest(found.space, assignments) < _BELONGS)
    return each_alone(apart, assignments)


def _crumbs_swept(assignments: Ints, found: Communities, least: int) -> Ints:
    """A crumb, a pair or a lone text joins a related group if there is one."""

    def for_crumbs(groups: Groups) -> Floats:
        return _only_for((groups.rows < least) | (groups.texts <= 2), groups.relatedness)

    groups = merged(found.groups(assignments), for_crumbs, _BELONGS)
    return renumbered(np.where(np.append(groups.rows, 0)[groups.of_text] >= least, groups.of_text, -1))


def _fewer(k: int, assignments: Ints, found: Communities) -> Ints:
    """Merging the most related keeps small topics apart, and merging the cheapest suits topics of even size."""
    ways = (
        merged(found.groups_from_afar(assignments), lambda g: g.relatedness, fewest=k).of_text,
        merged(found.groups(assignments), lambda g: g.change_in_fit, fewest=k).of_text,
    )
    return max(ways, key=lambda way: silhouette(found.smooth, way))


def _more(k: int, assignments: Ints, found: Communities, least: int) -> Ints:
    """Rebuild the topics from their pieces, and leave the least related parts unmerged, however large the rest."""

    def inside_topics(groups: Groups) -> Floats:
        return groups.relatedness + groups.within(assignments)

    pieces = merged(found.pieces(assignments, k), lambda g: _only_for(g.rows < least, inside_topics(g)))
    return merged(pieces, inside_topics, fewest=k).of_text


def _only_for(chosen: NDArray[np.bool_], measure: Floats) -> Floats:
    """The measure of the pairs that hold a chosen group."""
    return np.where(np.logical_or.outer(chosen, chosen), measure, -np.inf)
