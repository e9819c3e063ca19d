"""Every example and tab opens in both languages, and no link can raise."""

import re
from string import Template

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkboard.links import fields
from chalkboard.text import LANGUAGES, Sentence, catalogue
from tests.pages.visiting import SPECS, text_of, views, visit
from tests.support import ROOT


def field_named(spec, name):
    return next(field for field in spec.fields if field.name == name)


@pytest.mark.parametrize("page", SPECS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_examples_and_tabs(page, language):
    spec = SPECS[page]
    tabs = field_named(spec, "tab").options
    for number, link in enumerate(spec.examples.values()):
        for tab in tabs if number < 2 else [tabs[number % len(tabs)]]:
            more = {"all": "1"} if "all" in spec.complete({}) else {}
            app = visit(
                page, link, tab=tab, lang=language, **more, **({"seeds": "10"} if page == "mlp" else {})
            )
            assert not app.error
            assert not app.warning
            assert bool(re.search("[가-힣]", text_of(app))) == (language == "ko")


def test_catalogues_have_the_same_keys_and_placeholders():
    english, korean = (
        {key: set(Sentence(text).get_identifiers()) for key, text in catalogue(each).items()}
        for each in LANGUAGES
    )
    assert english == korean
    assert all(Template.is_valid(Sentence(text)) for each in LANGUAGES for text in catalogue(each).values())


def test_every_error_has_words():
    sources = [
        path.read_text(encoding="utf-8")
        for folder in ("algorithms", "chalkboard", "pages")
        for path in (ROOT / folder).rglob("*.py")
    ]
    raised = set(re.findall(r'InputError\(\s*"(\w+)"', "".join(sources)))
    assert raised == {key.split(".")[1] for key in catalogue("en") if re.fullmatch(r"errors\.\w+", key)}


CELLS = [
    "0",
    "1",
    "-1",
    "2",
    "1/3",
    "sqrt(2)",
    "pi",
    "i",
    "1e-90",
    "1e90",
    "1e300",
    "1e-300",
    "",
    "x",
    "yes",
    "nan",
    "1/0",
]
cells = st.sampled_from(CELLS[:4]) | st.sampled_from(CELLS[:7]) | st.sampled_from(CELLS)
nonsense = st.text(max_size=12) | st.sampled_from(
    ["", "[]", "[[]]", "-1", "9^9^9", "1e999999", "<b>$x$</b>", "[" * 999]
)


def rows_of(width, height):
    row = st.lists(cells, min_size=width, max_size=width).map(lambda entries: f"[{','.join(entries)}]")
    return st.lists(row, min_size=height, max_size=height).map(lambda rows: f"[{','.join(rows)}]")


def plausible(field, width, height):
    """Values that get past the field's own checks often enough to reach the mathematics."""
    match field:
        case fields.Choice() | fields.Choices():
            return st.sampled_from(field.options)
        case fields.Integer():
            slow = field.name in ("epochs", "size", "seeds", "trials", "batch")
            return st.sampled_from([field.low, field.low + 1, field.low + 5, *[field.high] * (not slow)]).map(
                str
            )
        case fields.Vector():
            return rows_of(1, height) | rows_of(1, width) | rows_of(1, width + 1)
        case fields.Cells():
            return rows_of(width, height)
        case fields.Pictures():
            picture = st.lists(st.sampled_from(["000", "111", "010"]), min_size=3, max_size=3).map(".".join)
            return st.lists(picture, min_size=1, max_size=12).map(",".join)
        case fields.Lines():
            return st.lists(cells | rows_of(1, width), max_size=5).map(field.write)
        case fields.Flag():
            return st.sampled_from("01")
    return cells


@pytest.mark.parametrize("page", SPECS)
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data())
def test_any_link_gives_a_result_or_a_message(page, data):
    width, height = data.draw(st.tuples(st.integers(1, 4), st.integers(1, 4)))
    link = data.draw(
        st.fixed_dictionaries({}, optional={f.name: plausible(f, width, height) for f in SPECS[page].fields})
    )
    link |= data.draw(
        st.dictionaries(st.sampled_from([f.name for f in SPECS[page].fields]), nonsense, max_size=1)
    )
    assert text_of(visit(page, link, **({"seeds": "10"} if page == "mlp" else {})))


@pytest.mark.parametrize("page", SPECS)
def test_an_unreadable_value_is_named_and_kept(page):
    for field in SPECS[page].fields:
        # Any text can be a target's name.
        if not isinstance(field, fields.Cells) and not (field.name == "target" and field.belongs_to):
            shown = views(visit(page, {field.name: "*?*"}))
            strays = [stray for view in shown for stray in view.get("strays", [])]
            (control,) = (
                each for each in shown + strays if each.get("name") == field.name and each.get("error")
            )
            assert control["value"] == "*?*"
            assert control["error"].startswith(f"In “{control['label']}”")


@pytest.mark.parametrize("page", SPECS)
def test_the_manual_lists_every_link_name_and_option(page):
    common, *sections = (ROOT / "docs/pages.md").read_text(encoding="utf-8").split("\n## ")
    text = common + next(section for section in sections if section.startswith(f"/{page}\n"))
    for field in SPECS[page].fields:
        options = field.options if isinstance(field, fields.Choice) and field.name != "rule" else ()
        assert all(f"`{word}`" in text for word in (field.name, *options)), field.name
