"""The inputs that the perceptron and the trainer share, so that data can travel between them."""

from chalkboard.links.fields import Integer, Names
from chalkboard.notation.samples import MAX_CLASSES

MAX_FEATURES = 50

LABELS = Names("labels", upright=True, optional=True)
COLUMNS = Names("columns", optional=True)
BRUSH = Integer("brush", "1", 1, MAX_CLASSES)
