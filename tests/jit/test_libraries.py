"""Functions that other projects wrote in NumPy give their usual answers."""

import importlib

import numpy as np
import pytest

import lanefuse as lf
from tests.support.rigs import require_module
from tests.support.sameness import assert_alike

pytestmark = pytest.mark.usefixtures("all_traced")

RNG = np.random.default_rng(0)
RGB, OTHER = RNG.uniform(0.05, 0.95, (2, 200, 180, 3))
GREY, NOISY = RGB[..., 0].copy(), OTHER[..., 0].copy()
U, V = RNG.uniform(0.05, 0.95, (2, 70_000))
TABLE = RNG.normal(size=(2000, 20))
LABELS = (V > 0.5).astype(int)

CALLS = {
    "skimage.color": {
        **dict.fromkeys(
            [
                "rgb2hsv",
                "hsv2rgb",
                "rgb2xyz",
                "xyz2rgb",
                "rgb2lab",
                "xyz2lab",
                "xyz2luv",
                "rgb2hed",
                "rgb2ycbcr",
                "lab2lch",
                "lch2lab",
            ],
            (RGB,),
        ),
        **dict.fromkeys(
            ["deltaE_cie76", "deltaE_ciede94", "deltaE_ciede2000", "deltaE_cmc"],
            (RGB * 100, OTHER * 100),
        ),
    },
    "skimage.exposure": {
        "adjust_gamma": (GREY, 2.2),
        "adjust_log": (GREY,),
        "adjust_sigmoid": (GREY,),
        "rescale_intensity": (GREY,),
    },
    "skimage.metrics": {
        "mean_squared_error": (GREY, NOISY),
        "normalized_root_mse": (GREY, NOISY),
        "peak_signal_noise_ratio": (GREY, NOISY),
    },
    "skimage.restoration": {"denoise_tv_chambolle": (GREY,)},
    "skimage.feature": {"corner_harris": (GREY,), "corner_shi_tomasi": (GREY,)},
    "skimage.transform": {"integral_image": (GREY,)},
    "scipy.special": {"softmax": (TABLE, 1), "logsumexp": (TABLE, 1)},
    "scipy.stats": {"zscore": (TABLE,), "gmean": (U,), "circmean": (U,)},
    "scipy.integrate": {"cumulative_trapezoid": (U,), "simpson": (U,)},
    "scipy.optimize": {"rosen": (U,), "rosen_der": (U,)},
    "scipy.signal": {"gausspulse": (U / 1000,), "chirp": (U, 1, 1, 2)},
    "scipy.spatial.distance": {
        "braycurtis": (U, V),
        "canberra": (U, V),
        "jensenshannon": (U, V),
    },
    "sklearn.metrics": {
        "mean_absolute_percentage_error": (U, V),
        "r2_score": (U, V),
        "log_loss": (LABELS, U),
    },
    "sklearn.utils.extmath": {"softmax": (TABLE,), "weighted_mode": (LABELS, U)},
    "sklearn.preprocessing": {"scale": (TABLE,)},
    "astropy.coordinates": {"angular_separation": (U, V, V, U)},
    "astropy.stats": {
        "biweight_location": (U,),
        "biweight_midvariance": (U,),
        "circvar": (U,),
        "mad_std": (U,),
    },
}


@pytest.mark.parametrize(
    "module, name", [(module, name) for module in CALLS for name in CALLS[module]]
)
@pytest.mark.thorough
def test_the_answers_are_the_usual_ones(module, name):
    require_module(module.partition(".")[0])
    function, args = getattr(importlib.import_module(module), name), CALLS[module][name]
    before = lf.cache_stats()
    got = lf.jit(function)(*args)
    expected = function(*args)
    # Differences cancel, so a last place counts at the scale of the largest result.
    assert_alike(got, expected, tolerance=max(1, np.abs(expected).max()))
    assert lf.cache_stats() != before, "no kernel ran"
