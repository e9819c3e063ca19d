"""The mathematics of the course: numbers in, frozen records out.

Read it in this order. Each module's core is the function named here.

 1. vectors        `project`          inner products, angles and projections
 2. gram_schmidt   `orthogonalise`    the same projection, taken away again and again
 3. elimination    `pivots`           row reduction, which gives ranks and inverses
 4. pseudoinverse  `pseudoinverse`    the best answer to Px = b, for any P; `fitting` uses it on tables
 5. associator     `hebb_rule`        a memory in one matrix; `recall` uses it on pictures
 6. perceptron     `perceptron_rule`  learning a line; `separability` says when one exists
 7. network        `forward`, `backward`, with `activations` and `losses`
 8. optimisers     `descent`, `momentum`, `adam`
 9. training       `descend`          the loop that joins them

Integers and fractions are worked exactly, and floats as floats. `numbers`, `surds` and `arguments`
make that so, and can be left until last.
"""
