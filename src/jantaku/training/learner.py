"""The gradient steps, by PyTorch. Each method learns from one minibatch, and returns figures for the curve."""

from typing import Any

import numpy as np
import torch
from torch.nn import functional

from jantaku.bots.master import blend, network
from jantaku.bots.master.network import CONTEXT_INPUTS, LOG_NOISE, Weights, read_opponents, score_rows
from jantaku.bots.master.reading import SUIT_SCALE
from jantaku.bots.master.shapes import Array
from jantaku.bots.master.stakes import UNIT
from jantaku.training.samples import Samples

NETWORKS = ("reading", "policy", "outcome", "critic")  # that gradients change
_ILLEGAL = -1e4  # a logit
_WIDER = 6  # the expert's values are copied again this many times softer, so that bad moves are in order too
_CLIP = 0.25
# In points. The policy leaves the anchor where that gains more than the first; the second keeps it trying things.
_ANCHOR_PULL, _ENTROPY_BONUS = 25, 12


def fresh_weights(seed: int) -> dict[str, Array]:
    random, weights = np.random.default_rng(seed), {"blend": blend.PRIOR}
    for name, shape in network.SHAPES.items():
        gain = 0.1 if name.endswith(("out", "summary")) else 1.0
        weights[name] = (gain * random.standard_normal(shape) / np.sqrt(shape[0])).astype(np.float32)
        weights[name][-1] = 0
    return weights


def _trust(noise: torch.Tensor) -> torch.Tensor:
    """A few decisions with large stakes hold most of the noise, and would drown the rest if all counted alike."""
    trust = noise**-1.5
    return trust / trust.mean()


class Learner:
    def __init__(self, weights: Weights, threads: int = 1) -> None:
        torch.set_num_threads(threads)
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        names = [name for name in weights if name.startswith(NETWORKS)]
        self._weights = {name: torch.tensor(weights[name], device=self._device, requires_grad=True) for name in names}
        groups = {each: [self._weights[name] for name in names if name.startswith(each)] for each in NETWORKS}
        self._optimizers = {each: torch.optim.Adam(group, betas=(0.9, 0.99)) for each, group in groups.items()}

    def weights(self) -> dict[str, Array]:
        return {name: tensor.detach().cpu().numpy().copy() for name, tensor in self._weights.items()}

    def read(self, samples: Samples, rate: float) -> dict[str, float]:
        given = self._tensors(samples.columns)
        ready, value, waits, held = read_opponents(
            self._weights, given["suits"] * float(SUIT_SCALE), given["opponents"]
        )
        is_ready, unseen = given["wins"].amax(1), given["unseen"]
        cross_entropy = functional.binary_cross_entropy_with_logits
        loss = (
            cross_entropy(ready, is_ready)
            + 34 * cross_entropy(waits, given["wins"], given["may_win"] * is_ready[:, None])
            + 8 * cross_entropy(held, given["held"] / unseen.clamp(min=1), unseen)
            + (is_ready * (value - given["value"]) ** 2).mean()
        )
        return {"reading_loss": self._step("reading", loss, rate)}

    def imitate(self, samples: Samples, rate: float) -> None:
        logits, values = self._by_action(samples, samples.columns["context"], "values")
        wanted = values / blend.POINTS_PER_LOGIT
        wanted = wanted.masked_fill(logits == _ILLEGAL, _ILLEGAL)
        close, wide = (functional.cross_entropy(logits / by, (wanted / by).softmax(1)) for by in (1, _WIDER))
        self._step("policy", close + 2 * wide, rate)

    def reinforce(self, samples: Samples, rate: float) -> dict[str, float]:
        """Proximal policy optimization, held near the anchor."""
        logits, anchor = self._by_action(samples, samples.columns["critic_context"][:, :CONTEXT_INPUTS], "anchor")
        given = self._tensors({name: samples.columns[name] for name in ("slot", "log_chance", "advantage", "noise")})
        log_chances, advantage = logits.log_softmax(1), given["advantage"]
        ratio = (log_chances.gather(1, given["slot"].long()[:, None])[:, 0] - given["log_chance"]).exp()
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantage)
        chances = log_chances.exp()
        entropy, drift = -(chances * log_chances).sum(1), (chances * (log_chances - anchor.log_softmax(1))).sum(1)
        loss = (_ANCHOR_PULL * drift - _ENTROPY_BONUS * entropy) / UNIT - gain
        self._step("policy", (loss * _trust(given["noise"])).mean(), rate)
        return {"entropy": entropy.mean().item(), "drift": drift.mean().item()}

    def predict(self, samples: Samples, rate: float) -> dict[str, float]:
        """The critic, and each move's chance to win, likely win and value."""
        given = self._tensors(samples.columns)
        context, wanted = given["critic_context"], given["value"] + given["critic_advantage"]
        trust, has_won = _trust(given["noise"]), (given["win_points"] > 0).float()
        value, log_noise = score_rows(self._weights, "critic", given["mean_inputs"], context).T
        # Its gradient is that of a normal likelihood, with the rarest surprises held back.
        surprise = (given["advantage"] / (log_noise + LOG_NOISE).exp()).square().clamp(max=60).detach()
        self._step("critic", (trust * (value - wanted) ** 2 + 0.01 * (1 - surprise) * log_noise).mean(), rate)

        win, points, worth = score_rows(self._weights, "outcome", given["chosen_inputs"], context[:, :CONTEXT_INPUTS]).T
        errors = trust * (worth - wanted) ** 2 + has_won * (points - given["win_points"]) ** 2
        self._step("outcome", functional.binary_cross_entropy_with_logits(win, has_won) + errors.mean(), rate)
        return {"noise": UNIT * (trust * given["advantage"]).square().mean().sqrt().item()}

    def _tensors(self, arrays: dict[str, Array]) -> dict[str, torch.Tensor]:
        return {name: torch.from_numpy(array).to(self._device, torch.float32) for name, array in arrays.items()}

    def _by_action(self, samples: Samples, context: Array, other: str) -> tuple[torch.Tensor, torch.Tensor]:
        """By decision and action, the policy's logit and another figure: each the best of the action's afterstates."""
        owners, slots = np.repeat(np.arange(len(samples)), samples.columns["counts"]), samples.rows["slots"]
        given = self._tensors(
            {"inputs": samples.rows["inputs"], "context": context[owners], other: samples.rows[other]}
        )
        logits = score_rows(self._weights, "policy", given["inputs"], given["context"])[:, 0]
        width = int(slots.max()) + 1
        places = torch.from_numpy(owners * width + slots).to(self._device)
        empty = torch.full((len(samples) * width,), _ILLEGAL, device=self._device)
        first, second = (
            empty.scatter_reduce(0, places, each, "amax", include_self=False) for each in (logits, given[other])
        )
        return first.view(-1, width), second.view(-1, width)

    def _step(self, name: str, loss: Any, rate: float) -> float:
        optimizer = self._optimizers[name]
        optimizer.param_groups[0]["lr"] = rate
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return float(loss.item())
