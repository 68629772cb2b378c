"""Hosts that many parties share, each under a path of its own."""

from features.identity.tables import names

FIRST_FOLDER = r"/([^/]{1,200})"
_PROFILE = (
    r"/(?!(?:about|account|admin|app|auth|blog|dashboard|help|log-?in|pricing|register|sign[_-]?(?:in|up))"
    r"(?:/|$))@?([^/]{1,200})"
)
_ACCOUNT = r"(?:/u/\d+|/a/[^/]+)?"
_NUMBERED_FORM = r"/(?:form/|app/)?(\d{6,20})"

PATH_TENANTS = {
    "sites.google.com": rf"(?:/u/\d+)?/(?:view/|site/|(?:a/)?[^/.]+\.[^/]+/){FIRST_FOLDER[1:]}",
    "docs.google.com": rf"{_ACCOUNT}/\w+{_ACCOUNT}/d(?:/e)?{FIRST_FOLDER}",
    "drive.google.com": rf"{_ACCOUNT}/(?:file|drive){_ACCOUNT}/(?:d|folders){FIRST_FOLDER}",
    "script.google.com": rf"(?:/a)?(?:/[^/]+)?/macros(?:/[^/]+)?/s{FIRST_FOLDER}",
    "lookerstudio.google.com": rf"(?:/embed)?{_ACCOUNT}/(?:reporting|s){FIRST_FOLDER}",
    "firebasestorage.googleapis.com": rf"/v0/b{FIRST_FOLDER}",
    "github.com": rf"{FIRST_FOLDER}(?=/[^/]+/(?:releases/download|raw|files)/|/files/\d)",
    "gitlab.com": rf"{FIRST_FOLDER}(?=/[^/]+/(?:-/)?raw/)",
    "bitbucket.org": rf"{FIRST_FOLDER}(?=/[^/]+/(?:downloads|raw)/)",
    "cdn.jsdelivr.net": rf"/(?:gh|npm){FIRST_FOLDER}",
    "cdn.discordapp.com": rf"/attachments{FIRST_FOLDER}",
    "media.discordapp.net": rf"/attachments{FIRST_FOLDER}",
    "dropbox.com": rf"/(?:sh?|scl/f[io]){FIRST_FOLDER}",
    "app.box.com": rf"/(?:s|notes){FIRST_FOLDER}",
    "evernote.com": rf"/shard/\w+/(?:sh|nl){FIRST_FOLDER}",
    "canva.com": rf"/design{FIRST_FOLDER}",
    "docsend.com": rf"/view{FIRST_FOLDER}",
    "mediafire.com": rf"/(?:file|file_premium|folder|download){FIRST_FOLDER}",
    "archive.org": rf"/download{FIRST_FOLDER}",
    "web.archive.org": r"/web/[^/]+/(?:https?:/+)?([^/]{1,200})",
    "express.adobe.com": rf"/page{FIRST_FOLDER}",
    "new.express.adobe.com": rf"/webpage{FIRST_FOLDER}",
    "spark.adobe.com": rf"/page{FIRST_FOLDER}",
    "indd.adobe.com": rf"/view{FIRST_FOLDER}",
    "acrobat.adobe.com": rf"/id{FIRST_FOLDER}",
    "forms.office.com": rf"/[re]{FIRST_FOLDER}",
    "forms.cloud.microsoft": rf"/[re]{FIRST_FOLDER}",
    "forms.yandex.ru": rf"/(?:u|cloud){FIRST_FOLDER}",
    "surveymonkey.com": rf"/r{FIRST_FOLDER}",
    "surveyheart.com": rf"/form{FIRST_FOLDER}",
    "surveygizmo.com": rf"/s3{FIRST_FOLDER}",
    "survey.alchemer.com": rf"/s3{FIRST_FOLDER}",
    "tally.so": rf"/r{FIRST_FOLDER}",
    "airtable.com": r"/((?:app|shr)\w{14})",
    "gamma.app": rf"/(?:docs|public){FIRST_FOLDER}",
    "powr.io": rf"/(?:form-builder|survey)/i{FIRST_FOLDER}",
    "app.pipefy.com": rf"/public/form{FIRST_FOLDER}",
    "flowcode.com": rf"/p(?:age)?{FIRST_FOLDER}",
    "codeload.github.com": FIRST_FOLDER,
    "storage.fleek.zone": FIRST_FOLDER,
    **dict.fromkeys(names("jotform.com form.jotform.com app.jotform.com eu.jotform.com"), _NUMBERED_FORM),
    **dict.fromkeys(
        names("""
            storage.googleapis.com storage.cloud.google.com raw.githubusercontent.com unpkg.com
            gist.githubusercontent.com raw.githack.com rawcdn.githack.com storage.yandexcloud.net arweave.net
            siasky.net filedn.com filedn.eu files.catbox.moe telegra.ph graph.org te.legra.ph sway.office.com
            sway.cloud.microsoft form.123formbuilder.com forms.zohopublic.com forms.zohopublic.eu mailchi.mp
            share.hsforms.com survey.survicate.com view.genial.ly view.genially.com storageapi.fleek.co
        """),
        FIRST_FOLDER,
    ),
    **dict.fromkeys(
        names("""
            about.me allmylinks.com beacons.ai bento.me bio.link bio.site bio.to biolinky.co blinq.me
            campsite.bio direct.me flow.page heylink.me hoo.be hopp.bio instabio.cc justpaste.it keepo.io
            linkbio.co linkfly.to linkin.bio linkpop.com linkr.bio linktr.ee lit.link lnk.bio magic.ly mez.ink
            msha.ke mylink.la pastebin.com rentry.co solo.to tap.bio taplink.cc teletype.in tribelio.page
            znap.link cognitoforms.com hyperfollow.com
        """),
        _PROFILE,
    ),
}
"""By host, without `www`: a pattern for the start of the path, whose group is the tenant's name."""

OBJECT_STORE_DOMAINS = (
    ".amazonaws.com", ".backblazeb2.com", ".wasabisys.com", ".digitaloceanspaces.com", ".linodeobjects.com",
    ".appdomain.cloud", ".contabostorage.com", ".scw.cloud", ".oraclecloud.com",
)  # fmt: skip
OBJECT_STORE = (
    r"s3(?:[.-][a-z0-9-]++){0,2}\.(?:amazonaws\.com|backblazeb2\.com|wasabisys\.com|scw\.cloud)"
    r"|f\d+\.backblazeb2\.com|s3\.[a-z.-]+\.cloud-object-storage\.appdomain\.cloud"
    r"|(?:[a-z]{3}\d\.digitaloceanspaces|[a-z]{2}-[a-z]+-\d+\.linodeobjects|[a-z]+\d\.contabostorage)\.com"
    r"|objectstorage\.[a-z0-9-]+\.oraclecloud\.com"
)
"""Hosts whose first folder is a customer's bucket."""

USER_CONTENT = names("""
    sites.google.com docs.google.com drive.google.com script.google.com drive.usercontent.google.com
    forms.office.com forms.microsoft.com forms.cloud.microsoft customervoice.microsoft.com
    web.archive.org archive.ph archive.is archive.today ampproject.org htmlpreview.github.io
    backblazeb2.com wasabisys.com amazonaws.com windows.net contabostorage.com
    cdpn.io jsbin.com jshell.net ipfs.io dweb.link cloudflare-ipfs.com cf-ipfs.com gateway.pinata.cloud
    gofile.io pixeldrain.com transfer.sh file.io catbox.moe paste.ee dpaste.org hastebin.com 0x0.st
    tmpfiles.org filebin.net sendspace.com anonfiles.com
""")
"""Hosts, or whole domains, that show strangers' pages and files even where the address names no tenant."""

SHORTENERS = names("""
    0rz.tw 1drv.ms 1url.cz 2no.co adf.ly bc.vc bit.do bit.ly bitly.com bitly.ws bl.ink bom.so buff.ly
    chilp.it clck.ru cli.re cutt.ly cutt.us did.li dlvr.it dub.sh dwz.cn eepurl.com encurtador.com.br
    forms.gle g5.lu gg.gg goo.by goo.gl goo.su grabify.link han.gl href.li hubs.la hubs.ly ht.ly ift.tt
    iplogger.com iplogger.org is.gd j.mp kutt.it l.ead.me lc.cx lihi.cc lihi1.cc lihi2.cc linkr.it lnkd.in
    me-qr.com me2.do n9.cl ouo.io ow.ly po.st ppt.cc q-r.to qr.ae qr.net qrco.de qrfy.io qrs.ly rb.gy
    rebrand.ly reurl.cc s.id s.yam.com scnv.io sh.st short.gy short.io shorte.st shorter.me shorturl.ac
    shorturl.asia shorturl.at shrtco.de smarturl.it snip.ly soo.gd surl.li surl.lu t.cn t.co t.ly t2m.io
    tiny.cc tiny.one tinyurl.com tny.im tr.ee trib.al u.nu u.to ulvis.net ur0.link urlr.me urlz.fr v.gd v.ht
    vk.cc vo.la we.tl wp.me x.co x.gd xurl.es y2u.be zpr.io 2u.pw qr.codes share.google m.tb.cn
""")
