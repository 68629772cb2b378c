"""Words that a look-alike host is made of."""

from features.identity.tables import names

BAIT = names("""
    account accounts activate activation airdrop alert alerts appeal auth authenticate authentication
    authorize billing blocked bonus cancel claim claims confirm confirmation customs dispute giveaway helpdesk
    identity invoice locked login logins logon logln loginn logi logn lgin logiin loggin myaccount password
    payee recover recovery redelivery refund refunds renew renewal reactivate reset resolution restore
    restricted safety secure secured security signin signln signon suspended suspension support unlock unusual
    update validate validation verification verified verify verif violation wallet webscr
    acceso acesso anmelden anmeldung aktualisierung atualizacao bestaetigen bloqueo cadastro connexion compte
    conta cuenta identifiant inloggen konto logowanie rastreio reembolso remboursement seguranca seguridad
    securite securise sicherheit sicurezza soporte suporte verifica verificacao verificacion verificar
    verificatie verifizierung weryfikacja
""")
"""Beside a brand's name, these promise something that only the brand itself can give."""

WEAK_BAIT = names("""
    access app apps bank banking business card cards care center centre check client cliente clientes co com
    connect customer delivery desk device express extension find free gift gifts help home http https id info
    io jp live mail member mobile my net new notice notification official online org package page parcel pay
    payment portal post pro promo reward rewards safe service services shop sign site sso start store suite
    team track tracking uk us user web www
""")
"""Honest names have these too."""

ABOUT_A_BRAND = names("""
    api blog clone community course demo dev developer docs example examples fan fans forum guide hack howto
    js library news oauth php plugin python react review reviews sample sdk sucks test tips tutorial wiki
""")
"""These say that the site is about the brand, and does not claim to be it."""

HOME_PAGE_HOSTS = names("discord github linkedin reddit slack tumblr twitter wikipedia youtube")
"""People name a sub-domain after these, for their own page or server there."""

REWRITERS = (
    "akadns.net", "akamaized.net", "ampproject.org", "cas.ms", "cdn.cloudflare.net", "edgekey.net",
    "edgesuite.net", "mcas.ms", "mcas-gov.ms", "transer.com", "nyud.net", "oclc.org", "openathens.net",
    "translate.goog",
)  # fmt: skip
"""Services that put another site's name in front of their own, in order to relay it."""

VETTED_LABELS = names("ac edu go gob gouv gov govt gv lg mil")
"""A suffix with one of these is granted only to institutions."""

NAMED_FOR_BRANDS = names("js.org readthedocs.io sharepoint.com")
"""Honest tenants here, a brand's own or the manual of a library, have names such as `acme-auth`."""
