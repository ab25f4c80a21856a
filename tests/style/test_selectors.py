"""Streaming matching must choose the elements that a matcher with the whole tree chooses."""

import random

import cssselect2
import html5lib
import pytest

from tests.support.reading import text_of

NAMES = ("div", "section", "span")
SIMPLE = (
    *(".a", ".b", "#x", "[title]", "[title=one]", "[title~=two]", "[title^=o]", '[title$="e two"]'),
    *("[title*=ne]", "[title|=one]", ":first-child", ":nth-child(2)", ":nth-child(odd)"),
    *(":nth-child(-n+2)", ":not(.a)", ":not(span, :first-child)", ":is(.a, div)", ":first-of-type"),
)
ATTRIBUTES = ("", "", "class=a", 'class="b a"', "id=x", "title=one", 'title="one two"')


def tree(chance, words, depth=0):
    name = chance.choice(NAMES)
    children = "".join(tree(chance, words, depth + 1) for _ in range(chance.randint(0, 4 - depth)))
    return f"<{name} {chance.choice(ATTRIBUTES)}>w{next(words)} {children}</{name}>"


def selector(chance):
    def compound():
        return (
            chance.choice((*NAMES, "*", "")) + chance.choice(SIMPLE) * (chance.random() < 0.7)
            or "*"
        )

    links = (
        chance.choice((" ", ">", " + ", "~")) + compound() for _ in range(chance.randint(0, 2))
    )
    return "body " + compound() + "".join(links)


@pytest.mark.parametrize("seed", range(200))
def test_agrees_with_cssselect2(seed):
    chance, words = random.Random(seed), iter(range(10**6))
    body = "".join(tree(chance, words) for _ in range(3))
    chosen = f"{selector(chance)}, {selector(chance)}"
    root = cssselect2.ElementWrapper.from_html_root(html5lib.parse(body))
    expected = [element.etree_element.text.strip() for element in root.query_all(chosen)]
    sheet = f"body * {{ visibility: hidden }} {chosen} {{ visibility: visible !important }}"
    assert text_of(f"<style>{sheet}</style>{body}").split() == expected


@pytest.mark.parametrize(
    ("sheet", "element"),
    [
        ('@namespace e "http://www.idpf.org/2007/ops"; [e|type~="b"]', '<p epub:type="a b">'),
        ("[epub\\:type]", '<p epub:type="a">'),
        ('@namespace "http://www.w3.org/1999/xhtml"; P', "<p>"),
        (".md\\:hide", "<p class=md:hide>"),
        (".\\31 0", "<p class=10>"),
        (".中文", "<p class=中文>"),
        ('[title="a, b > c]"]', '<p title="a, b > c]">'),
        ("[title=A i]", "<p title=a>"),
        ("p::-moz-thing, p", "<p>"),
        (":root p", "<p>"),
        ("p:not(:hover)", "<p>"),
    ],
)
def test_matches(sheet, element):
    assert text_of(f"<style>{sheet} {{display:none}}</style>kept{element}gone") == "kept"


@pytest.mark.parametrize(
    "chosen",
    [
        *("p:last-child", "p:not(:last-child)", "body:has(p)", "p:hover", "p::first-line", "p >"),
        *("> p", "p > > p", "[a|]", "p[", "p:nth-child(+)", "p:nth-child(x)", "(", ".A"),
    ],
)
def test_what_needs_look_ahead_or_is_malformed_matches_nothing(chosen):
    assert text_of(f"<style>{chosen} {{display:none}}</style><p class=a>kept") == "kept"
