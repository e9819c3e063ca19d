"""One page's inputs as text, the values that they read as, and the results that follow from them."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar, cast

from algorithms.errors import InputError
from chalkboard.links.fields import Cells, Field, Texts
from chalkboard.links.spec import Spec
from chalkboard.notation.grid import Rows
from chalkboard.text import Words

T = TypeVar("T")
P = ParamSpec("P")

LANGUAGE = "lang"
ANY_FIELD = "*"


@dataclass(frozen=True)
class Result:
    """A value or an InputError, with the arguments and the texts that gave it."""

    outcome: object
    arguments: object
    reads: Texts


Cache: TypeAlias = dict[Hashable, Result]


class Inputs:
    """Texts named `field:kind` are notes on a field. They go when it changes, and are in no link.

    A note on no field in particular goes when any changes, other than a view.
    """

    def __init__(
        self, spec: Spec, texts: Mapping[str, str], language: str = "en", cache: Cache | None = None
    ) -> None:
        self.spec, self.cache = spec, {} if cache is None else cache
        self._texts = {**texts, LANGUAGE: language}
        self._reads: Texts = {}

    def __getitem__(self, field: Field[T]) -> T:
        return self._named(field, "value", lambda: field.read_from(self))

    def rows(self, field: Cells) -> Rows:
        return self._named(field, "rows", lambda: field.rows(self.text(field)))

    def text(self, field: Field[Any]) -> str:
        return self._read(field.name)

    def note(self, field: Field[Any] | None, kind: str) -> str:
        return self._read(f"{field.name if field else ANY_FIELD}:{kind}")

    @property
    def texts(self) -> Texts:
        """Every field's text, and the notes."""
        return {name: self._read(name) for name in self._texts if name != LANGUAGE}

    @property
    def t(self) -> Words:
        return Words(self._read(LANGUAGE), self.spec.name)

    def error_in(self, field: Field[Any]) -> InputError | None:
        try:
            self[field]
        except InputError as error:
            return error
        return None

    def value_or_default(self, field: Field[T]) -> T:
        """For laying out the controls, which must be drawn whatever has been typed."""
        return field.read(field.default_given(self._texts)) if self.error_in(field) else self[field]

    def cells(self, field: Cells) -> Rows:
        """The rows, or none if the text is not a grid at all."""
        try:
            return self.rows(field)
        except InputError:
            return []

    def assume(self, field: Field[T], value: T) -> None:
        """Take this as the field's value, where its text could only come near it."""
        self.cache["value", field.name] = Result(value, (), {field.name: self._texts[field.name]})

    def set(self, field: Field[T], value: T) -> None:
        self.set_texts({field.name: field.write(value)})

    def set_rows(self, field: Cells, rows: Rows) -> None:
        self.set_texts({field.name: field.write_rows(rows and field.arranged(rows))})

    def set_note(self, field: Field[Any] | None, kind: str, text: str) -> None:
        self._texts[f"{field.name if field else ANY_FIELD}:{kind}"] = text

    def set_texts(self, texts: Mapping[str, str]) -> None:
        """Fields that are not named follow, each by its own rule."""
        before, now = self._texts, self._texts | dict(texts)
        for field in self.spec.fields:
            if field.name not in texts:
                now[field.name] = field.after(before, now)
        changed = {name for name in self.spec.by_name if before[name] != now[name]}
        changed |= {ANY_FIELD for name in changed if not self.spec.by_name[name].view}
        self._texts = {
            name: text for name, text in now.items() if ":" not in name or name.split(":")[0] not in changed
        }

    def load(self, link: Mapping[str, str]) -> None:
        kept = self.spec.kept if self.spec.same_problem(link, self._texts) else ()
        work = {field.name: self._texts[field.name] for field in kept if field.name not in link}
        self._texts = self.spec.complete(link) | work | {LANGUAGE: self._texts[LANGUAGE]}

    def recall(self, slot: Hashable, arguments: object, compute: Callable[[], T]) -> T:
        """The slot's last result or error, for as long as every text that it read stays the same."""
        kept = self.cache.get(slot)
        if (
            kept is None
            or kept.arguments != arguments
            or any(self._texts.get(name, "") != text for name, text in kept.reads.items())
        ):
            outer, self._reads = self._reads, {}
            try:
                kept = Result(compute(), arguments, self._reads)
            except InputError as error:
                kept = Result(error.at(), arguments, self._reads)
            finally:
                self._reads = outer
            self.cache[slot] = kept
        self._reads |= kept.reads
        if isinstance(kept.outcome, InputError):
            raise kept.outcome.at()
        return cast(T, kept.outcome)

    def _read(self, name: str) -> str:
        text = self._reads[name] = self._texts.get(name, "")
        return text

    def _named(self, field: Field[Any], kind: str, read: Callable[[], T]) -> T:
        try:
            return self.recall((kind, field.name), (), read)
        except InputError as error:
            raise error.at(field=field.name) from None


def remembered(compute: Callable[Concatenate[Inputs, P], T]) -> Callable[Concatenate[Inputs, P], T]:
    """Computes again only when an argument, or an input that the function read, has changed."""
    assert compute.__closure__ is None, "a captured value would not be watched"

    @wraps(compute)
    def recall(inputs: Inputs, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return inputs.recall(compute, (args, kwargs), lambda: compute(inputs, *args, **kwargs))

    return recall
