import csv
import io
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from algorithms import datasets, shapes
from algorithms.inspection import predictions
from algorithms.runs import Settings, train
from chalkboard.explain.export import FORMATS, as_html, as_latex
from chalkboard.explain.script import script
from chalkboard.notation import plain
from chalkboard.text import LANGUAGES
from chalkboard.widgets import shell
from tests.pages.visiting import SPECS, visit

HOSTILE = r"<script>alert(1)</script>\input{x}$%"


@pytest.fixture
def exported(monkeypatch):
    """Opens a page, and gives the document and voice that its Export menu holds."""
    menus = []
    monkeypatch.setattr(shell, "toolbar", lambda page: menus.append((page.document, page.voice)))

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


@pytest.mark.skipif(not shutil.which("xelatex"), reason="xelatex is not installed")
@pytest.mark.parametrize("page", SPECS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_latex_compiles_within_the_margins(exported, tmp_path, page, language):
    (tmp_path / "out.tex").write_text(as_latex(*exported(page, {}, lang=language)), encoding="utf-8")
    done = subprocess.run(
        ["xelatex", "-halt-on-error", "-no-pdf", "out.tex"], cwd=tmp_path, capture_output=True, input=b""
    )
    log = (tmp_path / "out.log").read_text(errors="replace")
    assert done.returncode == 0, log[-1500:]
    assert not re.findall(r"Missing character.*|Overfull \\hbox \(\d\d.*", log)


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
    program = f"import network; print(network.predict({data.points.tolist()}))"
    theirs = eval(subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path))
    ours = predictions(run, -1, data.points)
    assert theirs == ([classes[k] for k in ours] if classes else pytest.approx(ours))
