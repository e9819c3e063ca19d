import base64
import csv
import io
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from algorithms import datasets, shapes
from algorithms.inspection import predictions
from algorithms.runs import Settings, train
from chalkboard.explain.export import FORMATS, as_html, as_latex
from chalkboard.explain.script import script
from chalkboard.lessons.common import illustrated
from chalkboard.links.fields import Choice, Flag
from chalkboard.notation import plain
from chalkboard.text import LANGUAGES
from chalkboard.widgets import shell, takeaway
from tests.pages.visiting import SPECS, visit
from tests.support import program

HOSTILE = r"<script>alert(1)</script>\input{x}$%"


@pytest.fixture
def exported(monkeypatch):
    """Opens a page, and gives the document and voice that its Export menu holds."""
    menus = []
    monkeypatch.setattr(
        shell, "toolbar", lambda page: menus.append((illustrated(page.document, page), page.voice))
    )

    def export(name, link, **more):
        visit(name, link, **more)
        return menus[-1]

    return export


@pytest.mark.parametrize("page", SPECS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_example_exports(exported, page, language):
    for link in SPECS[page].examples.values():
        document, voice = exported(page, link, lang=language)
        for write in FORMATS.values():
            assert document.title in write(document, voice)
        page_text = as_html(document, voice)
        assert not re.search(r"src=|href=|url\(|@import|\\[a-z]{2}", page_text)
        assert all(
            len({len(row) for row in csv.reader(io.StringIO(plain.as_csv(build())))}) == 1
            for build in document.tables.values()
        )
        for matrix in document.results().values():
            theirs = eval(plain.as_numpy(matrix), {"np": np})
            assert theirs.shape == matrix.shape


def compiled(source, folder):
    """The text of the PDF."""
    (folder / "out.tex").write_text(source, encoding="utf-8")
    done = subprocess.run(
        [program("xelatex"), "-halt-on-error", "out.tex"], cwd=folder, capture_output=True, input=b""
    )
    log = (folder / "out.log").read_text(errors="replace")
    assert done.returncode == 0, log[-1500:]
    assert not re.findall(r"Missing character.*|Overfull \\hbox \(\d\d.*", log)
    return subprocess.check_output([program("pdftotext"), "out.pdf", "-"], cwd=folder, text=True)


@pytest.mark.parametrize("page", SPECS)
def test_every_option_exports_in_every_form(monkeypatch, page):
    built = []
    monkeypatch.setattr(
        shell, "toolbar", lambda shown: built.extend(build() for _, build in takeaway.every_export(shown))
    )
    spec = SPECS[page]
    choices = [each for each in spec.fields if isinstance(each, Choice | Flag) and each.name != "present"]
    for field in choices:
        for option in getattr(field, "options", "01"):
            built.clear()
            quick = {"seeds": "10", "trials": "5"}.items()
            app = visit(
                page, {name: text for name, text in quick if name in spec.by_name}, **{field.name: option}
            )
            assert app.error or (len(built) >= len(FORMATS) and all(built)), (field.name, option)


@pytest.mark.parametrize("page", SPECS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_latex_compiles_within_the_margins(exported, tmp_path, page, language):
    examples = list(SPECS[page].examples.values())
    document, voice = exported(page, examples[0 if language == "en" else 2], lang=language)
    assert document.title in compiled(as_latex(document, voice), tmp_path)


def test_no_character_of_a_name_is_lost_in_latex(exported, tmp_path):
    labels = '["2⅓ é\\u0007","x⁴ я ㄱ😀"]'.replace("\\u0007", "\a")
    text = compiled(as_latex(*exported("mlp", {"points": "[[-1],[2]]", "labels": labels})), tmp_path)
    assert all(part in text for part in ("é<U+0007>", "<U+044F>", "ㄱ", "<U+1F600>"))
    assert r"2$\frac{1}{3}$" in (tmp_path / "out.tex").read_text(encoding="utf-8")


def test_a_document_has_the_red_ring_that_it_speaks_of(exported):
    document, voice = exported("xor", {"hidden": "[[-2,4,4],[-2,4,4]]"})
    picture = re.search(r"base64,(.*)", FORMATS["md"](document, voice))[1]
    circles = ElementTree.fromstring(base64.b64decode(picture)).iterfind(".//{*}circle")
    assert sum(circle.get("stroke").startswith("rgba(224, 72, 62") for circle in circles) == 2
    assert "<circle" in as_html(document, voice)
    assert "circle[radius" in as_latex(document, voice)


def test_a_document_has_the_interval_and_the_unsupervised_run(exported):
    assert r"\int_{0}^{3}" in as_latex(*exported("gram_schmidt", {"functions": "[1,x]", "interval": "[0,3]"}))
    link = {"patterns": "[[1,0]]", "targets": "[[1]]", "tab": "unsupervised", "shown": "3"}
    assert r"\frac{27}{8}" in as_latex(*exported("hebb", link))


@pytest.mark.parametrize(("side", "digits"), [(7, 1), (12, 15)])
def test_a_long_q_and_pseudoinverse_run_in_numpy_and_octave(exported, side, digits):
    y = np.random.default_rng(side).integers(-(10**digits), 10**digits, (side, side))
    q, r = np.linalg.qr(y.T.astype(float))
    for page, field, name, wanted in [
        ("gram_schmidt", "vectors", "Q", q * np.sign(np.diag(r))),
        ("pseudoinverse", "matrix", "P+", np.linalg.inv(y.astype(float))),
    ]:
        matrix = exported(page, {field: str(y.tolist())})[0].results()[name]
        printed = subprocess.check_output(
            [program("octave-cli"), "--eval", f"printf('%.17g ', {plain.as_matlab(matrix)}')"], text=True
        )
        for theirs in (eval(plain.as_numpy(matrix), {"np": np}), np.array(printed.split(), float)):
            assert theirs.dtype == float
            np.testing.assert_allclose(theirs.ravel(), wanted.ravel(), rtol=1e-7)


def test_labels_stay_text(exported):
    document, voice = exported("mlp", {"points": "[[-1],[2]]", "labels": f'["=1+1","{HOSTILE}"]'})
    assert "<script>alert" not in as_html(document, voice)
    assert r"\input" not in as_latex(document, voice)
    first = plain.as_csv(document.tables["predictions"]()).splitlines()[1]
    assert first.startswith("-1,'=1+1,")


@pytest.mark.parametrize(
    ("name", "activation"),
    [
        ("moons", "tanh"),
        ("blobs", "relu"),
        ("hills", "softplus"),
        ("circle", "logistic"),
        ("hills", "linear"),
    ],
)
def test_the_script_predicts_as_the_network_does(tmp_path, name, activation):
    classes = [HOSTILE, '"""', "c"][: shapes.SHAPES[name].classes]
    data = datasets.split(*shapes.sample(name, 50, 0.1, 0), len(classes), 20, list(datasets.FEATURES))
    run = train(data, Settings((4, 3), activation, epochs=50), 0)
    (tmp_path / "network.py").write_text(script(run, -1, [HOSTILE, "b"], classes), encoding="utf-8")
    source = f"import network; print(network.predict({data.points.tolist()}))"
    theirs = eval(subprocess.check_output([sys.executable, "-c", source], cwd=tmp_path))
    ours = predictions(run, -1, data.points)
    assert theirs == ([classes[k] for k in ours] if classes else pytest.approx(ours))
