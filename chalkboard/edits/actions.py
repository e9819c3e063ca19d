"""The register of edits, and those that every page has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from algorithms.errors import InputError
from chalkboard.links.fields import Field, Lines, Texts
from chalkboard.links.inputs import Cache, Inputs
from chalkboard.links.spec import UNSAVED, Spec, restore
from chalkboard.notation.files import file_bytes

T = TypeVar("T")
Action = TypeVar("Action", bound=Callable[..., None])
# `do` names the action, and the other entries are its arguments.
Edit: TypeAlias = dict[str, Any]

MAX_SAVED_MEGABYTES = 10
# How a reader likes things shown, and what they compare with: an example leaves these alone.
HABITS = ("numbers", "digits", "book", "notation", "threshold", "pin")
ACTIONS: dict[str, Callable[..., None]] = {}


@dataclass
class Effects:
    """What edits ask for beside new inputs."""

    notices: list[InputError] = field(default_factory=list)
    # The page and link to open next, or the page whose way out was clicked.
    destination: tuple[str, Texts] | None = None
    following: str = ""
    # A loaded link has no earlier answer of its own to stay on show.
    loaded: bool = False


class Draft(Inputs):
    """Inputs that are being edited."""

    def __init__(self, spec: Spec, texts: Mapping[str, str], cache: Cache | None = None) -> None:
        super().__init__(spec, texts, cache=cache)
        self.effects = Effects()

    def apply(self, edit: Edit) -> None:
        ACTIONS[edit["do"]](self, **{name: value for name, value in edit.items() if name not in ("do", "id")})


def action(function: Action) -> Action:
    """An action is given the inputs as they are by then, never as they were when its control was drawn."""
    ACTIONS[function.__name__] = function
    return function


def doing(function: Callable[..., None], **arguments: object) -> Edit:
    return {"do": function.__name__, **arguments}


def setting(field: Field[T], value: T) -> Edit:
    return doing(assign, texts={field.name: field.write(value)})


@action
def assign(inputs: Draft, texts: Texts) -> None:
    inputs.set_texts(
        {name: text for name, text in texts.items() if name in inputs.spec.by_name or ":" in name}
    )


@action
def assign_line(inputs: Draft, name: str, index: int, text: str) -> None:
    field = inputs.spec.by_name[name]
    assert isinstance(field, Lines)
    lines = list(inputs.value_or_default(field))
    lines += [""] * (min(index, field.most - 1) + 1 - len(lines))
    lines[index] = text
    inputs.set(field, lines)


@action
def load(inputs: Draft, link: Texts) -> None:
    notices = inputs.effects.notices
    notices += [InputError("unsaved_link")] * (UNSAVED in link)
    known = (*inputs.spec.by_name, *inputs.spec.retired, UNSAVED)
    notices += [InputError("unknown_name", text=name) for name in link if name not in known][:5]
    inputs.load(link)
    inputs.effects.loaded = True


@action
def example(inputs: Draft, name: str) -> None:
    habits = {habit: text for habit, text in inputs.spec.brief(inputs.texts).items() if habit in HABITS}
    inputs.load(habits | inputs.spec.examples[name])


@action
def follow(inputs: Draft, page: str) -> None:
    """A way to another page takes along what this page computes, so the page itself answers it."""
    inputs.effects.following = page


@action
def open_saved(inputs: Draft, file: dict[str, Any]) -> None:
    inputs.effects.destination = restore(file_bytes(file, MAX_SAVED_MEGABYTES))
