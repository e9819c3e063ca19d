"""A 10,000 × 20 table to its verdict: in Chromium, in Python, and with pandas and scikit-learn."""

import io
import time
import warnings
from statistics import median

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, Perceptron
from sklearn.neural_network import MLPClassifier

import chalkboard
from tests.browser.using import answer, settle, upload
from tests.server import chromium, serving

ROWS, COLUMNS, RUNS = 10_000, 20, 3
# The page's link, its function's options, and the model that a user would fit instead.
JOBS = {
    "pseudoinverse": ("", {"degree": 1}, LinearRegression()),
    "perceptron": (
        "?rule=online&epochs=20",
        {"rule": "online", "epochs": 20},
        Perceptron(max_iter=20, tol=None),
    ),
    "mlp": (
        "?dataset=own",
        {},
        MLPClassifier(
            (8,), "tanh", batch_size=8000, learning_rate_init=0.03, max_iter=400, n_iter_no_change=400
        ),
    ),
}


def table(rng, page):
    x = rng.normal(size=(ROWS, COLUMNS)).round(3)
    y = (x @ rng.normal(size=COLUMNS) + rng.normal(size=ROWS)).round(3)
    frame = pd.DataFrame(x).add_prefix("f").assign(target=y if page == "pseudoinverse" else (y > 0) * 1)
    return frame.to_csv(index=False).encode()


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def in_browser(page, data):
    upload(page, data)
    answer(page).filter(has_text="f19").wait_for()
    page.wait_for_selector("html[data-settled] [data-test-script-state=notRunning]", state="attached")


def in_python(name, data):
    frame = pd.read_csv(io.BytesIO(data))
    repr(getattr(chalkboard, name)(frame.drop(columns="target"), frame["target"], **JOBS[name][1]))


def in_scikit_learn(name, data):
    frame = pd.read_csv(io.BytesIO(data))[: 8000 if name == "mlp" else None]
    x, y = frame.drop(columns="target").to_numpy(), frame["target"].to_numpy()
    JOBS[name][2].fit(x, y).score(x, y)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    rng = np.random.default_rng()
    print("| Page | Browser, s | Python, s | pandas and scikit-learn, s |\n|---|---|---|---|")
    with chromium() as browser, serving() as (address, _):
        for name, (link, *_) in JOBS.items():
            times = []
            for data in (table(rng, name) for _ in range(RUNS)):
                with browser.new_page() as page:
                    page.set_default_timeout(120_000)
                    page.goto(f"{address}/{name}{link}")
                    settle(page)
                    browsed = seconds(in_browser, page, data)
                times.append([browsed, seconds(in_python, name, data), seconds(in_scikit_learn, name, data)])
            print(
                f"| `/{name}` |",
                " | ".join(f"{median(each):.2f}" for each in zip(*times, strict=True)),
                "|",
                flush=True,
            )
