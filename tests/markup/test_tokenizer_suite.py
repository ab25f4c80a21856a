"""The html5lib tokenizer suite, error reports aside."""

import json
import re

import pytest

from reader.markup.declarations import Comment, Doctype, declaration
from reader.markup.lexer import (
    CDATA_START,
    LITERAL,
    MARKUP,
    SKIPPED,
    TEXT,
    FixedContext,
    RawText,
    tokens,
)
from reader.markup.references import decode_token, normalise_newlines


def lex(chunks, state, last_start_tag):
    if state == "CDATA section state":
        return tokens([CDATA_START, *chunks], context=FixedContext(foreign=True))
    inside = {
        "Data state": None,
        "PLAINTEXT state": RawText(LITERAL, ""),
        "RCDATA state": RawText(TEXT, last_start_tag),
        "RAWTEXT state": RawText(LITERAL, last_start_tag),
        "Script data state": RawText(LITERAL, last_start_tag, is_script=True),
    }
    return tokens(chunks, inside=inside[state])


def in_suite_form(kind, value):
    if kind is MARKUP and value.closes:
        return ["EndTag", value.name]
    if kind is MARKUP:
        return ["StartTag", value.name, value.attrs] + [True] * value.empty
    if kind is not SKIPPED:
        text = decode_token(value) if kind is TEXT else normalise_newlines(value)
        return ["Character", text] if text else None
    match declaration(value):
        case Comment(data):
            return ["Comment", data]
        case Doctype(name, public_id, system_id, forces_quirks):
            return ["DOCTYPE", name, public_id, system_id, not forces_quirks]
    return None


def output(stream):
    joined = []
    for token in filter(None, (in_suite_form(kind, value) for kind, value, _, _ in stream)):
        if joined and token[0] == joined[-1][0] == "Character":
            joined[-1][1] += token[1]
        else:
            joined.append(token)
    return joined


def unescaped(value):
    if isinstance(value, list):
        return list(map(unescaped, value))
    if isinstance(value, str):
        return re.sub(r"\\u([0-9A-Fa-f]{4})", lambda found: chr(int(found[1], 16)), value)
    return value


@pytest.fixture(scope="module")
def cases(corpus):
    """All but `xmlViolationTests`, which expect text altered to fit an XML infoset."""
    found = []
    for path in sorted((corpus / "suites/html5lib/tokenizer").glob("*.test")):
        for test in json.loads(path.read_bytes()).get("tests", ()):
            pair = [test["input"], test["output"]]
            source, expected = unescaped(pair) if test.get("doubleEscaped") else pair
            for state in test.get("initialStates", ["Data state"]):
                found.append((source, state, test.get("lastStartTag", ""), expected))
    return found


@pytest.mark.parametrize("cut", [lambda text: [text], list], ids=["whole", "by character"])
def test_every_tokenizer_case_in_the_corpus_passes(cases, cut):
    failures = [
        (source, state, actual, expected)
        for source, state, last_start_tag, expected in cases
        if (actual := output(lex(cut(source), state, last_start_tag))) != expected
    ]
    assert len(cases) > 7000
    assert failures == []
