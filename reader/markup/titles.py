"""The wording of a book's own headings: parts, chapters, and the matter around them."""

import re

LONGEST_TITLE = 160

_ROMAN = r"(?=[IVXLC]+\.|[IVXL])C{0,3}(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})"  # not `CLI` or `CV`
_SPELT = (
    r"(?i:(?:the )?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twel|thir|fif|twenty"
    r"|forty|first|second|ninth|last"
    r"|premi|deux|trois|quat|cinq|sept|huit|neuv|dix|onz|douz|treiz|quinz|seiz|vingt"
    r"|erst|zweit|dritt|vier|fünf|sech|sieb|acht|neun|zehn|elft|zwölf|dreizehn|zwanzig|letzt"
    r"|primer|segund|tercer|cuart|quint|sext|sépt|octav|noven|décim"
    r"|перв|втор|трет|четв|пят|шест|седьм|восьм|дев|дес|(?:один|две|три|четыр|сем|восем)над|двадц"
    r"|ال(?:[أا]ول|ثان|ثالث|رابع|خامس|سادس|سابع|ثامن|تاسع|عاشر|حادي|عشر)(?:ي? عشر)?)"
    r"(?:-?[^\W\d]{1,9})?)"
)
_FIGURES = r"(?:\d{1,4}|[IVXLC]{1,9})"
_TITLE = r"(?:\.|\s*[.:—–-]+\s*\S.*|\s+[A-ZА-Я\"“‘'].*)?"
_CHINESE_NUMBER = r"\s*[0-9０-９〇○零一二三四五六七八九十百千万两兩廿卅]{1,9}\s*"
_CHINESE_TITLE = r"(?:[\s：:、.·].{0,45}(?<![。，；])|[^。，；！？”」]{0,25})"
_CHINESE = (
    rf"第{_CHINESE_NUMBER}(?:(?P<part>卷|部(?![分门門]))|(?P<chapter>[章篇幕話话]|回(?!合))|[节節])"
    + _CHINESE_TITLE
)
_KOREAN = r"제 ?[0-9]{1,4} ?(?:(?P<part>부)|(?P<chapter>[장화]))(?:[\s.:].{0,45})?"
_CHINESE_MATTER = (
    rf"(?:卷{_CHINESE_NUMBER}|序章?|序言|前言|楔子|引子|尾声|尾聲|后记|後記|番外)"
    r"(?:[\s：:].{0,30})?"
)
_BY_FIRST_CHARACTER = {
    "第": _CHINESE,
    "제": _KOREAN,
    **dict.fromkeys("卷序前楔引尾后後番", _CHINESE_MATTER),
}


def _kinds(**words: str) -> dict[str, str]:
    return {word: kind for kind, some in words.items() for word in some.split()}


_BEFORE_NUMBER = _kinds(
    part="book part volume act livre часть книга",
    chapter="chapter canto stave chapitre kapitel capitolo capitulo capítolo capítulo hoofdstuk"
    " rozdział глава الفصل فصل פרק अध्याय บทที่",
    other="scene letter",
)
_AFTER_NUMBER = _kinds(part="teil buch partie parte", chapter="kapitel")
_ALONE = _kinds(
    chapter="prologue epilogue пролог эпилог プロローグ エピローグ",
    other="preface foreword afterword introduction appendix contents",
)


def kind_of_title(text: str) -> str | None:
    """`part`, `chapter`, or `other` for what an article might have too. `None` for other text.

    All the patterns would take 10 ms to compile, so each waits for a word that calls for it.
    """
    if len(text) > LONGEST_TITLE:
        return None
    if pattern := _BY_FIRST_CHARACTER.get(text[:1]):
        found = re.fullmatch(pattern, text)
        return found and (found.lastgroup or "other")
    first, _, rest = text.partition(" ")
    if kind := _BEFORE_NUMBER.get(first.lower()):
        numbered = any(re.fullmatch(number + _TITLE, rest) for number in (_FIGURES, _SPELT))
        return kind if numbered else None
    number, _, last = f"{text} ".replace(": ", ". ").partition(". ")[0].rstrip().rpartition(" ")
    if kind := _AFTER_NUMBER.get(last.lower()):
        return kind if re.fullmatch(_SPELT, number) else None
    word = text.removesuffix(".")
    if not word.strip("IVXLC") and re.fullmatch(rf"{_ROMAN}\.?", text):
        return "chapter"
    is_number = word.isascii() and word.isdigit() and len(word) <= 3
    return "other" if is_number else _ALONE.get(word.lower())
