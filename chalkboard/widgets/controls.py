"""Controls for single values. Each shows what was typed, takes its label from the catalogue, and makes edits.

They are the app's own, since Streamlit's hold a value of their own and report it unasked.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any, Literal

import numpy as np
import streamlit as st

from algorithms.numbers import to_float
from chalkboard.edits.actions import Edit, assign, doing
from chalkboard.edits.scrubbing import slide
from chalkboard.links.fields import Choice, Choices, Field, Flag, Integer, Real
from chalkboard.links.inputs import Inputs
from chalkboard.text.glossary import meaning_in
from chalkboard.widgets.components import mount
from chalkboard.widgets.state import Page

Options = Sequence[tuple[object, str]]


def control(page: Page, field: Field[Any], action: Callable[..., None] = assign) -> None:
    """The usual control for the kind of field. `action` is given the new text."""
    if isinstance(field, Choice):
        choice(page, field, _options(page, field, field.options))
    elif isinstance(field, Choices):
        several(page, field, _options(page, field, field.options))
    elif isinstance(field, Flag):
        mount(page, "switch", field.name, _data(page, field), width="content")
    else:
        data = box_data(page, field) | {"edit": doing(action), "scrubs": isinstance(field, Real)}
        mount(page, "box", field.name, data, redraw=lambda inputs: {"value": inputs.text(field)})


def box_data(page: Page, field: Field[Any]) -> dict[str, object]:
    return _data(page, field) | ({"range": [field.low, field.high]} if isinstance(field, Integer) else {})


def row_of(page: Page, *fields: Field[Any]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for field in fields:
            control(page, field)


def choice(
    page: Page,
    field: Field[Any],
    options: Options,
    as_buttons: bool = False,
    label: bool = True,
    plain: int | None = None,
) -> None:
    """A value that is not among the options shows as the nearest that is, which is how results read it.

    Buttons after the first `plain` ones wait behind "More".
    """
    data, values = _data(page, field), [str(value) for value, _ in options]
    if not page.typed.error_in(field) and (chosen := str(page.typed[field])) not in values:
        data["value"] = values[-1 if isinstance(field, Integer) else 0]
    elif not page.typed.error_in(field):
        data["value"] = chosen
    data |= {"options": [[str(value), text] for value, text in options], "labelled": label, "plain": plain}
    mount(
        page,
        "segments" if as_buttons else "menu",
        field.name,
        data,
        width="content" if as_buttons else "stretch",
    )


def numbered_choice(page: Page, field: Integer, names: Sequence[str], as_buttons: bool = False) -> None:
    """One of these names, as a number that counts from the field's lowest."""
    choice(page, field, list(enumerate(names, field.low)), as_buttons)


def segments(page: Page, field: Choice, label: bool = True, options: Sequence[str] = ()) -> None:
    choice(page, field, _options(page, field, options or field.options), as_buttons=True, label=label)


def tabs(page: Page, field: Choice, options: Sequence[str] = (), plain: int | None = None) -> str:
    """Only the open tab is computed, and the link says which it is."""
    choice(page, field, _options(page, field, options or field.options), True, label=False, plain=plain)
    chosen = page.value_or_default(field)
    return chosen if not options or chosen in options else options[0]


def several(page: Page, field: Field[Any], options: Options) -> None:
    value = page.typed.text(field) if page.typed.error_in(field) else field.write(page.typed[field])
    listed = [[str(value), text] for value, text in options]
    mount(page, "several", field.name, _data(page, field) | {"value": value, "options": listed})


def slider(page: Page, field: Integer, high: int | None = None) -> None:
    if (top := field.high if high is None else high) > field.low:
        mount(page, "slider", field.name, _data(page, field) | {"range": [field.low, top]})


def slider_on(page: Page, field: Field[Any], label: str, low: int, high: int) -> None:
    """A second control for a field that holds one whole number at present."""
    data = {"name": field.name, "label": label, "value": page.typed.text(field), "range": [low, high]}
    mount(page, "slider", f"{field.name}-slider", data | {"edit": doing(assign)})


def scale(page: Page, field: Real, label: str, stops: Sequence[str], limit: float | None = None) -> None:
    """A second control for a number, which slides over these texts. `limit` is a share of the way."""
    sizes = np.array(stops, float)

    def place(inputs: Inputs) -> dict[str, object]:
        nearest = np.abs(sizes - to_float(inputs.value_or_default(field))).argmin()
        return {"value": inputs.text(field), "at": int(nearest)}

    data = {"name": field.name, "label": label, "stops": stops, "limit": limit, "edit": doing(slide)}
    mount(page, "scale", f"{field.name}-scale", data | place(page.typed), redraw=place)


def command_menu(page: Page, key: str, label: str, edit: Edit, options: Options, value: object = "") -> None:
    """A menu that is no field's: choosing from it makes `edit`, with the choice as its `value`."""
    listed = [[str(each), text] for each, text in options]
    data = {"label": label, "edit": edit, "options": listed, "value": str(value), "labelled": True}
    mount(page, "menu", key, data | {"placeholder": page.t("common.choose")})


def count_menu(page: Page, key: str, label: str, edit: Edit, most: int, value: int) -> None:
    command_menu(page, key, label, edit, [(n, str(n)) for n in range(1, most + 1)], value)


def button(page: Page, label: str, edit: Edit, kind: Literal["plain", "primary", "quiet"] = "plain") -> None:
    attributes = f'type="button" class="cb-action cb-{kind}" {edit_attribute(page, edit)}'
    st.html(f"<button {attributes}>{escape(label)}</button>", width="content")


def edit_attribute(page: Page, edit: Edit) -> str:
    """A click on an element that has this makes the edit: see static/links.js."""
    return f'data-on="{page.spec.name}" data-edit="{escape(json.dumps(edit))}"'


def unfolded(title: str, key: str) -> Any:
    """An expander whose contents need only be built if its `open` is true."""
    return st.expander(title, st.session_state.get(key, False), key=key, on_change="rerun")


@contextmanager
def rarely_needed(page: Page, *fields: Field[Any], title: str = "common.more_options") -> Iterator[bool]:
    """A fold for these fields' controls, and whether it is open. It opens when one leaves its default."""
    key, texts, usual = f"fold-rare-{page.spec.name}", page.exchange.texts, page.spec.complete({})
    unusual = [each.name for each in fields if texts[each.name] != usual[each.name]]
    if set(unusual) - set(st.session_state.get(f"{key}-unusual", ())):
        st.session_state[key] = True
    st.session_state[f"{key}-unusual"] = unusual
    with unfolded(page.t(title), key) as fold, st.container(horizontal=True, vertical_alignment="bottom"):
        yield fold.open


def _options(page: Page, field: Field[Any], values: Sequence[str]) -> Options:
    topic = "" if page.t.has(f".field.{field.name}") or field.name == "tab" else "common"
    return [(value, page.t(f"{topic}.{field.name}.{value}")) for value in values]


def _data(page: Page, field: Field[Any]) -> dict[str, object]:
    t, error, hint = page.t, page.error_beside(field), f".help.{field.name}"
    return {
        "name": field.name,
        "label": t.label(field.name),
        "value": page.typed.text(field),
        "edit": doing(assign),
        "help": t(hint).replace("`", "") if t.has(hint) else None,
        "meaning": meaning_in(t.label(field.name), t.language),
        "error": error and t.error(error, markdown=False),
    }
