"""A drawing as SVG, and as TikZ."""

from collections.abc import Callable
from html import escape

from chalkboard.notation.marks import Clipped, Colour, Drawing, Label, Mark


def as_svg(drawing: Drawing) -> str:
    def paint(part: str, colour: Colour | None) -> str:
        return f'{part}="rgba{colour}"' if colour else f'{part}="none"'

    def written(mark: Mark) -> str:
        if isinstance(mark, Clipped):
            left, top, right, bottom = mark.box
            box = f"{left:.1f} {top:.1f} {right - left:.1f} {bottom - top:.1f}"
            place = 'x="{}" y="{}" width="{}" height="{}"'.format(*box.split())
            return f'<svg {place} viewBox="{box}">{"".join(map(written, mark.marks))}</svg>'
        if isinstance(mark, Label):
            place = f'x="{mark.x:.1f}" y="{mark.y + 4:.1f}" text-anchor="{mark.anchor}"'
            # XML has no way to write a control character.
            text = escape("".join(filter(str.isprintable, mark.text)))
            return f"<text {place} {paint('fill', mark.colour)}>{text}</text>"
        pen = f'{paint("fill", mark.fill)} {paint("stroke", mark.stroke)} stroke-width="{mark.width:g}"'
        pen += ' stroke-dasharray="5 4"' * mark.dashed
        if mark.radius:
            ((x, y),) = mark.points
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{mark.radius:g}" {pen}/>'
        return f'<polyline points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in mark.points)}" {pen}/>'

    size = f'width="{drawing.width}" viewBox="0 0 {drawing.width} {drawing.height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13" role="img">'
        f'<title>{escape(drawing.description)}</title><rect width="100%" height="100%" fill="#fff"/>'
        f"{''.join(map(written, drawing.marks))}</svg>"
    )


def as_tikz(drawing: Drawing, text: Callable[[str], str]) -> str:
    """`text` makes a label safe."""

    def paint(part: str, colour: Colour | None) -> str:
        if not colour:
            return f"{part}=none"
        red, green, blue, opacity = colour
        return f"{part}={{rgb,255:red,{red};green,{green};blue,{blue}}},{part} opacity={opacity:.2f}"

    def written(mark: Mark) -> str:
        if isinstance(mark, Clipped):
            clip = r"\begin{{scope}}\clip ({:.1f},{:.1f}) rectangle ({:.1f},{:.1f});".format(*mark.box)
            return "\n".join([clip, *map(written, mark.marks), r"\end{scope}"])
        if isinstance(mark, Label):
            anchor = {"start": "west", "end": "east"}.get(mark.anchor, "center")
            look = f"anchor={anchor},{paint('text', mark.colour)}"
            return rf"\node[{look}] at ({mark.x:.1f},{mark.y:.1f}) {{{text(mark.text)}}};"
        pen = f"{paint('draw', mark.stroke)},{paint('fill', mark.fill)},line width={0.75 * mark.width:.2f}pt"
        path = " --\n".join(f"({x:.1f},{y:.1f})" for x, y in mark.points)
        circle = f" circle[radius={0.75 * mark.radius:.2f}pt]" * bool(mark.radius)
        return rf"\path[{pen}{',dashed' * mark.dashed}] {path}{circle};"

    return "\n".join(
        [
            r"\begin{tikzpicture}[x=0.75pt,y=-0.75pt,inner sep=0,font=\footnotesize]",
            rf"\useasboundingbox (0,0) rectangle ({drawing.width},{drawing.height});",
            *map(written, drawing.marks),
            r"\end{tikzpicture}",
        ]
    )
