from chalkboard.links.fields import Vector
from chalkboard.links.spec import Spec

X = Vector("x", "[-1,1]", max_columns=2)
W = Vector("w", "[-2,1,1]", max_columns=3)

SPEC = Spec("home", (X, W), examples={"neuron": {}})
