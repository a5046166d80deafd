"""The training pipeline, which generates every array of `tables.npz` from the rules and one seed.

The tables are mutually dependent: discards depend on win probabilities, those on pegging, and pegging on the
keeps. They are therefore computed by fixed-point iteration, in rounds, from nearly uninformed initial values.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from fifteentwo.engine.kernels import DEALER, PONE, Array
from fifteentwo.engine.kernels.discard_evaluation import DEALER_PEG_BINS, PONE_PEG_BINS
from fifteentwo.engine.kernels.opponent_inference import PADDED_DISCARD_COUNT, PROBABILITY_SCALE
from fifteentwo.engine.kernels.opponent_policies import NEUTRAL_RISK_LEVEL
from fifteentwo.engine.kernels.rank_multisets import DISCARD_COUNT, KEEP_COUNT
from fifteentwo.engine.tables import BUCKET_BOUNDS, MAX_NEEDED, Tables, get_bucket, get_table_key, is_endgame
from fifteentwo.engine.training import (
    discard_priors,
    pegging_models,
    policy_distillation,
    scoring_tables,
    search_corrections,
    self_play,
    win_probability,
)
from fifteentwo.rules import DECK
from fifteentwo.rules.scoring import MAX_HAND_POINTS

SEED = 152

type ProgressTracker = Callable[[Iterable[Any], str, int], Iterable[Any]]
"""Takes items, a description and the item count, and yields the items while it displays progress."""
type _ParallelMap = Callable[[Callable[[Any], Any], Sequence[Any], str], list[Any]]
"""Takes a function, items and a description, and returns the function's result for each item."""


class TrainingRound(NamedTuple):
    """The sample sizes of one iteration."""

    searched_hands: int
    """The hands searched for policy distillation."""
    simulations_per_keep: int
    """The pegging simulations of each keep in each score bucket."""
    sampled_hands: int
    """The hands simulated for the win probabilities in each score bucket."""
    applies_corrections: bool = False
    """Whether a search corrects each keep's pegging model. Only the last round should."""
    self_play_batches: int = 0
    """The batches of episodes for each generation of each Q-network."""


ROUNDS = (
    TrainingRound(0, 20, 1000),
    TrainingRound(3000, 40, 2000, self_play_batches=18),
    TrainingRound(33_000, 300, 15_000, applies_corrections=True),
)

_ENSEMBLE_SIZE = 8
_BUCKET_SCORES = list(product((1, 2, 3, 4, 6, 10, 16, 70), (1, 2, 3, 4, 5, 8, 16, 74)))
"""The `points_needed` that represents each score bucket."""
_ROLE_SCORES = list(product((PONE, DEALER), _BUCKET_SCORES))
_MIDGAME = _BUCKET_SCORES[-1]
_MIN_MIDGAME_LIKE_NEEDED = 8
"""This many points are seldom pegged, so from here up a keep is played almost as in the midgame."""
_MIDGAME_SAMPLE_FACTOR = 20
"""Most of a game is in one bucket, which gets this many times the samples."""
_MIN_UNDERDOG_PROBABILITY = 0.04
"""An endgame bucket is not searched if either player's win probability is below this."""


def build_arrays(
    track_progress: ProgressTracker, job_count: int, rounds: Sequence[TrainingRound] = ROUNDS
) -> dict[str, Array]:
    """Run `rounds` on `job_count` threads. Return the arrays by name, which do not depend on `job_count`."""
    rng, arrays, examples = np.random.default_rng(SEED), _create_initial_arrays(), []
    with ThreadPoolExecutor(job_count) as executor:
        for round_number, config in enumerate(rounds, 1):
            parallel_map = partial(
                _map_with_progress, executor, track_progress, f"Round {round_number} of {len(rounds)}"
            )
            if config.self_play_batches:
                _update_self_play_policy(arrays, config, rng, parallel_map)
            if config.searched_hands:
                collect_examples = partial(policy_distillation.collect_search_examples, Tables(arrays))
                examples += parallel_map(
                    collect_examples, rng.spawn(config.searched_hands), "searching plays"
                )
                arrays["search_policy_values"] = policy_distillation.fit_policies(
                    np.concatenate(examples), rng
                )
            _update_pegging_models(arrays, config, parallel_map)
            _update_discard_priors(arrays, parallel_map)
            _update_win_probabilities(arrays, config, rng, parallel_map)
            if config.applies_corrections:
                _update_endgame_corrections(arrays, parallel_map)
    return arrays


def _map_with_progress(
    executor: ThreadPoolExecutor,
    track_progress: ProgressTracker,
    title: str,
    function: Callable[[Any], Any],
    items: Sequence[Any],
    description: str,
) -> list[Any]:
    return list(track_progress(executor.map(function, items), f"{title}: {description}", len(items)))


def _create_initial_arrays() -> dict[str, Array]:
    needed, component_count = np.arange(MAX_NEEDED + 1), pegging_models.COMPONENT_COUNT
    key_shape = (len(BUCKET_BOUNDS[PONE]) + 1, len(BUCKET_BOUNDS[DEALER]) + 1, 2)
    uniform_splits = PROBABILITY_SCALE // 15 * (np.arange(PADDED_DISCARD_COUNT) < DISCARD_COUNT)
    return scoring_tables.build_pile_automaton()._asdict() | {
        "show_points": scoring_tables.build_show_points(),
        "win_probabilities": (0.5 + np.subtract.outer(needed, needed) / (2.5 * MAX_NEEDED)).astype(
            np.float32
        ),
        "risk_levels": np.full(
            (2, MAX_NEEDED + 1, MAX_NEEDED + 1, MAX_HAND_POINTS + 1), NEUTRAL_RISK_LEVEL, np.int8
        ),
        "search_policy_values": policy_distillation.create_initial_policies(),
        "self_play_policy_values": policy_distillation.create_initial_policies()[NEUTRAL_RISK_LEVEL],
        "keep_log_weights": np.zeros((*key_shape, 2, KEEP_COUNT), np.int16),
        "discard_log_weights": np.zeros((*key_shape, DISCARD_COUNT), np.int16),
        "opening_discard_priors": np.tile(uniform_splits, (2, KEEP_COUNT, 1)).astype(np.uint8),
        "pegging_components": np.zeros(
            (*key_shape, component_count + 1, PONE_PEG_BINS * DEALER_PEG_BINS), np.float16
        ),
        "pegging_coefficients": np.zeros((*key_shape, KEEP_COUNT, component_count), np.int8),
        "pegging_corrections": np.zeros((*key_shape, KEEP_COUNT), np.int8),
    }


def _get_sample_count(base_count: int, points_needed: tuple[int, int]) -> int:
    return base_count * _MIDGAME_SAMPLE_FACTOR if points_needed == _MIDGAME else base_count


def _update_self_play_policy(
    arrays: dict[str, Array], config: TrainingRound, rng: np.random.Generator, parallel_map: _ParallelMap
) -> None:
    tables, batch_count = Tables(arrays), config.self_play_batches
    train_network = partial(self_play.train_network, tables, batch_count)
    networks = parallel_map(train_network, rng.spawn(_ENSEMBLE_SIZE), "training Q-networks")
    collect_examples = partial(self_play.collect_ensemble_examples, tables, networks)
    examples = parallel_map(collect_examples, rng.spawn(2 * batch_count), "sampling the ensemble")
    feature_values = policy_distillation.fit_policies(np.concatenate(examples), rng)[0]
    arrays["self_play_policy_values"] = self_play.add_rank_biases(feature_values)


def _update_pegging_models(
    arrays: dict[str, Array], config: TrainingRound, parallel_map: _ParallelMap
) -> None:
    tables = Tables(arrays)
    tilts = {
        role: _compute_midgame_tilts(tables, role, config, parallel_map)
        for role in (PONE, DEALER)
        if config.applies_corrections
    }

    def build_model(role_score: tuple[int, tuple[int, int]]) -> tuple[Array, Array]:
        role, points_needed = role_score
        sample_count = _get_sample_count(config.simulations_per_keep, points_needed)
        distributions = pegging_models.estimate_distributions(tables, role, points_needed, sample_count)
        is_tilted = tilts and min(points_needed) >= _MIN_MIDGAME_LIKE_NEEDED
        return pegging_models.compress_distributions(
            distributions * tilts[role] if is_tilted else distributions
        )

    models = parallel_map(build_model, _ROLE_SCORES, "simulating pegging")
    _store_by_key(arrays, ("pegging_components", "pegging_coefficients"), models)


def _compute_midgame_tilts(
    tables: Tables, role: int, config: TrainingRound, parallel_map: _ParallelMap
) -> Array:
    search_keep = partial(search_corrections.search_net_pegging, tables, role, _MIDGAME)
    searched_means = parallel_map(search_keep, range(KEEP_COUNT), "searching each keep")
    sample_count = _get_sample_count(config.simulations_per_keep, _MIDGAME)
    distributions = pegging_models.estimate_distributions(tables, role, _MIDGAME, sample_count)
    return search_corrections.compute_tilts(distributions, np.array(searched_means))


def _update_discard_priors(arrays: dict[str, Array], parallel_map: _ParallelMap) -> None:
    tables = Tables(arrays)
    log_weights = parallel_map(
        lambda role_score: discard_priors.compute_log_weights(tables, *role_score),
        _ROLE_SCORES,
        "weighting discards",
    )
    compute_opening_prior = partial(discard_priors.compute_opening_prior, tables)
    opening_priors = parallel_map(compute_opening_prior, (PONE, DEALER), "discarding from every deal")
    _store_by_key(arrays, ("keep_log_weights", "discard_log_weights"), log_weights)
    arrays["opening_discard_priors"] = np.stack(opening_priors)


def _store_by_key(
    arrays: dict[str, Array], names: tuple[str, str], results: list[tuple[Array, Array]]
) -> None:
    """Write `results`, one pair for each of `_ROLE_SCORES`, into the two `arrays` called `names`."""
    for (role, points_needed), pair in zip(_ROLE_SCORES, results, strict=True):
        for name, values in zip(names, pair, strict=True):
            arrays[name][get_table_key(role, points_needed)] = values


def _update_win_probabilities(
    arrays: dict[str, Array], config: TrainingRound, rng: np.random.Generator, parallel_map: _ParallelMap
) -> None:
    """Apply backward induction. Every hand scores, so each score depends only on scores nearer the target."""
    tables, deck = Tables(arrays), np.arange(len(DECK), dtype=np.int8)
    decks = rng.permuted(np.tile(deck, (_get_sample_count(config.sampled_hands, _MIDGAME), 1)), axis=1)

    def simulate_bucket(points_needed: tuple[int, int]) -> Array:
        sample_count = _get_sample_count(config.sampled_hands, points_needed)
        return win_probability.simulate_hands(tables, points_needed, decks[:sample_count])

    samples = parallel_map(simulate_bucket, _BUCKET_SCORES, "simulating hands")
    trajectories = dict(zip(map(get_bucket, _BUCKET_SCORES), samples, strict=True))
    probabilities = np.zeros_like(arrays["win_probabilities"])
    for needed in sorted(product(range(1, MAX_NEEDED + 1), range(1, MAX_NEEDED + 1)), key=sum):
        probabilities[needed] = win_probability.compute_backup(
            probabilities, trajectories[get_bucket(needed)], *needed
        )
    arrays["win_probabilities"] = probabilities
    arrays["risk_levels"] = win_probability.compute_risk_levels(
        probabilities, trajectories[get_bucket(_MIDGAME)]
    )


def _update_endgame_corrections(arrays: dict[str, Array], parallel_map: _ParallelMap) -> None:
    """Must run last, because the corrections measure the combined error of all the other tables."""
    tables = Tables(arrays)
    role_scores = [
        (role, points_needed)
        for role, points_needed in _ROLE_SCORES
        if is_endgame(points_needed)
        and _MIN_UNDERDOG_PROBABILITY
        < tables.win_probabilities[points_needed]
        < 1 - _MIN_UNDERDOG_PROBABILITY
    ]
    results = parallel_map(
        lambda role_score: search_corrections.compute_corrections(tables, *role_score),
        role_scores,
        "searching endgames",
    )
    for (role, points_needed), corrections in zip(role_scores, results, strict=True):
        arrays["pegging_corrections"][get_table_key(role, points_needed)] = corrections
