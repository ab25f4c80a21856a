"""The text that a document shows, according to parsers that are not ours.

html5lib builds the tree, and cssselect2 matches selectors against the whole of it.
"""

import posixpath
import re
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import cssselect2
import html5lib
import tinycss2

_UNSEEN = {"datalist", "iframe", "noembed", "rp", "script", "style", "template", "title"}
_UNSEEN |= {"annotation", "annotation-xml", "svg"}  # a formula's source, and a picture
_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|(left|top|right)\s*:\s*-[0-9]{3}",
    re.IGNORECASE,
)


def _name(node):
    return node.tag.rpartition("}")[2] if isinstance(node.tag, str) else None


def _is_shown(node):
    is_closed = _name(node) == "dialog" and "open" not in node.attrib
    is_escaped = _name(node) == "noscript" and re.match(r"\s*<[a-z!]", node.text or "")
    is_hidden = is_closed or is_escaped or "hidden" in node.attrib
    return _name(node) not in (None, *_UNSEEN) and not is_hidden


def _text(root, hidden=()):
    parts, pending = [], [root]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            parts.append(node)
        elif _is_shown(node) and node not in hidden:
            parts.append(node.text or "")
            for child in reversed(node):
                pending += [child.tail or "", child]
    return "".join(parts)


def _hiding_selectors(rules, namespaces):
    for rule in rules:
        if rule.type == "at-rule" and rule.content:
            yield from _hiding_selectors(tinycss2.parse_rule_list(rule.content), namespaces)
        elif rule.type == "qualified-rule" and _HIDING.search(tinycss2.serialize(rule.content)):
            for text in tinycss2.serialize(rule.prelude).split(","):
                try:
                    yield from cssselect2.compile_selector_list(text, namespaces)
                except (cssselect2.SelectorError, AttributeError):
                    continue


def hidden_elements(root, wrap, sheets):
    """If every rule that could hide something does."""
    sheets = [*sheets, *(node.text or "" for node in root.iter() if _name(node) == "style")]
    sheets = [re.sub(r"<!\[CDATA\[|\]\]>", "", sheet) for sheet in sheets]
    rules = [rule for sheet in sheets for rule in tinycss2.parse_stylesheet(sheet)]
    matcher = cssselect2.Matcher()
    for selector in _hiding_selectors(rules, {"epub": "http://www.idpf.org/2007/ops"}):
        if not selector.pseudo_element:
            matcher.add_selector(selector, None)
    return {
        element.etree_element
        for element in wrap(root).iter_subtree()
        if matcher.match(element) or _HIDING.search(element.etree_element.get("style", ""))
    }


def _texts(root, wrap, sheets):
    """All the text; and what is surely left."""
    everything, hidden = _text(root), hidden_elements(root, wrap, sheets)
    return everything, _text(root, hidden) if hidden else everything


def html_texts(html):
    return _texts(html5lib.parse(html), cssselect2.ElementWrapper.from_html_root, [])


def epub_texts(path):
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        package = next(name for name in names if name.endswith(".opf"))
        tree = ElementTree.fromstring(archive.read(package))
        items = {item.get("id"): unquote(item.get("href")) for item in tree.findall(".//{*}item")}
        sheets = [archive.read(name).decode() for name in names if name.endswith(".css")]
        chapters = [
            archive.read(posixpath.join(posixpath.dirname(package), items[each.get("idref")]))
            for each in tree.findall(".//{*}itemref")
        ]
    wrap = cssselect2.ElementWrapper.from_xml_root
    texts = [_texts(ElementTree.fromstring(chapter), wrap, sheets) for chapter in chapters]
    return tuple("".join(each) for each in zip(*texts, strict=True))
