"""The player. Python sends every frame at once, and hears back only where the reader pauses."""

import zlib
from collections.abc import Callable, Iterable
from typing import Any

from chalkboard.figures.film import Film
from chalkboard.links.fields import Field
from chalkboard.widgets.components import mount
from chalkboard.widgets.show import Click, click_handler
from chalkboard.widgets.state import Page


def player(
    page: Page,
    film: Film,
    made_from: Iterable[Field[Any]],
    *,
    mark: int,
    autoplay: bool,
    on_pause: Callable[[int | None], None],
    on_click: Callable[[Click], None] | None = None,
) -> None:
    """A film made from new inputs plays from its start if `autoplay`, and otherwise waits at `mark`.

    `on_pause` is given the mark on show, or None when the film has played to its end.
    """

    def paused(message: dict[str, Any]) -> None:
        page.scratch["paused"] = message["stamp"]
        on_pause(message["mark"])

    controls = {
        "run": zlib.crc32("\0".join(page.texts[field.name] for field in made_from).encode()),
        "label": page.t(".slider"),
        "mark": mark,
        "autoplay": autoplay,
        "acknowledged": page.scratch.get("paused"),
    }
    data = {"film": vars(film), "controls": controls, "clickable": on_click is not None}
    mount(page, "player", "player", data, pause=paused, clicks=click_handler(page, "player", on_click))


def follower(page: Page, film: Film, key: str, on_pick: Callable[[int], None] | None = None) -> None:
    """Stages elsewhere on the page that keep time with the player. `on_pick` hears of a click on a unit."""
    mount(page, "player", key, {"film": vars(film)}, **({"pick": on_pick} if on_pick else {}))
