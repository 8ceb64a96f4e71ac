"""Fits a small network to handwritten digits, with lf.grad on plain NumPy code.

The data is E. Alpaydin and C. Kaynak's, from the UCI repository, as scikit-learn carries it.
"""

import time
from typing import Any

import numpy as np
from sklearn.datasets import load_digits

import lanefuse as lf

STEPS, RATE, MOMENTUM, DECAY = 300, 0.3, 0.9, 1e-4
Weights = dict[str, Any]


def scores(weights: Weights, images: Any) -> Any:
    hidden = np.tanh(images @ weights["first"] + weights["bias"])
    return hidden @ weights["second"]


def loss(weights: Weights, images: Any, digits: Any) -> Any:
    logits = scores(weights, images)
    logits = logits - logits.max(axis=1, keepdims=True)
    chances = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
    penalty = sum(np.sum(weight**2) for weight in weights.values())
    return DECAY * penalty - np.take_along_axis(chances, digits[:, None], 1).mean()


@lf.fuse
def step(weights: Weights, velocity: Weights, images: Any, digits: Any) -> Any:
    value, gradient = lf.value_and_grad(loss)(weights, images, digits)
    for name in weights:
        velocity[name][...] = MOMENTUM * velocity[name] - RATE * gradient[name]
        weights[name] += velocity[name]
    return value


def main() -> None:
    random, (images, digits) = np.random.default_rng(0), load_digits(return_X_y=True)
    images, is_test = images / 16, random.random(len(digits)) < 0.25
    shapes = {"first": (64, 48), "bias": (48,), "second": (48, 10)}
    weights = {name: random.normal(0, 0.1, shape) for name, shape in shapes.items()}
    velocity = {name: np.zeros(shape) for name, shape in shapes.items()}

    started, training = time.perf_counter(), (images[~is_test], digits[~is_test])
    for number in range(STEPS):
        value = step(weights, velocity, *training)
        if number % 50 == 0:
            print(f"step {number}: loss {value:.4f}")
    is_right = scores(weights, images[is_test]).argmax(1) == digits[is_test]
    seconds = time.perf_counter() - started
    print(f"{is_right.mean():.1%} of unseen digits are right, after {seconds:.1f} s")


if __name__ == "__main__":
    main()
