import numpy as np

import lanefuse as lf


def test_an_argument_that_is_named_twice_gets_its_gradient_twice():
    x = np.arange(3.0)
    gradient = lf.grad(lambda x: (x * x).sum(), (0, -1))
    for function in gradient, lf.fuse(gradient), lf.fuse(gradient, dynamic=True):
        np.testing.assert_array_equal(function(x), [2 * x, 2 * x])
