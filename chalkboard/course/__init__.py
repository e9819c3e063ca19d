"""The guided path: a few tasks for each page, in the order of the course. text/*/course.toml words them."""

from chalkboard.course import learning, memory, vectors

TASKS = vectors.TASKS | memory.TASKS | learning.TASKS
