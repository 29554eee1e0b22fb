"""Says in Python's terms which argument of a call has the wrong type.

The native module refuses such an argument, but in words about its own fields. The types are looked
at here only after that has happened, so a correct call pays nothing for it.
"""

import inspect
import reprlib
from collections.abc import Callable, Iterable
from functools import wraps
from numbers import Integral, Real
from typing import ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

NoneType = type(None)

EXPECTED: tuple[tuple[str, tuple[type, ...], str], ...] = (
    ("timeout", (Real, NoneType), "a number of seconds, or None"),
    ("max_memory", (Integral, NoneType), "a whole number of bytes, or None"),
    ("threads white black levels", (Integral, NoneType), "a whole number, or None"),
    ("top seed", (Integral,), "a whole number"),
    ("squares length distinct", (int, tuple, range, NoneType), "a number, a pair or a range"),
    ("count any certificate farthest diameter domination closed", (bool,), "True or False"),
    ("labelled contiguous unique", (bool,), "True or False"),
    ("no_attack", (bool, NoneType), "True, False or None"),
    ("method format layout labels", (str,), "a str"),
    ("view wrap avoid metric turns", (str, NoneType), "a str, or None"),
    ("first", (str, Integral, tuple, NoneType), "a square or a colour, or None"),
    ("holes", (Iterable,), "a list of squares"),
    ("move", (str, tuple, list), 'one pair of squares or vertices, or a str such as "a1-b3"'),
)
"""The names of parameters, the types that they take, and those types in words."""

SPANS = ("squares", "length", "distinct")


def _complaint(name: str, value: object) -> str | None:
    """What is wrong with the type or the size of an argument, if anything is."""
    shown = reprlib.repr(value)
    for names, types, words in EXPECTED:
        if name in names.split() and not isinstance(value, types):
            return f"`{name}` must be {words}, not {shown}"
    is_pair = isinstance(value, tuple) and [type(end) for end in value] == [int, int]
    if name in SPANS and isinstance(value, tuple) and not is_pair:
        return f"`{name}` must be a pair of whole numbers, not {shown}"
    if isinstance(value, int) and abs(value) >= 2**63:
        return f"`{name}` is too large: {shown}"
    return None


def checked(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Wraps a public function, so that an argument of the wrong type is named in the error."""

    @wraps(function)
    def call(*args: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        try:
            return function(*args, **keywords)
        except (TypeError, OverflowError) as error:
            names = inspect.signature(function).parameters
            given = dict(zip(names, args, strict=False)) | keywords
            for name, value in given.items():
                if complaint := _complaint(name, value):
                    raise type(error)(complaint) from None
            raise

    return call
