"""Our operations. Each module lists its own in ``OPERATIONS``."""
