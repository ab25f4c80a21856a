"""The text that a document shows, according to html5lib, an independent parser."""

import html5lib

_UNSEEN = {"datalist", "iframe", "noembed", "script", "style", "template", "title"}


def _is_shown(node):
    is_element = isinstance(node.tag, str)
    return is_element and node.tag.rpartition("}")[2] not in _UNSEEN and "hidden" not in node.attrib


def visible_text(html):
    parts, pending = [], [html5lib.parse(html)]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            parts.append(node)
        elif _is_shown(node):
            parts.append(node.text or "")
            for child in reversed(node):
                pending += [child.tail or "", child]
    return "".join(parts)
