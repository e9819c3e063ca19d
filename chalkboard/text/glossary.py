"""Terms that explain themselves on screen. Each language's glossary.toml spells and explains them."""

import re
from functools import cache

from chalkboard.text import catalogue

# A user's text and formulas are left alone.
LITERAL = r"`[^`]*`|\$[^$]*\$"


@cache
def _terms(language: str) -> re.Pattern[str]:
    spellings = {
        key.rpartition(".")[2]: text
        for key, text in catalogue(language).items()
        if key.startswith("glossary.spelling.")
    }
    terms = "|".join(f"(?P<{term}>{pattern})" for term, pattern in spellings.items())
    # A bracket beside ** that has a letter on its other side would undo the bold.
    return re.compile(rf"{LITERAL}|(?<![\w-])(?<!\w\*\*)(?:{terms})(?![a-z-]|\*\*\w)", re.IGNORECASE)


def meaning(term: str, language: str) -> str:
    return catalogue(language)[f"glossary.meaning.{term}"]


def meaning_in(label: str, language: str) -> str | None:
    """Of the first term in this label."""
    term = next((match.lastgroup for match in _terms(language).finditer(label) if match.lastgroup), None)
    return term and meaning(term, language)


def glossed(markdown: str, language: str) -> str:
    """Each term's first use becomes a link whose title explains it: static/terms.js shows that."""
    seen: set[str] = set()

    def link(match: re.Match[str]) -> str:
        if not (term := match.lastgroup) or term in seen:
            return match[0]
        seen.add(term)
        return f'[{match[0]}](#term "{meaning(term, language)}")'

    return _terms(language).sub(link, markdown)
