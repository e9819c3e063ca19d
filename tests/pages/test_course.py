"""The guided path, the glossary and the lecture."""

import re

import pytest

import chalkboard
from algorithms.numbers import to_floats
from chalkboard.course import TASKS
from chalkboard.course.tasks import Goal, Prediction
from chalkboard.links.spec import PAGES
from chalkboard.text import LANGUAGES, catalogue
from chalkboard.text.glossary import glossed
from tests.pages.visiting import SPECS, TERM, edit, reply, says, text_of, views, visit

# What a learner might change to meet each goal, and something near it that does not.
ATTEMPTS = {
    "home.fire": ({"x": "[1,1]"}, {"x": "[1,1/2]"}),
    "home.weights": ({"w": "[-5,1,1]"}, {"x": "[0,0]"}),
    "vectors.vanish": ({"v": "[-1,2]"}, {"v": "[0,0]"}),
    "vectors.negative": ({"v": "[-2,2]"}, {"v": "[-1,2]"}),
    "gram_schmidt.untouched": ({"vectors": "[[3,1],[-1,3]]"}, {"vectors": "[[0,0],[1,3],[1,0]]"}),
    "gram_schmidt.collapse": ({"vectors": "[[3,1],[-3/2,-1/2]]"}, {"vectors": "[[3,1]]"}),
    "pseudoinverse.on_line": ({"b": "[1,3/2,2]"}, {"b": ""}),
    "pseudoinverse.downhill": ({"b": "[5/2,2,2]"}, {"b": "[2,2,2]"}),
    "hebb.exact": ({"patterns": "[[5,0],[0,4]]"}, {"patterns": "[[5,0],[1,4]]"}),
    "hebb.parallel": ({"patterns": "[[5,0],[3,0]]"}, {"patterns": "[[5,0],[-3,0]]"}),
    "recall.ruin": ({"noise": "50"}, {"mode": "label"}),
    "recall.fewer": ({"pictures": "100.010.001", "names": ""}, {"source": "patterns"}),
    "perceptron.tangle": (
        {"points": "[[3,0],[3,-2],[-3,1],[5,-2]]"},
        {"points": "[[3,0],[3,-2],[0,1],[1,2]]"},
    ),
    "perceptron.head_start": ({"w": "[0,1,-1]"}, {"w": "[0,1,0]"}),
    "xor.spoil": ({"hidden": "[[1,4,4],[-9,6,6]]"}, {"hidden": "[[-1,4,4],[-9,6,6]]"}),
    "xor.solve": ({"hidden": "[[-1,2,2],[-3,2,2]]"}, {"target": "true"}),
    "descent.fly": ({"rate": "0.126"}, {"rate": "0.125"}),
    "descent.one_step": ({"rate": "0.2"}, {"w": "[1,2]"}),
    "backprop.by_hand": ({"w2": "[[-0.3,0.45],[0.5,0.55]]"}, {"rate": "5"}),
    "backprop.leap": ({"rate": "1"}, {"rate": "1/10"}),
    "mlp.starve": ({"hidden": "1"}, {"hidden": "2"}),
    "mlp.circle": ({"hidden": "5"}, {"dataset": "xor"}),
    "practice.first": ({"answers": '["1"]'}, {"answers": '["2"]'}),
    "practice.all": ({"topic": "gram_schmidt", "answers": '["1","4,0","0,-1","1,0"]'}, {"answers": '["1"]'}),
}
# Each prediction's right option, and what the page says once the change is made. Worked by hand.
OUTCOMES = {
    "home.double": ("Stays", r"s = -4 + 2\cdot3 + 2\cdot1 = 4"),
    "vectors.double": ("Stays", r"v\rangle = 20", r"\begin{bmatrix} 2 \\ 1"),
    "gram_schmidt.sum": ("Zero", "Rank 2"),
    "pseudoinverse.twins": ("(1, 1)", "shortest", r"P^+b = \begin{bmatrix} 1 \\ 1"),
    "hebb.long": ("Doubled", "| $1$ | $2$ |", "| $-1$ | $-2$ |"),
    "recall.clean": ("No", "Hebb:** wrong at"),
    "perceptron.no_bias": ("No", "not separable"),
    "perceptron.xor": ("For ever", "not linearly separable"),
    "xor.linear": ("No", "2 of 4", "13 - 4x_1 - 4x_2"),
    "descent.rivals": ("Momentum", "Momentum, at the same rate"),
    "backprop.zero": ("The second", r"W^1 = \begin{bmatrix} 0.15 & 0.2 \\ 0.25 & 0.3"),
    "mlp.linear": ("No", "Only linear"),
    "mlp.feature": ("Yes", "Solved"),
    "practice.multiple": ("No", "points the right way", r"\frac{1}{2},\ -\frac{1}{2}"),
}
EVERY = {f"{page}.{name}": task for page, tasks in TASKS.items() for name, task in tasks.items()}
PRESENTED = [page for page in PAGES if "present" in SPECS[page].by_name]


def on_show(app, name):
    guide = next(view for view in views(app) if view["view"] == "guide")
    return next(task for task in guide["tasks"] if task["id"] == name)


def test_every_page_has_three_to_five_tasks_and_each_is_tested():
    assert list(TASKS) == ["home", *PAGES]
    assert all(3 <= len(tasks) <= 5 for tasks in TASKS.values())
    assert ATTEMPTS.keys() == {name for name, task in EVERY.items() if isinstance(task, Goal)}
    assert OUTCOMES.keys() == {name for name, task in EVERY.items() if isinstance(task, Prediction)}


@pytest.mark.parametrize("page", TASKS)
def test_a_page_opens_at_the_start_of_its_first_task(page):
    assert on_show(visit(page), f"{page}.{next(iter(TASKS[page]))}")["ready"]


@pytest.mark.parametrize("name", ATTEMPTS)
def test_a_goal_is_met_by_its_solution_alone(name):
    for texts, met in zip(ATTEMPTS[name], (True, False), strict=True):
        app = visit(name.split(".")[0], EVERY[name].start)
        assert on_show(app, name)["met"] is False
        assert on_show(edit(app, {"do": "assign", "texts": texts}), name)["met"] is met


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_prediction_comes_true(name):
    option, *phrases = OUTCOMES[name]
    app = visit(name.split(".")[0], EVERY[name].start)
    task = on_show(app, name)
    assert task["options"][task["right"]] == option
    assert says(edit(app, {"do": "load", "link": task["reveal"]}), *phrases)
    assert catalogue("ko")[f"course.{name}_options"].count("|") == len(task["options"]) - 1


def test_momentum_wins_the_race():
    race = chalkboard.descent(**EVERY["descent.rivals"].reveal)
    heights = {name: to_floats(path.points[-1]) ** 2 @ [1, 25] for name, path in race.rivals.items()}
    assert heights["momentum"] < min(heights["adam"], 16 * 0.98**120)


def test_a_term_is_marked_once_and_never_in_a_formula_or_a_users_text():
    marked = glossed(r"`rank` $\mathrm{rank}$ Rank 2, of full rank, frank, orthonormal, ranked", "en")
    assert TERM.findall(marked) == ["Rank", "orthonormal"]
    assert TERM.findall(glossed("랭크는 2이고 **직교**합니다. 정규직교입니다.", "ko")) == ["랭크", "정규직교"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_term_is_used_and_its_meaning_cannot_break_a_link(language):
    entries = catalogue(language)
    words = " ".join(text for key, text in entries.items() if not key.startswith("glossary."))
    for key, spelling in entries.items():
        if key.startswith("glossary.spelling."):
            assert re.search(spelling, words, re.IGNORECASE), key
            assert not re.search(r'["|$`\\]', entries[key.replace("spelling", "meaning")])


@pytest.mark.parametrize("page", PRESENTED)
def test_a_lecture_holds_the_answer_back_until_its_last_step(page):
    for link in SPECS[page].examples.values():
        app = visit(page, link, present="1", step="1")
        assert "###Answer" not in text_of(app)
        assert not {"editor", "guide"} & {view["view"] for view in views(app)}
        assert "###Answer" in text_of(edit(app, {"do": "assign", "texts": {"step": "99999"}}))


def test_a_lecture_draws_the_fit_only_at_the_end():
    def names(step):
        app = visit("pseudoinverse", present="1", step=step)
        return next(view["bulk"] for view in views(app) if view["view"] == "plot")

    assert '"Fit"' not in names("6")
    assert '"Fit"' in names("7")


def test_a_lecture_whose_inputs_give_no_answer_shows_the_page_and_the_reason():
    app = visit("vectors", u="[1,2]", v="[1]", present="1")
    assert says(app, "They must be the same")
    assert reply(app)["texts"]["present"] == "1"


@pytest.mark.parametrize("link", [{"x": "[1]"}, {"w": "[1,2]"}, {"x": "[1e300,pi]"}, {"w": "no"}])
def test_a_neuron_that_cannot_be_drawn_gets_a_message(link):
    assert visit("home", link).error
