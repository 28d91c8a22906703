"""Read and write okto/computer/weights.py."""

import textwrap
from dataclasses import asdict
from pathlib import Path

import numpy as np

from okto.computer.weights import NETWORK
from scripts.computer.fast import Numbers

WEIGHTS = Path(__file__).parents[2] / "okto/computer/weights.py"
DECIMALS = {"tolls": 2, "hidden": 3, "outcomes": 3}
START = '''"""Written by scripts/computer/tune.py."""

from okto.computer.network import Network, rows_of

NETWORK = Network(
'''


def read_weights() -> Numbers:
    return {name: np.array(rows, np.float32) for name, rows in asdict(NETWORK).items()}


def write_weights(numbers: Numbers, path: Path = WEIGHTS) -> None:
    text = START
    for name, rows in numbers.items():
        words = " ".join(f"{round(number, DECIMALS[name]) + 0.0:g}" for number in rows.ravel().tolist())
        text += (
            f'    {name}=rows_of(\n        {rows.shape[1]},\n        """\n{textwrap.fill(words, 120)}\n""",\n    ),\n'
        )
    path.write_text(text + ")\n", encoding="utf-8")
