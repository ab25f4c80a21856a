import pytest

from tests.support.reading import text_of


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p> a \r\n\t b <b> c </b> <i> </i> d </p>", "a b c d"),
        ("<em>a</em>. a<span>b</span>c", "a. abc"),
        ("a&nbsp;&nbsp;b\u3000c", "a\xa0\xa0b\u3000c"),
        ("中\r\n  文", "中文"),
        ("中\n<b>文</b>\n<b>字</b>", "中文字"),
        ("说：\n“好”", "说：“好”"),
        ("中 文 a\n文", "中 文 a 文"),
        ("한\n국", "한 국"),
        ("<pre>a  b\r\n c\rd&#10;e</pre>", "a  b\n c\nd\ne"),
        ("<pre>a<b>b</b>\tc</pre>", "ab      c"),
        ("a<br>b<p>c", "a\nb\nc"),
    ],
)
def test_white_space(html, text):
    assert text_of(html) == text
