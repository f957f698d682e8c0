"""Train the screenshot reader on pictures that are drawn here, and write its weights.

    python scripts/train_reader.py [--rounds N] [--folder FOLDER]

It needs the extra "train". It fetches fonts and decks into the folder, and keeps its progress
there, so it goes on where it was stopped. Each round draws new pictures from its own seed.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from reader_training import sources
from reader_training.art import Art
from reader_training.examples import Lane, Strip, examples
from reader_training.models import Finder, Namer, optimizers

ROOT = Path(__file__).parents[1]
WEIGHTS = ROOT / "freecell_widget/screenshots/weights.npz"
ROUNDS, PILES, BATCH = 38, 1500, 48
SETTLED = 34  # The learning rate is at its least from this round on.
STAGES = (6, 14, 22)  # The rounds at which the examples change

Losses = dict[str, torch.Tensor]


class Learner:
    """A Learner is a network with its optimizers."""

    def __init__(self, model: Finder | Namer) -> None:
        self.model = model.to(memory_format=torch.channels_last)
        self.optimizers = optimizers(model)

    def prepare(self, progress: float) -> None:
        rate = max(0.06, min(1, 1.55 * (1 - progress)))
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = optimizer.defaults["lr"] * rate
        # Batches differ by their height, so the end is trained with the statistics that are kept.
        self.model.train(progress < 0.65)

    def step(self, pixels: torch.Tensor, truth: torch.Tensor) -> Losses:
        self.model.zero_grad()
        losses = self.model.losses(pixels, truth)
        sum(losses.values()).mean().backward()
        for optimizer in self.optimizers:
            optimizer.step()
        return {key: loss.detach() for key, loss in losses.items()}


def train_finder(finder: Learner, lanes: list[Lane]) -> list[Losses]:
    batches = (zip(*lanes[at : at + 10], strict=True) for at in range(0, len(lanes), 10))
    return [finder.step(*(torch.from_numpy(np.stack(part)) for part in both)) for both in batches]


def train_namer(
    namer: Learner, strips: list[Strip], rng: random.Random, repeats: int
) -> list[Losses]:
    """Go through the strips in batches of one height, and then repeat those that were hard."""
    history, hard, waiting = [], [], defaultdict(list)
    for strip in rng.sample(strips, len(strips)):
        batch = waiting[len(strip.pixels)]
        batch.append(strip)
        if len(batch) < BATCH:
            continue
        pixels = torch.from_numpy(np.stack([strip.pixels for strip in batch]))
        mixing = torch.eye(3) * (0.8 + 0.4 * torch.rand(BATCH, 1, 1))
        mixing += 0.05 * torch.randn(BATCH, 3, 3)
        pixels = (pixels.flatten(1, 2) @ mixing).view(pixels.shape).roll(rng.randint(-1, 1), 2)
        history.append(namer.step(pixels, torch.tensor([strip.card for strip in batch])))
        losses = sum(history[-1].values()).tolist()
        hard += [s for s, loss in zip(batch, losses, strict=True) if rng.random() < 0.2 + 4 * loss]
        batch.clear()
    if repeats:
        train_namer(namer, hard + [s for left in waiting.values() for s in left], rng, repeats - 1)
    return history


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--folder", type=Path, default=ROOT / ".scratch/reader")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    sources.fetch(args.folder)
    art = Art(args.folder)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    finder, namer = Learner(Finder()), Learner(Namer())
    parts = [finder.model, namer.model, *finder.optimizers, *namer.optimizers]
    checkpoint, done = args.folder / "checkpoint.pt", 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    for number in range(done, args.rounds):
        rng = random.Random(number)
        torch.manual_seed(number)
        stage = sum(number >= first for first in STAGES)
        lanes, piles = zip(*(examples(rng, art, stage) for _ in range(PILES)), strict=True)
        strips = [strip for pile in piles for strip in pile]
        for learner in finder, namer:
            learner.prepare((number + 0.5) / SETTLED)
        histories = train_finder(finder, list(lanes)), train_namer(namer, strips, rng, repeats=2)
        draft = checkpoint.with_suffix(".tmp")
        torch.save((number + 1, [part.state_dict() for part in parts]), draft)
        draft.replace(checkpoint)
        weights = finder.model.exported("finder") | namer.model.exported("namer")
        np.savez_compressed(args.output, **weights)
        report = ", ".join(
            f"{key} {np.mean([losses[key].mean() for losses in history]):.3f}"
            for history in histories
            for key in history[0]
        )
        print(f"Round {number + 1} of {args.rounds}: {report}", flush=True)


if __name__ == "__main__":
    main()
