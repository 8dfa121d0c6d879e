"""Whole numbers as sets."""

from collections.abc import Iterator


def members(mask: int) -> Iterator[int]:
    """The places of the ones in `mask`, highest first."""
    while mask:
        index = mask.bit_length() - 1
        yield index
        mask ^= 1 << index


def ones(count: int) -> int:
    return (1 << count) - 1


def repeated(field: int, width: int, count: int) -> int:
    """`count` copies of `field`, one every `width` bits."""
    copies = 1
    while copies < count:
        field |= field << copies * width
        copies *= 2
    return field & ones(count * width)
