"""Any text as LaTeX that prints it. Nothing in it is a command, and no character is lost."""

import re
import unicodedata

HANGUL = re.compile("[가-힣ㄱ-ㅣ]")
GREEK = {
    c: name.title() if c.isupper() else name
    for c in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
    for name in [unicodedata.name(c).split()[-1].lower().replace("lamda", "lambda")]
}
SIGNS = {
    "×": "times",
    "±": "pm",
    "→": "to",
    "∞": "infty",
    "≤": "le",
    "≥": "ge",
    "✓": "checkmark",
    "∇": "nabla",
}
ESCAPES = (
    {c: "\\" + c for c in "#$%&_{}"}
    | {c: rf"$\{name}$" for c, name in (GREEK | SIGNS).items()}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"[": "{[}", "*": "{*}", "−": "$-$", "…": r"\ldots{}", "␣": r"\textvisiblespace{}", "\n": "\n"}
)
FORMS = {"<sub>": "$_{%s}$", "<super>": "$^{%s}$", "<fraction>": r"$\frac{%s}$"}


def tex_text(text: str) -> str:
    return "".join(map(_character, text))


def _character(c: str) -> str:
    if c in ESCAPES or HANGUL.match(c) or (c.isascii() and c.isprintable()):
        return ESCAPES.get(c, c)
    form, plain = unicodedata.decomposition(c).partition(" ")[0], unicodedata.normalize("NFKC", c)
    plain = plain.replace("⁄", "}{").replace("−", "-")
    if form in FORMS and plain.isascii():
        return FORMS[form] % plain
    code = rf"\texttt{{<U+{ord(c):04X}>}}"
    # The template's \orelse prints the code if the font lacks the character.
    return rf"\orelse{{{c}}}{{{code}}}" if c.isprintable() else code
