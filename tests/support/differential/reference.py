"""What a smooth program's values and derivatives are, by NumPy alone."""

import numpy as np

from .namespaces import COMPLEX_STEP, NUMPY

FLOATS = 0, 1, 2  # the arguments that have gradients
TOLERANCE = 1e-9
# Rounding the arguments differently must move the oracle by less than this share of that.
STEADINESS = 1e-2
COMPLEX_STEP_SIZE = 1e-100


def values_of(results, arguments):
    """All that a caller can see after a call."""
    return [np.array(value) for value in (*results, *arguments[:3])]


def assert_close(actual, expected, tolerance):
    """Relative to the largest value, if that is over 1."""
    assert np.shape(actual) == np.shape(expected)
    scale = np.fmax.reduce(np.abs(expected), None, initial=1)
    if not np.all(np.abs(actual - expected) <= tolerance * scale):  # which is quicker
        np.testing.assert_allclose(actual, expected, 0, tolerance * scale)


class Oracle:
    """A call of a smooth program, in NumPy alone."""

    def __init__(self, subject, call):
        self._function, self._loss = (
            subject.define(NUMPY)[0],
            subject.define(COMPLEX_STEP)[1],
        )
        self.call, self.apart = call, call._replace(overlaps=False)
        rng = np.random.default_rng([call.seed, 1])
        shapes = [array.shape for array in call.arguments()[:3]]
        self.direction, self.other_direction = (
            [rng.normal(size=shape) for shape in shapes] for _ in range(2)
        )
        self.values, self.slope = self._values(1), self._slope(1, 0)
        nudge = 1 + 2.0**-50
        try:
            for nudged, value in zip(self._values(nudge), self.values, strict=True):
                assert_close(nudged, value, TOLERANCE * STEADINESS)
            assert_close(self._slope(nudge, 0), self.slope, TOLERANCE * STEADINESS)
            self.is_steady = bool(np.isfinite(self.slope))
        except AssertionError:
            self.is_steady = False

    def check_values(self, values):
        for actual, expected in zip(values, self.values, strict=True):
            assert_close(actual, expected, TOLERANCE)

    def check_gradients(self, gradients):
        assert_close(self.along(gradients, self.direction), self.slope, TOLERANCE)

    def check_second_derivatives(self, gradients):
        """Those of the slope, against central differences where no kink lies between."""
        step = 2.0**-20
        ahead, behind = self._slope(1, step), self._slope(1, -step)
        curvature = (ahead - behind) / (2 * step)
        nearer = (self._slope(1, step / 2) - self._slope(1, -step / 2)) / step
        if abs(nearer - curvature) < 1e-7 * max(abs(curvature), 1):
            assert_close(self.along(gradients, self.other_direction), curvature, 1e-6)

    def along(self, gradients, direction):
        pairs = [*zip(map(np.asarray, gradients), direction, strict=True)]
        assert all(gradient.shape == step.shape for gradient, step in pairs)
        return sum(np.sum(gradient * step) for gradient, step in pairs)

    def _values(self, factor):
        arguments = self.call.arguments(
            lambda x: x * factor if x.dtype.kind == "f" else x
        )
        return values_of(self._function(*arguments), arguments)

    def _slope(self, factor, distance):
        arguments = self.apart.arguments()
        for at in FLOATS:
            arguments[at] = arguments[at] * factor + distance * self.other_direction[at]
            arguments[at] = arguments[at] + 1j * COMPLEX_STEP_SIZE * self.direction[at]
        return np.imag(self._loss(*arguments)) / COMPLEX_STEP_SIZE
