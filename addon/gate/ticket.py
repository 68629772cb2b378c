"""What a block page hands to Lurewall's own origin, signed so that no database is needed to trust it."""

import base64
import hmac
import time
from dataclasses import astuple, dataclass

import orjson

from model.assessment import Action, Stage

VALID_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Ticket:
    event: str
    url: str
    action: Action
    stage: Stage
    score: float
    issued: float
    method: str


class Tickets:
    """The suspect's scripts can read a ticket, since it is on their origin. They cannot read its proof."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def seal(self, ticket: Ticket, holder: str) -> str:
        body = base64.urlsafe_b64encode(orjson.dumps(astuple(ticket))).decode().rstrip("=")
        return f"{body}.{self._sign('ticket', holder, body)}"

    def open(self, sealed: str, holder: str) -> Ticket | None:
        body, _, signature = sealed.partition(".")
        if not hmac.compare_digest(signature.encode(), self._sign("ticket", holder, body).encode()):
            return None
        event, url, action, stage, score, issued, method = orjson.loads(base64.urlsafe_b64decode(body + "=="))
        return (
            Ticket(event, url, Action(action), Stage(stage), score, issued, method)
            if time.time() < issued + VALID_SECONDS
            else None
        )

    def proof(self, sealed: str) -> str:
        """Shown only on Lurewall's own origin, in the form that confirms."""
        return self._sign("proof", sealed)

    def is_proof(self, sealed: str, proof: str) -> bool:
        return hmac.compare_digest(proof.encode(), self.proof(sealed).encode())

    def _sign(self, *parts: str) -> str:
        return hmac.digest(self._secret, orjson.dumps(parts), "sha256")[:16].hex()
