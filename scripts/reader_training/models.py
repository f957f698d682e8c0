"""This module has the reader's networks in PyTorch, their losses, and their optimizer."""

from collections.abc import Iterable
from copy import deepcopy
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import fuse_conv_bn_eval

from freecell_widget.screenshots.networks import FINDER, NAMER, Layer


class Convolutions(nn.Module):
    def __init__(self, layers: tuple[Layer, ...]) -> None:
        super().__init__()
        self.layers = layers
        depths = [3, *(layer.channels for layer in layers)]
        self.steps = nn.ModuleList(
            nn.Sequential(
                nn.Conv2d(depth, *layer[:4], dilation=(layer.spacing, 1), bias=False),
                nn.BatchNorm2d(layer.channels, momentum=0.03),
                nn.ReLU(inplace=True),
            )
            for depth, layer in zip(depths, layers, strict=False)
        )

    def features(self, pixels: Tensor) -> Tensor:
        values = pixels.permute(0, 3, 1, 2)
        for layer, step in zip(self.layers, self.steps, strict=True):
            values = values + step(values) if layer.is_residual else step(values)
        return values

    def exported(self, network: str) -> dict[str, np.ndarray]:
        """Return the weights as the reader wants them."""
        steps = deepcopy(self.steps).eval()
        parts = {str(at): fuse_conv_bn_eval(*step[:2]) for at, step in enumerate(steps)}
        parts |= {key: part for key, part in self.named_children() if isinstance(part, nn.Linear)}
        found = {}
        for key, part in parts.items():
            found[f"{network}.{key}.weight"] = part.weight.movedim(1, -1).flatten(1)
            found[f"{network}.{key}.bias"] = part.bias
        return {key: value.detach().half().numpy() for key, value in found.items()}


class Finder(Convolutions):
    def __init__(self) -> None:
        super().__init__(FINDER)
        self.out = nn.Linear(FINDER[-1].channels, 4)

    def losses(self, pixels: Tensor, truth: Tensor) -> dict[str, Tensor]:
        found = self.out(self.features(pixels)[..., 0].transpose(1, 2))
        near = truth[..., 0] > 0
        # It matters little whether the further of a card's two steps claims the card.
        weights = torch.where(near & (truth[..., 1].abs() > 0.6), 0.1, 1)
        tops = functional.binary_cross_entropy_with_logits(found[..., 0], truth[..., 0], weights)
        edges = functional.smooth_l1_loss(found[near][:, 1:], truth[near][:, 1:], beta=0.1)
        return {"tops": 4 * tops, "edges": edges}


class Namer(Convolutions):
    def __init__(self) -> None:
        super().__init__(NAMER)
        self.hidden = nn.Linear(NAMER[-1].channels, 128)
        self.out = nn.Linear(128, 18)

    def losses(self, pixels: Tensor, cards: Tensor) -> dict[str, Tensor]:
        """Return the losses of each strip."""
        features = functional.adaptive_max_pool2d(self.features(pixels), 1).flatten(1)
        found = self.out(self.hidden(features).relu())
        is_card, named = cards >= 0, cards.clamp(min=0)
        choice = partial(functional.cross_entropy, reduction="none")
        return {
            "rank": choice(found[:, :13], named // 4) * is_card,
            "suit": choice(found[:, 13:17], named % 4) * is_card,
            "card": functional.softplus(torch.where(is_card, -found[:, 17], found[:, 17])),
        }


class Muon(torch.optim.Optimizer):
    """This is momentum with orthogonal updates. PyTorch's own takes no convolutions."""

    def __init__(self, parameters: Iterable[Tensor], lr: float) -> None:
        super().__init__(parameters, {"lr": lr})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.1)
            update = weight.grad.lerp(momentum, 0.9).flatten(1)
            is_tall = update.shape[0] > update.shape[1]
            update = (update.T if is_tall else update) / (update.norm() + 1e-7)
            for _ in range(4):  # Newton-Schulz steps
                square = update @ update.T
                update = 3.4445 * update + (2.0315 * square @ square - 4.775 * square) @ update
            update = (update.T if is_tall else update).reshape(weight.shape)
            weight.mul_(1 - 0.03 * group["lr"]).sub_(update, alpha=group["lr"])


def optimizers(model: Convolutions) -> list[torch.optim.Optimizer]:
    inner = [p for key, p in model.named_parameters() if p.ndim > 1 and not key.startswith("out")]
    rest = [p for p in model.parameters() if not any(p is other for other in inner)]
    return [Muon(inner, lr=0.015), torch.optim.AdamW(rest, lr=0.003, weight_decay=0.01)]
