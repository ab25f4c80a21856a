import random

import pytest

from reader.markup.nesting import CLOSE, DEEPEST, OPEN, RESUMABLE, RESUME, SUSPEND, events


def reader(html):
    return lambda offset: [html[offset:]]


def written(stream):
    forms = {OPEN: "<{}>", RESUME: "<{}>", CLOSE: "</{}>", SUSPEND: "</{}>"}
    return "".join(
        forms[kind].format(value.name) if kind in forms else value
        for kind, value, _, _ in stream
        if kind != RESUMABLE
    )


@pytest.mark.parametrize(
    ("html", "repaired"),
    [
        ("<p>a<p>b<div>c", "<p>a</p><p>b</p><div>c</div>"),
        ("<ul><li>a<ol><li>b</ol><li>c</ul>", "<ul><li>a<ol><li>b</li></ol></li><li>c</li></ul>"),
        ("<dt>a<dd>b<dt>c", "<dt>a</dt><dd>b</dd><dt>c</dt>"),
        ("<tr><td>a<td>b<tr><td>c", "<tr><td>a</td><td>b</td></tr><tr><td>c</td></tr>"),
        ("<h1>a</h2>b", "<h1>a</h1>b"),
        ("a</div></b>b", "ab"),
        ("a</p>b</br>", "a<p></p>b<br></br>"),
        ("<b><i>a</b>b</i>c", "<b><i>a</i></b><i>b</i>c"),
        ("<p><b>a<p>b</b>c", "<p><b>a</b></p><p><b>b</b>c</p>"),
        ("<b><p>a</b>b</p>", "<b><p>a</p></b><p>b</p>"),
        ("<a>a<a>b", "<a>a</a><a>b</a>"),
        ("<td><b>a<td>b", "<td><b>a</b></td><td>b</td>"),
        ("<div><td></div>a", "<div><td>a</td></div>"),
        ("<span><div>a</span>b", "<span><div>ab</div></span>"),
        ("<head><meta>a", "<head><meta></meta></head>a"),
        ("<title/><a id='x'/>a", "<title></title><a></a>a"),
        ("<body>a</body>b<body>c", "<body>abc</body>"),
    ],
)
def test_repair(html, repaired):
    assert written(events(reader(html))) == repaired


NAMES = "p div b i a li ul td tr table h1 span br head body html script title xmp pre".split()  # noqa: SIM905


def tag_soup(seed):
    chance = random.Random(seed)
    forms = ("<{}>", "<{}>", "</{}>", "<{}/>", "text ", " ")
    return "".join(chance.choice(forms).format(chance.choice(NAMES)) for _ in range(80))


@pytest.mark.parametrize("seed", range(50))
def test_any_soup_is_well_nested_and_resumes_anywhere(seed):
    html = tag_soup(seed)
    stream = list(events(reader(html), resumable_from=0))
    stack = []
    for index, (kind, value, _, _) in enumerate(stream):
        if kind in (OPEN, RESUME):
            stack.append(value)
        elif kind in (CLOSE, SUSPEND):
            assert stack.pop() is value
        elif kind == RESUMABLE:
            assert written(events(reader(html), value)) == written(stream[index:])
    assert not stack


def test_nesting_past_the_limit_is_flattened_and_keeps_its_text():
    depth = deepest = 0
    stream = list(events(reader("<div>x" * 1000)))
    for kind, _, _, _ in stream:
        depth += {OPEN: 1, CLOSE: -1}.get(kind, 0)
        deepest = max(deepest, depth)
    assert deepest == DEEPEST
    assert written(stream).count("x") == 1000
