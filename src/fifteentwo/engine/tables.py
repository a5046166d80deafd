"""Loading and saving the precomputed tables, which `fifteentwo build-tables` generates from the rules.

`points_needed` is always the pair (pone's, dealer's).
"""

from bisect import bisect_left
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_LZMA, ZipFile, ZipInfo

import numpy as np

from fifteentwo.engine.kernels import DEALER, PONE, Array
from fifteentwo.engine.kernels.discard_evaluation import PeggingModel
from fifteentwo.engine.kernels.opponent_inference import DEAL_COUNT, DiscardPrior, build_discard_prior
from fifteentwo.engine.kernels.opponent_policies import PolicyPrior, compute_policy_weights
from fifteentwo.engine.kernels.pegging_state import PileAutomaton
from fifteentwo.engine.kernels.rank_multisets import (
    DISCARD_COUNT,
    FIRST_DISCARD,
    KEEP_COUNT,
    MULTIPLICITY,
    RANK_COUNT,
)
from fifteentwo.rules.scoring import HEELS_POINTS

TABLES_PATH = Path(__file__).with_name("tables.npz")

MAX_NEEDED = 121
BUCKET_BOUNDS = ((1, 2, 3, 4, 7, 12, 21), (1, 2, 3, 4, 6, 10, 22))
"""By role, the inclusive upper bound on points needed of each range but the last. A score bucket is one range
for each role; discarding and pegging vary little within it."""
ENDGAME_BOUNDS = BUCKET_BOUNDS[PONE][-1], BUCKET_BOUNDS[DEALER][-1]

LOG_WEIGHT_STEP = 0.125
"""The quantization step of the logarithms of keep and discard weights."""
POLICY_VALUE_STEP = 1 / 80
"""The quantization step of the policies' feature values, in points."""
_POLICY_PRIOR, _ENDGAME_POLICY_PRIOR = (0.16, 0.8, 0.04), (0.5, 0.46, 0.04)
"""More players take the score into account in the endgame."""
_OPENING_PRIOR_WEIGHT = 0.65
"""The probability that the opponent discards near the end of a game exactly as at 0–0."""
_DISCARD_PRIOR_CACHE_SIZE = 24
"""Caching all 128 would take 23 MB, and computing one takes 0.5 ms."""

type TableKey = tuple[int, int, int]
"""The score bucket's two indexes, then the role."""


def get_bucket(points_needed: tuple[int, int]) -> tuple[int, int]:
    """Return the index of the range of `BUCKET_BOUNDS` that contains each of `points_needed`."""
    return (
        bisect_left(BUCKET_BOUNDS[PONE], points_needed[PONE]),
        bisect_left(BUCKET_BOUNDS[DEALER], points_needed[DEALER]),
    )


def get_table_key(role: int, points_needed: tuple[int, int]) -> TableKey:
    return (*get_bucket(points_needed), role)


def is_endgame(points_needed: tuple[int, int]) -> bool:
    """Return whether both players can plausibly score their `points_needed` in this hand."""
    return points_needed[PONE] <= ENDGAME_BOUNDS[PONE] and points_needed[DEALER] <= ENDGAME_BOUNDS[DEALER]


class Tables:
    """The `arrays` of `tables.npz`, decoded into the kernels' types."""

    def __init__(self, arrays: dict[str, Array]) -> None:
        self.arrays = arrays
        self.automaton = PileAutomaton(*(arrays[name] for name in PileAutomaton._fields))
        self.show_points = arrays["show_points"]
        """`[starter_rank, keep]`: the points for fifteens, pairs and runs."""
        self.win_probabilities = arrays["win_probabilities"]
        """`[pone_needed, dealer_needed]`: the dealer's win probability before the deal."""
        self.risk_levels = arrays["risk_levels"]
        """`[role, pone_needed, dealer_needed, own_show]`: the risk level of the search policy."""
        self.policy_weights = compute_policy_weights(
            arrays["search_policy_values"] * np.float32(POLICY_VALUE_STEP),
            arrays["self_play_policy_values"] * np.float32(POLICY_VALUE_STEP),
        )
        """`[policy, feature]`: the factor by which the feature multiplies a rank's weight."""
        self._pegging_components = arrays["pegging_components"].astype(np.float32)
        self._get_cached_discard_prior = lru_cache(_DISCARD_PRIOR_CACHE_SIZE)(self._build_discard_prior)

    def get_pegging_model(self, role: int, points_needed: tuple[int, int]) -> PeggingModel:
        key = get_table_key(role, points_needed)
        coefficients, corrections = self.arrays["pegging_coefficients"], self.arrays["pegging_corrections"]
        return PeggingModel(self._pegging_components[key], coefficients[key], corrections[key])

    def get_pegging_models(
        self, role: int, points_needed: tuple[int, int]
    ) -> tuple[PeggingModel, PeggingModel]:
        """Return the pegging model of `role` at `points_needed`, and after the dealer scores heels."""
        needed_after_heels = points_needed[PONE], points_needed[DEALER] - HEELS_POINTS
        return self.get_pegging_model(role, points_needed), self.get_pegging_model(role, needed_after_heels)

    def get_policy_prior(self, points_needed: tuple[int, int]) -> PolicyPrior:
        return _ENDGAME_POLICY_PRIOR if is_endgame(points_needed) else _POLICY_PRIOR

    def compute_split_weights(self, key: TableKey) -> tuple[Array, Array]:
        """Return the choice model's weights for `key`: `[is_flush, keep]`, and `[discard]`."""
        keep_logs, discard_logs = (
            self.arrays["keep_log_weights"][key],
            self.arrays["discard_log_weights"][key],
        )
        return np.exp(keep_logs * LOG_WEIGHT_STEP), np.exp(discard_logs * LOG_WEIGHT_STEP)

    def get_discard_prior(self, role: int, points_needed: tuple[int, int]) -> DiscardPrior:
        return self._get_cached_discard_prior(get_table_key(role, points_needed))

    def _build_discard_prior(self, key: TableKey) -> DiscardPrior:
        role = key[-1]
        opening_key = get_table_key(role, (MAX_NEEDED, MAX_NEEDED))
        mix = 0.0 if key == opening_key else 1 - _OPENING_PRIOR_WEIGHT
        opening_splits = self.arrays["opening_discard_priors"][role]
        prior = build_discard_prior(*self.compute_split_weights(key), get_deal_indexes(), opening_splits, mix)
        if key == opening_key:
            return prior
        opening_flushes = self._get_cached_discard_prior(opening_key).flush_probabilities
        return prior._replace(
            flush_probabilities=mix * prior.flush_probabilities + (1 - mix) * opening_flushes
        )


@cache
def get_deal_indexes() -> Array:
    """Return `[keep, discard]`: an index for their six ranks, or `DEAL_COUNT` if five are the same rank."""
    keeps, discards = MULTIPLICITY[:KEEP_COUNT], MULTIPLICITY[FIRST_DISCARD : FIRST_DISCARD + DISCARD_COUNT]
    powers = 7 ** np.arange(RANK_COUNT, dtype=np.int64)
    indexes = np.unique(np.add.outer(keeps @ powers, discards @ powers), return_inverse=True)[1]
    return np.where((keeps[:, None] + discards).max(axis=2) > 4, DEAL_COUNT, indexes).astype(np.int16)


def save_arrays(arrays: dict[str, Array], path: Path) -> None:
    """Write `arrays` to `path` as an LZMA-compressed `.npz`, without timestamps so as to be reproducible."""
    with ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            content = BytesIO()
            np.save(content, array + 0)  # Adding 0 normalizes the negative zeros that rounding produces.
            archive.writestr(ZipInfo(f"{name}.npy"), content.getvalue(), ZIP_LZMA)


@cache
def load_tables() -> Tables:
    """Return the tables at `TABLES_PATH`, which are read once."""
    with np.load(TABLES_PATH) as arrays:
        return Tables(dict(arrays))
