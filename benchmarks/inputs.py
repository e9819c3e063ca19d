"""A typical and a large input for every page, from a seed."""

import base64

from chalkboard.notation.pictures import write_pictures


def matrix(rng, *shape):
    return str(rng.integers(-9, 10, shape).tolist()).replace(" ", "")


def labelled(rng, count, features):
    points = rng.integers(-99, 100, (count, features))
    return {
        "points": str(points.tolist()).replace(" ", ""),
        "labels": str((points.sum(axis=1) > 9).astype(int).tolist()).replace(" ", ""),
    }


def uploading(name, text):
    """The edit that a file makes."""
    data = text.encode()
    return {
        "do": "paste",
        "name": name,
        "file": {"size": len(data), "content": base64.b64encode(data).decode()},
    }


def typical(rng):
    return {
        "vectors": {"u": matrix(rng, 2), "v": matrix(rng, 2)},
        "gram_schmidt": {"vectors": matrix(rng, 3, 3), "step": "2"},
        "pseudoinverse": {"matrix": matrix(rng, 3, 2), "b": matrix(rng, 3)},
        "hebb": {"patterns": matrix(rng, 2, 3), "targets": matrix(rng, 2, 1)},
        "recall": {"pictures": write_pictures(rng.choice([-1, 1], (6, 7, 7)))},
        "perceptron": labelled(rng, 6, 2),
        "xor": {"hidden": matrix(rng, 2, 3), "output": matrix(rng, 3)},
        "descent": {"patterns": matrix(rng, 4, 2), "targets": matrix(rng, 4), "rate": "0.002"},
        "backprop": {
            name: matrix(rng, *[2] * (1 + (name[0] == "w"))) for name in ("x", "t", "w1", "b1", "w2", "b2")
        },
        "mlp": {"dataset": "xor_cloud", "seed": str(rng.integers(999))},
        "practice": {"topic": "gram_schmidt", "level": "2", "seed": str(rng.integers(999))},
    }


def large(rng):
    """The largest with full working, where a page has such a limit."""
    return {
        "vectors": {"u": matrix(rng, 12), "v": matrix(rng, 12)},
        "gram_schmidt": {"vectors": matrix(rng, 12, 12), "step": "12"},
        "pseudoinverse": {"matrix": matrix(rng, 12, 12), "b": matrix(rng, 12), "step": "2"},
        "hebb": {"patterns": matrix(rng, 12, 12), "targets": matrix(rng, 12, 12), "step": "12"},
        "recall": {"pictures": write_pictures(rng.choice([-1, 1], (24, 16, 16)))},
        "perceptron": labelled(rng, 200, 2) | {"rule": "online"},
        "descent": {
            "patterns": matrix(rng, 200, 12),
            "targets": matrix(rng, 200),
            "rate": "0.001",
            "updates": "1000",
        },
        "backprop": {
            "x": matrix(rng, 8, 8),
            "t": matrix(rng, 8, 8),
            **{f"{c}{n}": matrix(rng, *[8] * (2 if c == "w" else 1)) for n in range(1, 5) for c in "wb"},
        },
        "mlp": {"dataset": "spiral", "seed": str(rng.integers(999))},
        "practice": {"topic": "gram_schmidt", "own": matrix(rng, 12, 12)},
    }


def at_the_limits(rng):
    return {
        "gram_schmidt": {"vectors": matrix(rng, 60, 60)},
        "pseudoinverse": {"matrix": matrix(rng, 1000, 60), "b": matrix(rng, 1000), "tab": "penrose"},
        "hebb": {"patterns": matrix(rng, 60, 60), "targets": matrix(rng, 60, 60), "tab": "bridge"},
        "recall": large(rng)["recall"] | {"tab": "capacity", "size": "400", "trials": "200"},
        "perceptron": labelled(rng, 5000, 15) | {"rule": "online", "tab": "proof"},
        "descent": {
            "patterns": matrix(rng, 200, 12),
            "targets": matrix(rng, 200),
            "rate": "0.001",
            "updates": "1000",
        },
        "backprop": {
            "x": matrix(rng, 8, 8),
            "t": matrix(rng, 8, 8),
            **{f"{c}{n}": matrix(rng, *[8] * (2 if c == "w" else 1)) for n in range(1, 5) for c in "wb"},
        },
        "mlp": {"dataset": "spiral", "size": "5000", "hidden": "32,32,32,32,32,32", "epochs": "1500"},
    }
