"""Fit the evaluation to games from `selfplay`, by TD(λ), and write okto/computer/weights.py. Needs torch.

`Model` is `okto.computer`'s evaluation once more, in tensors, so that the tolls have gradients.
With no games, it writes the plain guess from which tuning starts.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from pathlib import Path
from pprint import pformat
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from okto import Board, Rules
from okto.computer.evaluation import Prospect, ground_of
from okto.computer.tolls import ENEMY, FREE, OWN, TERMS, Surroundings, Tolls
from okto.computer.weights import NETWORK

WEIGHTS = Path(__file__).parents[2] / "okto/computer/weights.py"
TOLL_PER_POINT = (0.9, 0.45, 0.2)  # the first guess for each channel: the lower, the more it counts spare ways
HIDDEN, BATCH, LAMBDA = 8, 256, 0.7
POINTS = torch.tensor([1, 0.5, 0])
SURROUNDINGS = [Surroundings(*each) for each in product(range(3), range(1, 5), range(5), range(5), range(3), range(3))]
NUMBER_OF = {surroundings: number for number, surroundings in enumerate(SURROUNDINGS)}


def guessed_tolls() -> Tensor:
    """A cell costs its price, and a cell that no die can reach costs far more."""
    points = torch.zeros(TERMS)
    for each in SURROUNDINGS:
        price = {FREE: each.value**1.3, OWN: 0.2, ENEMY: 1.6 * each.value**1.5 if each.value > 1 else 20}[each.holder]
        points[each.terms()[0]] = 20 if each.holder != OWN and not each.free else price
    tolls = torch.tensor(TOLL_PER_POINT)[:, None] * points
    return torch.where(tolls > 0, tolls.expm1().log(), 0)


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        channels = len(TOLL_PER_POINT)
        # What each input does for the next roller: the distances, and then `other_inputs`. A 0 leaves the sign free.
        self.signs = torch.tensor([-1.0] * channels + [1.0] * channels + [1, -1, 1, -1, -1, 1, -1, 1, 0, 0])
        self.guess = guessed_tolls()
        self.terms = torch.tensor([each.terms() for each in SURROUNDINGS])
        self.shared = nn.Parameter(torch.zeros(channels, TERMS))
        self.by_side = nn.Parameter(torch.zeros(2, channels, TERMS))
        self.hidden = nn.Parameter(torch.randn(HIDDEN, len(self.signs)) * 0.7 - self.signs.abs())
        own, rival, rest = [0.0] * channels, [-1.5] * channels, [0.0, 0, -1, -1, 0, 0, 0, 0, 0]
        units = [-3.0] * HIDDEN
        self.outcomes = nn.Parameter(
            torch.tensor([own + rival + rest + [1] + units, rival + own + rest + [-1] + units])
        )

    def numbers(self) -> dict[str, Tensor]:
        """The fields of `Network`."""

        def signed(weights: Tensor, signs: Tensor) -> Tensor:
            return torch.where(signs == 0, weights, signs * functional.softplus(weights))

        win, no_loss = signed(self.outcomes, torch.cat([self.signs, torch.ones(HIDDEN)]))
        return {
            "tolls": self.guess + self.shared + self.by_side,
            "hidden": signed(self.hidden, self.signs),
            "outcomes": torch.stack([win, -no_loss]),
        }

    def forward(self, cells: Tensor, others: Tensor) -> Tensor:
        """Logits of a win, a jam and a loss. `cells` numbers the surroundings by position, row, column and side."""
        numbers = self.numbers()
        table = functional.softplus(numbers["tolls"][:, :, self.terms].sum(-1)).double()
        cells = cells.long().permute(3, 1, 2, 0)
        by_side = [table[side].index_select(1, cells[side].flatten()) for side in range(2)]
        tolls = torch.cat(by_side).unflatten(1, cells.shape[1:])  # channel, row, column, position
        # Along a row, the cells from i to j weigh through[j] * undo[i], and the same from j to i.
        summed = tolls.cumsum(2)
        rows = zip((-summed).exp().unbind(1), (summed - tolls).exp().unbind(1), strict=True)
        square = torch.ones(tolls.shape[2], tolls.shape[2], dtype=tolls.dtype)
        up_to, beyond = (part.expand(len(tolls), -1, -1) for part in (square.tril(), square.triu(1)))
        paths = torch.ones_like(tolls[:, 0])
        for through, undo in rows:
            paths = through * (up_to @ (paths * undo)) + undo * (beyond @ (paths * through))
        distances = -paths.sum(1).log().T.float()
        inputs = torch.cat([torch.asinh(distances / 2), others], 1)
        inputs = torch.cat([inputs, torch.tanh(inputs @ numbers["hidden"].T)], 1)
        win, loss = numbers["outcomes"] @ inputs.T
        return torch.stack([win, torch.zeros_like(win), loss], 1)


@dataclass
class Games:
    """The rounds of games on boards of one shape, one game after another."""

    cells: Tensor
    others: Tensor
    results: list[float | None]  # at each game's last round

    def predictions(self, model: Model) -> Tensor:
        with torch.no_grad():
            return torch.cat([model(*part) for part in zip(self.cells.split(512), self.others.split(512), strict=True)])

    def targets(self, predictions: Tensor, trust: float) -> Tensor:
        """A blend of each later round's prediction and the result. With a `trust` of 1, the result alone."""
        chances, targets = predictions.softmax(1).numpy(), np.zeros((len(self.results), 3), np.float32)
        for index, result in reversed(list(enumerate(self.results))):
            if result is None:
                targets[index] = (trust * targets[index + 1] + (1 - trust) * chances[index + 1])[::-1]
            else:
                targets[index] = POINTS.numpy() == result
        return torch.from_numpy(targets)


def encoded_rounds(game: dict[str, Any]) -> Iterator[tuple[bytes, tuple[float, ...]]]:
    ground, weakness = ground_of(Board(game["values"]), Rules(), NETWORK), game["weakness"]
    for pieces, immortals, stock in game["rounds"]:
        prospect = Prospect(ground, pieces, immortals, stock, weakness)
        cells = b"".join(
            _encoded_cell(ground.tolls, row, column, pattern)
            for row in range(ground.height)
            for column, pattern in enumerate(prospect.patterns(row))
        )
        yield cells, prospect.other_inputs
        weakness = weakness[::-1]


@lru_cache(maxsize=200_000)
def _encoded_cell(tolls: Tolls, row: int, column: int, pattern: int) -> bytes:
    seen = (tolls.kinds[row][column].surroundings(pattern, side) for side in range(2))
    return b"".join(NUMBER_OF[each].to_bytes(2, "little") for each in seen)


def by_shape(games: list[dict[str, Any]]) -> list[Games]:
    grouped = defaultdict(list)
    for game in games:
        grouped[len(game["values"]), len(game["values"][0])].append(game)
    shapes = []
    for shape, group in grouped.items():
        cells, others = zip(*(each for game in group for each in encoded_rounds(game)), strict=True)
        results = [result for game in group for result in [None] * (len(game["rounds"]) - 1) + [game["result"]]]
        numbers = torch.frombuffer(bytearray(b"".join(cells)), dtype=torch.int16)
        shapes.append(Games(numbers.view(-1, *shape, 2), torch.tensor(others), results))
    return shapes


def error(model: Model, shapes: list[Games]) -> float:
    """The mean squared difference between the chance given and the game's result."""
    errors = []
    for games in shapes:
        predictions = games.predictions(model)
        errors.append(((predictions.softmax(1) - games.targets(predictions, 1)) @ POINTS) ** 2)
    return float(torch.cat(errors).mean())


def train(model: Model, shapes: list[Games], epochs: int, rate: float) -> None:
    optimiser = torch.optim.Adam(model.parameters(), rate)
    rounds = sum(len(games.results) for games in shapes)
    predictions = [games.predictions(model) for games in shapes]
    for epoch in range(epochs):
        optimiser.param_groups[0]["lr"] = rate * (1 - epoch / epochs)
        targets = [games.targets(seen, LAMBDA) for games, seen in zip(shapes, predictions, strict=True)]
        batches = [(n, part) for n, each in enumerate(targets) for part in torch.randperm(len(each)).split(BATCH)]
        random.shuffle(batches)
        for number, part in batches:
            predicted = model(shapes[number].cells[part], shapes[number].others[part])
            predictions[number][part] = predicted.detach()
            loss = functional.cross_entropy(predicted, targets[number][part], reduction="sum")
            # Tolls that few games speak of stay near the guess, and alike for both sides.
            prior = 0.1 * model.shared.square().sum() + model.by_side.square().sum()
            optimiser.zero_grad()
            (loss / BATCH + prior / rounds).backward()
            optimiser.step()


def write_weights(model: Model, path: Path) -> None:
    lines = ['"""Written by scripts/computer/fit.py."""', "", "from okto.computer.network import Network", ""]
    lines += ["# fmt: off", "NETWORK = Network("]
    for name, numbers in model.numbers().items():
        listed = pformat(numbers.double().round(decimals=3).tolist(), compact=True, width=106)
        lines.append(f"    {name}=" + listed.replace("\n", "\n" + " " * (5 + len(name))) + ",")
    path.write_text("\n".join([*lines, ")", "# fmt: on", ""]), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="*")
    parser.add_argument("--state", type=Path, help="go on from this file if it exists, and save the fit to it")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--rate", type=float, default=0.03)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    call = parser.parse_args()
    torch.manual_seed(0)
    random.seed(0)
    model = Model()
    if call.state and call.state.exists():
        model.load_state_dict(torch.load(call.state))
    games = [json.loads(line) for path in call.games for line in path.read_text(encoding="utf-8").splitlines()]
    if games:
        held_out = by_shape(games[::10])
        before = error(model, held_out)
        train(model, by_shape([game for number, game in enumerate(games) if number % 10]), call.epochs, call.rate)
        print(f"{len(games)} games; squared error on the tenth held out: {before:.4f} -> {error(model, held_out):.4f}")
    if call.state:
        torch.save(model.state_dict(), call.state)
    write_weights(model, call.output)


if __name__ == "__main__":
    main()
