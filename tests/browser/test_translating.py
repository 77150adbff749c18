"""Untranslated texts, with the built-in translator and with “Show in English”."""

import re
import threading

from playwright.sync_api import expect

import crosstopic
from crosstopic import analyses
from crosstopic.storage.caches import keep_translations, set_preference
from crosstopic.translation import make_translator
from support.dashboard import (
    PATIENCE,
    control,
    fill,
    open_page,
    press,
    set_method,
    settle,
    texts,
    upload,
    wait_until,
)
from support.data import TEXTS, as_csv, sample_translator, untranslated

CHINESE = ["我每天早上喝咖啡。", "这些咖啡豆很新鲜。", "她赢了网球比赛。", "探测器在火星上着陆了。"]
MIXED = as_csv([["text"], *([text] for text in TEXTS + CHINESE)])


def test_english_and_chinese_reach_cltms_plots_with_the_real_built_in_translator(decoder, page):
    upload(page, "mixed.csv", MIXED)
    set_method(page, "cltm")
    expect(page.get_by_role("radio", name="Built in (rough; downloads 712 MB once)")).to_be_checked()
    control(page, "Translate").click()
    expect(page.get_by_text("The built-in translator is rough")).to_be_visible(timeout=4 * PATIENCE * 1000)
    settle(page)
    fill(page, "Filter", "咖啡")
    expect(page.locator(".ct-translation")).to_contain_text([re.compile("coffee", re.IGNORECASE)] * 2)
    press(page, "Topic model", "tab")
    expect(page.locator(".gtitle")).to_have_text(["Word scores", "Doc scores"])


def test_nmf_offers_french_where_the_built_in_translator_will_not_write_chinese(page):
    identity = make_translator("builtin").identity
    english = dict.fromkeys(CHINESE, "I drink coffee every morning.")
    keep_translations(identity, "zh", "en", english)
    for source, originals in (("zh", CHINESE), ("en", TEXTS)):
        keep_translations(identity, source, "fr", {text: f"Voici {english.get(text, text)}" for text in originals})
    upload(page, "mixed.csv", MIXED)
    set_method(page, "nmf")
    press(page, "Translate")
    expect(page.get_by_role("alert")).to_contain_text(
        "does not write Chinese well enough. Set “Further languages”"
    )
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
    press(page, "Use French as the further language")
    press(page, "Topic model", "tab")
    expect(page.get_by_role("columnheader", name="French")).to_be_visible()


def test_show_in_english_asks_first_and_then_shows_the_texts_in_view_as_they_arrive(page, serve):
    turns, translate = threading.Semaphore(0), sample_translator()
    translator = serve(lambda request: (turns.acquire(timeout=PATIENCE), translate(request))[1])
    set_preference("translator", {"name": "libretranslate", "url": translator.url})
    upload(page, "chinese.csv", as_csv([row for row in untranslated() if not row["snippet"].isascii()]))
    fill(page, "Filter", "美洲豹")
    in_view = texts(page).all_inner_texts()
    page.get_by_text("Show in English").click()
    expect(offer := control(page, re.compile("Translate as last time"))).to_be_visible()
    assert translator.requests == []

    offer.click()
    turns.release()
    expect(page.locator(".ct-translation")).to_have_count(6)
    turns.release(10)
    wait_until(page, lambda: page.locator(".ct-translation").count() == len(in_view) > 6)
    expect(texts(page).first).to_contain_text("美洲豹")
    sent = [text for request in translator.requests for text in request.body["q"]]
    assert all(text[:8] in " ".join(in_view) for text in sent)

    page.get_by_text("Show in English").click()
    expect(page.locator(".ct-translation")).to_have_count(0)


def test_a_doubtful_translation_is_marked_beside_its_original(page):
    stored = dict.fromkeys(CHINESE, "I drink coffee every morning.")
    keep_translations(make_translator("builtin").identity, "zh", "en", stored)
    upload(page, "mixed.csv", MIXED)
    page.get_by_text("Show in English").click()
    press(page, "Translate")
    fill(page, "Filter", "。")
    expect(page.locator(".ct-translation")).to_have_count(4)
    expect(texts(page).filter(has_text=CHINESE[3])).to_contain_text("doubtful translation: its meaning strays")
    expect(texts(page).filter(has_text=CHINESE[0])).not_to_contain_text("doubtful")


def test_what_surrounds_a_point_is_translated_with_it(page, serve):
    translator = serve(sample_translator())  # it adds "[en]" to a text that it does not know
    set_preference("translator", {"name": "libretranslate", "url": translator.url})
    first, second = "Das Paket kam drei Wochen zu spät an.", "Der Kaffee schmeckt aber wirklich wunderbar."
    analyses.save(crosstopic.cluster([f"{first} {second}", *TEXTS], split=True), "points")
    page = open_page(page.context, f"{page.url.partition('?')[0]}?analysis=points")
    fill(page, "Filter", "schmeckt")
    page.get_by_text("Show in English").click()
    press(page, re.compile("Translate as last time"))
    expect(page.locator(".ct-translation")).to_have_text(f"{first} [en] {second} [en]")
    expect(page.locator(".ct-translation .ct-point")).to_have_text(f"{second} [en]")
