"""Links and files as released versions wrote them. Add cases for a new format, and never edit old ones."""

import json
from urllib.parse import parse_qsl

import pytest

from algorithms.errors import InputError
from chalkboard.links.spec import PAGES, restore
from tests.pages.visiting import SPECS, says, visit
from tests.support import load

STORED, RUNS = load("stored_v1.json"), load("runs_v1.json")


@pytest.mark.parametrize("page", PAGES)
def test_a_stored_link_and_file_open_whole(page):
    case = STORED[page]
    for name, inputs in [
        (page, parse_qsl(case["link"], keep_blank_values=True)),
        restore(json.dumps(case["file"]).encode()),
    ]:
        app = visit(name, inputs)
        assert not app.warning
        assert says(app, *case["answer"])


@pytest.mark.parametrize("page", PAGES)
def test_the_short_link_in_the_address_bar_holds_every_input(page):
    spec = SPECS[page]
    for link in spec.examples.values():
        texts = spec.complete(link)
        assert texts.items() >= link.items()
        assert spec.complete(spec.brief(texts)) == texts


@pytest.mark.parametrize(
    ("page", "link", "answer"),
    [
        ("vectors", {"v": "[1,0]"}, r"v\rangle = 3"),
        ("gram_schmidt", {"step": "3"}, "Rank 3"),
        ("hebb", {"normalize": "0"}, r"0 & 2 & 0"),
        ("perceptron", {"tab": "proof"}, r"-\frac{1}{40}"),
    ],
)
def test_a_link_without_the_main_input_starts_from_the_first_releases_example(page, link, answer):
    assert says(visit(page, link), answer)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\xff\x00", "foreign_file"),
        (b"[" * 100_000, "foreign_file"),
        (b'{"format": "other"}', "foreign_file"),
        (b'{"format": "neural-chalkboard", "version": 2}', "file_version"),
        (b'{"format": "neural-chalkboard", "version": 1, "page": "../app", "inputs": {}}', "damaged_file"),
        (b'{"format": "neural-chalkboard", "version": 1, "page": "xor", "inputs": {"a": 1}}', "damaged_file"),
    ],
    ids=range(6),
)
def test_other_files_are_refused(data, code):
    with pytest.raises(InputError, match=code):
        restore(data)


@pytest.mark.parametrize("link", RUNS)
def test_a_stored_seed_gives_the_run_that_the_first_release_gave(link):
    """A chaotic run, such as Adam at rate 5, is not here: the last bit of one sum changes all its digits."""
    assert says(visit("mlp", parse_qsl(link)), RUNS[link]["verdict"])
