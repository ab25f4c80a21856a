"""The html5lib tree-construction suite. docs/html.md says which cases a stream cannot match."""

import re
from collections import Counter
from typing import NamedTuple

import pytest

from reader.markup.nesting import CLOSE, LITERAL, OPEN, RESUME, SUSPEND, TEXT, events
from reader.markup.references import decode_text, normalise_newlines

MATCHING = 1319
UNSEEN = {"iframe", "noembed", "noframes", "script", "style", "template", "title"}
COPIES = "selectedcontent"  # browsers fill it with a second copy of an option's text
# We read `noframes` as markup, so this is one comment. To a browser its `-->` is text.
COMMENT_ACROSS_NOFRAMES = "<noframes><!--<noframes></noframes>-->"


class Node(NamedTuple):
    depth: int
    name: str  # "#text" for text
    value: object  # the text, or the attributes


class Case(NamedTuple):
    source: str
    tree: list[Node]
    is_fragment: bool
    needs_scripting: bool


def add_text(tree, depth, text):
    if tree and tree[-1][:2] == (depth, "#text"):
        text = tree.pop().value + text
    if text:
        tree.append(Node(depth, "#text", text))


def reference_tree(document):
    """Without comments, the doctype, namespaces or the case of names, which events do not carry."""
    tree, fragments = [], []
    for line in ("\n" + document).split("\n| ")[1:]:
        item = line.lstrip(" ")
        indent = (len(line) - len(item)) // 2
        fragments = [outer for outer in fragments if outer < indent]
        depth = indent - len(fragments)
        if item == "content":
            fragments.append(indent)
        elif item.startswith('"') and not re.fullmatch(r'\S+="[^"]*"', item):
            add_text(tree, depth, item[1:-1])
        elif item.startswith("<") and item.endswith(">"):
            if not item.startswith("<!"):
                tree.append(Node(depth, item[1:-1].split(" ")[-1].lower(), {}))
        else:
            name, _, value = item.partition('="')
            tree[-1].value[name.replace(" ", ":").lower()] = value[:-1]
    return tree


def built_tree(source):
    tree, depth = [], 0
    for kind, value, _, _ in events(lambda offset: [source[offset:]]):
        if kind in (OPEN, RESUME):
            tree.append(Node(depth, value.name, value.attrs))
        elif kind in (TEXT, LITERAL):
            add_text(tree, depth, decode_text(value) if kind is TEXT else normalise_newlines(value))
        depth += (kind in (OPEN, RESUME)) - (kind in (CLOSE, SUSPEND))
    return tree


def body_text(tree):
    """Counted, not ordered, because browsers move stray text out of a table."""
    path, characters = [], Counter()
    for depth, name, value in tree:
        path[depth:] = [name]
        if name == "#text" and "body" in path and UNSEEN.isdisjoint(path) and COPIES not in path:
            characters.update(re.sub(r"[\s\0\ufffd]", "", value))
    return characters


@pytest.fixture(scope="module")
def cases(corpus):
    return list(read_cases(corpus / "suites/html5lib/tree-construction"))


def read_cases(folder):
    for path in sorted(folder.glob("*.dat")):
        for case in ("\n\n" + path.read_bytes().decode()).split("\n\n#data")[1:]:
            source, _, rest = case.partition("\n#errors\n")
            options, _, document = ("\n" + rest).partition("\n#document\n")
            tree = reference_tree(document.rstrip("\n"))
            yield Case(source[1:], tree, "#document-fragment" in options, "#script-on" in options)


def test_no_tree_case_in_the_corpus_raises_or_loses_body_text(cases):
    losing = [
        case.source
        for case in cases
        if body_text(case.tree) - body_text(built_tree(case.source))
        and not (case.needs_scripting or COMMENT_ACROSS_NOFRAMES in case.source)
    ]
    assert len(cases) > 1700
    assert losing == []


def test_most_documents_in_the_corpus_build_the_reference_tree(cases):
    documents = [case for case in cases if not (case.is_fragment or case.needs_scripting)]
    assert sum(built_tree(case.source) == case.tree for case in documents) >= MATCHING
