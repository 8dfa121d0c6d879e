"""Measures of how alike cells and a pack's pictures are. Each pixel of a picture has a weight, from 0 to 1."""

import numpy as np

from autoplayer.vision.patches import Floats, Mask, Patches, faces, greys, pooled, slopes

BLOCK = 5
"""The side of a block. One stroke fills much of a block, though little of a face."""
NOISE = 5.0
"""Levels of colour by which equal pixels may differ."""
SLIP = 0.4
"""Patch pixels by which equal edges may lie apart."""
LONGEST_STEP = 0.1
WIDE_RIM = 6
"""What to drop of each side, to be clear of a bevel and of a neighbour's side."""
CALM_RIM, BUSY_SIDE = 0.5, 0.4
GAINS = (0.25, 2.5)
"""How far a tint or a screen's colour setting may scale a channel."""


def correlations(cells: Floats, pictures: Floats, weights: Floats) -> Floats:
    """Normalised correlation of each cell with each picture, which a change of brightness or hue leaves alone."""
    shares = weights.reshape(len(weights), -1)
    shares = shares / shares.sum(axis=1, keepdims=True)
    ours = np.ascontiguousarray(np.moveaxis(cells.reshape(len(cells), -1, 3), 2, 0)) - 128
    theirs = np.moveaxis(pictures.reshape(len(pictures), -1, 3), 2, 0)
    theirs = theirs - (theirs * shares).sum(axis=2, keepdims=True)
    covariance = sum(a @ (b * shares).T for a, b in zip(ours, theirs, strict=True))
    our_variance = np.square(ours).sum(axis=0) @ shares.T - np.square(ours @ shares.T).sum(axis=0)
    their_variance = (np.square(theirs) * shares).sum(axis=(0, 2))
    # The noise term makes a flat patch correlate with nothing.
    return np.asarray(covariance / np.sqrt((our_variance + NOISE) * (their_variance + NOISE)), np.float32)


def colour_gaps(cells: Floats, pictures: Floats, weights: Floats) -> Floats:
    """How many levels the mean colour of each cell is from that of each picture."""
    shares = weights.reshape(len(weights), -1)
    shares = shares / shares.sum(axis=1, keepdims=True)
    ours = np.moveaxis(cells.reshape(len(cells), -1, 3), 2, 0) @ shares.T
    theirs = np.einsum("pic,pi->cp", pictures.reshape(len(pictures), -1, 3), shares)
    return np.asarray(np.abs(ours - theirs[:, None]).mean(axis=0), np.float32)


def distances(cells: Patches, pictures: Patches, weights: Floats) -> Floats:
    """How far each cell's face is from each picture's: the error of their worst block, where 1 is usual for twins."""
    allowed = NOISE**2 + SLIP**2 * _by_block(faces(steepness(pictures))).mean(axis=2)
    shares = _by_block(faces(weights)).repeat(3, axis=2) / (3 * BLOCK**2 * allowed[:, :, None])
    ours, theirs = _by_block(faces(cells) - 128), _by_block(faces(pictures) - 128)
    weighted = shares * theirs
    errors = np.square(ours) @ shares.swapaxes(1, 2) - 2 * ours @ weighted.swapaxes(1, 2)
    errors += np.einsum("bpi,bpi->bp", weighted, theirs)[:, None]
    return np.asarray(np.sqrt(errors.max(axis=0, initial=0)), np.float32)


def misfits(cells: Patches, pictures: Patches, weights: Floats, *, stretch: bool = False) -> Floats:
    """One Lucas-Kanade step for each cell against its own picture.

    It gives how far right and down the cell's content lies, and with `stretch` how much wider and taller it is.
    All are parts of a cell.
    """
    size = cells.shape[1]
    ours, theirs, shares = greys(cells), greys(pictures), weights.reshape(len(cells), 1, -1)
    across, down = slopes(theirs)
    terms = [-across * size, -down * size]
    if stretch:
        reach = np.arange(size, dtype=np.float32) - (size - 1) / 2
        terms += [-across * reach, -down * reach[:, None]]
    # These take up a change of sharpness, brightness and contrast, which would otherwise pass for a move.
    terms += [slopes(across)[0] + slopes(down)[1], np.full_like(theirs, 128), theirs - 128]
    basis = np.stack(terms, axis=1).reshape(len(cells), len(terms), -1)
    weighted = basis * shares
    normal = weighted @ basis.swapaxes(1, 2) + np.eye(len(terms)) * NOISE**2
    fit = np.linalg.solve(normal, weighted @ (ours - theirs).reshape(len(cells), -1, 1))[:, :, 0]
    return np.asarray(fit[:, :-3] / (1 + fit[:, -1:]).clip(*GAINS), np.float32).clip(-LONGEST_STEP, LONGEST_STEP)


def untinted(cells: Patches, pictures: Patches, weights: Floats) -> Patches:
    """Each cell with its channels scaled and shifted to fit its own picture best."""
    gain, offset = _colour_fit(*_block_means(cells, pictures, weights))
    return np.asarray((cells - offset[:, None]) / gain[:, None], np.float32)


def recoloured(cells: Patches, tiles: Patches, pictures: Patches, weights: Floats) -> Patches:
    """All cells with one change of colour undone, such as night light: the one that turns `pictures` into `tiles`."""
    ours, theirs, shares = _block_means(tiles, pictures, weights)
    for _ in range(3):
        gain, offset = _colour_fit(ours.reshape(1, -1, 3), theirs.reshape(1, -1, 3), shares.reshape(1, 1, -1))
        # A selected tile or an unknown look-alike does not follow the others, so it loses its say.
        errors = np.abs(ours - gain * theirs - offset).mean(axis=2)[:, None]
        shares = shares / (1 + np.square(errors / (3 * NOISE)))
    return np.asarray((cells - offset) / gain, np.float32)


def _block_means(cells: Patches, pictures: Patches, weights: Floats) -> tuple[Floats, Floats, Floats]:
    # Means are hardly changed by blur, which would pass for a loss of contrast.
    shares = pooled(faces(weights), BLOCK).reshape(len(cells), 1, -1)
    ours, theirs = (
        pooled(faces(stack * weights[..., None]), BLOCK).reshape(len(cells), -1, 3) / shares.swapaxes(1, 2)
        for stack in (cells, pictures)
    )
    return ours, theirs, shares


def _colour_fit(ours: Floats, theirs: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """The gain and offset of each channel, by weighted least squares."""
    shares = shares / shares.sum(axis=2, keepdims=True)
    our_mean, their_mean = shares @ ours, shares @ theirs
    covariance, variance = shares @ ((ours - our_mean) * (theirs - their_mean)), shares @ np.square(theirs - their_mean)
    gain = ((covariance + NOISE) / (variance + NOISE)).clip(*GAINS)
    return gain, our_mean - gain * their_mean


def steepness(patches: Patches) -> Floats:
    """The squared slope at each pixel, averaged over the colours."""
    across, down = slopes(patches)
    return np.asarray((across * across + down * down) @ np.full(3, 1 / 3, np.float32), np.float32)


def detail(patches: Patches) -> Floats:
    """The slope of each face in its flattest direction: near 0 for a plain colour, a gradient or a straight edge.

    It is taken at full sharpness, so that a picture of fine lines does not pass for a blank.
    """
    gradients = np.stack([faces(slope, WIDE_RIM).reshape(len(patches), -1) for slope in slopes(greys(patches))], axis=1)
    flattest = np.linalg.eigvalsh(gradients @ gradients.swapaxes(1, 2))[:, 0]
    return np.asarray(np.sqrt(np.maximum(0, flattest) / gradients.shape[2]), np.float32)


def stand_alone(patches: Patches) -> Mask:
    """Which patches have edges all around their middle and a calm rim, as a sprite has and a line of text has not."""
    steep = np.sqrt(steepness(patches))
    face = faces(steep)
    inner, third = face.mean(axis=(1, 2)), face.shape[1] // 3
    rim = (steep.sum(axis=(1, 2)) - face.sum(axis=(1, 2))) / (steep[0].size - face[0].size)
    sides = [
        side.mean(axis=(1, 2)) for side in (face[:, :third], face[:, -third:], face[..., :third], face[..., -third:])
    ]
    return np.asarray((rim < CALM_RIM * inner) & (np.min(sides, axis=0) > BUSY_SIDE * inner))


def _by_block(stack: Floats) -> Floats:
    """Block, patch, then the values in the block."""
    blocks = stack.shape[1] // BLOCK
    split = stack.reshape(len(stack), blocks, BLOCK, blocks, -1)
    return split.transpose(1, 3, 0, 2, 4).reshape(blocks * blocks, len(stack), -1)
