"""Asking the user's consent before text goes to a translator.

Consent holds for one input. For later inputs, the same translator is only suggested.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from crosstopic.data.documents import Collection
from crosstopic.errors import CrosstopicError, LanguageRefused, ServiceError, TranslationNeeded
from crosstopic.formatting import counted
from crosstopic.languages import language_name
from crosstopic.network.http import host_of, service_url
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic.settings.declaration import declared
from crosstopic.storage.caches import preference, set_preference
from crosstopic.translation import TRANSLATORS, Translator, TranslatorChoice, make_translator
from crosstopic.translation.contract import refusal_of
from crosstopic_dashboard.components import fields, jobs, text
from crosstopic_dashboard.components.actions import guarded, value
from crosstopic_dashboard.state import current

T = TypeVar("T")
Choice = dict[str, str]  # the keywords of `make_translator`
_KEYWORDS = {"translator_url": "url", "translator_model": "model"}  # the settings whose keyword is shorter


@dataclass(frozen=True)
class Consent:
    """The user's consent to send `subject` to a translator, for the job in `slot`."""

    slot: str
    subject: object

    @property
    def choice(self) -> Choice | None:
        subject, choice = current().consents.get(self.slot, (None, None))
        return choice if subject == self.subject else None

    def give(self, choice: Choice) -> None:
        make_translator(**choice)  # raises for an invalid choice, before it is stored
        set_preference("translator", choice)
        current().consents[self.slot] = self.subject, choice
        jobs.allow_retry(self.slot)

    def withdraw(self) -> None:
        current().consents.pop(self.slot, None)


def last_choice() -> Choice | None:
    """Return the translator that was chosen last. Offer it, but never use it without asking."""
    choice: Choice | None = preference("translator")
    return choice if choice and choice["name"] in TRANSLATORS else None


def destination(choice: Choice) -> str:
    address = choice.get("url")
    return host_of(address) if address else TRANSLATORS[choice["name"]].sends_to or "a model on this machine"


def run(
    slot: str,
    key: object,
    work: Callable[[Translator | None, Progress], T],
    always: bool = False,
    subject: object = None,
    use_language: Callable[[str], None] | None = None,
) -> T | None:
    """Run the work, and return its result. If it needs a translator and none was chosen, ask and return None.

    `subject` is the input whose text would be sent. Without it, consent ends when `key` changes. With `always`, a
    translator is used even if the work does not need one. `use_language` sets another further language, if the
    translator refuses the present one.
    """
    consent = Consent(slot, key if subject is None else subject)
    choice = consent.choice

    def attempt(progress: Progress) -> T:
        try:
            if always:
                raise TranslationNeeded("The texts are to be translated.")
            return work(None, progress)
        except TranslationNeeded:
            if not choice:
                raise
            return work(make_translator(**choice), progress)

    # The question is cleared now, or it would stay on the page while text is sent.
    status, question = st.container(), st.empty()
    try:
        with status:
            return jobs.run(slot, (key, choice, always), attempt)
    except TranslationNeeded as error:
        with question.container():
            text.notices([f"{error.reason} Choose who may translate them. Nothing is sent until you do."])
            ask(consent)
    except ServiceError as error:
        if not choice:  # no translator was involved, so no other would help
            raise
        with question.container():
            text.error(error)
            if use_language and isinstance(error, LanguageRefused) and error.instead:
                label = f"Use {language_name(error.instead)} as the further language"
                st.button(label, type="primary", on_click=use_language, args=(error.instead,))
                ask(consent, folded="Choose another translator")
            else:
                ask(consent)
    return None


def retry_button(consent: Consent, collection: Collection, reader: str, again: Callable[[], None]) -> None:
    """Draw a retry button for the untranslated rows, unless the translator refuses their languages."""
    sources = [collection.languages[row] for row in collection.untranslated]
    refused = {source for source in set(sources) if _refuses(consent.choice, [(source, reader)])}
    if failed := sum(source not in refused for source in sources):
        st.button(f"Retry the {counted(failed, 'untranslated row')}", size="medium", on_click=guarded(again))


def is_accepted(consent: Consent, result: Result) -> bool:
    """Return whether to use the result: at once if no translation failed, and otherwise after a click."""
    if not (failed := len(result.collection.untranslated)):
        return True
    text.notices([f"Could not be translated: {failed:,} of the rows. Their topics cannot be told."])
    with st.container(horizontal=True):
        retry_button(consent, result.collection, result.settings.language, lambda: jobs.forget(consent.slot))
        return st.button("Go on without them", size="medium")


def _refuses(choice: Choice | None, pairs: Sequence[tuple[str, str]]) -> bool:
    """Return whether the translator refuses all these (source, target) pairs. Nothing is sent to find out."""
    if not (choice and pairs):
        return False
    try:
        translator = make_translator(**choice)
    except CrosstopicError:  # the error is shown when the translator is used
        return False
    return all(refusal_of(translator, [pair]) for pair in pairs)


def reminder(consent: Consent, subject: str = "this input") -> None:
    """Show where text goes for translation, with a button that withdraws consent."""

    def stop() -> None:
        consent.withdraw()
        jobs.forget(consent.slot)

    if choice := consent.choice:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
            text.faint(f"When a translation is needed, {subject} goes to {destination(choice)}.", width="content")
            st.button(
                "Stop sending it there",
                key=f"withdraw {consent.slot}",
                type="tertiary",
                size="small",
                on_click=stop,
            )


def ask(
    consent: Consent,
    subject: str = "the text",
    then: Callable[[], None] = lambda: None,
    folded: str = "",
    pairs: Sequence[tuple[str, str]] = (),
) -> None:
    """Draw the choice of a translator.

    The last choice comes first, and an outside service is highlighted only if it was that choice. If the user can
    go on without a translator, `folded` is the title of a closed panel that holds the other choices. A translator
    that would refuse all the (source, target) `pairs` is not suggested.
    """

    def give(choice: Choice) -> None:
        consent.give(choice)
        then()

    def offer(choice: Choice, first: bool) -> None:
        where = text.literal(destination(choice))
        kind = TRANSLATORS[choice["name"]]
        if choice.get("url"):
            label = f"Translate as last time: sends {subject} to {where}"
        elif kind.sends_to:
            label = f"Translate with {text.literal(kind.title)}: sends {subject} to {where}"
        else:
            label = f"Translate with {where}"
        st.button(
            label,
            key=f"offer {consent.slot} {choice}",
            type="primary" if first else "secondary",
            wrap=True,
            on_click=guarded(lambda: give(choice)),
        )

    last = last_choice()
    offered = None if consent.choice else last  # if there is consent already, that translator has just failed
    offered = None if _refuses(offered, pairs) else offered
    private = [{"name": name} for name, kind in TRANSLATORS.items() if not kind.sends_to]
    suggested = next(
        choice for choice in (consent.choice, last, *private) if choice and not _refuses(choice, pairs)
    )
    if offered:
        with st.container(horizontal=True, vertical_alignment="center"):
            offer(offered, first=True)
            st.button(
                "Forget this translator",
                key=f"forget {consent.slot}",
                type="tertiary",
                on_click=set_preference,
                args=("translator", None),
            )
    with st.expander(folded) if folded else st.container():
        with st.container(border=True):
            _private_form(consent.slot, suggested, give, is_first=not offered)
        for kind in TRANSLATORS.values():
            if kind.sends_to and not (offered and offered["name"] == kind.name):
                offer({"name": kind.name}, first=False)


def _private_form(slot: str, before: Choice, give: Callable[[Choice], None], is_first: bool) -> None:
    names = [name for name, kind in TRANSLATORS.items() if not kind.sends_to]
    name = st.radio(
        "Translate privately",
        names,
        names.index(before["name"]) if before.get("name") in names else 0,
        lambda name: TRANSLATORS[name].title,
        key=f"translator {slot}",
        horizontal=True,
    )
    kind, filled = TRANSLATORS[name], before if before.get("name") == name else {}
    options = {_KEYWORDS.get(setting, setting): declared(TranslatorChoice)[setting] for setting in kind.takes}
    keys = {keyword: f"translator {keyword} {slot} {name}" for keyword in options}

    def submit() -> None:
        choice = {keyword: str(value(key)).strip() for keyword, key in keys.items()}
        if "url" in choice:  # never taken from the environment, since the page must name where the text goes
            choice["url"] = service_url(choice["url"], name, "`translator_url`")
        give({"name": name, **choice})

    with st.form(f"private {slot}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        for keyword, option in options.items():
            hint = kind.example_url if keyword == "url" else option.placeholder
            fields.field(option, filled.get(keyword), key=keys[keyword], placeholder=hint)
        st.form_submit_button("Translate", type="primary" if is_first else "secondary", on_click=guarded(submit))
