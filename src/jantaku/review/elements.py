"""Builds HTML. Strings always become text, so nothing that a user typed can become markup."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

Child = Element | str | Iterable["Child"] | None


def el(name: str, /, *children: Child, **attributes: str) -> Element:
    """`name` is a tag and its classes, like ``p.muted``. An underscore in an attribute's name is a hyphen."""
    tag, *classes = name.split(".")
    element = Element(tag, {key.replace("_", "-"): value for key, value in attributes.items()})
    if classes:
        element.set("class", " ".join(classes))
    _append(element, children)
    return element


def _append(parent: Element, child: Child) -> None:
    if isinstance(child, Element):
        parent.append(child)
    elif isinstance(child, str) and len(parent):
        parent[-1].tail = (parent[-1].tail or "") + child
    elif isinstance(child, str):
        parent.text = (parent.text or "") + child
    else:
        for each in child or ():
            _append(parent, each)


def to_html(*children: Child) -> str:
    return tostring(el("div", *children), "unicode", "html").removeprefix("<div>").removesuffix("</div>")
