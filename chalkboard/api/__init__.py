"""One function for each method page. Arguments have the link's names, and take its defaults.

A matrix may be a list of rows, an array, a DataFrame, or text in any form that the page reads.
"""

from typing import Any

from chalkboard.api.result import Result

__all__ = ["Result"]


def vectors(u: Any = None, v: Any = None, *, lang: str = "en", **options: Any) -> Result:
    """⟨u,v⟩, the angle, and v projected on u: `.product`, `.degrees`, `.along`, `.remainder`."""
    return Result("vectors", lang, options | {"u": u, "v": v})


def gram_schmidt(vectors: Any = None, *, lang: str = "en", **options: Any) -> Result:
    """Orthogonalises rows, or `functions`: `.rank`, `.orthogonal`, `.orthonormal`, `.r`."""
    return Result("gram_schmidt", lang, options | {"vectors": vectors})


def pseudoinverse(matrix: Any = None, b: Any = None, *, lang: str = "en", **options: Any) -> Result:
    """P⁺ and x = P⁺b: `.pinv`, `.rank`, `.null_space`, and with b also `.x`, `.fitted` and `.residual`."""
    return Result("pseudoinverse", lang, options | {"matrix": matrix, "b": b})


def hebb(patterns: Any = None, targets: Any = None, *, lang: str = "en", **options: Any) -> Result:
    """W = TPᵀ beside W = TP⁺, one pair to a row: `.hebb` and `.pinv`, each with `.weights` and `.outputs`."""
    return Result("hebb", lang, options | {"patterns": patterns, "targets": targets})


def recall(pictures: Any = None, *, lang: str = "en", **options: Any) -> Result:
    """Stores (pictures, rows, columns) of ink above 0, and recalls a damaged one: `.probe`, `.recalls`."""
    return Result("recall", lang, options | {"pictures": pictures})


def perceptron(points: Any = None, labels: Any = None, *, lang: str = "en", **options: Any) -> Result:
    """w ← w + ρ Σ y_k x_k over the mistakes: `.w`, `.weights`, `.ending`, and the verdict's `.kind`."""
    return Result("perceptron", lang, options | {"points": points, "labels": labels})


def xor(hidden: Any = None, output: Any = None, *, lang: str = "en", **options: Any) -> Result:
    """A 2-2-1 network with these weights, bias first, on the four corners: `.outputs`, `.correct`."""
    return Result("xor", lang, options | {"hidden": hidden, "output": output})


def descent(hessian: Any = None, d: Any = None, *, lang: str = "en", **options: Any) -> Result:
    """Descends ½wᵀAw + dᵀw, or learns from `patterns`: `.w`, `.points`, `.minimum`, `.rate_limit`."""
    return Result("descent", lang, options | {"hessian": hessian, "d": d})


def backprop(x: Any = None, t: Any = None, *, lang: str = "en", **options: Any) -> Result:
    """One step from `w1`, `b1`, `w2`, …: `.outputs`, `.loss`, `.gradients`, and `.updated`, biases first."""
    return Result("backprop", lang, options | {"x": x, "t": t})


def mlp(points: Any = None, labels: Any = None, *, lang: str = "en", **options: Any) -> Result:
    """Trains on these points, or on a built-in `dataset`: `.solved`, `.losses`, `.scores`, `.weights(-1)`."""
    return Result("mlp", lang, options | {"points": points, "labels": labels})
