"""Compound selectors, such as `p.note:first-child`, as tests of one element.

One that would need to look ahead, such as `:last-child` or `:has()`, matches nothing.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from cssselect2 import parser
from tinycss2.nth import parse_nth

from reader.markup.tags import Tag


class Element(NamedTuple):
    tag: Tag
    earlier: int
    """How many sibling elements come before it."""
    first_of_type: bool


Test = Callable[[Element], bool]
Specificity = tuple[int, int, int]


class Compound(NamedTuple):
    test: Test
    specificity: Specificity
    pseudo_element: str | None
    counts: bool
    """Whether it depends on how many siblings came before."""


# The lexer knows attributes by their usual prefixes, not by namespace.
NAMESPACES = {
    "epub": "http://www.idpf.org/2007/ops",
    "xml": "http://www.w3.org/XML/1998/namespace",
}
_PREFIXES = {namespace: f"{prefix}:" for prefix, namespace in NAMESPACES.items()}
_OPERATORS: dict[str | None, Callable[[str, str], bool]] = {
    None: lambda value, wanted: True,
    "=": lambda value, wanted: value == wanted,
    "~=": lambda value, wanted: wanted in value.split(),
    "|=": lambda value, wanted: value == wanted or value.startswith(wanted + "-"),
    "^=": lambda value, wanted: bool(wanted) and value.startswith(wanted),
    "$=": lambda value, wanted: bool(wanted) and value.endswith(wanted),
    "*=": lambda value, wanted: bool(wanted) and wanted in value,
}
_NEVER = ("active", "focus", "focus-visible", "focus-within", "hover", "target", "visited")
_PSEUDO_CLASSES: dict[str, Test] = {
    "first-child": lambda element: element.earlier == 0,
    "first-of-type": lambda element: element.first_of_type,
    "root": lambda element: element.tag.name == "html",
    "checked": lambda element: "checked" in element.tag.attrs,
    **dict.fromkeys(
        ("link", "any-link"),
        lambda element: element.tag.name == "a" and "href" in element.tag.attrs,
    ),
    **dict.fromkeys(_NEVER, lambda element: False),
}


def compile_compound(text: str, namespaces: Mapping[str, str]) -> Compound | None:
    """`None` if it is malformed, is not supported or could never match."""
    if "\\" not in text and ":" in text and text.rpartition(":")[2] in _NEVER:
        return None
    try:
        [selector] = parser.parse(text, namespaces)
        test, counts = _test(selector.parsed_tree), "nth-" in text.lower()
        return Compound(test, selector.specificity, selector.pseudo_element, counts)
    except (
        ValueError,
        AttributeError,
        StopIteration,
        RecursionError,
    ):  # the parsers fail in all these ways
        return None


def _test(selector: Any) -> Test:
    match selector:
        case parser.CompoundSelector(simple_selectors=parts):
            tests = [_test(part) for part in parts]
            return tests[0] if len(tests) == 1 else lambda it: all(test(it) for test in tests)
        case parser.LocalNameSelector(lower_local_name=name):
            return lambda element: element.tag.name == name
        case parser.NamespaceSelector():
            return lambda element: True
        case parser.IDSelector(ident=name):
            return _attribute("id", "=", name)
        case parser.ClassSelector(class_name=name):
            return _attribute("class", "~=", name)
        case parser.AttributeSelector(lower_name=name, operator=operator, value=value):
            name = _PREFIXES.get(selector.namespace, "") + name
            return _attribute(name, operator, value or "", selector.case_sensitive is False)
        case parser.PseudoClassSelector(name=name) if name in _PSEUDO_CLASSES:
            return _PSEUDO_CLASSES[name]
        case parser.FunctionalPseudoClassSelector(name="nth-child", arguments=arguments):
            return _nth_child(*parse_nth(arguments) or (0, 0))
        case parser.NegationSelector(selector_list=choices):
            tests = [_test(choice.parsed_tree) for choice in choices]
            return lambda element: not any(test(element) for test in tests)
        case parser.MatchesAnySelector() | parser.SpecificityAdjustmentSelector():
            tests = [_test(choice.parsed_tree) for choice in selector.selector_list]
            return lambda element: any(test(element) for test in tests)
    raise ValueError(selector)


def _attribute(name: str, operator: str | None, wanted: str, any_case: bool = False) -> Test:
    compare = _OPERATORS[operator]

    def test(element: Element) -> bool:
        value = element.tag.attrs.get(name)
        if value is None:
            return False
        return compare(value.lower(), wanted.lower()) if any_case else compare(value, wanted)

    return test


def _nth_child(step: int, first: int) -> Test:
    def test(element: Element) -> bool:
        distance = element.earlier + 1 - first
        return distance % step == 0 and distance // step >= 0 if step else distance == 0

    return test
