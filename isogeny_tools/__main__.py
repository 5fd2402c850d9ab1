"""``python -m isogeny_tools`` is the ``isogeny-tools`` command."""

from isogeny_tools.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
