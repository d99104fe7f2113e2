"""Products and quotients of the weights in exact odds, which may have thousands of digits.

Python looks for Ctrl-C while it multiplies or divides long numbers. A compiled `*` or `//` takes
that for running out of memory and aborts the process, so long numbers are handed to Python.
"""

from typing import Any, Final

# A weight that compiled code leaves to Python throughout, which is quicker where all are long.
Long = Any

_SHORT: Final = 1 << 30


def times(left: int, right: int) -> int:
    if 0 <= left < _SHORT and 0 <= right < _SHORT:
        return left * right
    long: Long = left
    product: int = long * right
    return product


def over(whole: int, part: int) -> int:
    if 0 <= whole < _SHORT:
        return whole // part
    long: Long = whole
    quotient: int = long // part
    return quotient
