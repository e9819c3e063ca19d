"""A page's declaration, and the two ways that its inputs travel: in a link, or in a saved file."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from algorithms.errors import InputError
from chalkboard.links.fields import Choice, Field, Flag, Integer, Texts

# Streamlit itself loads longer links, but the link also travels in headers that proxies cap.
MAX_LINK_CHARACTERS = 16_000
# Stands in the address for inputs that are too large for it.
UNSAVED = "unsaved"
FILE_FORMAT = "neural-chalkboard"
FILE_VERSION = 1

# The course, in its order.
PARTS = {
    "vectors": ("vectors", "gram_schmidt", "pseudoinverse"),
    "memory": ("hebb", "recall"),
    "learning": ("perceptron", "xor", "descent", "backprop", "mlp", "practice"),
}
PAGES = tuple(page for pages in PARTS.values() for page in pages)

NUMBERS = Choice("numbers", "auto", ("auto", "exact", "decimal"))
DIGITS = Integer("digits", "6", 2, 30)
STEP = Integer("step", "1", 1, 99_999, view=True)
ALL_STEPS = Flag("all", "0", view=True)
SEED = Integer("seed", "0")
PRESENT = Flag("present", "0", view=True)
WORKING = (STEP, ALL_STEPS, PRESENT, NUMBERS, DIGITS)


@dataclass(frozen=True)
class Spec:
    """A link that names no input opens the first example. The first field is the main input, and any other
    link without it starts from `base`, which stored links rely on. That is the first example, if not given.

    Examples after the first `plain` ones are for specialists.
    `kept` fields hold the user's own work, which stays when the same problem is loaded again.
    `retired` names are in stored links, and chose something that the page no longer asks.
    """

    name: str
    fields: tuple[Field[Any], ...] = ()
    examples: dict[str, Texts] = field(default_factory=dict)
    base: Texts | None = None
    plain: int | None = None
    kept: tuple[Field[Any], ...] = ()
    retired: tuple[str, ...] = ()

    @cached_property
    def by_name(self) -> dict[str, Field[Any]]:
        return {each.name: each for each in self.fields}

    def same_problem(self, link: Mapping[str, str], texts: Mapping[str, str]) -> bool:
        """Moving about in an example, or working on it, does not make it another one."""
        wanted, aside = self.complete(link), (NUMBERS, DIGITS, *self.kept)
        return all(wanted[f.name] == texts[f.name] for f in self.fields if not f.view and f not in aside)

    def complete(self, link: Mapping[str, str]) -> Texts:
        """Every field's text."""
        first = next(iter(self.examples.values()))
        if not link.keys() & self.by_name.keys() - {PRESENT.name}:
            # A lecture starts from its first step.
            start = first | {STEP.name: "1"} if PRESENT.name in link else first
        else:
            start = {} if self.fields[0].name in link else first if self.base is None else self.base
        given = start | dict(link)
        for each in self.fields:
            given.setdefault(each.name, each.default_given(given))
        return {each.name: given[each.name] for each in self.fields}

    def brief(self, texts: Mapping[str, str]) -> Texts:
        """The shortest link that completes to these texts."""
        link = {
            f.name: texts[f.name]
            for f in self.fields
            if f is self.fields[0] or texts[f.name] != f.default_given(texts)
        }
        # Leaving one name out can move another's default.
        return link | {name: texts[name] for name, text in self.complete(link).items() if text != texts[name]}


def query(texts: Mapping[str, str]) -> str:
    return urlencode(texts, safe=",/")


def fits_in_link(texts: Mapping[str, str]) -> bool:
    return (
        sum(map(len, texts.values())) <= MAX_LINK_CHARACTERS and len(urlencode(texts)) <= MAX_LINK_CHARACTERS
    )


def save(page: str, texts: Texts) -> str:
    return json.dumps(
        {"format": FILE_FORMAT, "version": FILE_VERSION, "page": page, "inputs": texts}, ensure_ascii=False
    )


def restore(data: bytes) -> tuple[str, Texts]:
    """The page and the inputs that a saved file holds."""
    try:
        saved = json.loads(data)
        json.dumps(saved, ensure_ascii=False).encode()  # Half a surrogate pair could not be sent to the page.
    except (ValueError, RecursionError):
        raise InputError("foreign_file") from None
    if not isinstance(saved, dict) or saved.get("format") != FILE_FORMAT:
        raise InputError("foreign_file")
    if saved.get("version") != FILE_VERSION:
        raise InputError("file_version", text=str(saved.get("version")), known=FILE_VERSION)
    page, texts = saved.get("page"), saved.get("inputs")
    if (
        page not in PAGES
        or not isinstance(texts, dict)
        or not all(isinstance(v, str) for v in texts.values())
    ):
        raise InputError("damaged_file")
    return page, texts
