import pytest

from tests.support.reading import (
    MARGIN,
    book_of,
    boxes,
    forwards,
    ink_box,
    lines,
    looks_like,
    page_of,
    prose,
    text_of,
)

WIDE = {"width": 620}  # 30 ems, where the author's lengths apply in full


def styled(style, text="Word", tag="p"):
    return f"<{tag} style='{style}'>{text}</{tag}>"


@pytest.mark.parametrize(
    ("style", "same"),
    [
        ("font-weight:700", "<b>Word"),
        ("font:italic bold 1em/3 serif", "<b><i>Word"),
        ("font-family:Arial", "<font face=sans-serif>Word"),
        ("text-decoration:underline line-through", "<u><s>Word"),
        ("text-align:center", "<center>Word"),
        ("text-transform:uppercase", "WORD"),
        ("font-variant:small-caps; font-variant:normal", "Word"),
        ("color:#222; color:hsl(0 0% 10%)", "Word"),
        ("display:list-item; list-style:none", "Word"),
        ("font-weight:bold; font-weight:inherit", "Word"),
    ],
)
def test_a_property_does_what_its_markup_does(style, same):
    assert looks_like(styled(style), same)


def test_transforms_and_small_caps_change_glyphs_but_not_text():
    assert looks_like(
        styled("text-transform:capitalize", "it’s a <b>b</b>ig day"), "It’s A <b>B</b>ig Day"
    )
    for style in (
        "text-transform:uppercase",
        "font-variant:small-caps",
        "font:small-caps 1em mono",
    ):
        assert text_of(styled(style, "straße ŉ")) == "straße ŉ"
    capital = ink_box(page_of("H").image)
    small = ink_box(page_of(styled("font-variant:small-caps", "h")).image)
    assert small[3] == capital[3]
    assert small[1] > capital[1] + 1


@pytest.mark.parametrize(
    "sheet",
    [
        "p {font-size:9pt; line-height:40px}",
        "p {font-size:30px}",
        "p {font-size:.7em}",
        "p.text {font-size:11px}",
        "body {font-size:10px; margin:15%; padding:3em}",
        "html {font-size:62.5%} p.text {font-size:1.6rem}",
        "body {font-size:62.5%} div {font-size:1.6em}",
        "div {font-size:13px; color:#777; padding:0 40px; width:2000px}",
        "body {background:url(night.jpg) #000; color:#fff}",
        "body {display:none}",
        ".text {font-size:.75em}",
        "body {font-size:.75em} .text {font-size:1.3333em}",
        "div {position:absolute; left:50%; width:980px; margin-left:-490px}",
        "div {position:relative; top:-1500px}",
        "p {width:1e-320%; margin:auto}",
        "p {text-indent:-9999px; margin-left:-50px; position:absolute; left:500px; height:1px}",
    ],
)
def test_running_text_is_as_the_user_chose(sheet):
    body = "<div><p class=text>" + "word " * 30
    assert looks_like(f"<style>{sheet}</style>{body}", body)


def test_headings_stay_in_proportion_to_absolute_text():
    assert looks_like(
        "<style>p {font-size:12px} h1 {font-size:18px}</style><h1>Title</h1>",
        "<h1 style='font-size:1.5em'>Title",
    )


def test_margins_padding_and_indents():
    found = boxes(styled("margin-left:1em; padding-left:8px; text-indent:2em", "a<br>b"), **WIDE)
    assert (found["a"][0], found["b"][0]) == (MARGIN + 70, MARGIN + 30)
    assert boxes(styled("margin:0 10%"), **WIDE)["Word"][0] == MARGIN + 60
    assert boxes(styled("margin:auto; width:80%"), **WIDE)["Word"][0] == MARGIN + 60


def test_a_hanging_indent():
    first, second, *_ = lines(
        page_of(styled("padding-left:2em; text-indent:-2em", "word " * 30), **WIDE)
    )
    assert (first[0].box[0], second[0].box[0]) == (MARGIN, MARGIN + 40)


def test_vertical_margins_collapse_to_the_largest():
    found = boxes(
        styled("margin:1em", "a") + styled("margin:1.5em", styled("margin:2em", "b"), "div")
    )
    assert found["b"][1] - found["a"][3] == 40


def test_huge_margins_leave_room_to_read():
    assert len(lines(page_of(styled("margin:0 48%; padding:9em", "some short words " * 3)))[0]) >= 2


def test_a_border_encloses_its_text_and_a_dark_background_turns_pale():
    page = page_of(styled("border:1px solid; padding:.5em; background:navy; color:white") + "after")
    (_, (left, top, right, bottom)), after = page.words
    pixel = page.image.getpixel
    edge = bottom + 10
    assert {pixel(at) for at in ((200, MARGIN), (MARGIN, top), (389, top), (200, edge))} == {0}
    assert (pixel((200, top)), pixel((200, edge + 1))) == (221, 255)
    assert (top, after.box[1]) == (MARGIN + 11, edge + 1 + 12)
    assert page.image.crop((left, top, right, bottom)).getextrema() == (0, 221)


def test_a_box_crosses_pages_with_its_sides_and_no_extra_ends():
    with book_of(styled("border:1px solid", prose(100), "div")) as book:
        pages = list(forwards(book))
    for number, page in enumerate(pages):
        _, top, _, bottom = ink_box(page.image)
        assert page.image.crop((MARGIN, top, MARGIN + 1, bottom)).getextrema() == (0, 0)
        ends = [page.image.crop((MARGIN, y, 390, y + 1)).getextrema() for y in (top, bottom - 1)]
        assert [end == (0, 0) for end in ends] == [number == 0, page.is_last]


def test_an_empty_box_draws_nothing():
    assert looks_like(styled("border:1px solid; background:red", "", "div") + "a", "a")


@pytest.mark.parametrize("style", ["page-break-before:always", "break-before:page"])
def test_a_forced_break_starts_a_page_but_never_a_blank_one(style):
    with book_of(styled(style, "a") + styled(style, "", "div") + styled(style, "b") + "c") as book:
        assert [page.text for page in forwards(book)] == ["a", "b\nc"]


@pytest.mark.parametrize(
    ("style", "text"),
    [
        ("white-space:pre-wrap", "a  b\nc"),
        ("white-space:pre-line", "a b\nc"),
        ("white-space:nowrap", "a b c"),
        ("position:absolute; left:-999em", ""),
        ("visibility:hidden", ""),
        ("position:relative; top:-2px", "a b c"),
    ],
)
def test_text(style, text):
    assert text_of(styled(style, "a  b\nc")) == text


def test_display():
    assert (
        text_of("a" + styled("display:block", "b", "i") + styled("display:inline", "c") + "d")
        == "a\nb\ncd"
    )
    assert text_of(styled("display:flex", "<a>a</a><a>b</a>")) == "a\u2005b"
    assert text_of("<style>* {display:block}</style><title>t</title><script>s</script>a") == "a"
    assert len(lines(page_of("<ul>" + styled("float:left", "item", "li") * 3))) == 1


def test_vertical_align():
    assert looks_like("a" + styled("vertical-align:super; font-size:.7em", "2", "span"), "a<sup>2")


def test_list_styles():
    assert looks_like(styled("list-style:upper-roman", "<li>a", "ol"), "<ol type=I><li>a")


def test_a_list_may_number_itself_with_a_counter():
    sheet = '<style>ol {list-style:none} li:before {content:counter(c, lower-latin) ") "}</style>'
    items = "<li><span>a) </span>one<li><span>b) </span>two"
    assert looks_like(sheet + "<ol><li>one<li>two", f"<ol style='list-style:none'>{items}")


def test_words_page_break():
    with book_of("a<br clear=all style='page-break-before:always'>b") as book:
        assert [page.text for page in forwards(book)] == ["a", "b"]


def test_deeper_indents_are_never_smaller():
    lefts = [boxes(styled(f"margin-left:{36 * n}pt"), **WIDE)["Word"][0] for n in range(9)]
    assert lefts == sorted(lefts)


def test_an_empty_formula_shows_its_alttext():
    assert looks_like("<math alttext='x+1'></math>", "x+1")


def test_generated_content_is_drawn_but_is_not_text():
    html = (
        "<style>p::before {content:'\\201c' attr(title)} p:after {content:'!'}</style><p title=a>b"
    )
    assert looks_like(html, "<p><span>“a</span><span>b</span><span>!")
    assert text_of(html) == "b"


@pytest.mark.parametrize(
    ("html", "drawn", "text"),
    [
        ("<input type=submit value=Go>", "[Go]", ""),
        ("<input type=password value=secret>", "[ ]", ""),
        ("<input type=hidden value=secret>", "", ""),
        ("<iframe src=x><p>no frames</iframe>", "[frame]", ""),
        ("<video>Old browser</video>", "<span>[video] </span>Old browser", "Old browser"),
    ],
)
def test_forms_media_and_frames_degrade(html, drawn, text):
    assert looks_like(html, styled("font-size:.85em", drawn, "span"))
    assert text_of(html) == text


def test_details_are_open_and_options_are_parted():
    assert text_of("<details><summary>a</summary>b</details>") == "a\nb"
    one, two = (
        page_of("<select><option>one<option>two</select> x").image,
        page_of("<small>onetwo x").image,
    )
    assert ink_box(one)[2] > ink_box(two)[2] + 2


def test_mathml_reads_as_a_line():
    math = "<math><semantics><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac>"
    html = math + "<annotation>\\frac</annotation></semantics></math>"
    assert looks_like(html, "<span>1</span><span>/</span><i>x</i><sup>2</sup>")
    assert text_of(html) == "1x2"


def test_a_chapter_keeps_the_space_above_its_title():
    with book_of("a" + styled("break-before:page; margin-top:3em", "Title")) as book:
        assert book.next().words[0].box[1] == MARGIN + 60
