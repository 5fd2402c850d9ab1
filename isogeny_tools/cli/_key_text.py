"""Keys as text, one to a line."""

import re
from dataclasses import dataclass

_NUMBER = re.compile(r"[+-]?([0-9]+|(?P<hexadecimal>0[xX][0-9a-fA-F]+))")


@dataclass(frozen=True)
class KeyText:
    """One key as it was written, and where."""

    source: str
    text: str

    def coefficient(self) -> int:
        number = _NUMBER.fullmatch(self.text)
        if number is None:
            raise ValueError(f"{self._quoted()} is not an integer, in decimal or after 0x")
        return int(self.text, 16 if number["hexadecimal"] else 10)

    def encoded(self, length: int) -> bytes:
        digits = "".join(self.text.split())
        if digits[:2].lower() == "0x":
            raise ValueError(
                "0x could mean bytes or a number: remove it for the little-endian reference "
                "bytes, or pass --coefficient for A itself"
            )
        if stray := re.search(r"[^0-9a-fA-F]", digits):
            raise ValueError(
                f"{self._quoted()} has {stray[0]!a}, which is not a hex digit: "
                "give one key to a line, and name a file with --file"
            )
        if len(digits) != 2 * length:
            raise ValueError(
                f"a key has {2 * length} hex digits, not {len(digits)}: "
                "check --parameters, or pass --coefficient for A itself"
            )
        return bytes.fromhex(digits)

    def _quoted(self) -> str:
        return ascii(self.text if len(self.text) <= 24 else f"{self.text[:21]}...")


def keys_in(content: str, name: str) -> list[KeyText]:
    """Return the keys of a file. Blank lines, and anything after a #, are passed over."""
    texts = (line.partition("#")[0].strip() for line in content.splitlines())
    keys = [KeyText(f"{name}:{number}", text) for number, text in enumerate(texts, 1) if text]
    if not keys:
        raise ValueError(f"{name} holds no key")
    return keys
