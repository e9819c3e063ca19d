"""Sets of pictures to start from, as arrays of ±1 shaped (pictures, rows, columns)."""

import numpy as np

from algorithms.numbers import Array

DRAWN = {
    "digits": """
        ..###.. ...#... ..###.. .####.. ....#.. .#####.
        .#...#. ..##... .#...#. .....#. ...##.. .#.....
        .#...#. ...#... .....#. .....#. ..#.#.. .####..
        .#...#. ...#... ....#.. ..###.. .#..#.. .....#.
        .#...#. ...#... ...#... .....#. .#####. .....#.
        .#...#. ...#... ..#.... .....#. ....#.. .#...#.
        ..###.. ..###.. .#####. .####.. ....#.. ..###..""",
    "letters": """
        ...#... #####.. ..####. #####.. ######.
        ..#.#.. #....#. .#....# #....#. #......
        .#...#. #....#. #...... #.....# #......
        #.....# #####.. #...... #.....# #####..
        ####### #....#. #...... #.....# #......
        #.....# #....#. .#....# #....#. #......
        #.....# #####.. ..####. #####.. ######.""",
    "hangul": """
        ....... ....... ....... .#####. ....... ...#...
        .#####. .#..... .#####. .....#. .#####. ...#...
        .....#. .#..... .#..... .....#. .#...#. ...#...
        .....#. .#..... .#..... .#####. .#...#. ..#.#..
        .....#. .#..... .#..... .#..... .#...#. ..#.#..
        .....#. .#####. .#####. .#..... .#####. .#...#.
        ....... ....... ....... .#####. ....... #.....#""",
}


def drawn(name: str) -> Array:
    """One of the sets above."""
    rows = [
        [[1 if c == "#" else -1 for c in word] for word in line.split()]
        for line in DRAWN[name].strip().splitlines()
    ]
    return np.array(rows).transpose(1, 0, 2)


def orthogonal() -> Array:
    """Six rows of the 64 × 64 Hadamard matrix, whose entry (i, j) is the parity of i AND j."""
    rows = np.array([4, 32, 36, 2, 16, 18])[:, None]
    return np.where(np.bitwise_count(rows & np.arange(64)) % 2, -1, 1).reshape(-1, 8, 8)


def correlated(shape: tuple[int, ...], correlation: float, seed: int) -> Array:
    """Each copies a common parent's pixel with probability (1 + √c)/2, so two agree on average by c."""
    rng = np.random.default_rng(seed)
    parent = rng.choice([-1, 1], shape[1:])
    return np.where(rng.random(shape) < (1 + correlation**0.5) / 2, parent, -parent)


def resized(pictures: Array, side: int) -> Array:
    """Square pictures of this side, each pixel taken from the nearest old one."""
    rows, columns = (((np.arange(side) + 0.5) * old / side).astype(int) for old in pictures.shape[1:])
    return pictures[:, rows][:, :, columns]
