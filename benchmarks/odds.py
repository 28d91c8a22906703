"""Fit the reader's odds, or check them: `python -m benchmarks.odds fit|check [--scenes N]`.

`fit` needs the training extra, and rewrites models/odds.json. Run it after any change to a network or to the signs.
`check` prints the chance stated against the share right, on other seeds.
"""

import argparse
import json
from collections import defaultdict
from itertools import pairwise

import cv2
import numpy as np

from benchmarks.odds_scenes import Answered, questions_on, seen, shot
from models.arrays import Array
from vision.chances.odds import WEIGHTS_FILE, scores

SEEDS = {"fit": 200, "check": 201}
# Times the squared weights. It keeps chances near the networks' own, where few cases speak against them; the errors of
# one picture's cells come in company, and count for less. The picture's trust has no network to stay near.
RESTRAINTS = {"discs": 40, "own counters": 40, "faces": 40, "picture": 0.02}
BANDS = (0, 0.5, 0.8, 0.95, 0.99, 0.999, 1)


def answered(seed: int, scenes: int) -> dict[str, list[Answered]]:
    by_topic = defaultdict(list)
    for number in range(scenes):
        taken = shot(np.random.default_rng([seed, number]))
        table = seen(taken)
        for case in questions_on(taken, table) if table else []:
            by_topic[case.question.topic].append(case)
    return by_topic


def fitted(cases: list[Answered]) -> dict[str, list[float]]:
    """The weights under which the right answers are likeliest."""
    import torch

    topic, names = cases[0].question.topic, list(cases[0].question.signs)
    parts = [
        [each[case.counts] for each in (case.question.logs, case.question.terms(names), case.right)] for case in cases
    ]
    logs, terms, right = (torch.from_numpy(np.concatenate(part)) for part in zip(*parts, strict=True))
    weights = torch.zeros(len(names), 1 + logs.shape[-1], dtype=torch.float64, requires_grad=True)
    free = torch.ones_like(weights)
    if topic == "faces":  # a fair die favours none
        free[:, 1:] = 0
    search = torch.optim.LBFGS([weights], max_iter=300, history_size=50, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        search.zero_grad()
        chances = scores(logs, terms, weights * free).log_softmax(-1)
        total = RESTRAINTS[topic] * weights.square().sum() - chances.masked_fill(~right, -np.inf).logsumexp(-1).sum()
        total.backward()
        return total.detach()

    search.step(loss)
    return dict(zip(names, weights.detach().numpy().round(3).tolist(), strict=True))


def write(topics: dict[str, dict[str, list[float]]]) -> None:
    """With a line for each sign."""
    text = json.dumps(topics).replace(': {"', ': {\n  "').replace('], "', '],\n  "').replace('}, "', '\n },\n "')
    WEIGHTS_FILE.write_text("{\n " + text[1:-2] + "\n }\n}\n", encoding="utf-8")


def table_row(name: str, stated: Array, is_right: Array) -> str:
    """For each band of chances: the mean that was stated, the share that was right, and how many there were."""
    bands = [(low < stated) & (stated <= high) for low, high in pairwise(BANDS)]
    cells = [
        f"{stated[band].mean():.2%}; {is_right[band].mean():.2%} of {band.sum():,}" if band.any() else ""
        for band in bands
    ]
    return "| " + " | ".join([name, *cells]) + " |"


def stated_and_right(cases: list[Answered]) -> tuple[Array, Array]:
    """Of each likeliest answer."""
    chances = np.concatenate([case.question.calibrated()[case.counts] for case in cases])
    right = np.concatenate([case.right[case.counts] for case in cases])
    return chances.max(-1), right[np.arange(len(right)), chances.argmax(-1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=SEEDS)
    parser.add_argument("--scenes", type=int, default=1000)
    call = parser.parse_args()
    cv2.setNumThreads(1)
    by_topic = dict(sorted(answered(SEEDS[call.job], call.scenes).items()))
    if call.job == "fit":
        write({topic: fitted(cases) for topic, cases in by_topic.items()})
    print("| Stated |", " | ".join(f"to {high:.1%}" for high in BANDS[1:]), "|")
    for topic, cases in by_topic.items():
        print(table_row(topic, *stated_and_right(cases)))


if __name__ == "__main__":
    main()
