"""What the listener answers when it is asked as a web server: the PAC file and the CA's certificate.

Any web page can send such a request, also under a name of its own, so nothing here is secret or acts.
"""

from addon.gate.visit import OWN_ORIGIN, Reply
from addon.pages.render import NO_STORE, certificate_file, notice
from addon.runtime import Runtime
from addon.settings.values import Endpoint
from features.address import AddressError, parse_address

# No DIRECT after the proxy: a browser would then go unfiltered whenever it was down.
_PAC = """function FindProxyForURL(url, host) {
  if (host == "localhost" || dnsDomainIs(host, ".localhost") || /^(127\\.[\\d.]+|\\[?::1\\]?)$/.test(host))
    return "DIRECT";
  return "PROXY %s";
}
"""


def serve_directly(runtime: Runtime, path: str, host_field: str, local: Endpoint) -> Reply:
    match path.partition("?")[0]:
        case "/proxy.pac" | "/wpad.dat":
            proxy = runtime.settings.proxy.public_address or _named(host_field) or local
            kind = ("Content-Type", "application/x-ns-proxy-autoconfig")
            return Reply(200, (kind, NO_STORE), (_PAC % proxy).encode())
        case "/lurewall-ca.pem":
            return certificate_file(runtime.home.certificate)
    text = f"Set it as your browser's proxy, or use its /proxy.pac. Then open {OWN_ORIGIN}/."
    return notice(400, "This is Lurewall's proxy port", text)


def _named(host_field: str) -> Endpoint | None:
    try:
        address = parse_address(f"http://{host_field}")
    except AddressError:
        return None
    is_plain = address.is_ip or address.host.replace("-", "").replace(".", "").isalnum()
    return Endpoint(address.host.strip("[]"), address.port or 80) if is_plain else None
