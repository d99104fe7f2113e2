"""One step of a search for routes. Millions are kept, so each is packed into a single number."""

from mypy_extensions import i64


def new_stride(
    place: i64, facing: i64, points: i64, hexes: i64, back: i64, slippery: i64, before: i64
) -> i64:
    """`hexes` are those that shooters count, and `slippery` those that take a piloting roll.

    `back` is 1 if it last stepped backward, and `before` is the index of the stride before.
    """
    stride = place | facing << 18 | points << 21 | hexes << 27
    return stride | back << 33 | slippery << 34 | before << 40


def stride_hex(stride: i64) -> i64:
    return stride & 0x3FFFF


def stride_facing(stride: i64) -> i64:
    return (stride >> 18) & 7


def stride_points(stride: i64) -> i64:
    return (stride >> 21) & 63


def stride_hexes(stride: i64) -> i64:
    return (stride >> 27) & 63


def stride_back(stride: i64) -> i64:
    return (stride >> 33) & 1


def stride_slippery(stride: i64) -> i64:
    return (stride >> 34) & 63


def stride_before(stride: i64) -> i64:
    return stride >> 40
