"""The Review page: its bar, storing what was answered, and the desk."""

from html import escape

import streamlit as st

from crosstopic import review
from crosstopic.answers.vouching import news
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic_dashboard.components import jobs, text, translating
from crosstopic_dashboard.components.actions import error_kept, guarded, mirror
from crosstopic_dashboard.explore import addresses, downloads, saving, translations
from crosstopic_dashboard.review import desk, elsewhere
from crosstopic_dashboard.review.sitting import CHECK, TEACH, Sitting, after, sitting_of
from crosstopic_dashboard.state import Outcome, State, Step, current


def show() -> None:
    state = current()
    assert state.step
    sitting, opened = sitting_of(state), state.step.result
    top = st.container(key="review_bar", horizontal=True, vertical_alignment="center", gap="xsmall")
    work = st.container(key="work", gap="xsmall")
    if sitting.request:  # the run ends with that work, and the panel that asked for it must close first
        with top:
            _bar(sitting, state.step)
    with work:
        jobs.run("prepare review", opened.prepared, lambda progress: review.prepare(opened, progress))
        _take_request(state, sitting)  # first, so that what she answers meanwhile is learnt on top of it
        _take_actions(state, sitting)
        step, rows = state.step, sitting.next_rows(state.step.result)
        addresses.show()
    with top:
        _bar(sitting, step)
    with work:
        _offer_only_categories(sitting, step.result)
    body, below = st.container(), st.container()
    consent = translating.Consent(translations.CONSENT_SLOT, step.input)
    with below if consent.choice else work:  # a question must be in view, but progress must not move the desk
        translated = translations.shown(step, rows, in_context=True)
    with body:
        desk.show(sitting, step.result, rows, translated)
    with st.container(key="status", horizontal=True, vertical_alignment="center"):
        translating.reminder(consent)
        saving.status(step, step.work.stored(step.result))


def _bar(sitting: Sitting, step: Step) -> None:
    st.html(f'<h1 class="ct-name" dir="auto">{escape(step.work.name or step.input.name)}</h1>')
    st.segmented_control(
        "What to do",
        (TEACH, CHECK),
        format_func=str.capitalize,
        required=True,
        label_visibility="collapsed",
        **mirror("review mode", sitting.mode, sitting.switch),
    )
    translations.switch(step)
    elsewhere.panel(sitting, step)
    saving.save_panel(step)
    downloads.menu(step)


def _offer_only_categories(sitting: Sitting, result: Result) -> None:
    topics = review.topics(result)
    if 0 < (found := sum(not topic.is_category for topic in topics)) < len(topics):
        with st.container(key="only_categories", horizontal=True, vertical_alignment="center", gap="xsmall"):
            text.faint(f"The list also has {counted(found, 'topic')} that Crosstopic found.", width="content")
            request = sitting.requesting(lambda: lambda result, _: [review.keep_only_categories(result)])
            st.button("Keep only my categories", type="tertiary", size="small", on_click=guarded(request))


def _take_actions(state: State, sitting: Sitting) -> None:
    """Learn and store what the browser has sent. An action that fails is reported, and the others still count."""
    assert state.step
    actions, sitting.waiting = sitting.waiting, ()
    if not actions:
        return
    before = result = state.step.result
    errors = []
    for action in actions:
        try:
            result = result if action["id"] in sitting.done else after(result, action)
        except CrosstopicError as error:
            errors.append(error)
        if action["kind"] == "skip":
            sitting.skipped.add(action["row"])
    sitting.done = tuple(action["id"] for action in actions)
    with error_kept():
        if result is not before:
            state.edit(review.describe(result))
        if errors:
            raise errors[0]


def _take_request(state: State, sitting: Sitting) -> None:
    """Learn answers from elsewhere. Those that came before a failure or Cancel are kept."""
    assert state.step
    if not (request := sitting.request):
        return
    before = sitting.basis = sitting.basis or state.step.result

    def work(progress: Progress) -> None:
        for result in request(before, progress):
            if sitting.request is request:
                sitting.learnt = result

    problem = ""
    try:
        jobs.run("answers from elsewhere", request, work, offer_retry=False)
    except CrosstopicError as error:
        problem = str(error)
    learnt, sitting.learnt, sitting.basis, sitting.request = sitting.learnt, None, None, None
    if before is not state.step.result:
        problem, learnt = "The topics were edited meanwhile, so the answers from elsewhere were not taken.", None
    with error_kept():
        if learnt:
            state.edit(learnt)
    message = " ".join(filter(None, [problem, news(before, learnt) if learnt else ""]))
    state.outcome = Outcome(message or "No text was left to answer.", failed=bool(problem))
    st.rerun()  # this run has already drawn the place of the message
