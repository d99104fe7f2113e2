"""The kinds of number that files may hold. Not compiled, so that their limits can be checked."""

from typing import Annotated

from msgspec import Meta

Amount = Annotated[int, Meta(ge=0, le=1000)]
Count = Annotated[int, Meta(ge=1, le=1000)]
Modifier = Annotated[int, Meta(ge=-100, le=100)]
# Damage is divided by tons, so a weight is either nothing or at least a kilogram.
Tons = Annotated[float, Meta(ge=0, le=1000, extra={"smallest": 0.001})]
Name = Annotated[str, Meta(min_length=1, max_length=100)]
