"""Somewhere that a bot could end a move. Millions are kept, so each is packed into one number."""

from mypy_extensions import i64

from salvo.core.dice import clamp


def new_choice(place: i64, evasion: i64, slippery: i64, facings: i64, first_stride: i64) -> i64:
    """`evasion` is what the move adds to attacks on the mech, and `facings` has a bit for each."""
    choice = facings | min(slippery, 3) << 6 | clamp(evasion, 0, 15) << 8
    return choice | place << 12 | first_stride << 30


def choice_facings(choice: i64) -> i64:
    return choice & 63


def choice_slippery(choice: i64) -> i64:
    return (choice >> 6) & 3


def choice_evasion(choice: i64) -> i64:
    return (choice >> 8) & 15


def choice_hex(choice: i64) -> i64:
    return (choice >> 12) & 0x3FFFF


def choice_first_stride(choice: i64) -> i64:
    return choice >> 30


def differ_only_in_facing(first: i64, second: i64) -> bool:
    return (
        choice_hex(first) == choice_hex(second)
        and choice_evasion(first) == choice_evasion(second)
        and choice_slippery(first) == choice_slippery(second)
    )


def with_facings_of(choice: i64, other: i64) -> i64:
    return choice | choice_facings(other)
