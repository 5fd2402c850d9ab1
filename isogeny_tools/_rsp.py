"""NIST's files of known answers: lines of ``name = value``, in records from each ``count``."""

from dataclasses import dataclass, field

from isogeny_tools._files import read_text


@dataclass
class Record:
    """``place`` is its file and line, and ``values`` its fields as they were written."""

    place: str
    count: str
    values: dict[str, str] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)

    def bytes_of(self, name: str) -> bytes:
        if name not in self.values:
            raise ValueError(f"{self.place}: the record has no {name}")
        try:
            return bytes.fromhex(self.values[name])
        except ValueError:
            raise ValueError(f"{self.places[name]}: {name} is not whole bytes in hex") from None


def read_records(name: str) -> list[Record]:
    return records_in(read_text(name), name)


def records_in(text: str, name: str) -> list[Record]:
    """Comments and headings in brackets are passed over."""
    records: list[Record] = []
    for number, line in enumerate(text.splitlines(), start=1):
        key, equals, value = (part.strip() for part in line.partition("#")[0].partition("="))
        if not (key or equals) or key.startswith("["):
            continue
        place, key = f"{name}:{number}", key.lower()
        if not equals:
            raise ValueError(f"{place}: expected name = value, with each value on one line")
        if key == "count":
            records.append(Record(place, value if value.isdecimal() else ascii(value[:20])))
        elif not records:
            raise ValueError(f"{place}: a line with count must begin the record")
        elif key in records[-1].values:
            raise ValueError(f"{place}: the record has {key[:20]!a} twice: is a count missing?")
        else:
            records[-1].values[key], records[-1].places[key] = value, place
    if not records:
        raise ValueError(f"{name} holds no record")
    return records
