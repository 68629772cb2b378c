"""Everything that is observed of one document at one address."""

import re
from dataclasses import dataclass
from functools import cached_property

from features.address import Address
from features.content import Content
from features.identity.site import Site, site_of
from features.organisation import Organisation
from features.page.claim import Borrowings, Claim, claim_of, names_own_site
from features.page.document import Document
from features.page.fields import PRECEDENCE, SECRETS, Ask
from features.page.installation import is_own_webmail
from features.page.markup import Markup
from features.page.targets import Targets
from features.page.text import ends
from features.page.wording.lures import Lure

# What a copy borrows shows in its first pictures, and in the links of its header and footer.
_SAMPLE = 12
_STUB_BYTES, _STUB_TEXT = 2048, 200
_NOTICE = re.compile(
    r"\b(?:40[0-9]|50[0-4]|52[0-6])\b|\berror\b|not found|forbidden|unavailable|bad gateway|timed out"
    r"|under (?:construction|maintenance)|default (?:web )?(?:page|site)|windows server|app service|it works"
    r"|(?:account|site) (?:has been )?suspended|nicht gefunden|introuvable|no encontrad|não encontrad"
    r"|session (?:has )?(?:expired|ended)|(?:signed|logged) (?:out|off)|sitzung (?:ist )?abgelaufen"
    r"|abgemeldet|session (?:a )?expiré|sesión (?:ha )?(?:caducad|expirad)|sessão expir"
)


@dataclass(frozen=True)
class Page:
    """Each part is worked out when it is first asked for."""

    address: Address
    document: Document
    organisation: Organisation | None = None

    @property
    def markup(self) -> Markup:
        return self.document.markup

    @cached_property
    def site(self) -> Site:
        return site_of(self.address)

    @cached_property
    def secret(self) -> Ask | None:
        """The gravest that it asks for."""
        return min(self.document.asks & SECRETS, key=PRECEDENCE.index, default=None)

    @cached_property
    def secret_targets(self) -> Targets:
        """Where the forms that hold a secret send it."""
        actions = {
            field.action: None for field in self.markup.fields if field.ask in SECRETS and field.action
        }
        return Targets(list(actions), self.site)

    @cached_property
    def links(self) -> Targets:
        return Targets(self.markup.links, self.site)

    @cached_property
    def resources(self) -> Targets:
        return Targets(self.markup.images + self.markup.head.styles + self.markup.script_files, self.site)

    @cached_property
    def borrowings(self) -> Borrowings:
        markup, head = self.markup, self.markup.head
        identity = [*head.icons, *head.canonical, *filter(None, (head.base, head.saved_from))]
        return Borrowings(
            icons=Targets(identity, self.site),
            artwork=Targets([*markup.images[:_SAMPLE], *head.styles[:_SAMPLE]], self.site),
            links=Targets(ends(list(markup.links), 4 * _SAMPLE), self.site),
        )

    @cached_property
    def claim(self) -> Claim | None:
        if self.is_notice:
            return None
        return claim_of(self.markup, self.address, self.site, self.borrowings, self.organisation)

    @cached_property
    def is_notice(self) -> bool:
        """An error, sign-out or holding page that asks for nothing. It may bear its server's name."""
        if any(field.ask is not Ask.SEARCH for field in self.document.fields):
            return False
        headlines = " ".join([*self.markup.head.titles, *self.markup.headings[:2]])
        return _NOTICE.search(headlines.lower()) is not None and Lure.SCARE not in self.document.lures

    @property
    def asks_for_account(self) -> bool:
        return self.secret is not None or Ask.USER in self.document.asks

    @property
    def onward_sites(self) -> list[str]:
        """Where it sends the browser, if it is a stub that does nothing else, and loads nothing."""
        if len(self.document.content.body) > _STUB_BYTES:
            return []
        markup = self.markup
        if markup.fields or markup.script_files or markup.frames or markup.hidden_frames:
            return []
        if len(markup.text) > _STUB_TEXT or len(markup.links) > 2:
            return []
        return [*Targets([markup.head.refresh, *self.document.scripts.redirects], self.site).foreign]

    @cached_property
    def names_own_site(self) -> bool:
        return names_own_site(self.markup, self.site, self.claim)

    @cached_property
    def is_own_webmail(self) -> bool:
        return is_own_webmail(self.markup, self.address, self.site)

    @cached_property
    def words_are_innocent(self) -> bool:
        """It has cause to sound like phishing: it is a page that kits copy, an error, or an article."""
        is_discussion = Lure.DISCUSSION in self.document.lures and self.secret is None
        return self.is_own_webmail or self.is_notice or is_discussion or self.warns_of_fraud

    @cached_property
    def warns_of_fraud(self) -> bool:
        """It asks for no secret, and its title, which cannot be hidden, says that it is about a scam."""
        return self.secret is None and Lure.FRAUD in self.document.title_lures


def read_page(address: Address, content: Content, organisation: Organisation | None = None) -> Page:
    return Page(address, Document(content), organisation)
