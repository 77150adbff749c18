"""Asking which translator may see the text, and remembering the answer."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from crosstopic.errors import ServiceError, TranslationNeeded
from crosstopic.http import host_of, service_url
from crosstopic.progress import Progress
from crosstopic.storage.caches import preference, set_preference
from crosstopic.translation import Translator, make_translator
from crosstopic_dashboard.components import jobs, text
from crosstopic_dashboard.components.actions import guarded, value

T = TypeVar("T")
_PRIVATE = {
    "libretranslate": "LibreTranslate server",
    "chat": "Chat model (Ollama, llama.cpp)",
    "local": "On this machine",
}


def chosen() -> dict[str, str] | None:
    choice: dict[str, str] | None = preference("translator")
    return choice


def destination(choice: dict[str, str]) -> str:
    return {"google": "Google", "local": "a model on this machine"}.get(choice["name"]) or host_of(choice["url"])


def run(
    slot: str, key: object, work: Callable[[Translator | None, Progress], T], always: bool = False
) -> T | None:
    """Run the work, with the remembered translator only if it needs one. With none chosen, ask and return None."""
    choice = chosen()

    def attempt(progress: Progress) -> T:
        try:
            if always:
                raise TranslationNeeded
            return work(None, progress)
        except TranslationNeeded:
            if not choice:
                raise
            return work(make_translator(**choice), progress)

    try:
        return jobs.run(slot, (key, choice, always), attempt)
    except TranslationNeeded as error:
        text.notices(
            [
                f"{str(error).partition('. ')[0] or 'The texts are to be translated'}. Choose who "
                "translates; the choice is remembered."
            ]
        )
    except ServiceError as error:
        text.error(error)
    _ask()
    return None


def reminder() -> None:
    """Names the translator before any text is sent to it."""
    if choice := chosen():
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            st.caption(
                f"When a translation is needed, the text goes to {text.literal(destination(choice))}.",
                width="content",
            )
            st.button(
                "Forget this translator", type="tertiary", on_click=set_preference, args=("translator", None)
            )


def _ask() -> None:
    google, private = st.columns([2, 3], border=True)
    google.button(
        "Translate with Google: sends the text to Google",
        type="primary",
        on_click=guarded(lambda: _remember("google")),
    )
    with private:
        name = st.radio("Or privately", list(_PRIVATE), format_func=_PRIVATE.__getitem__, horizontal=True)
        with st.form("translator", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            if name != "local":
                st.text_input(
                    "Translator's address",
                    key="translator url",
                    placeholder="http://localhost:5000"
                    if name == "libretranslate"
                    else "http://localhost:11434/v1",
                )
            if name != "libretranslate":
                st.text_input("Model (optional)", key="translator model")
            st.form_submit_button("Translate", on_click=guarded(lambda: _remember(name)))


def _remember(name: str) -> None:
    choice = {
        "name": name,
        "url": value("translator url").strip() if name in ("libretranslate", "chat") else "",
        "model": value("translator model").strip() if name in ("chat", "local") else "",
    }
    if name in ("libretranslate", "chat"):
        choice["url"] = service_url(choice["url"], name, "the translator's address")
    make_translator(**choice)
    set_preference("translator", choice)
