"""A whole document as Markdown, LaTeX, or one HTML page that needs no network."""

import base64
import html
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from algorithms.limits import MAX_WORKING_SIDE
from chalkboard.explain.document import Block, Document, Fold, Math, Table, Voice, math
from chalkboard.explain.drawings import as_svg, as_tikz
from chalkboard.explain.markdown import markdown
from chalkboard.explain.tex_text import HANGUL, tex_text
from chalkboard.text import Sentence

TEMPLATES = Path(__file__).parent / "templates"
MARKUP = re.compile(r"`([^`]*)`|\$([^$]+)\$|\*\*(.+?)\*\*")
COLOUR = re.compile(r"\\color\{#(\w{6})\}")
MAX_PRINTED_CELLS = 5_000


def sections(document: Document, voice: Voice) -> list[Block]:
    """Everything in reading order. A result too large to typeset whole follows in tiles."""
    t, side = voice.t, MAX_WORKING_SIDE
    blocks: list[Block] = []
    if document.answer:
        blocks += [Fold(t("common.given"), document.given), Fold(t("common.answer"), lambda: document.answer)]
    else:
        blocks += document.given()
    blocks += [*document.steps, *document.extras]
    for name, matrix in document.results().items():
        if max(matrix.shape) > side and matrix.size <= MAX_PRINTED_CELLS:
            tiles: list[Block] = []
            for i in range(0, len(matrix), side):
                for j in range(0, matrix.shape[1], side // 2):
                    tile = matrix[i : i + side, j : j + side // 2]
                    where = t(
                        "common.tile", top=i + 1, bottom=i + len(tile), left=j + 1, right=j + tile.shape[1]
                    )
                    tiles += [where, math(voice.tex(tile))]
            blocks.append(Fold(t("common.in_full", name=name), tiles.copy))
    return blocks


def as_markdown(document: Document, voice: Voice) -> str:
    body = markdown(sections(document, voice), on_screen=False)
    head, foot = f"# {document.title}\n\n", ""
    if drawing := document.picture():
        head += f"![{drawing.description}][picture]\n\n"
        foot = (
            f"\n[picture]: data:image/svg+xml;base64,{base64.b64encode(as_svg(drawing).encode()).decode()}\n"
        )
    return f"{head}{COLOUR.sub('', body).replace('### ', '## ')}\n{foot}"


def as_latex(document: Document, voice: Voice) -> str:
    def formula(tex: str) -> str:
        return COLOUR.sub(lambda m: rf"\color[HTML]{{{m[1].upper()}}}", tex)

    def text(source: str) -> str:
        return _inline(
            source,
            tex_text,
            lambda s: f"${formula(s)}$",
            r"\texttt{%s}",
            r"\textbf{%s}",
        )

    def render(block: Block) -> str:
        match block:
            case Math():
                return (
                    r"\formulas{"
                    + " ".join(rf"\fit{{$\displaystyle {formula(p)}$}}" for p in block.spaced)
                    + "}"
                )
            case Table(header, rows):
                # In slices, since a table that is scaled to the page's width cannot break across pages.
                tables = []
                for start in range(0, len(rows), 12):
                    head, *lines = (
                        " & ".join(map(text, row)) + r" \\" for row in [header, *rows[start : start + 12]]
                    )
                    body = "\n".join([head, r"\hline", *lines])
                    tables.append(
                        rf"\formulas{{\fit{{\begin{{tabular}}{{{'l' * len(header)}}}{body}\end{{tabular}}}}}}"
                    )
                return "\n".join(tables)
            case Fold(title, _):
                return rf"\subsection*{{{text(title)}}}"
        return text(block)

    body = "\n\n".join(map(render, _flattened(sections(document, voice))))
    if drawing := document.picture():
        body = f"{as_tikz(drawing, tex_text)}\n\n{body}"
    korean = "\\usepackage{kotex}" if HANGUL.search(body) else ""
    return fill("document.tex", title=text(document.title), body=body, korean=korean)


def as_html(document: Document, voice: Voice) -> str:
    from latex2mathml.converter import convert

    def formula(tex: str) -> str:
        # Brackets are drawn by the style sheet, since they only stretch where a maths font is installed.
        plain = re.sub(r"\\\\\[\w+\]", r"\\\\", tex).replace("{bmatrix}", "{matrix}")
        return convert(plain.replace(r"\left(", "(").replace(r"\right)", ")"))

    def text(source: str) -> str:
        return _inline(source, html.escape, formula, "<code>%s</code>", "<strong>%s</strong>")

    def render(block: Block) -> str:
        match block:
            case Math(parts):
                return (
                    '<div class="formulas">'
                    + "".join(
                        f'<div class="{"fit" if p == spaced else "fit apart"}">{formula(p)}</div>'
                        for p, spaced in zip(parts, block.spaced, strict=True)
                    )
                    + "</div>"
                )
            case Table(header, rows):
                head = "".join(f"<th>{text(cell)}</th>" for cell in header)
                body = "".join(
                    "<tr>" + "".join(f"<td>{text(cell)}</td>" for cell in row) + "</tr>" for row in rows
                )
                return f'<div class="fit"><table><thead><tr>{head}</tr></thead>{body}</table></div>'
            case Fold(title, _):
                return f"<h2>{text(title)}</h2>"
        return f"<p>{text(block)}</p>"

    body = "\n".join(map(render, _flattened(sections(document, voice))))
    if drawing := document.picture():
        body = f'<div class="fit">{as_svg(drawing)}</div>\n{body}'
    return fill("document.html", title=html.escape(document.title), body=body, language=voice.t.language)


FORMATS = {"html": as_html, "tex": as_latex, "md": as_markdown}


def _flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Fold):
            yield from _flattened(block.build())


def _inline(
    source: str, escape: Callable[[str], str], formula: Callable[[str], str], code: str, bold: str
) -> str:
    pieces, start = [], 0
    for match in MARKUP.finditer(source):
        pieces.append(escape(source[start : match.start()]))
        if match[1] is not None:
            pieces.append(code % escape(match[1]))
        else:
            pieces.append(
                formula(match[2]) if match[2] else bold % _inline(match[3], escape, formula, code, bold)
            )
        start = match.end()
    return "".join(pieces) + escape(source[start:])


def fill(template: str, **values: str) -> str:
    return Sentence((TEMPLATES / template).read_text(encoding="utf-8")).substitute(values)
