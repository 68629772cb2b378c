"""Addresses that a service makes up for all its customers alike, which so say nothing of the sender."""

import re

from features.address import Address

# By the domain's last two labels: the host and path. None of them serves a page that a customer wrote.
_LINKS = {
    domain: re.compile(pattern)
    for domain, pattern in {
        # Shared files
        "sharepoint.com": r"[^/]+/(?::\w{1,2}:/|(?:[^/]+/[^/]+/)?_layouts/)",
        "dropboxusercontent.com": r"uc\w+\.(?:dl|previews)\.[^/]+/(?:cd|zip_download_get|p)/",
        "icloud-content.com": r"cvws[\w-]*\.",
        "live.net": r"attachment\.outlook\.",
        "googleusercontent.com": r"doc-[\w-]+\.[^/]+/(?:docs/securesc|viewer/secure|export)/",
        "baidupcs.com": r"[^/]+/file/",
        "aliyundrive.net": r"[\w-]+-data\.",
        "hf.co": r"(?:cdn-lfs[\w-]*|[\w-]+\.xethub)\.",
        "sciencedirectassets.com": r"pdf\.",
        "1drv.com": r"[^/]+\.files\.",
        "blackboardcdn.com": r"[^/]+\.content\.",
        "mediafire.com": r"download\d+\.",
        "zdusercontent.com": r"[^/]+/attachment/",
        "discordapp.com": r"cdn\.[^/]+/attachments/",
        "discordapp.net": r"media\.[^/]+/attachments/",
        # Source code, which is sent as an archive or as plain text
        "github.com": r"codeload\.",
        "githubusercontent.com": r"(?:raw|gist)\.",
        # Documents that site builders keep for their customers
        "filesusr.com": r"[^/]+/(?:ugd|archives)/",
        "usrfiles.com": r"[^/]+/(?:ugd|archives)/",
        "wsimg.com": r"img\d\.[^/]+/blobby/",
        "ctfassets.net": r"(?:assets|downloads)\.",
        # The steps of a hosted sign-in
        "firebaseapp.com": r"[^/]+/__/auth/\w+$",
        "web.app": r"[^/]+/__/auth/\w+$",
        "supabase.co": r"[^/]+/auth/v1/\w+$",
        # Links that mail services rewrite. What they lead to is judged when it is reached.
        "sendgrid.net": r"[^/]+/(?:ls|wf|uni/ls)/(?:click|unsubscribe)$",
        "awstrack.me": r"[^/]+/L0/",
        "en25.com": r"[^/]+/e/(?:er|es|u)$",
        "hubspotemail.net": r"[^/]+/hs/",
        **dict.fromkeys(("sendibm1.com", "sendibt2.com", "sendibt3.com"), r"[^/]+/(?:mk|tr)/"),
        "fdske.com": r"[^/]+/ec?/",
        "mjt.lu": r"[^/]+/lnk/",
        "pstmrk.it": r"click\.",
        "sp1-brevo.net": r"[^/]+/(?:mk|tr)/",
        "urldefense.com": r"urldefense\.com/v\d/",
        "proofpoint.com": r"urldefense\.[^/]+/v\d/",
        "mimecastprotect.com": r"[^/]+/s/",
        "cudasvc.com": r"linkprotect\.[^/]+/url$",
    }.items()
}
# An application hands such a link to one user, for minutes or days.
_SIGNED = re.compile(r"(?:^|&)(?:X-Amz-Signature|X-Goog-Signature|Signature|sig|token)=[\w%./+-]{24}")
_STORES = (
    ".amazonaws.com", ".blob.core.windows.net", ".cloudfront.net", ".digitaloceanspaces.com",
    ".r2.cloudflarestorage.com", ".storage.googleapis.com", ".supabase.co",
)  # fmt: skip
_PAGE = re.compile(r"(?:/|\.(?:[sx]?html?|svg|xml|php))$", re.I)
_DOMAINS = tuple(f".{domain}" for domain in _LINKS)


def is_service_link(address: Address) -> bool:
    host = f".{address.host}"
    if host.endswith(_STORES) and _SIGNED.search(address.query) and not _PAGE.search(address.path):
        return True
    if not host.endswith(_DOMAINS):
        return False
    domain = ".".join(address.host.rsplit(".", 2)[-2:])
    return _LINKS[domain].match(address.host + address.path) is not None
