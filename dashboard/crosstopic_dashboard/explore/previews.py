"""Previews of each listed topic's first texts, which the browser shows after a click until the server answers."""

from markupsafe import Markup

from crosstopic_dashboard.components import clickable
from crosstopic_dashboard.explore import panes, texts
from crosstopic_dashboard.focus import Focus
from crosstopic_dashboard.state import Step, current

_PREVIEW_TEXTS = 8  # about a screenful
_MAX_TOPICS = 150
_PREVIEW = Markup(
    '<template data-topic="{0}" data-for="heading">{1}</template>'
    '<template data-topic="{0}" data-for="text_list">{2}</template>'
)


def send(step: Step) -> None:
    """Send the previews to the browser. None are sent while a filter, ticks or translations change the lists."""
    focus, made = current().focus, step.view.previews
    is_plain = not (focus.part or focus.words.strip() or focus.ticked or step.input.shows_translations)
    ids = [None, *(path[-1].id for path in panes.listed(step)[:_MAX_TOPICS])] if is_plain else []
    for id in ids:
        if id not in made:
            path = () if id is None else step.view.paths[id]
            heading, listing = (
                panes.heading(step, path),
                texts.listing(step, path, Focus(id, shown=_PREVIEW_TEXTS)),
            )
            made[id] = _PREVIEW.format("null" if id is None else id, Markup(heading), Markup(listing))
    clickable.show("previews", "".join(made[id] for id in ids), {})
