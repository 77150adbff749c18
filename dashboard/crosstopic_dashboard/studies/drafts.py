"""A study that is being set up. It holds whatever the user entered, valid or not."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import streamlit as st

from crosstopic.data.documents import ResultSet
from crosstopic.reading import naming_in_errors
from crosstopic.reading.samples import sample
from crosstopic.storage.shelves import result_sets
from crosstopic.study.design import StudyDesign
from crosstopic.study.setup import check_size
from crosstopic_dashboard.focus import new_key
from crosstopic_samples import SEARCHES

_DRAFT = "study draft"
_MAX_DRAFTS = 8
_MAX_DEFAULT_SETS = 6
_SAMPLES = {f"{name} (sample)": name for name in SEARCHES}


@dataclass(eq=False)
class Draft:
    sets: list[str]
    keywords: dict[str, Any] = field(default_factory=dict)  # for `prepare_study`
    name: str = ""
    brought: dict[str, ResultSet] = field(default_factory=dict)  # inputs from another page, which are not stored
    key: str = field(default_factory=new_key)
    asked: object = None  # the request that is to be prepared
    wants_creating: bool = False  # and not only a preview
    wants_translating: bool = False

    @property
    def methods(self) -> list[str]:
        return list(self.keywords.get("methods", StudyDesign.methods))

    def choices(self) -> list[str]:
        return list(dict.fromkeys([*self.brought, *(entry.name for entry in result_sets.entries()), *_SAMPLES]))

    def sources(self) -> tuple[tuple[str, str | None], ...]:
        """Return each set's name and revision. The revision changes if the set is replaced in the store."""
        return tuple((name, result_sets.revision(name)) for name in self.sets)

    def inputs(self, k: int = 0) -> list[ResultSet]:
        inputs = []
        for name, revision in self.sources():
            with naming_in_errors(name):
                inputs.append(self.brought[name] if name in self.brought else _loaded(name, revision))
                check_size(len(inputs[-1]), k)
        return inputs


_drafts: dict[str, Draft] = {}  # by key, the latest last; a reloaded page finds its draft here


def current(key: str | None = None) -> Draft:
    """Return this tab's draft. A new tab gets a copy of the draft in its URL, so that tabs do not share one."""
    draft = st.session_state.get(_DRAFT)
    if (other := _drafts.get(key or "")) and not (draft and draft.key == key):
        draft = replace(other, keywords=dict(other.keywords))
    stored = [entry.name for entry in result_sets.entries()]
    return keep(draft or Draft(stored[:_MAX_DEFAULT_SETS] or list(_SAMPLES)))


def keep(draft: Draft) -> Draft:
    _drafts.pop(draft.key, None)
    st.session_state[_DRAFT] = _drafts[draft.key] = draft
    for key in list(_drafts)[:-_MAX_DRAFTS]:
        _drafts.pop(key, None)
    return draft


def discard(draft: Draft) -> None:
    _drafts.pop(draft.key, None)
    st.session_state.pop(_DRAFT, None)


@lru_cache(maxsize=32)
def _loaded(name: str, revision: str | None) -> ResultSet:
    if not revision and name in _SAMPLES:
        return sample(_SAMPLES[name])
    check_size(result_sets.entry(name).rows)  # before a large set is loaded and cached
    return result_sets.load(name)
