"""Gradient descent, in JAX: on a GPU where there is one, and otherwise on the CPU."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from v2t_models.arrays import Floats
from v2t_models.neural.architecture import DILATIONS, WIDTH, Array, Weights, logits
from v2t_models.neural.batches import PICTURES, STRETCHES, Batch
from v2t_models.neural.heads import Heads, tied

_PEAK_RATE = 4e-3
_WEIGHT_DECAY = 0.1
_DROPOUT = 40 / 256
_SMOOTHING = 0.05
_WORD_LOSS = 3.0
_MOST_SEGMENTS = 12
_OPTIMISER = optax.chain(optax.scale_by_adam(b2=0.98), optax.add_decayed_weights(_WEIGHT_DECAY))


class _Fixed(NamedTuple):
    projection: Array
    general_class: Array
    words: Array
    """(states, words): 1 where the state belongs to the word. Word 0 stands for every general state."""


def fitted(
    weights: Weights,
    heads: Heads,
    projection: Floats,
    batches: Iterator[Batch],
    steps: int,
    rng: np.random.Generator,
    after_step: Callable[[], None],
) -> Weights:
    """AdamW, with a rate that rises briefly and falls to nothing."""
    word_of = heads.units.word_of
    fixed = jax.device_put(
        _Fixed(projection, heads.general_class, np.eye(word_of.max() + 1, dtype=np.float32)[word_of])
    )
    done = (np.arange(steps) + 0.5) / steps
    rates = (_PEAK_RATE * np.minimum(20 * done, 1) * (1 + np.cos(np.pi * done)) / 2).astype(np.float32)
    weights = jax.tree.map(jnp.array, weights)
    state = _OPTIMISER.init(weights)
    for rate, batch in zip(rates, batches, strict=False):
        # JAX's own random numbers would cost more on a CPU than the convolutions do.
        shape = len(DILATIONS) + 1, STRETCHES, PICTURES, WIDTH
        dice = np.frombuffer(rng.bytes(int(np.prod(shape))), np.uint8).reshape(shape)
        weights, state = _step(weights, state, fixed, batch, dice, rate)
        weights["output"].block_until_ready()  # Or batches would pile up, and progress would run ahead.
        after_step()
    return {name: np.array(value) for name, value in weights.items()}


@jax.jit(donate_argnums=(0, 1))
def _step(
    weights: Weights, state: Any, fixed: _Fixed, batch: Batch, dice: Array, rate: Array
) -> tuple[Weights, Any]:
    updates, state = _OPTIMISER.update(jax.grad(_loss)(weights, fixed, batch, dice), state, weights)
    return jax.tree.map(lambda weight, update: weight - rate * update, weights, updates), state


def _loss(weights: Weights, fixed: _Fixed, batch: Batch, dice: Array) -> Array:
    dropout = (dice >= 256 * _DROPOUT) / (1 - _DROPOUT)
    outputs = logits(weights, batch.pixels @ fixed.projection, batch.parameters, dropout)
    own, general = map(jax.nn.log_softmax, tied(outputs, fixed.general_class))
    known, states = batch.states >= 0, jnp.maximum(batch.states, 0)
    frames = _cross_entropy(own, states) + _cross_entropy(general, fixed.general_class[states])
    words = _word_loss(jnp.log(jnp.exp(own) @ fixed.words + 1e-7), fixed.words.argmax(axis=1)[states], known)
    return (frames * known).mean() + _WORD_LOSS * words


def _cross_entropy(log_posteriors: Array, targets: Array) -> Array:
    right = jnp.take_along_axis(log_posteriors, targets[..., None], axis=-1)[..., 0]
    return -(1 - _SMOOTHING) * right - _SMOOTHING * log_posteriors.mean(axis=-1)


def _word_loss(log_posteriors: Array, words: Array, known: Array) -> Array:
    """The cross entropy of whole words, with evidence summed over their frames as the decoder sums it.

    Frame by frame, most of the loss is about timing. This term is only about which word it is.
    """
    segment = jnp.cumsum(jnp.diff(words, axis=1, prepend=words[:, :1]) != 0, axis=1)
    member = jax.nn.one_hot(segment, _MOST_SEGMENTS).mT * known[:, None]
    frames = member.sum(axis=-1, keepdims=True) + 1e-3
    targets = member @ jax.nn.one_hot(words, log_posteriors.shape[-1]) / frames
    evidence = 0.3 * (member @ log_posteriors) / jnp.sqrt(frames)
    return -(jax.nn.log_softmax(evidence) * targets).sum() / (targets.sum() + 1e-3)
