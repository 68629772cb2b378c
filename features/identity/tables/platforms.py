"""Where strangers publish under someone else's domain, beyond what the Public Suffix List knows."""

from features.identity.tables import names

REGISTRIES = names("""
    bank.in fin.in gov.nl gov.ru gov.scot service.gov.uk gov.hu gov.cz gov.hr gov.mt gov.taipei gouv.qc.ca
    gov.on.ca gov.bc.ca edu.ru ac.ru mil.ru rnu.tn sch.gr school.kiwi br.com cn.com de.com eu.com gb.net
    jpn.com ru.com sa.com uk.com uk.net us.com za.com us.org com.de com.se co.com com.ru net.ru org.ru
    msk.ru spb.ru biz.ua co.ua in.net
""")
"""Names under these are bought or granted like any domain, so their holders are no platform's tenants."""

_FREE_HOSTS = names("""
    000webhostapp.com 000.pe 123website.ch 16mb.com 1gb.ru 42web.io 4lima.de 50webs.com 890m.com 96.lt
    alwaysdata.net at.ua atspace.cc atspace.com atwebpages.com awardspace.biz awardspace.info beget.tech
    biz.nf bplaced.net byethost.com c1.biz cba.pl clan.su co.nf coolpage.biz ct.ws cu.ma do.am dx.am
    elementfx.com epizy.com esy.es eu5.net eu5.org exofire.net ezyro.com fast-page.org free.nf freecluster.eu
    freehostia.com freeoda.com freetzi.com freevar.com freewebhostmost.com fwh.is gamer.gd getenjoyment.net
    gt.tc great-site.net hol.es hstn.me html-5.me iblogger.org iceiy.com infinityfree.me infinityfreeapp.com
    infy.uk is-best.net is-great.net is-great.org kesug.com kl.com.ua likesyou.org liveblog365.com
    lovestoblog.com medianewsonline.com moy.su my-board.org my1.ru myartsonline.com mygamesonline.org
    mypressonline.com mywebcommunity.org narod.ru neocities.org nekoweb.org nichesite.org onlinewebshop.net
    orgfree.com page.gd pe.hu rf.gd royalwebhosting.net scienceontheweb.net serv00.net site44.com
    sportsontheweb.net talk4fun.net totalh.net tripod.com ucoz.com ucoz.net ucoz.org ucoz.ru ucoz.site
    ueuo.com unaux.com usite.pro web1337.net webcindario.com wuaze.com x10.bz x10.mx x10host.com xf.cz xo.je
    xp3.biz wz.cz zya.me zzz.com.ua 6te.net 22web.org 2kool4u.net 10001mb.com 66ghz.com
""") | {f"byethost{number}.com" for number in range(1, 34)}

_PREVIEW_HOSTS = names("""
    cloudclusters.net cloudwaysapps.com cprapid.com easywp.com ferozo.com flywheelsites.com
    flywheelstaging.com hostingersite.com hostingerapp.com kinsta.cloud mixh.jp mybluehost.me mydomain.zone
    myftpupload.com mytemp.website nxcli.io nxcli.net preview-domain.com regruhosting.ru sg-host.com
    stackstaging.com swtest.ru tempsite.ws temporary.link temporary.site tmweb.ru tw1.ru tw1.su webmo.fr
    websitetestlink.com wpcomstaging.com wpenginepowered.com xsph.ru xsrv.jp sakura.ne.jp justns.ru
    host.secureserver.net contaboserver.net hstgr.cloud vps.ovh.net ip.linodeusercontent.com
""")

_APP_HOSTS = names("""
    appdomain.cloud azurefd.net b-cdn.net b2clogin.com ciamlogin.com cloudapp.azure.com cloudfunctions.net
    codeanyapp.com csb.app deno.dev drv.tw edgeone.app edgeone.dev edgeone.cool glitch.me gitbook.io
    gitbooks.io gitee.io hf.space koyeb.app netlify.com onrender.com pages.gay powerappsportals.com
    pythonanywhere.com up.railway.app repl.co replit.app replit.dev shinyapps.io stackblitz.io streamlit.app
    surge.sh tiiny.co tiiny.site vercel.app w3spaces.com wasmer.app zapier.app zeabur.app b4a.run bolt.host
    lovable.app base44.app manus.space static.app staticrun.app sourceforge.io my.site.com
    my.salesforce-sites.com googleusercontent.com dropboxusercontent.com usrfiles.com filesusr.com
    sharepoint.com web.core.windows.net blob.core.windows.net file.core.windows.net
    s3.amazonaws.com r2.cloudflarestorage.com myqcloud.com aliyuncs.com selcdn.ru selstorage.ru
    apps.zdusercontent.com monday.app rackcdn.com public.blob.vercel-storage.com
    linodeobjects.com digitaloceanspaces.com vultrobjects.com storage.googleapis.com
""") | {f"z{number}.web.core.windows.net" for number in range(1, 61)}

_SITE_BUILDERS = names("""
    b12sites.com bitrix24.site blogfree.net boxmode.io brizy.site bubbleapps.io builderallwppro.com
    business.site my.canva.site carrd.co company.site cargo.site crd.co daftpage.com dora.run dorik.io
    durable.co editorx.io framer.ai framer.app framer.website gamma.site godaddysites.com grwebsite.com
    hs-sites.com hs-sites-eu1.com hubspotpagebuilder.com hubspotpagebuilder.eu hubside.fr jimdofree.com
    jimdosite.com jouwweb.nl lpages.co mailchimpsites.com mailerpage.io mobirisesite.com moonfruit.com
    multiscreensite.com my-free.website mybigcommerce.com myclickfunnels.com myfreesites.net mykajabi.com
    myportfolio.com mysimplestore.com mystrikingly.com nicepage.io notion.site pagedemo.co paperform.co
    sibforms.com simdif.com simplesite.com site123.me sitebeat.site sitey.me softr.app square.site
    strikingly.com studio.site super.site tilda.ws typedream.app ubpages.com ukit.me umso.co
    unicornplatform.page versoly.page vistaprintdigital.com webador.com webador.de webador.fr webador.co.uk
    webflow.io webnode.com webnode.page webnode.es webnode.fr webnode.it webnode.cz webstarts.com
    websites.co.in webwave.dev webydo.com weeblysite.com wixsite.com wixstudio.com wixstudio.io yolasite.com
    zohosites.com zohosites.eu zyrosite.com gorgias.help tawk.help hashnode.dev bearblog.dev micro.blog
    mmm.page bio.link taplink.ws app.link test-app.link page.link onelink.me short.gy ct.sendgrid.net
    hatenablog.com hatenablog.jp blog.jp blog.fc2.com web.fc2.com seesaa.net shop-pro.jp over-blog.com
    blogfa.com webs.com posterous.com typepad.com ghost.io x.yupoo.com
    clients.site created.app durablesites.com es.tl figma.site fr.gd gator.site home.blog car.blog m-pages.com
    mitiendanube.com mocha.app mssg.me mydurable.com storz.ma univer.se
""") | names(
    """
    ae al am ba be bg ca ch cl co.at co.id co.il co.ke co.nz co.uk co.za com com.ar com.au com.br com.by
    com.co com.cy com.ee com.eg com.es com.mt com.ng com.tr com.uy cz de dk fi fr gr hk hr hu ie in is it jp
    kr li lt lu md mk mx my nl no pe pt qa ro rs ru se sg si sk sn tw ug
    """,
    prefix="blogspot.",
)

_DYNAMIC_DNS = names("""
    1dumb.com 25u.com 2waky.com 3-a.net 4dq.com 4mydomain.com 4pu.com acmetoy.com almostmy.com
    authorizeddns.net
    authorizeddns.org authorizeddns.us bigmoney.biz changeip.co changeip.net changeip.org chickenkiller.com
    cleansite.us compress.to crabdance.com ddns.info ddns.me.uk ddns.mobi ddns.ms ddns.name ddns.us dhcp.biz
    dns-dns.com dns-report.com dns-stuff.com dns.army dns.navy dns04.com dns05.com dns1.us dns2.us dnset.com
    dnsrd.com dsmtp.com dumb1.com dynamic-dns.net dynamicdns.biz dyndns.pro dynssl.com edns.biz eu.cc
    esmtp.biz ezua.com faqserv.com fartit.com freeddns.com freetcp.com freewww.biz freewww.info ftp1.biz
    ftpserver.biz gettrials.com got-game.org gr8domain.biz gr8name.biz https443.net https443.org
    ignorelist.com
    ikwb.com instanthq.com ipq.co iownyour.biz iownyour.org isasecret.com itemdb.com itsaol.com jetos.com
    jkub.com jumpingcrab.com jungleheart.com justdied.com lflink.com lflinkup.com lflinkup.net lflinkup.org
    linkpc.net longmusic.com mefound.com mooo.com moneyhome.biz mrbasic.com mrbonus.com mrface.com
    mrslove.com my03.com mydad.info myddns.com myftp.info mylftv.com mymom.info mynetav.com mynetav.net
    mynetav.org mynumber.org mypicture.info mypop3.net mypop3.org mysecondarydns.com mywww.biz myz.info
    ninth.biz ns01.biz ns01.info ns01.us ns02.biz ns02.info ns02.us ns1.name ns2.name ns3.name ocry.com
    onedumb.com onmypc.biz onmypc.info onmypc.net onmypc.org onmypc.us organiccrap.com otzo.com ourhobby.com
    pcanywhere.net port25.biz proxydns.com publicvm.com qhigh.com qpoe.com rebatesrule.net run.place
    sellclassics.com sendsmtp.com serveuser.com serveusers.com sexidude.com sexxxy.biz sixth.biz squirly.info
    ssl443.org strangled.net toh.info toythieves.com trickip.net trickip.org twilightparadox.com uk.to us.cc
    us.to viewdns.net vizvaz.com wha.la wikaba.com work.gd www1.biz wwwhost.biz x24hr.com xxuz.com xxxy.biz
    xxxy.info ydns.eu ygto.com youdontcare.com yourtrap.com zyns.com zzux.com nip.io sslip.io traefik.me
    2bd.net line.pm kozow.com dpdns.org qzz.io
""")

_TUNNELS = names("""
    bore.pub cpolar.cn cpolar.io cpolar.top devtunnels.ms lhr.life lhr.rocks loca.lt localto.net
    localtonet.com localtunnel.me loclx.io loophole.site ngrok-free.app ngrok-free.dev ngrok.app ngrok.io
    pagekite.me pinggy.link a.free.pinggy.link ply.gg portmap.host portmap.io serveo.net
    serveousercontent.com telebit.io trycloudflare.com tunnelmole.net share.zrok.io
""")

_GATEWAYS = names("""
    4everland.app arweave.net eth.limo eth.link ic0.app raw.ic0.app icp0.io raw.icp0.io ipfs.4everland.io
    ipfs.cf-ipfs.com ipfs.dweb.link ipfs.fleek.cool ipfs.infura-ipfs.io ipfs.nftstorage.link
    ipfs.storacha.link ipfs.w3s.link ipns.dweb.link mypinata.cloud on-fleek.app on.fleek.co siasky.net
    translate.goog
""")

_DEVICES = names("""
    asuscomm.com direct.quickconnect.to dynamic-m.com id.ui.direct myfritz.net myunraid.net plex.direct
    remotewd.com ui.nabu.casa
""")

SUBDOMAIN_TENANTS = (
    _DEVICES
    | _FREE_HOSTS
    | _PREVIEW_HOSTS
    | _APP_HOSTS
    | _SITE_BUILDERS
    | _DYNAMIC_DNS
    | _TUNNELS
    | _GATEWAYS
)
"""Every name under these is a tenant's."""

DRAWN_NAMES = _DEVICES | names("""
    amplifyapp.com app.github.dev awsapprunner.com azurestaticapps.net cloudfront.net devtunnels.ms
    ngrok-free.app on.aws ondigitalocean.app replit.dev run.app
""")
"""These put random letters or digits in every tenant's name."""

SHARED_WITH_OWNER = names("""
    bandcamp.com beehiiv.com bigcartel.com caspio.com clickfunnels.com deviantart.com flazio.com format.com
    formstack.com fourthwall.com free.fr freshdesk.com getresponse.com groovehq.com gumroad.com hubpages.com
    itch.io livejournal.com medium.com newzenler.com odoo.com peraichi.com phplist.com pixnet.net podia.com
    sourceforge.net squarespace.com substack.com systeme.io teachable.com thinkific.com tistory.com
    tumblr.com typeform.com weebly.com wikidot.com wordpress.com wpengine.com zendesk.com
    adalo.com helpjuice.com knorish.com
""")
"""The platform's own pages are here too, under OWNERS_LABELS."""

OWNERS_LABELS = names("""
    account accounts admin adsl api app apps assets assistance auth blog cdn community dashboard developer
    developers docs editor espace forum forums help id identity imp login m mail mobile moncompte my portail
    public-api secure signin signup sso static status subscribe support webmail www zimbra
""")
