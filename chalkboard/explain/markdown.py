"""Blocks as Markdown, for the screen and for export."""

import re
from collections.abc import Iterable

from chalkboard.explain.document import Block, Failed, Fold, Math, Table


def markdown(blocks: Iterable[Block], on_screen: bool = True) -> str:
    return "\n\n".join(_block(block, on_screen) for block in blocks)


def as_text(blocks: Iterable[Block]) -> str:
    """For a terminal: the sentences and formulas, without colours or folded detail."""
    text = markdown((block for block in blocks if not isinstance(block, Fold)), on_screen=False)
    return re.sub(r"\\color\{#\w{6}\}|\*\*|\$\$\n|\n\$\$", "", text)


def _block(block: Block, on_screen: bool) -> str:
    match block:
        case Math() if on_screen:
            # Each part is inline, so that the line can wrap; the quote gives the style sheet a handle.
            return "> " + " ".join(rf"$\displaystyle {part}$" for part in block.spaced)
        case Math():
            return "$$\n" + " ".join(block.spaced) + "\n$$"
        case Failed() if on_screen:
            # The style sheet finds the box by this mark.
            return f":orange[✗] {block}"
        case Table(header, rows):
            lines = [header, ["---"] * len(header), *rows]
            return "\n".join(
                "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
            )
        case Fold(title, build):
            return f"### {title}\n\n{markdown(build(), on_screen)}"
    return block
