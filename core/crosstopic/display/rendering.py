"""Rendering the HTML templates. All values are escaped.

Another page can share the look: it includes style.css and calls the macros of topics.html.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from crosstopic.analysis.analysis import Analysis
from crosstopic.answers.vouching import share_of, vouched
from crosstopic.data.colours import colour_of
from crosstopic.display.digest import digest
from crosstopic.display.outline import Limits, earlier_share, marks, outline
from crosstopic.formatting import counted, listed, per_cent, shortened
from crosstopic.languages import language_name


def render(template: str, package: str = "crosstopic.display", **values: Any) -> str:
    # A truncated text may end in half of a surrogate pair, which would stop a notebook from being saved.
    return _environment(package).get_template(template).render(values).encode(errors="replace").decode()


def result_html(result: Analysis) -> str:
    return render("result.html", outline=outline(result, Limits()), digest=digest(result))


def bold(text: str) -> str:
    return Markup("<b>{}</b>").format(text)


def table_html(title: str, rows: Sequence[Mapping[str, Any]], notes: Iterable[str]) -> str:
    """Return the rows as an HTML table, without the columns that are completely empty."""
    columns = [name for name in rows[0] if any(row[name] not in (None, "") for row in rows)]
    return render("table.html", title=title, columns=columns, rows=rows, notes=list(notes))


@cache
def _environment(package: str) -> Environment:
    """Return the Jinja environment for a package's templates, which can also use those of `display`."""
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("crosstopic.display")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "colour": colour_of,
        "counted": counted,
        "language": language_name,
        "listed": listed,
        "per_cent": per_cent,
        "shortened": shortened,
    }
    templates.globals |= {"earlier_share": earlier_share, "marks": marks, "share_of": share_of, "vouched": vouched}
    return templates
