"""Exceptions. Bad input raises the built-in ``ValueError`` or ``TypeError``."""

__all__ = ["SearchExhaustedError"]


class SearchExhaustedError(RuntimeError):
    """A randomised search used all its attempts. The input may be fine: try another seed."""
