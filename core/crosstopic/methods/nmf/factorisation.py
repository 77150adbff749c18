"""Tang et al.'s joint factorisation (their equation 4), with texts as rows:

    minimise  sum_i |L_i - H_i U_i^T|^2 + sum_(i>1) gamma_i |H_i - H_1|^2  over U, H >= 0

With all other factors fixed, each factor X minimises <X G, X> - 2 <X, B> for a small Gram matrix G. The two
solvers differ only in how they lower that, and neither ever forms the dense product H U^T.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import ThreadpoolController

from crosstopic.data.arrays import Floats
from crosstopic.progress import Progress, silent
from crosstopic.threads import cores

Step = Callable[[Floats, Floats, Floats], None]  # lowers the objective in X, in place, given G and B

_GOLDSTEIN = 0.25
_SWEEPS = 2
_MIN_CELLS_FOR_THREADS = 30_000


@dataclass(frozen=True)
class Factors:
    texts: list[Floats]  # H_i: (texts, dimensions)
    terms: list[Floats]  # U_i: (terms of language i, dimensions)
    objective: list[float]  # after each pass


# The products are small, and the idle threads of NumPy's and SciPy's BLAS would spin against each other.
@ThreadpoolController().wrap(limits=1, user_api="blas")
def factorise(
    matrices: Sequence[sparse.csr_array],
    dimensions: int,
    gammas: Sequence[float],
    solver: str = "stacked",
    seed: int = 0,
    progress: Progress = silent,
    tolerance: float = 3e-5,
) -> Factors:
    """Return the factors that minimise equation 4. `gammas` has one weight for each matrix after the first."""
    step, passes = SOLVERS[solver]
    matrices = [matrix.astype(np.float32) for matrix in matrices]
    transposed = [matrix.T.tocsr() for matrix in matrices]
    total = sum(_dot(matrix.data, matrix.data) for matrix in matrices)
    factors = _initial_factors(matrices, dimensions, seed)
    H, U = factors.texts, factors.terms
    text_grams = [h.T @ h for h in H]

    def update_terms(i: int) -> tuple[Floats, Floats]:
        step(U[i], text_grams[i], transposed[i] @ H[i])
        return U[i].T @ U[i], matrices[i] @ U[i]

    def update_texts(i: int, fit: tuple[Floats, Floats]) -> float:
        """Update H_i, and return language i's part of the objective, without the constant |L_i|^2."""
        step(H[i], *coupled(i, *fit, H, gammas))
        text_grams[i] = H[i].T @ H[i]
        disagreement = gammas[i - 1] * _dot(apart := H[i] - H[0], apart) if i else 0.0
        return _dot(fit[0], text_grams[i]) - 2 * _dot(H[i], fit[1]) + disagreement

    # The languages are coupled only through H_1, so the other factors can be updated in parallel.
    with ThreadPoolExecutor(cores()) as pool:
        each: Any = pool.map if len(H) > 1 and H[0].size > _MIN_CELLS_FOR_THREADS else map
        for done in range(passes):
            progress("Factorising", done, passes)
            fits = list(each(update_terms, range(len(H))))
            value = total + update_texts(0, fits[0]) + sum(each(update_texts, range(1, len(H)), fits[1:]))
            gain = factors.objective[-1] - value if done else np.inf
            if gain >= 0:  # at a minimum, rounding errors can make the objective rise
                factors.objective.append(max(value, 0.0))
            if gain <= tolerance * value:
                break
    return factors


def coupled(
    i: int, gram: Floats, products: Floats, H: list[Floats], gammas: Sequence[float]
) -> tuple[Floats, Floats]:
    """Return G and B for H_i. They are W^T W and L^T W of the stacked matrices in equations 14 and 16."""
    partners = list(zip(gammas, H[1:], strict=True)) if i == 0 else [(gammas[i - 1], H[0])]
    for gamma, other in partners:
        gram, products = gram + gamma * np.eye(len(gram), dtype=gram.dtype), products + gamma * other
    return gram, products


def gradient(X: Floats, G: Floats, B: Floats) -> Floats:
    """Return the gradient (equation 8), with the factor 2 that the paper drops and the line search needs."""
    return 2 * (X @ G - B)


def gradient_step(X: Floats, G: Floats, B: Floats) -> None:
    """Update X in place by a projected gradient step that meets Goldstein's conditions (Algorithms 1 and 2)."""
    slope = gradient(X, G, B)
    free = slope * ((X > 0) | (slope < 0))
    length = float(np.vdot(free, free) / (2 * np.vdot(free @ G, free) or 1))  # exact if no bound is met
    too_short, too_long, accepted = 0.0, np.inf, None
    for _ in range(20):
        move = np.maximum(X - length * slope, 0) - X
        predicted = np.vdot(slope, move)
        change = predicted + np.vdot(move @ G, move)
        if change > _GOLDSTEIN * predicted:
            too_long = length
        else:
            accepted, too_short = move, length
            if change >= (1 - _GOLDSTEIN) * predicted:
                break
        length = 2 * length if too_long == np.inf else (too_short + too_long) / 2
    if accepted is not None:
        X += accepted


@njit(cache=True, nogil=True, fastmath=True)
def coordinate_step(X: Floats, G: Floats, B: Floats) -> None:
    """Update X in place by exact coordinate descent (the NMF step of Algorithm 3).

    Most entries are zero and stay zero. Each row's gradient is kept up to date, so those entries cost little.
    """
    width = len(G)
    inverse, slope = (1 / np.maximum(np.diag(G), 1e-12)).astype(X.dtype), np.empty(width, X.dtype)
    for row in range(len(X)):
        for j in range(width):
            slope[j] = -B[row, j]
        for j in range(width):
            value = X[row, j]
            if value != 0:
                for other in range(width):
                    slope[other] += value * G[j, other]
        for _ in range(_SWEEPS):
            for j in range(width):
                change = max(-slope[j] * inverse[j], -X[row, j])
                if change != 0:
                    X[row, j] += change
                    for other in range(width):
                        slope[other] += change * G[j, other]


@njit(cache=True, nogil=True, fastmath=True)
def _dot(a: Floats, b: Floats) -> float:
    """Return the dot product in double precision, since the objective is a small difference of large sums."""
    total, left, right = 0.0, a.ravel(), b.ravel()
    for n in range(len(left)):
        total += float(left[n]) * 1.0 * right[n]
    return total


SOLVERS: dict[str, tuple[Step, int]] = {"stacked": (coordinate_step, 200), "gradient": (gradient_step, 600)}


def _initial_factors(matrices: list[sparse.csr_array], dimensions: int, seed: int) -> Factors:
    """Return the initial factors, by NNDSVD of the concatenated matrices.

    One decomposition for all languages gives a dimension the same meaning in each. The columns of U start at about
    unit length, so that gamma = 1 gives equal weight to agreement and to reconstruction error.
    """
    joined = sparse.hstack(matrices, format="csr", dtype=np.float32)
    left, values, right = randomized_svd(joined, dimensions, n_iter=2, random_state=seed)
    right = right.T
    positive = np.linalg.norm(left.clip(0), axis=0) * np.linalg.norm(right.clip(0), axis=0)
    negative = np.linalg.norm(left.clip(max=0), axis=0) * np.linalg.norm(right.clip(max=0), axis=0)
    sign = np.where(positive >= negative, 1, -1).astype(np.float32)
    left, right = (left * sign).clip(0), (right * sign).clip(0)
    scale = np.linalg.norm(right, axis=0).clip(1e-12) / len(matrices) ** 0.5
    ends = np.cumsum([matrix.shape[1] for matrix in matrices])[:-1]
    texts = [np.ascontiguousarray(left * values * scale) for _ in matrices]
    return Factors(texts, [np.ascontiguousarray(part) for part in np.split(right / scale, ends)], [])
