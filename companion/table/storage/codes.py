"""The codes that let a phone in. They live outside the database, so a printed card outlasts a restore."""

import hmac
import secrets
import unicodedata
from pathlib import Path
from threading import Lock

from pydantic import BaseModel, Field, ValidationError

from companion.games.messages import say
from companion.games.model import Model
from companion.table.errors import DamagedError, cannot_write, newer_format
from companion.table.storage.folder import replacing

FORMAT = 1
_UNMISTAKABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def _code(length: int) -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(length))


class _Versioned(BaseModel):
    format: int


class Codes(Model):
    format: int = FORMAT
    join: str = Field(min_length=6)
    host: str = Field(min_length=10)
    secret: str = Field(min_length=32)
    """Signs the phones' cookies."""

    @classmethod
    def fresh(cls) -> "Codes":
        return cls(join=_code(6), host=_code(10), secret=secrets.token_hex(32))

    @classmethod
    def load(cls, path: Path) -> "Codes":
        """The saved codes, which are made on first use."""
        if not path.exists():
            return cls.fresh().save(path)
        try:
            body = path.read_bytes()
            if _Versioned.model_validate_json(body).format > FORMAT:
                raise newer_format(str(path))
            return cls.model_validate_json(body)
        except (OSError, ValidationError) as error:
            message = say("%(path)s cannot be read. Delete it to get new codes.", path=str(path))
            raise DamagedError(message) from error

    def save(self, path: Path) -> "Codes":
        try:
            with replacing(path) as scratch:
                scratch.write_text(self.model_dump_json(indent=2))
        except OSError as error:
            raise cannot_write(path, error) from error
        return self

    def stamp(self, code: str) -> str:
        """Proof of having known a code, for a cookie. It stops working when the code is replaced."""
        return hmac.new(self.secret.encode(), code.encode(), "sha256").hexdigest()[:24]

    def match(self, typed: str) -> str | None:
        """The code that was typed, forgiving case, spaces and dashes."""
        plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper().encode()
        return next(
            (code for code in (self.join, self.host) if hmac.compare_digest(plain, code.encode())), None
        )


class CodeStore:
    """The codes in force, which are always those in the file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._renewing = Lock()
        self.current = Codes.load(path)

    def renew(self, *, everyone: bool) -> None:
        """Replace the host's code, and for `everyone` the join code too."""
        fresh = Codes.fresh()
        with self._renewing:
            join = fresh.join if everyone else self.current.join
            self.current = self.current.replace(host=fresh.host, join=join).save(self._path)
