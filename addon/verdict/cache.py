"""Verdicts on content, shared by workers and kept over restarts."""

import hashlib
from importlib.metadata import version
from pathlib import Path
from typing import Self

import orjson

from addon.bytecache import ByteCache
from addon.home import Home
from features.address import Address
from features.content import Content
from features.host import HOST_SIGNALS
from features.reason import Reason
from model.assessment import Action, Assessment, Stage, Stance

MAX_CACHE_BYTES = 64 * 1024 * 1024
KEEP_SECONDS = 7 * 24 * 3600


class VerdictCache:
    """Keys are keyed digests of all that the detector reads, so the cache is no browsing history."""

    def __init__(self, folder: Path, secret: bytes) -> None:
        self._entries = ByteCache(folder, MAX_CACHE_BYTES)
        self._secret = secret

    @classmethod
    def of(cls, home: Home) -> Self:
        # A new release may bring new rules with the same model.
        return cls(home.cache / "verdicts", home.key(f"cache {version('lurewall')}"))

    def key(self, model: str, stance: Stance, address: Address, content: Content) -> bytes:
        # SHA-256 runs in hardware, several times faster than BLAKE2 on a large page.
        digest = hashlib.sha256(self._secret)
        host = [signal.measure(content.host) for signal in HOST_SIGNALS]
        manner = content.media, ascii(content.charset), content.is_framed
        digest.update(orjson.dumps((model, stance, *address, manner, host)))
        digest.update(content.body)
        return digest.digest()[:16]

    def get(self, key: bytes) -> Assessment | None:
        stored = self._entries.get(key)
        if stored is None:
            return None
        try:
            fields = orjson.loads(stored)
            reasons = tuple(map(Reason.from_json, fields["reasons"]))
            fields.update(action=Action(fields["action"]), stage=Stage(fields["stage"]), reasons=reasons)
            return Assessment(**fields)
        except (ValueError, LookupError, TypeError):
            return None

    def set(self, key: bytes, verdict: Assessment) -> None:
        self._entries.set(key, orjson.dumps(verdict, option=orjson.OPT_SERIALIZE_NUMPY), KEEP_SECONDS)

    def close(self) -> None:
        self._entries.close()
