"""A request as the gate sees it, and Lurewall's own answer to one."""

from dataclasses import dataclass

from features.address import Address, AddressError, parse_address

OWN_HOST = "lurewall.internal"
OWN_ORIGIN = f"http://{OWN_HOST}"


@dataclass(frozen=True, slots=True)
class Visit:
    address: Address
    client: str
    """The client's IP address."""
    user: str | None = None
    method: str = "GET"
    is_navigation: bool = True
    """A page, frame or download, or what curl fetches. Not an image, API call or package install."""
    initiator: str | None = None
    """The Origin header, else the Referer."""
    is_framed: bool = False

    @property
    def source(self) -> Address | None:
        """The page, or only the origin, that made this request."""
        try:
            return parse_address(self.initiator) if self.initiator else None
        except AddressError:
            return None

    @property
    def holder(self) -> str:
        """Whose pass or redirect this is: the user's, else the client's."""
        return f"user {self.user}" if self.user else self.client


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: tuple[tuple[str, str], ...]
    body: bytes = b""

    def with_field(self, name: str, value: str) -> "Reply":
        return Reply(self.status, (*self.headers, (name, value)), self.body)
