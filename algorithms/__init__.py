"""The mathematics of the course: numbers in, frozen records out.

Read it in this order. Each module's core is the function named here.

 1. vectors        `project`          inner products, angles and projections
 2. gram_schmidt   `orthogonalise`    the same projection, taken away again and again
 3. elimination    `pivots`           row reduction, which gives ranks and inverses
 4. pseudoinverse  `pseudoinverse`    the best answer to Px = b, for any P; `fitting` uses it on tables
 5. associator     `hebb_rule`        a memory in one matrix; `recall` and `hopfield` use it on pictures
 6. perceptron     `perceptron_rule`  learning a line; `separability` says when one exists
 7. optimisers     `descent`, `momentum`, `adam`
 8. descent        `go_downhill`, `lms` on a hill whose shape `quadratics` gives
 9. network        `forward`, `backward`, with `activations` and `losses`
10. backprop       `one_step`         both of them, once
11. training       `descend`          the loop that joins them

Integers and fractions are worked exactly, and floats as floats. `numbers`, `surds` and `arguments`
make that so, and can be left until last.
"""
