"""Many small rows, packed into a few cache entries: an SQLite row for each costs more than it saves."""

from collections.abc import Iterator, Mapping
from typing import Any, Generic, TypeVar
from zlib import crc32

from msgspec import DecodeError, Raw, msgpack

from tracker.files import code_digest
from tracker.store.cache import TABLE_PREFIX, Cache

T = TypeVar("T")
BUCKETS = 1024
_ROWS_PER_BUCKET = 64

_Bucket = dict[str, tuple[str | int, Raw]]
_decode_bucket = msgpack.Decoder(_Bucket).decode


class Table(Generic[T]):
    """A row is returned only for the stamp that it was put with, which must cover all that it depends on.

    Two commands that write at once may drop each other's rows, so evidence does not belong here.
    """

    def __init__(
        self, cache: Cache, name: str, of: type[T], stamp: str = "", rows: int | None = None
    ) -> None:
        """A table that is filled at once is opened with its number of `rows`, which sets its buckets."""
        self._count = BUCKETS if rows is None else rows // _ROWS_PER_BUCKET + 1
        self._cache = cache
        self._kind = TABLE_PREFIX + name
        self._stamp = code_digest() + stamp
        self.decode = msgpack.Decoder(of).decode
        self._buckets: dict[int, _Bucket] = {}
        self._changed: set[int] = set()
        self.has_lost_rows = False  # some bucket that was asked for was not there

    @classmethod
    def shared(cls, cache: Cache, name: str, of: type[T]) -> "Table[T]":
        """The cache's one table of that name, which is saved with it."""
        if name not in cache.tables:
            cache.tables[name] = cls(cache, name, of)
        table: Any = cache.tables[name]
        return table  # type: ignore[no-any-return]

    def get(self, key: str, stamp: str | int = "") -> T | None:
        number = crc32(key.encode("utf-8", "surrogatepass")) % self._count
        row = (self._buckets.get(number) or self._bucket(number)).get(key)
        try:
            return self.decode(row[1]) if row and row[0] == stamp else None
        except DecodeError:
            return None

    def put(self, key: str, stamp: str | int, encoded: bytes) -> None:
        """The value is given as MessagePack."""
        try:
            number = crc32(key.encode()) % self._count
        except UnicodeError:  # a file name that is not UTF-8
            return
        (self._buckets.get(number) or self._bucket(number))[key] = stamp, Raw(encoded)
        self._changed.add(number)

    def fill(self, rows: Mapping[str, T]) -> None:
        """Replaces all rows, without stamps."""
        keys: list[list[str]] = [[] for _ in range(self._count)]
        for key in rows:
            keys[crc32(key.encode()) % self._count].append(key)
        for number, some in enumerate(keys):
            self._cache.put(self._kind, str(number), self._stamp, {key: ("", rows[key]) for key in some})

    def mentioning(self, text: str) -> Iterator[T]:
        """At least the rows that hold this text. The others are not decoded."""
        wanted = msgpack.encode(text)
        for number in range(self._count):
            if wanted in (encoded := bytes(self._encoded(number))):
                rows = (row for _, row in _decode_bucket(encoded).values())
                yield from (self.decode(row) for row in rows if wanted in bytes(row))

    def flush(self) -> None:
        """Hands the changes to the cache, and frees the memory."""
        for number in self._changed:
            self._cache.put(self._kind, str(number), self._stamp, self._buckets.pop(number))
        self._buckets, self._changed = {}, set()

    def _bucket(self, number: int) -> _Bucket:
        if number not in self._buckets:
            self._buckets[number] = _decode_bucket(self._encoded(number))
        return self._buckets[number]

    def _encoded(self, number: int) -> Raw:
        found = self._cache.get(self._kind, str(number), self._stamp, Raw)
        self.has_lost_rows |= found is None
        return found or Raw(msgpack.encode({}))
