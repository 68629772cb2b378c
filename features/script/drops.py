"""Chat bots and form relays: where a page with no server of its own sends what is typed into it."""

import re

from features.reason import Group, Indicator, Reason

CHAT_BOT = Indicator("sends_to_chat_bot", Group.SCRIPTS, "It sends what you type to a {service} bot.")
FORM_RELAY = Indicator(
    "sends_to_form_relay", Group.SCRIPTS, "It has what you type mailed to someone through {service}."
)

SERVICES = {
    "api.telegram.org": (CHAT_BOT, "Telegram"),
    "discord.com/api/webhooks": (CHAT_BOT, "Discord"),
    "discordapp.com/api/webhooks": (CHAT_BOT, "Discord"),
    "hooks.slack.com/services": (CHAT_BOT, "Slack"),
    "formspree.io/": (FORM_RELAY, "Formspree"),
    "formsubmit.co/": (FORM_RELAY, "FormSubmit"),
    "submit-form.com/": (FORM_RELAY, "Formspark"),
    "api.web3forms.com/": (FORM_RELAY, "Web3Forms"),
    "api.emailjs.com/": (FORM_RELAY, "EmailJS"),
    "emailjs.send": (FORM_RELAY, "EmailJS"),
    "getform.io/f/": (FORM_RELAY, "Getform"),
    "formcarry.com/s/": (FORM_RELAY, "Formcarry"),
    "usebasin.com/f/": (FORM_RELAY, "Basin"),
    "api.staticforms.xyz/": (FORM_RELAY, "Static Forms"),
    "//webhook.site/": (FORM_RELAY, "Webhook.site"),
}

_SECRET = (
    r"(?:pass(?:word|wd|code|(?<!compass)(?<!bypass))|pwd|(?<![a-z])pw|senha"
    r"|cvv|cvc|card_?number|mnemonic|seed_?phrase)"
)
# The value of a field that is named for a secret, or a secret's label in a message that is being built.
_READS_SECRET = re.compile(
    rf"""{_SECRET}(?:_?(?:input|field|box|el|\d))?["'\])]{{0,5}}\.val(?:ue\b|\()"""
    rf"""|{_SECRET}\*{{0,2}} ?[:=][ *]{{0,3}}" ?\+"""
    rf"""|\.get\(["']{_SECRET}["']|(?:\\n|[\n "]){_SECRET}: "\w"""
    rf"""|queryselector\(["']input\[type=\W{{0,2}}password"""
)
# A site's one script may hold both its sign-in and its contact form.
_SIGNS_IN = re.compile(
    r"""(?:(?:fetch|post)\(\s*+|url: ?|["']post["'], ?)["']/(?!/)|(?:sign_?(?:in|up)|createuser)\w*+\("""
)
_SIGN_IN_REACH = 300
_REACH = 2500
"""How far from a service's address a secret is taken to be meant for it. A bundle holds many forms."""


def drop_in(text: str) -> Reason | None:
    """The chat bot or form relay whose address is in `text`."""
    for address, (kind, name) in SERVICES.items():
        if address in text:
            return kind.reason(service=name)
    return None


def sends_secret(text: str) -> bool:
    """Whether the code around the address of such a service reads a secret."""
    for address in SERVICES:
        at = text.find(address)
        while at >= 0:
            beside = text[max(at - _REACH, 0) : at + 2 * _REACH].lower()
            reads = (read.start() for read in _READS_SECRET.finditer(beside))
            if any(not _SIGNS_IN.search(beside, max(read - 80, 0), read + _SIGN_IN_REACH) for read in reads):
                return True
            at = text.find(address, at + _REACH)
    return False
