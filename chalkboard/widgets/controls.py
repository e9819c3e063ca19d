"""Controls for single values. Each takes its bounds from the field and its label from the catalogue."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from algorithms.errors import InputError
from chalkboard.links.fields import Choice, Choices, Field, Flag, Integer
from chalkboard.widgets.state import Page, touch


def synced_key(page: Page, name: str, value: object) -> str:
    """A widget's key, its value set to ours. Labels change with the language, so the key does too."""
    key = f"{page.spec.name}-{name}-{page.t.language}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return key


def label(page: Page, name: str) -> str:
    return page.t(f".field.{name}" if page.t.has(f".field.{name}") else f"common.field.{name}")


def control(page: Page, field: Field[Any], then: Callable[[], None] | None = None) -> None:
    """The usual control for the kind of field. `then` runs after a change, to adjust other fields."""
    if page.error_in(field):
        return
    if isinstance(field, Choice):
        st.selectbox(
            options=field.options,
            format_func=_option_names(page, field),
            filter_mode=None,
            **_wiring(page, field, page[field], then),
        )
    elif isinstance(field, Choices):
        st.pills(
            options=field.options,
            selection_mode="multi",
            format_func=_option_names(page, field),
            **_wiring(page, field, page[field], then),
        )
    elif isinstance(field, Flag):
        st.toggle(**_wiring(page, field, page[field], then))
    elif isinstance(field, Integer):
        st.number_input(min_value=field.low, max_value=field.high, **_wiring(page, field, page[field], then))
    else:
        st.text_input(autocomplete="off", **_wiring(page, field, page.texts[field.name], then))


def numbered_choice(page: Page, field: Integer, names: Sequence[str]) -> int:
    """One of these names, as a number that counts from the field's lowest."""
    chosen = min(page[field], field.low + len(names) - 1)
    options = range(field.low, field.low + len(names))
    st.selectbox(
        options=options,
        format_func=lambda k: names[k - field.low],
        filter_mode=None,
        **_wiring(page, field, chosen),
    )
    return chosen


def row_of(page: Page, *fields: Field[Any]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for field in fields:
            control(page, field)


def slider(page: Page, field: Integer, high: int | None = None) -> None:
    top = field.high if high is None else high
    if not page.error_in(field) and top > field.low:
        st.slider(min_value=field.low, max_value=top, **_wiring(page, field, min(page[field], top)))


def segments(
    page: Page,
    field: Choice,
    hide_label: bool = False,
    options: Sequence[str] = (),
    then: Callable[[], None] | None = None,
) -> None:
    options = options or field.options
    if not page.error_in(field):
        st.segmented_control(
            options=options,
            required=True,
            format_func=_option_names(page, field),
            label_visibility="collapsed" if hide_label else "visible",
            wrap=True,
            **_wiring(page, field, page[field] if page[field] in options else options[0], then),
        )


def tabs(page: Page, field: Choice, options: Sequence[str] = ()) -> str:
    """Only the open tab is computed, and the link says which it is."""
    segments(page, field, hide_label=True, options=options)
    return page[field] if not options or page[field] in options else options[0]


def unfolded(title: str, key: str) -> Any:
    """An expander whose contents need only be built if its `open` is true."""
    return st.expander(title, key=key, on_change=touch)


def correction(page: Page, field: Field[Any], error: InputError) -> None:
    """A value that cannot be read stays as it was written, ready to be put right."""
    page.reported.add(field.name)
    st.error(page.t.error(error))
    key = synced_key(page, f"correct-{field.name}", page.texts[field.name])
    st.text_input(
        f"`{field.name}`", key=key, on_change=lambda: page.set(**{field.name: st.session_state[key]})
    )


def _option_names(page: Page, field: Field[Any]) -> Callable[[str], str]:
    topic = "" if page.t.has(f".field.{field.name}") or field.name == "tab" else "common"
    return lambda option: page.t(f"{topic}.{field.name}.{option}")


def _wiring(
    page: Page, field: Field[Any], value: object, then: Callable[[], None] | None = None
) -> dict[str, Any]:
    key = synced_key(page, field.name, value)

    def changed() -> None:
        new = st.session_state[key]
        page.set(
            **{
                field.name: ",".join(new)
                if isinstance(new, list)
                else int(new)
                if isinstance(new, bool)
                else new
            }
        )
        if then:
            then()

    hint = f".help.{field.name}"
    return {
        "label": label(page, field.name),
        "key": key,
        "on_change": changed,
        "help": page.t(hint) if page.t.has(hint) else None,
    }
