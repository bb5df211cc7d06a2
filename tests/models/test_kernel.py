import numpy as np

from v2t_models.kernel import kernel


def summed(values):
    total = np.float32(0)
    for index in range(len(values)):
        total += values[index] * values[index] / np.float32(3)
    return total


def test_a_kernel_rounds_exactly_as_it_is_written():
    values = np.random.default_rng(0).lognormal(0, 2, 1000).astype(np.float32)
    assert kernel(summed)(values) == summed(values)
