"""A Q-network: a multilayer perceptron from an observation to each rank's expected return. Training only."""

from itertools import pairwise

import numpy as np

from fifteentwo.engine.kernels import Array
from fifteentwo.engine.kernels.rank_multisets import RANK_COUNT

INPUT_SCALE = 4
"""Observations are bytes, and this value encodes an input of 1.0, such as all four cards of a rank."""
_HIDDEN_SIZES = (128, 128)
_MINIBATCH_SIZE, _LEARNING_RATE = 4096, 0.001


class QNetwork:
    def __init__(self, input_count: int, rng: np.random.Generator) -> None:
        self.layers = [
            (rng.uniform(-1, 1, (fan_in + 1, fan_out)) / fan_in**0.5).astype(np.float32)
            for fan_in, fan_out in pairwise((input_count, *_HIDDEN_SIZES, RANK_COUNT))
        ]
        """The weight matrices. The last row of each is its bias."""

    def predict(self, observations: Array) -> Array:
        """Return the Q-values `[observation, rank]`."""
        return self._compute_activations(observations)[-1]

    def fit(self, transitions: Array, update_count: int, rng: np.random.Generator) -> None:
        """Regress Q(observation, rank) on the returns of `transitions`, with `update_count` steps of Adam."""
        first_moments, second_moments = ([np.zeros_like(layer) for layer in self.layers] for _ in range(2))
        for step in range(1, update_count + 1):
            minibatch = transitions.take(rng.integers(len(transitions), size=_MINIBATCH_SIZE))
            gradients = self.compute_gradients(minibatch)
            step_size = _LEARNING_RATE * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
            for layer, gradient, first_moment, second_moment in zip(
                self.layers, gradients, first_moments, second_moments, strict=True
            ):
                first_moment += 0.1 * (gradient - first_moment)
                second_moment += 0.001 * (gradient**2 - second_moment)
                layer -= step_size * first_moment / (np.sqrt(second_moment) + 1e-4)

    def compute_gradients(self, transitions: Array) -> list[Array]:
        """Return each layer's gradient of half the squared error on `transitions`, by backpropagation."""
        *activations, q_values = self._compute_activations(transitions["observation"])
        is_taken = transitions["rank"][:, None] == np.arange(RANK_COUNT)
        errors = (q_values - transitions["return"][:, None]) * is_taken
        gradients = []
        for layer, activation in zip(self.layers[::-1], activations[::-1], strict=True):
            gradients.append(np.vstack([activation.T @ errors, errors.sum(axis=0)]))
            if layer is not self.layers[0]:
                errors = errors @ layer[:-1].T
                errors *= activation > 0
        return gradients[::-1]

    def _compute_activations(self, observations: Array) -> list[Array]:
        """Return the scaled `observations`, each hidden layer's ReLU output, and the linear output."""
        activations = [observations * np.float32(1 / INPUT_SCALE)]
        for layer in self.layers:
            output = activations[-1] @ layer[:-1]
            output += layer[-1]
            activations.append(output if layer is self.layers[-1] else np.maximum(output, 0, out=output))
        return activations
