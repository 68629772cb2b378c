"""The pages that say why a request got no answer from its site."""

import shlex

from addon.gate.visit import Reply
from addon.pages.render import notice
from addon.proxy.reach import OUT_OF_REACH, UNKNOWN_NAME
from addon.proxy.verification import BadCertificate

MAX_DETAIL = 300

_UNCONFIRMED = "This site's identity cannot be confirmed"


def failure_page(host: str, error: str, has_parent: bool) -> Reply:
    if error == OUT_OF_REACH:
        return out_of_reach(host)
    if error == UNKNOWN_NAME and not has_parent:
        return _page(502, "This site was not found", "No site has this name. Check its spelling.", host)
    way = " through the parent proxy" if has_parent else ""
    text = f"Lurewall did not block it, but got no usable answer from it{way}. Try again later."
    return _page(502, "This site cannot be reached", text, host, error[:MAX_DETAIL])


def refusal_page(host: str, error: str) -> Reply:
    text = (
        "Lurewall did not block it, but the site ended the secure connection. Try again. If it asks for a "
        "certificate of yours, or is an old device, whoever runs Lurewall can let it through unread:"
    )
    command = f"lurewall list add no-inspect {shlex.quote(host)}"
    return _page(502, "This site broke off the connection", text, command, error[:MAX_DETAIL])


def incomplete_chain_page() -> Reply:
    text = (
        "The site left out the certificate of its issuer, so nothing was sent. That is mostly a slip in its "
        "set-up, which browsers make good by downloading the missing one. Whoever runs Lurewall can let it "
        "do the same, with these lines in lurewall.toml. A private authority is named in `upstream_ca`."
    )
    return _page(502, _UNCONFIRMED, text, "[proxy]", "fetch_intermediates = true")


def certificate_page(host: str, certificate: BadCertificate) -> Reply:
    text = (
        f"Its certificate {certificate.fault}, so someone may be posing as the site, and nothing was sent. "
        "If this is a device of your own, such as a router, compare the fingerprint with its own. "
        "Whoever runs Lurewall can then accept this one certificate, with these lines in lurewall.toml:"
    )
    lines = "[proxy.accepted_certificates]", f'"{host}" = "{certificate.fingerprint}"'
    return _page(502, _UNCONFIRMED, text, *lines)


def out_of_reach(host: str) -> Reply:
    text = "It leads to the gateway itself, not to your own machine. Open it without the proxy."
    return _page(403, "This address is out of reach", text, host)


def unusable_address() -> Reply:
    return _page(400, "This address is not valid", "Lurewall cannot tell which site it names.")


def unexpected_answer(host: str, status: int) -> Reply:
    if status == 407:
        # Passed on, it would let any site ask for the password of this proxy.
        text = "It, or the site, asks for a proxy sign-in. Check the user and password in `proxy.upstream`."
        return _page(502, "The parent proxy refused the request", text, host)
    return _page(
        502, "This site's answer makes no sense", "It changed to a protocol that was not asked for.", host
    )


def own_fault() -> Reply:
    return _page(500, "Lurewall failed", "The request was stopped, since it could not be checked. Try again.")


def _page(status: int, title: str, text: str, *details: str) -> Reply:
    return notice(status, title, text, *details, is_foreign=True)
