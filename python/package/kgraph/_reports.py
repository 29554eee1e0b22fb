"""Converts the native module's JSON reports to Python values."""

import json
from dataclasses import fields
from decimal import Decimal
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Result = TypeVar("Result", bound="DataclassInstance")


def from_report(kind: type[Result], report: str) -> Result:
    """Fills each field of a dataclass from the key of the same name, or else with None."""
    values = json.loads(report)
    return kind(**{field.name: values.get(field.name) for field in fields(kind)})


def big_int(digits: str | None) -> int | None:
    """Parses a count, which a report gives as a string because it can be very large."""
    # `int` alone refuses a text of more than 4,300 digits.
    return None if digits is None else int(Decimal(digits))
