"""Figures and the notebook's view as a browser draws them, without the dashboard."""

import itertools
import random
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from crosstopic import plots
from support.results import MARKUP, result_of

WIDTH = 420


@pytest.fixture
def draw(browser, tmp_path):
    page, errors = browser.new_page(viewport={"width": WIDTH + 16, "height": 900}), []
    page.on("pageerror", lambda error: errors.append(error))

    def draw(*figures):
        parts = [figure.to_html(full_html=False, include_plotlyjs=n == 0) for n, figure in enumerate(figures)]
        (path := tmp_path / "figures.html").write_text(f"<meta charset=utf-8>{''.join(parts)}", encoding="utf-8")
        page.goto(path.as_uri())
        expect(page.locator(".js-plotly-plot .infolayer")).to_have_count(len(figures))
        return page

    yield draw
    page.close()
    assert errors == []


def overlap(one, other):
    sides = (("x", "width"), ("y", "height"))
    return all(one[at] < other[at] + other[size] and other[at] < one[at] + one[size] for at, size in sides)


@pytest.mark.parametrize("days", [30, 110, 540])
def test_the_dates_of_a_timeline_do_not_overlap_on_a_phone(draw, days):
    dates = [str(date(2025, 1, 1) + timedelta(days * row // 60)) for row in range(60)]
    figure = plots.timeline(result_of([30, 30], label="Cash withdrawal fee {}", date=dates))
    ticks = draw(figure.update_layout(width=330)).locator(".xtick text").all()
    assert len(ticks) >= 2
    assert not any(itertools.starmap(overlap, itertools.pairwise(tick.bounding_box() for tick in ticks)))


def test_a_tall_timeline_has_the_same_months_above_as_below(draw):
    dates = [str(date(2025, 1, 1) + timedelta(row * 7 % 110)) for row in range(150)]
    chart = draw(plots.timeline(result_of([10] * 15, date=dates)))
    below, above = (chart.locator(f".{axis}tick text").all_text_contents() for axis in ("x", "x2"))
    assert [tick[:3] for tick in above] == [tick[:3] for tick in below] != []


def test_names_are_not_overprinted_on_a_crowded_map_or_on_equal_ratings(draw):
    chance, result = random.Random(0), result_of([2] * 70, label="Cash withdrawal fee {}")
    points = [(row, chance.gauss(0, 1), chance.gauss(0, 1)) for row in range(140)]
    scales = {"internal_similarity": {"mean": 6.0}, "external_distinctness": {"mean": 6.0}}
    report = {"methods": dict.fromkeys(["semantic", "cltm", "rb", "rbr", "direct", "bagglo"], scales)}
    page = draw(plots.topic_map(result, points=points, width=WIDTH), plots.rating_scatter(report, width=WIDTH))
    names = page.locator(".annotation-text")
    boxes = [name.bounding_box() for name in names.all()]
    assert not any(itertools.starmap(overlap, itertools.combinations(boxes, 2)))
    named = names.filter(has_text="Cash").count()
    assert named > 15
    assert f"{named} of 70" in names.filter(has_text="t-SNE").text_content()
    assert names.all_text_contents()[-7:-1] == list(report["methods"])  # the last is the note


def test_markup_in_names_and_values_is_drawn_as_text(draw):
    name = "<b>$1</b> $2"
    result = result_of([2, 2], label=name, text=MARKUP, kind=[name] * 4, date=["2025-01-01", "2025-02-01"] * 2)
    page = draw(
        plots.treemap(result),
        plots.topic_map(result, points=[(row, row, row) for row in range(4)]),
        plots.keywords(result),
        plots.breakdown(result, "kind"),
        plots.timeline(result, "date"),
        plots.sankey(result, result),
    )
    for chart in page.locator(".js-plotly-plot").all():
        expect(chart).to_contain_text(name)
    page.locator(".scatterlayer .point").first.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text('<a href="http://example.org">$5</a>')
    expect(page.locator("svg text a")).to_have_count(0)


def test_no_button_offers_to_send_a_chart_away(draw):
    buttons = draw(plots.keywords(result_of([2]))).locator(".modebar-btn").all()
    titles = " ".join(button.get_attribute("data-title") for button in buttons)
    assert "Download" in titles
    assert "Share" not in titles


def test_the_notebooks_view_takes_the_pages_colour_and_each_texts_direction(browser):
    page = browser.new_page()
    html = result_of([1], text="הטלפון לא נדלק!", label="טלפון")._repr_html_()
    page.set_content(f'<body style="background: black; color: rgb(230, 230, 230)">{html}')
    expect(page.locator(".ct-quote")).to_have_css("direction", "rtl")
    expect(page.locator(".ct-quote")).to_have_css("color", "rgb(230, 230, 230)")
    expect(page.locator(".ct-line")).to_have_css("direction", "ltr")
    page.close()
