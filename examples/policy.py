"""A small policy network in NumPy. `Policy` is an evaluator, so it can play and review. See imitation.py."""

import numpy as np

from jantaku.env import ACTIONS, PLANES, action_number, observe

HAND = [PLANES[f"hand_{copies}"] for copies in (1, 2, 3)]
OPPONENTS = ("next", "second", "third")
KIND = np.array([*range(34), 4, 13, 22] * 2)  # of each of the 74 discards and riichis
# For each kind and each step from -2 to 2, that neighbour in its suit; 34 stands for none.
NEAR = np.array([[k + d if d == 0 or (k < 27 and 0 <= k % 9 + d < 9) else 34 for d in range(-2, 3)] for k in range(34)])
FROM_EDGE = np.eye(4)[[3 if kind >= 27 else min(kind % 9, 8 - kind % 9, 2) for kind in range(34)]]
FEATURES, HIDDEN = 21, 24


def features(observations):
    """For each row and kind: the hand around it, how central it is, its dora, and the riichis that it is safe from."""
    rows = len(observations)
    hand = np.zeros((rows, 35, 3), np.float32)
    hand[:, :34] = observations[:, HAND].transpose(0, 2, 1)
    found = np.empty((rows, 34, FEATURES), np.float32)
    found[:, :, :15] = hand.take(NEAR, axis=1).reshape(rows, 34, 15)
    found[:, :, 15:19] = FROM_EDGE
    found[:, :, 19] = observations[:, PLANES["dora"]]
    riichi, discards = (
        observations[:, [PLANES[f"{who}.{name}"] for who in OPPONENTS]] for name in ("riichi", "discards")
    )
    found[:, :, 20] = (riichi & (discards > 0)).sum(axis=1)
    return found


class Policy:
    """Each action has a bias, and a discard adds what one hidden layer makes of its tile."""

    def __init__(self, file=None):
        random = np.random.default_rng(0)
        shapes = {"first": (FEATURES, HIDDEN), "second": (HIDDEN,), "bias": (len(ACTIONS),)}
        fresh = {name: random.normal(0, 0.2, shape).astype(np.float32) for name, shape in shapes.items()}
        self.weights = dict(np.load(file)) if file else fresh

    def evaluate(self, positions):
        logits, _ = self.forward(features(np.array([observe(view) for view, _ in positions])))
        return [
            row.take([action_number(action) for action in legal])
            for row, (_, legal) in zip(logits, positions, strict=True)
        ]

    def forward(self, inputs):
        hidden = np.maximum(inputs.reshape(-1, FEATURES) @ self.weights["first"], 0)
        logits = np.tile(self.weights["bias"], (len(inputs), 1))
        logits[:, :74] += (hidden @ self.weights["second"]).reshape(-1, 34)[:, KIND]
        return logits, hidden

    def learn(self, observations, masks, actions, rate=0.5):
        """One step of gradient descent on the cross-entropy. Returns the share of actions that it had right."""
        inputs = features(observations)
        logits, hidden = self.forward(inputs)
        logits = np.where(masks, logits, -np.inf)
        error = np.exp(logits - logits.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(len(actions)), actions] -= 1
        by_tile = (error[:, :74] @ np.eye(34, dtype=np.float32)[KIND]).ravel()
        gradients = {
            "first": inputs.reshape(-1, FEATURES).T @ (np.outer(by_tile, self.weights["second"]) * (hidden > 0)),
            "second": by_tile @ hidden,
            "bias": 4 * error.sum(axis=0),  # wins and riichis are rare, so their biases need longer steps
        }
        for name, gradient in gradients.items():
            self.weights[name] -= rate * gradient / len(actions)
        return (logits.argmax(axis=1) == actions).mean()
