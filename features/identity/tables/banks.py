"""Banks outside Japan. The format is in `brand`."""

ROWS = """
!~Chase; Chase Bank; Chase Online; JPMorgan Chase; JPMorgan = www.chase.{com,co.uk} jpmorgan.com
  jpmorganchase.com jpmchase.com
!Bank of America; BofA = www.bankofamerica.com bofa.com ml.com merrilledge.com baml.com
!Wells Fargo = www.wellsfargo.com wf.com wellsfargoadvisors.com wellsfargojobs.com
!Citibank; ~Citi = www.citi.com citibank.{com,com.sg,com.hk,ae,co.uk,pl,co.in,co.kr} citigroup.com
  citidirect.com citibankonline.{com,pl} accountonline.com
!Capital One = www.capitalone.{com,ca,co.uk} capitaloneshopping.com capitalonecareers.com
U.S. Bank; US Bank = www.usbank.com
PNC Bank; ~PNC = www.pnc.com pncbank.com
Truist; SunTrust = www.truist.com suntrust.com
TD Bank; TD Canada Trust; ~EasyWeb = www.td.com tdbank.com tdcanadatrust.com
USAA = www.usaa.com
Navy Federal; Navy Federal Credit Union = www.navyfederal.org
Regions Bank = www.regions.com
~Huntington; Huntington Bank = www.huntington.com
~Citizens Bank = www.citizensbank.com citizensbankonline.com
M&T Bank = www.mtb.com mandtbank.com
KeyBank = www.key.com keybank.com
Fifth Third Bank; ~Fifth Third = www.53.com
Ally Bank = www.ally.com
Synchrony Bank = www.synchrony.com synchronybank.com mysynchrony.com syf.com
~Chime = www.chime.com
America First Credit Union = www.americafirst.com
Mountain America Credit Union = www.macu.com
Idaho Central Credit Union = www.iccu.com
First Tech Federal Credit Union = www.firsttechfed.com
BECU = www.becu.org
RBC Royal Bank; Royal Bank of Canada; ~RBC = www.rbcroyalbank.com rbc.com royalbank.com rbcbank.com
Scotiabank = www.scotiabank.{com,com.mx,com.pe,cl,com.uy} scotiabankcolpatria.com scotiaonline.com
BMO; Bank of Montreal = www.bmo.com bmoharris.com bmoinvestorline.com
CIBC = www.cibc.com
Desjardins; AccèsD = www.desjardins.com
National Bank of Canada; ~Banque Nationale = www.nbc.ca bnc.ca
Tangerine Bank = www.tangerine.ca
!HSBC; 滙豐; 汇丰 = www.hsbc.{com,co.uk,com.hk,fr,ca,com.mx,com.sg,com.au,co.in,ae,com.my,com.cn,com.tw}
  hsbc.com.{tr,eg,ph,vn,mt,qa,bh,ar,bd} hsbc.{lk,co.id,net,uk} hsbcnet.com hsbc hsbc.{bm,co.jp}
!Barclays; Barclaycard = www.barclays.{co.uk,com,net} barclaycard.co.uk barclaycardus.com barclaysus.com
  barclays
Lloyds Bank; ~Lloyds = www.lloydsbank.{com,co.uk} lloydsbankinggroup.com
~Halifax = www.halifax.co.uk halifax-online.co.uk
Bank of Scotland = www.bankofscotland.co.uk rbs.{co.uk,com} rbsdigital.com bankofscotland.de
NatWest = www.natwest.com nwolb.com natwestgroup.com natwestinternational.com
Nationwide Building Society = www.nationwide.co.uk
TSB Bank = www.tsb.co.{uk,nz}
~Metro Bank = www.metrobankonline.co.uk metrobank.com.ph
Virgin Money = virginmoney.com{,.au}
Standard Chartered = www.sc.com standardchartered.{com,co.kr,com.tw}
Allied Irish Banks; ~AIB = aib.ie aibgb.co.uk aibni.co.uk
Bank of Ireland = www.bankofireland.com 365online.com bankofirelanduk.com
!~Santander; Banco Santander = www.santander.{com,co.uk,com.br,com.mx,cl,com.ar,pl,pt,de,com.uy}
  bancosantander.es santanderbank.com gruposantander.es santandernet.com.br santanderconsumer.{es,com,no,se}
  santanderconsumerusa.com centrum24.pl santander.{be,es,com.co,com.pe}
  santanderconsumer.{at,cl,co.uk,dk,fi,it,pl,pt}
BBVA = www.bbva.{com,es,mx,com.ar,com.co,pe,it,com.uy,de} bbvanet.com.{mx,co} bbvanetcash.{com,mx,pe} bbva.pt
CaixaBank = www.caixabank.{es,com,cat} lacaixa.es
Banco Sabadell = www.bancsabadell.com bancosabadell.com
Bankinter = www.bankinter.{com,pt}
Abanca = www.abanca.{com,pt}
Unicaja = www.unicajabanco.es unicaja.es
Ibercaja = www.ibercaja.es
Caixa Geral de Depósitos; Caixadirecta = www.cgd.pt
Millennium bcp = www.millenniumbcp.pt
Novobanco = www.novobanco.pt
BNP Paribas = mabanque.bnpparibas bnpparibas bnpparibas.{com,net,fr,pl} bnpparibasfortis.{be,com}
  bnpparibas.{de,dz,it}
!Crédit Agricole = www.credit-agricole.{fr,com,it,pl} creditagricole.{ma,info} credit-agricole.ua
Société Générale = www.societegenerale.{com,fr} sg.fr socgen.com societegenerale.{ci,dz,nc,sn}
La Banque Postale; Banque Postale; Certicode = www.labanquepostale.{fr,com}
Crédit Mutuel = www.creditmutuel.{fr,com} cmb.fr cmso.com
Caisse d'Épargne = www.caisse-epargne.fr bpce.fr
~Banque Populaire = www.banquepopulaire.fr bpce.fr gbp.ma
~LCL = www.lcl.fr
BoursoBank; Boursorama = www.boursobank.com boursorama.com
Deutsche Bank = www.deutsche-bank.{de,es,it} db.com deutschebank.{be,co.in}
Commerzbank = www.commerzbank.{de,com}
~Sparkasse = www.sparkasse.{de,at,it} haspa.de naspa.de ospa.de mbs.de blsk.de lzo.com sskm.de kskmse.de
  ksk-koeln.de kskbb.de kskwn.de ksklb.de ksk-es.de sskduesseldorf.de berliner-sparkasse.de
  frankfurter-sparkasse.de ostsaechsische-sparkasse-dresden.de foerde-sparkasse.de saalesparkasse.de nospa.de
  1822direkt.de
  sparkasse-{aachen.de,bielefeld.de,bochum.de,bremen.de,chemnitz.de,darmstadt.de,dortmund.de,duisburg.de}
  sparkasse-{essen.de,freiburg.de} sparkasse-{hannover.de,heidelberg.de,holstein.de,karlsruhe.de,koelnbonn.de}
  sparkasse-{krefeld.de,leipzig.de,mainfranken.de,nuernberg.de}
~Volksbank; Volksbanken Raiffeisenbanken = www.vr.de volksbank.{de,at,it} berliner-volksbank.de
  frankfurter-volksbank.de hannoversche-volksbank.de wiesbadener-volksbank.de volksbank-stuttgart.de
  volksbank-mittelhessen.de volksbank-koeln-bonn.de volksbank-freiburg.de vb-mittelhessen.de dovoba.de mvb.de
  meine-vrm.de volksbankwien.at atruvia.de
~Postbank = www.postbank.{de,bg}
DKB; Deutsche Kreditbank = www.dkb.de
comdirect = www.comdirect.de
Consorsbank = www.consorsbank.de
Targobank = www.targobank.de
~ING; ING Bank; ING Direct; Mijn ING = www.ing.{com,nl,de,be,es,it,pl,ro,com.au,com.tr,lu,fr} ingbank.pl
  ingdirect.{es,it} ingwb.com
Rabobank = www.rabobank.{nl,com,com.au,co.nz,be}
ABN AMRO = www.abnamro.{nl,com,be}
bunq = www.bunq.{com,me}
Belfius = www.belfius.be
Argenta Bank = www.argenta.{be,nl}
~KBC = www.kbc.{be,com} kbcbrussels.be
~UBS = www.ubs.com
PostFinance = www.postfinance.ch
~Raiffeisen = www.raiffeisen.{at,ch,ru,ro,hu,it,ua,lu,al} rb.cz rbinternational.com raiffeisenbank.{rs,ba}
Erste Bank = www.erstebank.{at,hu,hr,rs} sparkasse.at erstegroup.com erstebank.me
BAWAG = www.bawag.{at,com}
Intesa Sanpaolo = www.intesasanpaolo.com
UniCredit = www.unicredit.{it,ro,eu,ba} unicreditgroup.eu unicreditbank.{cz,hu,sk,rs,si,ru}
Monte dei Paschi; Banca MPS = www.mps.it
BPER Banca = www.bper.it
Fineco = finecobank.com
Nordea = www.nordea.{com,fi,se,dk,no}
Danske Bank = danskebank.{com,dk,fi,se,no,co.uk}
Swedbank = www.swedbank.{se,com,ee,lv,lt}
Handelsbanken = www.handelsbanken.{se,com,no,co.uk,fi,nl}
DNB Bank = www.dnb.no
SpareBank 1 = www.sparebank1.no
Osuuspankki = www.op.fi
S-Pankki = www.s-pankki.fi
PKO Bank Polski; iPKO; PKO BP = www.pkobp.pl ipko.pl ipkobiznes.pl
mBank = www.mbank.{pl,cz,sk}
Bank Pekao = www.pekao.com.pl pekao24.pl
Česká spořitelna = www.csas.cz
ČSOB = www.csob.{cz,sk}
OTP Bank = www.otpbank.{hu,ru,ro,com.ua,rs}
Banca Transilvania = www.bancatransilvania.ro
~Alpha Bank = www.alpha.gr
Piraeus Bank = www.piraeusbank.gr winbank.gr
Sberbank; Сбербанк = www.sberbank.{ru,com} sber.ru
Tinkoff; Тинькофф = www.tbank.ru tinkoff.ru
PrivatBank; ПриватБанк; Приват24 = privatbank.ua privat24.ua
Ziraat Bankası = www.ziraatbank.com.tr
Garanti BBVA = www.garantibbva.{com.tr,ro}
Akbank = www.akbank.com{,.tr}
İş Bankası = www.isbank.com.tr
Emirates NBD = www.emiratesnbd.com emiratesnbd.com.{eg,sa}
Al Rajhi Bank; مصرف الراجحي = www.alrajhibank.com.{sa,my}
Bank Hapoalim; בנק הפועלים = www.bankhapoalim.co.il
Bank Leumi; בנק לאומי = www.leumi.co.il bankleumi.co.il
~Absa = www.absa.{co.za,africa,com.gh} absabank.co.ke
Capitec = www.capitecbank.co.za
Nedbank = www.nedbank.co.za nedbank.co.{mz,zw}
~Standard Bank = www.standardbank.{co.za,com}
FNB South Africa = www.fnb.co.za
GTBank = www.gtbank.com
!State Bank of India; OnlineSBI; SBI YONO; YONO SBI; भारतीय स्टेट बैंक = onlinesbi.sbi sbi onlinesbi.com
  sbi.{co.in,bank.in} sbicard.com sbiyono.sbi
!HDFC Bank; HDFC = www.hdfcbank.com hdfc.{com,bank.in} hdfcsec.com hdfclife.com hdfcergo.com hdfcfund.com
!ICICI Bank; ICICI = www.icicibank.{com,co.uk,ca} icici.bank.in icicidirect.com
Axis Bank = www.axisbank.{com,co.in} axis.bank.in
Kotak Mahindra Bank = www.kotak.{com,bank.in}
Punjab National Bank = www.pnbindia.in netpnb.com pnb.bank.in
DBS Bank; ~DBS; POSB = www.dbs.com{,.sg,.hk,.tw} posb.com.sg dbs.id
OCBC = www.ocbc.{com,com.my,id,com.hk}
UOB; United Overseas Bank = www.uob.{com.sg,com.my,co.th,co.id} uobgroup.com
Maybank; Maybank2u = www.maybank2u.com.{my,sg} maybank.{com,co.id,com.ph} maybank.com.sg
CIMB = www.cimb.com{,.my,.sg} cimbclicks.com.{my,sg} cimbniaga.co.id
BDO Unibank; BDO Online = www.bdo.com.ph
Bank of the Philippine Islands; ~BPI = www.bpi.com.ph bancobpi.pt bpinet.pt
Bank Central Asia; KlikBCA = www.bca.co.id klikbca.com
Bank Rakyat Indonesia; BRImo = bri.co.id
Bank Mandiri = www.bankmandiri.co.id
Vietcombank = www.vietcombank.com.vn
VPBank = www.vpbank.com{.vn,}
Techcombank = techcombank.com{,.vn}
Kasikornbank; กสิกรไทย = www.kasikornbank.com
ICBC; 工商银行 = www.icbc.com{.cn,.ar,}
China Construction Bank; 建设银行 = www.ccb.{com,cn,com.cn}
Bank of China; 中国银行; 中國銀行 = www.boc.cn bankofchina.com bochk.com
China Merchants Bank; 招商银行 = www.cmbchina.com
China CITIC Bank; 中信银行 = www.citicbank.com cncbinternational.com
Hang Seng Bank; 恒生銀行 = www.hangseng.com
KB Kookmin Bank; 국민은행 = www.kbstar.com
Shinhan Bank; 신한은행 = www.shinhan.com{,.vn}
CommBank; Commonwealth Bank; ~NetBank = www.commbank.com.au netbank.com.au cba.com.au
Westpac = www.westpac.{com.au,co.nz} westpac.com.{fj,pg}
ANZ = www.anz.{com,com.au,co.nz}
National Australia Bank; ~NAB = www.nab.com.au
Bendigo Bank = www.bendigobank.com.au
Suncorp = www.suncorp.com.au suncorpbank.com.au
Kiwibank = www.kiwibank.co.nz
Bank of New Zealand; BNZ = www.bnz.co.nz
Itaú = www.itau.{com.br,com,cl,co,com.uy,com.py}
!Bradesco = banco.bradesco bradesco bradesco.com.br bradescoseguros.com.br bradesco.com
Banco do Brasil = www.bb.com.br
Caixa Econômica Federal; ~Caixa = www.caixa.gov.br
Nubank = nubank.com.br nu.com.{mx,co}
Sicredi = www.sicredi.com.br
Bancolombia = www.bancolombia.com grupobancolombia.com transaccionesbancolombia.com
Davivienda = www.davivienda.{com,cr,com.sv,com.hn} davivienda.com.pa
Banco de Bogotá = www.bancodebogota.com{,.co}
BancoEstado = www.bancoestado.cl
Banco de Chile = www.bancochile.cl
Banco de Crédito del Perú; ViaBCP = www.viabcp.com bcp.com.{pe,bo}
~Interbank = interbank.{pe,com.pe}
Banco Pichincha = www.pichincha.com
Banco Galicia = www.galicia.ar bancogalicia.com{,.ar}
Banamex; Citibanamex = www.banamex.com citibanamex.com
Banorte = www.banorte.com
Banreservas = www.banreservas.com{,.do}
Banesco = www.banesco.com{,.pa,.do} banesconline.com
BAC Credomatic = www.baccredomatic.com
Compte Nickel; ~Nickel = nickel.eu compte-nickel.fr
Bank Negara Indonesia; Bank BNI; ~BNI = www.bni.co.id
Bank Syariah Indonesia = www.bankbsi.co.id
Banrisul = www.banrisul.com.br
Sicoob = www.sicoob.com.br sicoobnet.com.br
Banco de la Nación = www.bn.com.pe bna.com.ar
Banco de Venezuela = www.bancodevenezuela.com banvenez.com
Banrural = www.banrural.com.{gt,hn}
Banco Guayaquil = www.bancoguayaquil.com
Produbanco = www.produbanco.com.ec produbanco.com
Banco Falabella = www.bancofalabella.{cl,com.co,pe}
Kutxabank = portal.kutxabank.es kutxabank.{es,com}
Ruralvía = www.ruralvia.com
Fibank = www.fibank.{bg,al}
Eurobank = www.eurobank.{gr,com.cy,cy}
Landbank = www.landbank.com lbpiaccess.com
RBFCU; Randolph-Brooks Federal Credit Union = www.rbfcu.org
"""
