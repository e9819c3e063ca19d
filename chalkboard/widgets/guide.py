"""The page's tasks. Python says which are met, and static/guide.js keeps the reader's place among them."""

from algorithms.errors import InputError
from chalkboard.course import TASKS
from chalkboard.course.tasks import Goal, Prediction
from chalkboard.lessons.common import lesson_of
from chalkboard.links.spec import PAGES, PARTS
from chalkboard.widgets.components import mount
from chalkboard.widgets.state import Page

PATH = ("home", *PAGES)


def guide(page: Page) -> None:
    name, t, records = page.spec.name, page.t, _records(page)

    def described(key: str, task: Goal | Prediction) -> dict[str, object]:
        words = f"course.{name}.{key}"
        common = {
            "id": f"{name}.{key}",
            "ask": t(words),
            "why": t(f"{words}_why"),
            "start": task.start,
            "ready": page.spec.same_problem(task.start, page.exchange.texts),
        }
        if isinstance(task, Prediction):
            options = t(f"{words}_options").split("|")
            revealed = page.spec.same_problem(task.reveal, page.exchange.texts)
            return common | {
                "options": options,
                "right": task.right,
                "reveal": task.reveal,
                "revealed": revealed,
            }
        return common | {"met": records and bool(task.is_met(*records))}

    following = (*PATH, "home")[PATH.index(name) + 1]
    label = t("course.ending" if following == "home" else "course.onward", page=t(f"{following}.name"))
    tasks = [described(key, task) for key, task in TASKS[name].items()]
    mount(page, "guide", "guide", {"tasks": tasks, "onward": [following, label]})


def course_map(page: Page) -> None:
    t = page.t

    def card(name: str) -> dict[str, object]:
        tasks = [f"{name}.{key}" for key in TASKS[name]]
        return {"page": name, "name": t(f"{name}.name"), "question": t(f".card.{name}"), "tasks": tasks}

    parts = [
        {"name": t(f"common.part.{part}"), "lead": t(f".part.{part}"), "cards": list(map(card, names))}
        for part, names in PARTS.items()
    ]
    mount(page, "map", "map", {"parts": parts, "language": t.language})


def _records(page: Page) -> list[object] | None:
    """None while the results are not yet, or no longer, those of the inputs."""
    if page.unfinished or page.exchange.fault:
        return None
    try:
        return list(lesson_of(page).records(page))
    except InputError:
        return None
