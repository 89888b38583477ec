"""A linear probe: adapting the network's logits to one deck, with a logistic regression on what was taught."""

from dataclasses import dataclass

import numpy as np
import scipy  # loads its optimisers on first use, which a reading with cached probes never comes to

from scorer.vision.common.arrays import Array, as_floats

_MAX_ITERATIONS = 120  # bounds the wait after a game


@dataclass(frozen=True, eq=False)
class LinearProbe:
    """logits = trust * the network's + features @ weights. Trust falls where the network is wrong about this art."""

    trust: Array  # one number, from 0 to 1
    mean: Array  # (features,)
    weights: Array  # (features + 1, classes); the last row is the bias

    def __call__(self, logits: Array, features: Array) -> Array:
        return np.asarray(self.trust * logits + _with_one(features - self.mean) @ self.weights)


def _with_one(features: Array) -> Array:
    return np.concatenate([features, np.ones((*features.shape[:-1], 1), features.dtype)], -1)


def fit_probe(
    logits: Array,
    features: Array,
    allowed: Array,
    sample_weights: Array,
    l2: float,
    trust_l2: float = 1,
    intercept: bool = True,
) -> LinearProbe:
    """Multinomial logistic regression with partial labels and a ridge penalty, by L-BFGS-B.

    `logits` and `allowed` are (rows, classes) and `features` is (rows, features). `allowed` is the likelihood of what
    was said under each class: one for those that it allows, and nought for the others. Without an `intercept` the
    features must be centred already, and each row then moves others only as far as they resemble it.
    """
    mean = features.mean(0) if intercept else np.zeros(features.shape[1])
    rows, logits = _with_one(features - mean), logits - logits.mean(1, keepdims=True)
    rows[:, -1] = intercept
    # Features are strongly correlated, so the search runs where the loss's greatest curvature is the identity.
    curvature = 0.25 * (rows.T * as_floats(sample_weights)) @ rows + l2 * np.eye(rows.shape[1])
    whiten = scipy.linalg.solve_triangular(np.linalg.cholesky(curvature), np.eye(len(curvature)), lower=True).T
    whitened, penalty = rows @ as_floats(whiten), l2 * whiten.T @ whiten
    trust_unit = (0.25 * sample_weights @ (logits**2).mean(1) + trust_l2) ** -0.5
    barred = np.log(allowed + 1e-30)

    def unpack(point: Array) -> tuple[float, Array]:
        return float(1 + point[0] * trust_unit), point[1:].reshape(-1, logits.shape[1])

    def loss_and_gradient(point: Array) -> tuple[float, Array]:
        trust, weights = unpack(point)
        log_p = scipy.special.log_softmax(trust * logits.astype(float) + whitened @ as_floats(weights), axis=1)
        log_target = scipy.special.log_softmax(log_p + barred, axis=1)  # the prediction, given an allowed class
        error = (np.exp(log_p) - np.exp(log_target)) * sample_weights[:, None]
        ridge = penalty @ weights
        loss = -sample_weights @ scipy.special.logsumexp(log_p + barred, axis=1)
        loss += ((weights * ridge).sum() + trust_l2 * (trust - 1) ** 2) / 2
        by_trust = (error * logits).sum() + trust_l2 * (trust - 1)
        return float(loss), np.append(by_trust * trust_unit, whitened.T @ as_floats(error) + ridge)

    start = np.zeros(1 + rows.shape[1] * logits.shape[1])
    free = np.full(len(start) - 1, np.inf)
    fitted = scipy.optimize.minimize(
        loss_and_gradient,
        start,
        jac=True,
        method="L-BFGS-B",
        bounds=scipy.optimize.Bounds(np.append(-1 / trust_unit, -free), np.append(0, free)),
        options={"maxiter": _MAX_ITERATIONS, "ftol": 1e-6},
    )
    trust, weights = unpack(fitted.x)
    return LinearProbe(trust=np.array(trust), mean=mean, weights=as_floats(whiten @ weights))
