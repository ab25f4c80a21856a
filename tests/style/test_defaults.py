import pytest

from tests.support.reading import boxes, ink_box, looks_like, page_of, text_of


@pytest.mark.parametrize(
    "tag",
    ["b", "i", "u", "s", "code", "big", "small", "h1", "a href=x", "font size=5", "font color=red"],
)
def test_an_element_changes_how_its_text_looks(tag):
    assert not looks_like(f"<{tag}>Word", "Word")
    assert text_of(f"<{tag}>Word") == "Word"


@pytest.mark.parametrize(
    ("html", "same"),
    [
        ("<strong><em>Word", "<i><b>Word"),
        ("<i><em>Word", "Word"),
        ("<a name=x><unknown>Word", "Word"),
        ("<b></b>Word", "Word"),
        ("<font size=+2>Word", "<font size=5>Word"),
        ("<font face='Courier New'>Word", "<font face=monospace>Word"),
        ("<font color=nonsense size=big>Word", "Word"),
        ("<b><p>one</b> two</p>", "<p><b>one</b> two</p>"),
    ],
)
def test_equivalent_markup_looks_the_same(html, same):
    assert looks_like(html, same)


def test_pale_text_stays_legible():
    assert page_of("<font color=#ffffff><b>Word").image.getextrema()[0] < 128


def test_scripts_move_off_the_baseline_without_spreading_the_lines():
    bottoms = {tag: ink_box(page_of(f"<{tag}>x").image)[3] for tag in ("sup", "small", "sub")}
    assert bottoms["sup"] + 5 < bottoms["small"] < bottoms["sub"] - 1
    assert boxes("a<sup>2</sup><sub>3</sub><br>b")["b"] == boxes("a<br>b")["b"]


def test_only_what_the_document_hides_is_left_out():
    html = "<title>t</title>a<template><p>b</template><p hidden>c<b>d</b><p>e<noscript>f</noscript>"
    assert text_of(html) == "a\nef"
