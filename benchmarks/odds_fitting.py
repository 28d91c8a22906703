"""Find the weights under which the right answers are likeliest. It needs the training extra."""

import json
import re

import numpy as np
import torch

from benchmarks.odds_answers import Answered
from vision.chances.odds import WEIGHTS_FILE, weighed

# Times the squared weights. It keeps chances near the networks' own, where few cases speak against them; the errors of
# one picture's cells come in company, and count for less. The last three topics have no chances to stay near.
RESTRAINTS = {"discs": 5, "own counters": 5, "faces": 3, "picture": 0.05, "standing": 0.05, "close-up": 0.05}
# Left free, signs that have nothing to do with a counter's kind get large weights that cancel on painted tables only.
SIGNS_OF_KIND = {
    "always", "unclear picture", "unclear colours nearby", "small cells", "partly behind a die", "leans far",
    "leans to the paler kind", "bright paper", "unsure light", "glared", "of neither kind",
    "glared counters nearby", "kinds differ", "kinds are learned", "its kind is new and rare",
}  # fmt: skip
SECOND_OPINIONS = ("the paler kind", "its lookalikes' kind", "its darkest part", "its colour, if whitened")
WEIGHED_BY = {"its colour": SIGNS_OF_KIND} | {opinion: {"always"} for opinion in SECOND_OPINIONS}

Fitted = dict[str, list[str] | dict[str, list[float]]]


def fitted(cases: list[Answered]) -> Fitted:
    topic = cases[0].question.topic
    opinions = list(dict.fromkeys(name for case in cases for name in case.question.opinions))
    signs = list(dict.fromkeys(name for case in cases for name in case.question.signs))
    parts = [
        [part[case.counts] for part in (case.question.logs, *case.question.stacked(opinions, signs), case.right)]
        for case in cases
    ]
    logs, by_opinion, by_sign, right = (
        torch.from_numpy(np.concatenate(part, dtype=np.float32)) for part in zip(*parts, strict=True)
    )
    weights = torch.zeros(len(signs), len(opinions), requires_grad=True)
    is_free = torch.tensor([[sign in WEIGHED_BY.get(opinion, signs) for opinion in opinions] for sign in signs])
    search = torch.optim.LBFGS([weights], max_iter=300, history_size=30, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        search.zero_grad()
        scores = weighed(logs, by_opinion, by_sign, weights * is_free).log_softmax(-1).masked_fill(right == 0, -np.inf)
        total: torch.Tensor = RESTRAINTS[topic] * weights.square().sum() - scores.logsumexp(-1).sum()
        total.backward()
        return total.detach()

    search.step(loss)
    return {
        "opinions": opinions,
        "signs": dict(zip(signs, weights.detach().double().numpy().round(3).tolist(), strict=True)),
    }


def write(topics: dict[str, Fitted]) -> None:
    """With a line for each sign, whose numbers are for the opinions in turn."""
    spread = json.dumps(topics, indent=1)
    WEIGHTS_FILE.write_text(re.sub(r"\s+(?=[-\d\]])", "", spread) + "\n", encoding="utf-8")
