"""The gradient steps, by PyTorch. Each method learns from one minibatch, and returns figures for the curve."""

from collections.abc import Callable

import numpy as np
import torch
from torch.nn import functional

from jantaku.bots.master import network
from jantaku.bots.master.network import Array, Weights
from jantaku.bots.master.reading import ReadingInputs
from jantaku.training.samples import Samples

NETWORKS = ("reading", "policy", "critic")
_LAST_LAYERS = ("out", "summary")
_USUAL_NOISE = 0.12
_GAPS_WEIGHT = 80  # in the critic's loss: a gap is much less noisy than a return


def fresh_weights(seed: int) -> dict[str, Array]:
    random, weights = np.random.default_rng(seed), {}
    for name, shape in network.SHAPES.items():
        gain = 0.1 if name.endswith((*_LAST_LAYERS, "gate")) else 1.0
        weights[name] = (gain * random.standard_normal(shape) / np.sqrt(shape[0])).astype(np.float32)
        weights[name][-1] = 0
    weights["critic.out"][-1, network.LOG_NOISE] = np.log(_USUAL_NOISE)
    return weights


def _trust(noise: torch.Tensor, power: float) -> torch.Tensor:
    """A few decisions with large stakes hold most of the noise, and would drown the rest if all counted alike."""
    return (noise / _USUAL_NOISE) ** -power


class Learner:
    def __init__(self, weights: Weights, threads: int = 1) -> None:
        torch.set_num_threads(threads)
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._weights = {
            name: torch.tensor(array, device=self._device, requires_grad=True) for name, array in weights.items()
        }
        self._optimizers = {each: self._optimizers_of(each) for each in NETWORKS}

    def _optimizers_of(self, prefix: str) -> list[torch.optim.Optimizer]:
        own = {name: tensor for name, tensor in self._weights.items() if name.startswith(prefix)}
        inner = [tensor for name, tensor in own.items() if not name.endswith(_LAST_LAYERS)]
        last = [tensor for name, tensor in own.items() if name.endswith(_LAST_LAYERS)]
        muon = torch.optim.Muon(inner, weight_decay=0, momentum=0.9, adjust_lr_fn="match_rms_adamw")
        return [muon, torch.optim.Adam(last, betas=(0.9, 0.99))]

    def weights(self) -> dict[str, Array]:
        return {name: tensor.detach().cpu().numpy().copy() for name, tensor in self._weights.items()}

    def read(self, samples: Samples, rate: float) -> dict[str, float]:
        given = self._tensors(samples)
        summary, odds, held = network.read_opponents(self._weights, *(given[name] for name in ReadingInputs._fields))
        is_ready, unseen = given["wins"].amax(1), given["unseen"]
        cross_entropy = functional.binary_cross_entropy_with_logits
        loss = (
            2 * cross_entropy(summary[:, :2], torch.stack([is_ready, given["is_near"]], 1))
            + 80 * cross_entropy(odds.log(), given["wins"], given["may_win"] * is_ready[:, None])
            + 8 * cross_entropy(held, given["held"] / unseen.clamp(min=1), unseen)
            + (is_ready * (summary[:, 2] - given["value"]) ** 2).mean()
        )
        return {"reading_loss": self._step("reading", loss, rate)}

    def compare(self, samples: Samples, rate: float) -> dict[str, float]:
        """Moves the policy's gap between `row` and `other` towards `gap`."""
        return {"gap_loss": self._step("policy", self._gap_loss(network.policy, samples), rate)}

    def predict(self, samples: Samples, trials: Samples, rate: float) -> dict[str, float]:
        """The critic: the taken action's value, its noise, the chance to win, the likely win, and the trials' gaps."""
        given = self._tensors(samples)
        value, log_noise, win, points = network.critic(self._weights, given["row"], given["context"])
        has_won, trust = (
            (given["win_points"] > 0).float(),
            _trust(given["noise"], 1),
        )  # earlier values rest on noisy ones
        # Its gradient is that of a normal likelihood, with the rarest surprises held back.
        surprise = (given["surprise"] / log_noise.exp()).square().clamp(max=60).detach()
        errors = 20 * trust * (value - given["value"]) ** 2 + 0.03 * (1 - surprise) * log_noise
        errors += 0.3 * has_won * (points - given["win_points"]) ** 2
        loss = errors.mean() + functional.binary_cross_entropy_with_logits(win, has_won)
        self._step("critic", loss + _GAPS_WEIGHT * self._gap_loss(network.critic_value, trials), rate)
        return {"value_loss": (trust * (value - given["value"]) ** 2).mean().item()}

    def _gap_loss(self, value: Callable[..., torch.Tensor], trials: Samples) -> torch.Tensor:
        given = self._tensors(trials)
        first, second = value(self._weights, torch.stack([given["row"], given["other"]]), given["context"], None)
        return torch.mean(_trust(given["noise"], 1.5) * (first - second - given["gap"]) ** 2)

    def _tensors(self, samples: Samples) -> dict[str, torch.Tensor]:
        return {name: torch.from_numpy(array).to(self._device, torch.float32) for name, array in samples.items()}

    def _step(self, name: str, loss: torch.Tensor, rate: float) -> float:
        torch.autograd.backward(loss)
        for optimizer in self._optimizers[name]:
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()
            optimizer.zero_grad()
        return loss.item()
