"""What the functions return. Its imports wait for the first call, since the app imports this package too."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from algorithms.errors import InputError
from chalkboard.text import LANGUAGES, Words

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

    from chalkboard.explain.document import Document

# A lone perceptron is the simplest layer of neurons.


class Result:
    """Has the attributes of its page's records, and shows its working in Jupyter."""

    def __init__(self, page: str, lang: str, arguments: dict[str, Any]) -> None:
        from chalkboard.api.arguments import inputs_from

        self._t = Words(lang if lang in LANGUAGES else "en", page)
        self._arguments = deepcopy(arguments)
        with self._worded():
            if lang not in LANGUAGES:
                raise InputError("choice", field="lang", text=str(lang), options=", ".join(LANGUAGES))
            self._inputs = inputs_from(import_module(f"chalkboard.links.{page}").SPEC, lang, arguments)
            self._records = [record for record in self._lesson.records(self._inputs) if record is not None]

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is computed afresh, which gives the same result."""
        return Result, (self._t.topic, self._t.language, self._arguments)

    def __getattr__(self, name: str) -> Any:
        for record in () if name.startswith("_") else self._records:
            with self._worded():
                if hasattr(record, name):
                    return getattr(record, name)
        raise AttributeError(f"This result has no {name!r}. dir() lists what it has.")

    def __dir__(self) -> list[str]:
        names = {*super().__dir__(), *(name for record in self._records for name in dir(record))}
        return sorted(name for name in names if not name.startswith("_"))

    def __repr__(self) -> str:
        from chalkboard.explain.markdown import as_text

        with self._worded():
            return as_text(self._document.answer)

    def _repr_markdown_(self) -> str:
        from chalkboard.explain.export import as_markdown
        from chalkboard.lessons.common import voice

        with self._worded():
            return as_markdown(self._document, voice(self._inputs))

    def working(self, form: str = "md") -> str:
        """The whole derivation with its picture, as `md`, `tex` or `html`."""
        from chalkboard.explain.export import FORMATS
        from chalkboard.lessons.common import illustrated, voice

        with self._worded():
            if form not in FORMATS:
                raise InputError("choice", text=form, options=", ".join(FORMATS))
            return FORMATS[form](illustrated(self._document, self._inputs), voice(self._inputs))

    def figure(self) -> "Figure":
        """The page's picture, for Plotly."""
        from plotly.graph_objects import Figure

        with self._worded():
            drawn = self._lesson.figure(self._inputs)
            if drawn is None:
                raise InputError("no_figure")
        return Figure(drawn["data"], drawn["layout"] | {"template": "plotly_white"})

    def table(self, name: str | None = None) -> "DataFrame":
        """One of the page's tables or matrices, by its name under Export. Without a name, the first."""
        from chalkboard.explain.document import frame

        with self._worded():
            tables, results = self._document.tables, self._document.results()
            names = [*tables, *results]
            if (name := name or names[0]) not in names:
                raise InputError("choice", text=name, options=", ".join(names))
            return (
                tables[name]()
                if name in tables
                else frame(results[name], range(1, results[name].shape[1] + 1))
            )

    def notebook(self) -> str:
        """The text of a .ipynb file that runs the method's own source on these inputs."""
        from chalkboard.explain.notebook import as_notebook

        with self._worded():
            return as_notebook(self._document.title, self._document.program, self._t)

    def link(self, address: str = "http://localhost:8501") -> str:
        """The page that shows these inputs, in the app at this address."""
        from chalkboard.links.spec import query

        link = self._inputs.spec.brief(self._inputs.texts) | {"lang": self._t.language}
        return f"{address.rstrip('/')}/{self._t.topic}?{query(link)}"

    @property
    def _lesson(self) -> Any:
        from chalkboard.lessons.common import lesson_of

        return lesson_of(self._inputs)

    @cached_property
    def _document(self) -> "Document":
        document: Document = self._lesson.document(self._inputs)
        return document

    @contextmanager
    def _worded(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            error.sentence = self._t.error(error, markdown=False)
            raise error.with_traceback(None) from None
