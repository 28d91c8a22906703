"""Fill in the values that pieces hide, from the patterns that the visible ones keep."""

from collections.abc import Iterator

import numpy as np

from models.arrays import Array
from okto.board import Cell

FEWEST_PROOFS = 5  # pairs of visible cells that must agree before a pattern counts


def _patterns(shape: tuple[int, int]) -> Iterator[Array]:
    """Each gives every cell a label, and claims that cells with one label have one value."""
    rows, columns = np.indices(shape)
    index = rows * shape[1] + columns
    from_end, from_side = np.minimum(rows, rows[::-1]), np.minimum(columns, columns[:, ::-1])
    yield rows
    for image in (index[::-1], index[:, ::-1], index[::-1, ::-1]):
        yield np.minimum(index, image)
    for offset in range(-2, 5):  # rings around the middle
        yield np.clip(np.minimum(from_end - offset, from_side), -1, None)
    for depth in (1, 2, 3):  # the rows at both ends
        yield np.where(from_end < depth, -1, index)


def _holds(labels: Array, known: Array) -> bool:
    groups = [known[(labels == label) & (known > 0)] for label in np.unique(labels)]
    proofs = sum(len(group) - 1 for group in groups if len(group))
    return proofs >= FEWEST_PROOFS and all(len(set(group)) <= 1 for group in groups)


def infer_values(chances: Array, sure: float) -> tuple[Array, tuple[Cell, ...], tuple[Cell, ...]]:
    """From each cell's chance of 1 to 4 (zeros where hidden): the values, the inferred cells and the guessed ones.

    A clear reading is never changed.
    """
    clear = np.where(chances.max(-1) >= sure, chances.argmax(-1) + 1, 0)
    known = clear.copy()
    known[[0, -1]] += (known[[0, -1]] == 0) & (clear[[0, -1]] <= 1).all()  # the ends are worth 1
    patterns = [labels for labels in _patterns(clear.shape) if _holds(labels, clear)]
    for labels in patterns * 2:
        if _holds(labels, known):
            for label in np.unique(labels[known > 0]):
                known[labels == label] = known[labels == label].max()
    # A whole band of unclear cells can make a false pattern hold, so what the picture leans to overrules it.
    known[(chances.sum(-1) > 0.6) & (np.take_along_axis(chances, known[..., None] - 1, -1)[..., 0] < 0.2)] = 0
    guessed = known == 0
    seen = np.argwhere(known > 0)
    for row, column in np.argwhere(guessed):
        if chances[row, column].sum() > 0.3 or not len(seen):
            known[row, column] = chances[row, column].argmax() + 1
        else:
            nearest = seen[np.argmin(np.abs(seen - (row, column)) @ (10, 1))]
            known[row, column] = known[tuple(nearest)]
    inferred, unsure = (
        tuple((int(r), int(c)) for r, c in np.argwhere(mask)) for mask in ((clear == 0) & ~guessed, guessed)
    )
    return known, inferred, unsure
