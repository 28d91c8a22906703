"""Cheap changes to a whole batch. They let a sample be used many times."""

import torch
from torch import Tensor

from models.formats import CELL_PIXELS, COUNTERS, MIRRORED, NO_NUMERAL, STACK_PIXELS, Content

Batch = list[Tensor]


def _some(batch: Batch, share: float) -> Batch:
    """Views of a random share of the samples: one run of them, as a batch is in no order."""
    count = round(len(batch[0]) * share)
    start = int(torch.randint(len(batch[0]) - count + 1, ()))
    return [part[start : start + count] for part in batch]


def _mirror(*parts: Tensor) -> None:
    for part in parts:
        part.copy_(part.flip(-1))


def _swap_colours(pictures: Tensor) -> None:
    pictures[:, :3] = pictures[:, torch.randperm(3).tolist()]


def _relight(pictures: Tensor, spread: float) -> None:
    """A whole picture is levelled at once, so a part of it in glare or shadow is lighter or darker."""
    lightness, tint = torch.randn_like(pictures[:, :1, :1, :1]), torch.randn_like(pictures[:, :, :1, :1])
    pictures.add_(1).mul_((lightness * spread + tint * 0.03).exp()).sub_(1)


def _regrade(pictures: Tensor) -> None:
    """Some cameras crush the shadows or flatten them, and some tint everything green or pink."""
    each = pictures[:, :1, :1, :1]
    light = (pictures + 1).clamp(min=0)
    graded = light ** (torch.randn_like(each) * 0.25 + 0.1).exp()
    graded[:, 1:2] *= (torch.randn_like(each) * 0.1).exp()
    pictures.copy_(graded * light.mean((1, 2, 3), keepdim=True) / (graded.mean((1, 2, 3), keepdim=True) + 1e-6) - 1)


def _cut_off(batch: Batch, axis: int, is_at_end: bool) -> None:
    """The picture ends within a patch's outermost cells, and its last pixels are drawn out. Those are still cells."""
    pictures, answers, values, tops = (part.flip(axis) if is_at_end else part.clone() for part in batch)
    edge = int(torch.randint(CELL_PIXELS // 2, CELL_PIXELS * 5 // 4, ()))
    pictures.narrow(axis, 0, edge).copy_(pictures.narrow(axis, edge, 1))
    outermost = answers.select(axis, 0)
    is_a_cell = ~outermost[:, Content.OFF_BOARD, None]
    outermost |= is_a_cell & (torch.arange(len(Content)) != Content.OFF_BOARD)[:, None]
    values.select(axis, 0).fill_(-1)
    tops.select(axis, 0).fill_(0)
    for part, cut in zip(batch, (pictures, answers, values, tops), strict=True):
        part.copy_(cut.flip(axis) if is_at_end else cut)


def _disguise_dice(batch: Batch) -> None:
    """Other colours and a little grain, so that a die whose numeral is past reading is not learned by heart."""
    for _ in range(3):
        _swap_colours(_some(batch, 0.2)[0])
    colours = _some(batch, 0.5)[0][:, :3]
    colours *= (torch.randn_like(colours[:, :, :1, :1]) * 0.15).exp()
    colours += torch.randn_like(colours) * torch.rand_like(colours[:, :1, :1, :1]) * 0.08


def vary_maps(batch: Batch) -> None:
    """The square's eight symmetries. No numeral is read in these, so a mirror is harmless."""
    maps = [part for part in batch if part.ndim == 4]
    for _ in range(2):
        _mirror(*_some(maps, 0.5))
        for part in _some(maps, 0.5):
            part.copy_(part.transpose(2, 3).clone())
    _relight(batch[0], 0.33)


def vary_cells(batch: Batch) -> None:
    pictures, answers, values, tops = _some(batch, 0.5)
    _mirror(pictures, answers, values, tops)
    tops[:, 0] *= -1
    pictures, answers, *_ = _some(batch, 0.12)
    _swap_colours(pictures)  # a counter is still a counter, though its colour is no longer known
    answers[:, COUNTERS] = answers[:, COUNTERS].any(1, keepdim=True)
    for _ in range(2):
        _cut_off(_some(batch, 0.08), axis=int(torch.randint(2, 4, ())), is_at_end=bool(torch.rand(()) < 0.5))
    _regrade(_some(batch, 0.2)[0])
    _relight(batch[0], 0.3)


def vary_pedestal(batch: Batch) -> None:
    """These must keep leaning up."""
    _mirror(_some(batch, 0.5)[0])
    _relight(batch[0], 0.1)


def vary_stacks(batch: Batch) -> None:
    """Some rows are cut short, as a board may hold few discs."""
    _mirror(*_some(batch, 0.5))
    _swap_colours(_some(batch, 0.15)[0])
    _relight(batch[0][:, :3], 0.08)
    if torch.rand(()) < 0.2:
        count = int(torch.randint(2, batch[1].shape[-1], ()))
        batch[:] = [batch[0][..., : count * STACK_PIXELS], *(labels[..., :count] for labels in batch[1:])]


def vary_top(batch: Batch) -> None:
    pictures, shares, geometry = _some(batch, 0.5)
    _mirror(pictures, shares[:, :-1].unflatten(1, geometry.shape[2:]), geometry)
    geometry[:, ::3] *= -1  # the offset across, the shear and the sine of the turn
    _disguise_dice(batch)


def vary_face(batch: Batch) -> None:
    """Half of the faces are mirrored here, and labelled so."""
    pictures, labels = (part[::2] for part in batch)  # not a run, or the disguises would give the label away
    _mirror(pictures)
    labels.add_(MIRRORED).clamp_(max=NO_NUMERAL)
    _disguise_dice(batch)
