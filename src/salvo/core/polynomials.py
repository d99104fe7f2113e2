"""Polynomials with whole coefficients, lowest power first: the arithmetic behind exact odds."""

from math import gcd
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from salvo.core.errors import LimitError
from salvo.core.weights import Long, times

MOST_PRODUCTS: Final = 50_000_000
# Up to this many terms in all, multiplying out is quicker than the recurrence.
_FEW_TERMS: Final = 64
# A product counts once more for each of these bits in its larger number.
_BITS_A_PRODUCT: Final = 2000


def multiply(left: list[int], right: list[int]) -> list[int]:
    result = [0] * (len(left) + len(right) - 1)
    for i in range(i64(len(right))):
        factor = right[i]
        if factor:
            for j in range(i64(len(left))):
                term = left[j]
                if term:
                    result[i + j] += times(term, factor)
    return result


def accumulate(total: list[int], addend: list[int], shift: int, factor: int) -> None:
    """Add `addend` to `total`, multiplied by `factor` and moved up by `shift` powers."""
    if addend:
        total.extend([0] * (len(addend) + shift - len(total)))
    for index, coefficient in enumerate(addend):
        total[index + shift] += times(coefficient, factor)


@final
class _Factor:
    """A polynomial f, raised to `power` in a product P, with the latest coefficients of P / f."""

    def __init__(self, coefficients: list[int], power: int) -> None:
        self.coefficients: list[Long] = coefficients
        self.used = vec[bool]([coefficient != 0 for coefficient in coefficients])
        self.power: Long = power
        self.quotient: list[Long] = [0] * len(coefficients)


def product_of_powers(factors: list[tuple[list[int], int]]) -> list[int]:
    """Multiply powers of polynomials, none of which has 0 as its first coefficient."""
    if sum([len(terms) * power for terms, power in factors]) <= _FEW_TERMS:
        product = [1]
        for terms, power in factors:
            for _ in range(power):
                product = multiply(product, terms)
        return product
    stride = _stride(factors)
    if stride < 2:
        return _miller(factors)
    dense = _miller([(terms[::stride], power) for terms, power in factors])
    result = [0] * ((len(dense) - 1) * stride + 1)
    result[::stride] = dense
    return result


def _stride(factors: list[tuple[list[int], int]]) -> int:
    """Return the largest number that divides every power in use, as 2 does for SRM damage."""
    stride = 0
    for terms, _ in factors:
        for index in range(1, len(terms)):
            if terms[index]:
                stride = gcd(stride, index)
                if stride == 1:
                    return 1
    return stride


def _refuse_past_limit(factors: list[tuple[list[int], int]], size: int) -> None:
    kept = bits = 0
    for terms, power in factors:
        kept += min(len(terms), size)
        bits += sum(terms).bit_length() * power
    if size * kept * (1 + bits // _BITS_A_PRODUCT) > MOST_PRODUCTS:
        raise LimitError(
            f"These odds take over {MOST_PRODUCTS:,} steps to add up, so fire fewer missiles or "
            "use smaller dice and figures."
        )


def _miller(factors: list[tuple[list[int], int]]) -> list[int]:
    """J. C. P. Miller's recurrence, for several factors.

    With P the product and Q = P / f for each factor f of power n, P' is the sum of n f' Q. That
    gives each coefficient of P from the last few of each Q, so the work doesn't grow with the
    powers, and a huge number is only ever multiplied by a small one.
    """
    parts = [_Factor(coefficients, power) for coefficients, power in factors]
    first: Long = 1
    degree = 0
    for part in parts:
        first *= part.coefficients[0] ** part.power
        degree += (len(part.coefficients) - 1) * part.power
    for part in parts:
        part.quotient[0] = first // part.coefficients[0]
    result = [first]
    sums: list[Long] = [0] * len(parts)
    size: i64 = degree + 1
    _refuse_past_limit(factors, size)
    for k in range(1, size):
        derivative: Long = 0
        for index in range(len(parts)):
            part = parts[index]
            kept: i64 = len(part.coefficients)
            plain: Long = 0
            weighted: Long = 0
            j: i64 = min(kept - 1, k)
            while j > 0:
                if part.used[j]:
                    plain += part.coefficients[j] * part.quotient[(k - j) % kept]
                weighted += plain
                j -= 1
            sums[index] = plain
            derivative += weighted * part.power
        coefficient = derivative // int(k)
        result.append(coefficient)
        for index in range(len(parts)):
            part = parts[index]
            kept = len(part.coefficients)
            part.quotient[k % kept] = (coefficient - sums[index]) // part.coefficients[0]
    return result
