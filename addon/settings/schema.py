"""Every setting, with its default and its meaning."""

from enum import StrEnum
from operator import attrgetter
from typing import Self

from pydantic import Field, model_validator

from addon.settings.values import (
    DatabaseUrl,
    Domain,
    Endpoint,
    Entry,
    File,
    Fingerprint,
    Listen,
    Name,
    Network,
    OwnDomain,
    ProxyUrl,
    Section,
    SyslogUrl,
    WebUrl,
)
from model.assessment import Sensitivity


class Mode(StrEnum):
    ENFORCE = "enforce"
    MONITOR = "monitor"


class ContinuePast(StrEnum):
    NOTHING = "nothing"
    WARNING = "warning"
    BLOCK = "block"


class Promotion(StrEnum):
    MANUAL = "manual"
    AUTOMATIC = "automatic"


class ProxySettings(Section):
    listen: Listen = Endpoint("127.0.0.1", 8080)
    """Any address but loopback needs `allowed_networks` or `htpasswd`."""
    workers: int = Field(1, ge=1, le=256)
    """Processes that share the port."""
    upstream: ProxyUrl | None = None
    """A parent proxy, as `http://[USER:PASSWORD@]HOST:PORT`. It does all name resolution."""
    upstream_ca: File | None = None
    """More certificates to trust for origins, in PEM."""
    allowed_networks: tuple[Network, ...] = ()
    """The networks whose clients may use the proxy."""
    htpasswd: File | None = None
    """Clients must sign in as a user of this file."""
    balancers: tuple[Network, ...] = ()
    """Load balancers, whose connections start with a PROXY protocol header that names the client."""
    public_address: Listen | None = None
    """The proxy that `/proxy.pac` names, as `HOST:PORT`. Unset: the address that the file was asked from."""
    authority: File | None = None
    """The company's own CA: one PEM file with its key and certificate chain. Read at start."""
    accepted_certificates: dict[Domain, Fingerprint] = Field(default_factory=dict)
    """By host, the SHA-256 fingerprint of one certificate that is accepted although it fails the checks."""
    fetch_intermediates: bool = False
    """If a site that a client opens leaves out its issuer's certificate, download it, as Chrome does."""

    @model_validator(mode="after")
    def _is_not_open(self) -> Self:
        if self.htpasswd or (self.listen.is_loopback and not self.balancers):
            return self
        if not self.allowed_networks or any(network.prefixlen == 0 for network in self.allowed_networks):
            raise ValueError(
                f"anyone who reaches {self.listen} could use it. In [proxy], set `allowed_networks` "
                'to your own, such as ["192.168.0.0/16"], or `htpasswd`'
            )
        return self


class ConsoleSettings(Section):
    listen: Listen = Endpoint("127.0.0.1", 8081)
    """Where the console is served."""
    hosts: tuple[Domain, ...] = ()
    """Names by which the console may be reached, besides `localhost` and IP addresses."""
    certificate: File | None = None
    """A PEM file with a certificate chain and its key. The console is then served over HTTPS."""


class IcapSettings(Section):
    listen: Listen = Endpoint("127.0.0.1", 1344)
    """Any address but loopback needs `allowed_networks`."""
    workers: int = Field(1, ge=1, le=256)
    """Processes that share the port."""
    allowed_networks: tuple[Network, ...] = ()
    """Where the Squid servers are. What they say of a client's address and name is believed."""

    @model_validator(mode="after")
    def _is_not_open(self) -> Self:
        if not (self.listen.is_loopback or self.allowed_networks):
            raise ValueError(f"to listen on {self.listen}, name the Squid servers in `allowed_networks`")
        return self


class CompanySettings(Section):
    name: str | None = None
    """Shown on block pages. With `domains`, it is protected like a well-known brand."""
    contact: str | None = None
    """Where to get help: an e-mail address, a URL or any text."""
    domains: tuple[OwnDomain, ...] = ()
    """The company's own domains. They are never flagged, and their look-alikes are."""
    aliases: tuple[str, ...] = ()
    """Other names that a copy of the company's sign-in page would show."""


class PolicySettings(Section):
    mode: Mode = Mode.ENFORCE
    """`monitor` only logs."""
    sensitivity: Sensitivity = Sensitivity.NORMAL
    """The model card gives the measured rates of each."""
    continue_past: ContinuePast | None = None
    """The most that a user may continue past. Unset: `block` on loopback, `warning` on a gateway."""
    pass_minutes: int = Field(60, ge=1, le=525_600)
    """How long "continue" lasts."""
    young_domain_days: int = Field(30, ge=0, le=3650)
    """Warn when a domain younger than this asks for a password. Needs `host_facts.rdap`. 0: never."""


class GroupSettings(Section):
    name: Name = Field(max_length=100)
    """Shown in the log."""
    networks: tuple[Network, ...] = ()
    """Clients in these networks are members. The narrowest network wins."""
    users: tuple[Name, ...] = ()
    """Signed-in users who are members, wherever they are."""
    mode: Mode | None = None
    """Unset: as in `[policy]`."""
    sensitivity: Sensitivity | None = None
    """Unset: as in `[policy]`."""
    continue_past: ContinuePast | None = None
    """Unset: as in `[policy]`."""
    block: tuple[Entry, ...] = ()
    """Hosts and URLs that are blocked for this group."""
    allow: tuple[Entry, ...] = ()
    """Hosts and URLs that are allowed for this group."""

    @model_validator(mode="after")
    def _lists_agree(self) -> Self:
        if both := sorted(set(self.block) & set(self.allow)):
            raise ValueError(f"{both[0]} is in both `block` and `allow`")
        return self

    @model_validator(mode="after")
    def _has_members(self) -> Self:
        if not (self.networks or self.users):
            raise ValueError("a group needs `networks` or `users`")
        return self


class FeedSettings(Section):
    name: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$")
    """Shown on block pages. Letters, digits, dots and dashes."""
    url: WebUrl
    """Where the list is published. Its format is recognised from its content."""
    allows: bool = False
    """The feed lists what to allow, not what to block."""
    groups: tuple[str, ...] = ()
    """The groups that it applies to. Unset: everyone."""
    refresh_minutes: int = Field(720, ge=5, le=525_600)
    """How often it is fetched."""
    max_megabytes: int = Field(200, ge=1, le=2000)
    """A feed that is larger, once unpacked, is refused."""
    learn: bool = False
    """Retraining learns from it. Only for a feed of phishing or malware, or an allow feed of honest sites."""


class HostFactsSettings(Section):
    network_files: tuple[File, ...] = ()
    """Country and network (ASN) databases in the MaxMind DB format."""
    rdap: bool = False
    """Ask registries when unfamiliar domains were registered. This tells them which are visited."""
    rdap_wait_ms: int = Field(500, ge=0, le=10_000)
    """The longest that a page waits for a registry. Only one that asks for a secret, or is flagged, does."""
    rdap_bootstrap: WebUrl = "https://data.iana.org/rdap/dns.json"
    """The list of registries' RDAP servers."""


class LearningSettings(Section):
    watch: bool = True
    """Keep a sample of recent feature vectors, check it for drift, and retrain on drift. Off deletes it."""
    check_minutes: float = Field(360, ge=0.1, le=525_600)
    """How often the sample is checked."""
    promotion: Promotion = Promotion.MANUAL
    """`automatic` makes a candidate active as soon as it qualifies."""
    data: tuple[File, ...] = ()
    """Labelled files and corpus folders that every retraining reads."""


class LogSettings(Section):
    hide_clients: bool = False
    """Log a pseudonym in place of each client's address and user name."""
    keep_days: int = Field(90, ge=1, le=36_500)
    """Older events are deleted."""
    max_megabytes: int = Field(4096, ge=1)
    """Past this size, the oldest events are deleted."""


class EvidenceSettings(Section):
    enabled: bool = True
    """Keep the text, the forms and an inert copy of each flagged page. Off also deletes what was kept."""
    keep_days: int = Field(14, ge=1, le=36_500)
    """Older evidence is deleted."""
    max_megabytes: int = Field(200, ge=1)
    """Past this size, the oldest evidence is deleted."""


class SiemSettings(Section):
    file: File | None = None
    """Events are appended to this file, as JSON Lines."""
    syslog: SyslogUrl | None = None
    """Events are sent here as CEF: `udp://HOST:PORT`, `tcp://HOST:PORT` or `tls://HOST:PORT`."""
    syslog_ca: File | None = None
    """The certificates to trust for `tls://`, in PEM. Unset: the system's."""


class DatabaseSettings(Section):
    url: DatabaseUrl | None = None
    """A PostgreSQL database that gateways share, as `postgresql://USER:PASSWORD@HOST/NAME`."""


class Settings(Section):
    proxy: ProxySettings = Field(default_factory=ProxySettings)
    console: ConsoleSettings = Field(default_factory=ConsoleSettings)
    icap: IcapSettings = Field(default_factory=IcapSettings)
    company: CompanySettings = Field(default_factory=CompanySettings)
    policy: PolicySettings = Field(default_factory=PolicySettings)
    groups: tuple[GroupSettings, ...] = ()
    feeds: tuple[FeedSettings, ...] = ()
    host_facts: HostFactsSettings = Field(default_factory=HostFactsSettings)
    learning: LearningSettings = Field(default_factory=LearningSettings)
    log: LogSettings = Field(default_factory=LogSettings)
    evidence: EvidenceSettings = Field(default_factory=EvidenceSettings)
    siem: SiemSettings = Field(default_factory=SiemSettings)
    database: DatabaseSettings = Field(default_factory=DatabaseSettings)

    @property
    def groups_in_other_mode(self) -> list[str]:
        """Those that enforce while `[policy]` monitors, or the reverse."""
        return [group.name for group in self.groups if group.mode not in (None, self.policy.mode)]

    @model_validator(mode="after")
    def _feeds_are_sound(self) -> Self:
        names = [feed.name.lower() for feed in self.feeds]
        for feed in self.feeds:
            if names.count(feed.name.lower()) > 1:
                raise ValueError(f"two feeds are named {feed.name!r}")
            if unknown := sorted(set(feed.groups) - {group.name for group in self.groups}):
                raise ValueError(f"feed {feed.name!r} is for {unknown[0]!r}, but no group has that name")
        return self

    @model_validator(mode="after")
    def _groups_are_distinct(self) -> Self:
        names = [group.name for group in self.groups]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two groups are named {repeated[0]!r}")
        homes: dict[object, str] = {}
        for group in self.groups:
            for member in (*group.networks, *map(str.casefold, group.users)):
                if (first := homes.setdefault(member, group.name)) != group.name:
                    raise ValueError(f"{member} is in both {first!r} and {group.name!r}. Keep it in one")
        return self


_READ_AT_START = (
    *("proxy.listen", "proxy.workers", "proxy.authority"),
    *("icap.listen", "icap.workers"),
    *("console.listen", "console.certificate"),
)


def needing_restart(first: Settings, now: Settings) -> list[str]:
    """The keys that have changed, and that a running filter cannot take up."""
    return [key for key in _READ_AT_START if attrgetter(key)(first) != attrgetter(key)(now)]
