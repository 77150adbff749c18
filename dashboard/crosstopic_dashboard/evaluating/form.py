"""The settings of the Compare or Experiments page. Widgets alone would lose them on another page."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from crosstopic.data.documents import column_names
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import Option, declared
from crosstopic_dashboard.components import fields, jobs, text
from crosstopic_dashboard.components.actions import mirror
from crosstopic_dashboard.state import Input, current

_GOLD_NAMES = ("topic", "label", "class", "gold", "category")
_ROWS_FOR_COLUMNS = 1000
_SHARED = fields.offered(declared(Settings, without=("method", "k")))

Request = dict[str, Any]  # the keywords of `compare` or `experiment`


@dataclass
class Form:
    slot: str  # the slot of its job
    source: Input
    values: dict[str, Any] = field(default_factory=dict)  # the settings that have been chosen or used
    options: dict[str, Any] = field(default_factory=dict)  # the methods' own options
    asked: Request = field(default_factory=dict)  # the request at the last press of the button

    @classmethod
    def of(cls, slot: str, source: Input) -> "Form":
        """Return the slot's form. A different input gets a new one."""
        forms = current().forms
        form: Form | None = forms.get(slot)
        if not form or form.source is not source:
            jobs.forget(slot)
            form = forms[slot] = cls(slot, source)
        return form

    def bound(self, name: str, start: Any) -> dict[str, Any]:
        """Return the keywords that bind a widget to one of the form's values."""
        self.values.setdefault(name, start)
        return mirror(f"{self.slot} {name}", self.values[name], partial(self.values.__setitem__, name))

    def setting(self, name: str, option: Option, start: Any = None, **look: Any) -> Any:
        now = self.values.get(name, option.default if start is None else start)
        fields.bound(f"{self.slot} {name}", option, now, partial(_keep, self.values, name, option), **look)
        return now

    def method_options(self, offered: Mapping[str, Option], **look: Any) -> dict[str, Any]:
        """Draw the options, and return those that differ from their defaults."""
        for name, option in offered.items():
            change = partial(_keep, self.options, name, option)
            fields.bound(f"{self.slot} option {name}", option, self.options.get(name), change, **look)
        chosen = {name: self.options.get(name, option.default) for name, option in offered.items()}
        return {name: value for name, value in chosen.items() if value != offered[name].default}

    def gold(self, placeholder: str) -> str | None:
        names = column_names(self.source.documents[:_ROWS_FOR_COLUMNS])
        likely = next((name for name in names if name.lower() in _GOLD_NAMES), None)
        about = "The column that holds each text's true topic, to measure the clusters against."
        how = self.bound("gold", likely)
        questions = self.source.documents.wordings
        return st.selectbox(
            text.GOLD,
            names,
            None,
            lambda name: questions.get(name, name),
            placeholder=placeholder,
            help=about,
            width=190,
            **how,
        )

    def shared(self, without: Collection[str] = ()) -> Request:
        """Draw the settings that all methods share, and return them. They start with the Explore page's values."""
        start, shared = current().settings, {}
        with st.popover("More settings"):
            left, right = st.container(width=560).columns(2)
            for name, option in _SHARED.items():
                if name not in without:
                    with right if option.kind == "phrases" or option.as_lines else left:
                        shared[name] = self.setting(name, option, getattr(start, name))
        return shared

    def own(self, title: str, groups: Mapping[str, Mapping[str, Option]]) -> dict[str, Any]:
        """Draw the methods' own options under their headings, and return those that differ from their defaults."""
        chosen: dict[str, Any] = {}
        with st.popover(title, disabled=not groups), st.container(key="own-options", width=340, gap="xsmall"):
            for heading, options in groups.items():
                text.faint(heading)
                chosen |= self.method_options(options)
        return chosen

    def button(self, label: str, request: Request, **look: Any) -> None:
        if st.button(label, type="primary", on_click=current().clear_error, **look):
            if not jobs.is_running(current(), self.slot):  # run again, since a finished run may have partly failed
                jobs.forget(self.slot)
            self.asked = request
            # From now on these do not follow the Explore page.
            self.values |= {name: request[name] for name in _SHARED if name in request}


def _keep(values: dict[str, Any], name: str, option: Option, chosen: Any) -> None:
    values[name] = option.default if chosen is None else option.parse(name, chosen)
