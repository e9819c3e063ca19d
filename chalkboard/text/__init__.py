"""The English and Korean catalogues.

An entry is a whole sentence. `@name` is a placeholder, `$…$` is a formula and `**…**` is bold.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template

from algorithms.errors import InputError

LANGUAGES = {"en": "English", "ko": "한국어"}
MAX_QUOTED = 60


class Sentence(Template):
    delimiter = "@"


@cache
def catalogue(language: str) -> dict[str, str]:
    """Keys are the file's name, then any table's name, then the entry's."""
    entries: dict[str, str] = {}
    for path in sorted((Path(__file__).parent / language).glob("*.toml")):
        for key, value in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if isinstance(value, dict):
                entries |= {f"{path.stem}.{key}.{name}": text for name, text in value.items()}
            else:
                entries[f"{path.stem}.{key}"] = value
    return entries


def sub(symbol: str, index: int) -> str:
    return symbol + str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def power(symbol: str, exponent: int) -> str:
    return symbol + str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")) * (exponent != 1)


def quote(text: str) -> str:
    """A user's text as a code span, the one place where Markdown renders nothing."""
    line = " ".join(text.replace("`", "ˋ").split()) or "␣"
    return f"`{line[:MAX_QUOTED]}…`" if len(line) > MAX_QUOTED else f"`{line}`"


@dataclass(frozen=True)
class Words:
    """A key that starts with a dot is looked up in `topic`."""

    language: str
    topic: str = ""

    def __call__(self, key: str, /, **values: object) -> str:
        return Sentence(catalogue(self.language)[self._full(key)]).substitute(values)

    def has(self, key: str) -> bool:
        return self._full(key) in catalogue(self.language)

    def on(self, topic: str) -> "Words":
        return Words(self.language, topic)

    def label(self, field: str) -> str:
        """What an input is called on screen."""
        return self(f".field.{field}" if self.has(f".field.{field}") else f"common.field.{field}")

    def error(self, error: InputError, markdown: bool = True) -> str:
        """The place, then the cause."""

        def shown(value: object) -> object:
            if isinstance(value, str):
                return quote(value) if markdown else f"“{quote(value)[1:-1]}”"
            return f"{value:,}" if isinstance(value, int) else value

        values = {name: shown(value) for name, value in error.values.items()}
        # A table's rows go by their numbers in its file.
        values |= {"row": values["line"]} if "line" in values else {}
        if "field" in values:
            values["field"] = self.label(str(error.values["field"]))
        cause = self(f"errors.{error.code}", **values)
        if not markdown:
            cause = re.sub(r"`([^`“”]*)`", r"\1", cause)
        place = [
            self(f"errors.place.{name}", **values) for name in ("field", "row", "column") if name in values
        ]
        return f"{', '.join(place)}: {cause}" if place else cause

    def _full(self, key: str) -> str:
        return self.topic + key if key.startswith(".") else key
