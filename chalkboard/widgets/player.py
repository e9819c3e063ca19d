"""The player. Python sends every frame at once, and hears back only where the reader pauses."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from chalkboard.edits.dragging import by_hand
from chalkboard.edits.exchange import digest
from chalkboard.figures.film import Film
from chalkboard.links.fields import Field
from chalkboard.links.inputs import Inputs
from chalkboard.widgets.components import PLOTLY_URL, mount
from chalkboard.widgets.state import Page


def player(
    page: Page,
    film: Film,
    made_from: Iterable[Field[Any]],
    position: Field[Any],
    *,
    mark: int,
    autoplay: bool,
    first: int = 0,
    at_end: str = "",
    live: Callable[[Inputs], Film],
) -> None:
    """A film made from new inputs plays from its start if `autoplay`, and otherwise waits at `mark`.

    A pause sets `position`, which counts from `first`. Playing to the end sets it to `at_end`.
    During a drag, the `live` film's stages, which may be only the first, show their last frame.
    """
    controls = {
        "run": digest("\0".join(map(page.text, made_from))),
        "label": page.t(".slider"),
        "name": position.name,
        "first": first,
        "atEnd": at_end,
        "mark": mark,
        "autoplay": autoplay,
        "byHand": bool(by_hand(page)),
    }
    mount(
        page,
        "player",
        "player",
        {"plotly": PLOTLY_URL, "controls": controls},
        vars(film),
        redraw=lambda inputs: _ending(live(inputs)),
    )


def _ending(film: Film) -> dict[str, object]:
    return {"stages": film.stages, "last": len(film.marks) - 1, "caption": film.captions[-1]}


def follower(
    page: Page,
    film: Film,
    key: str,
    pick: Field[int] | None = None,
    layers: Mapping[str, object] | None = None,
) -> None:
    """Stages elsewhere on the page that keep time with the player.

    On a diagram, a click on a unit sets `pick`, and `layers` has the edits and limits for + and −.
    """
    mount(
        page, "player", key, {"plotly": PLOTLY_URL, "pick": pick and pick.name, "layers": layers}, vars(film)
    )
