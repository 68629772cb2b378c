"""Companies that serve pages in their clients' names.

A ranking counts the pages in the address bar, so it lacks the hosts that are met only as a frame, a
redirect or a download. Each name covers its sub-domains.
"""

from features.identity.tables import names

_CARD_CHECKS = names("""
    apata.io arcot.com bankserv.co.za bkm.com.tr cafis-paynet.jp cardinalcommerce.com dnp-cdms.jp modirum.com
    mycardsecure.com nccc.com.tw netcetera-payment.ch netcetera.com nets.eu redsys.es rsa3dsauth.co.uk
    rsa3dsauth.com securesuite.co.uk securesuite.net sia.eu sibs.pt sparkassen-kreditkarten.de up-ng.com
    wibmo.com wlp-acs.com
""")

_PAYMENTS = names("""
    2checkout.com adyen.com adyenpayments.com authorize.net billdesk.com bluesnap.com ccavenue.com
    checkout.com computop-paygate.com cybersource.com datatrans.com elavon.com ipg-online.com juspay.in
    mollie.com moneris.com monetico-services.com ogone.com oppwa.com paddle.com paybox.com payfast.co.za
    paymentexpress.com paystack.com payzen.eu razorpay.com realexpayments.com safecharge.com saferpay.com
    sagepay.com shopifycs.com shopifyinc.com spreedly.com squarecdn.com tokenex.com transbank.cl
    verygoodvault.com windcave.com worldpay.com
""")

_OPEN_BANKING = names("""
    bankstatements.com.au basiq.io belvo.io fin.ag finapi.io finicity.com gocardless.com moneydesktop.com
    paywithmybank.com paywithpoli.com plaid.com powens.com saltedge.com sofort.com teller.io tink.com
    truelayer.com trustly.com trustly.one yodlee.com
""")

_BOT_CHECKS = names("""
    arkoselabs.com awswaf.com captcha-delivery.com funcaptcha.com geetest.com hcaptcha.com px-cloud.net
    recaptcha.net
""")

_INSTALLERS = names("""
    desktop.docker.com desktop.line-scdn.net epicgames-download1.akamaized.net gvt1.com
    officecdn.microsoft.com.edgesuite.net origin-a.akamaihd.net riotcdn.net steamcdn-a.akamaihd.net
    ubistatic3-a.akamaihd.net
""")

# Their hosts' names are long and random enough to be blocked unseen.
_FRAMES = names("cloudflarestream.com demdex.net online-metrix.net vscode-cdn.net")

PROVIDERS = _CARD_CHECKS | _PAYMENTS | _OPEN_BANKING | _BOT_CHECKS | _INSTALLERS | _FRAMES
"""They write every page themselves, and no client of theirs gets what is typed into it."""

VENDORS = names("""
    ada.support ariba.com avature.net b2clogin.com benevity.org brassring.com bynder.com cashstar.com
    ciamlogin.com coupahost.com csod.com freshdesk.com icims.com ivalua.app medallia.com myworkday.com
    myworkdayjobs.com narvar.com rewardgateway.co.uk rewardgateway.com sapsf.com sapsf.eu service-now.com
    successfactors.com successfactors.eu tal.net taleo.net ultipro.com yourcause.com zendesk.com
""")
"""Companies rent a site here, under their own name. Its sign-in form is the vendor's."""
