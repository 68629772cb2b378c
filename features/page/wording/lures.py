"""What deceptive pages tell their visitors. No phrase convicts a page by itself."""

from enum import StrEnum


class Lure(StrEnum):
    THREAT = "threat"
    VERIFY = "verify"
    RETRY = "retry"
    DOCUMENT = "document"
    MAILBOX = "mailbox"
    APPEAL = "appeal"
    PARCEL = "parcel"
    PRIZE = "prize"
    WALLET = "wallet"
    PHRASE = "phrase"
    PHRASE_NAMED = "phrase_named"
    SCARE = "scare"
    SUPPOSITION = "supposition"
    """Not a lure: a help page only supposes what a scare asserts."""
    ALARM = "alarm"
    STAY = "stay"
    CALL = "call"
    HUMAN_CHECK = "human_check"
    GATE = "gate"
    """A human check, but only as a headline: guides have these words in their steps."""
    OPEN_SHELL = "open_shell"
    PASTE = "paste"
    DISCUSSION = "discussion"
    """Not a lure: the words of those who write about one."""
    FRAUD = "fraud"
    """Not a lure: in a title, what no deceptive page would call to mind."""
    SIGN_IN = "sign_in"


PHRASES = {
    Lure.THREAT: """
        {account|access|card|mailbox|page} {has been|will be|is|was} {|temporarily |permanently }
            {suspended|limited|locked|restricted|disabled|deactivated|blocked|on hold},
        {unusual|suspicious|irregular|unauthorized} {activity|sign in|login attempt},
        scheduled {for deletion| to be de}, avoid {suspension|account closure|deactivation},
        restore {|your }{access|account},
        compte {a été|est|sera} {|temporairement }{suspendu|bloqué|désactivé},
        activité {suspecte|inhabituelle}, cuenta {ha sido|será|está|fue} {suspendida|bloqueada},
        actividad {sospechosa|inusual}, conta {foi|será|está} {suspensa|bloqueada},
        Konto {wurde|ist|wird} {|vorübergehend }{gesperrt| eingeschränkt},
        account è stato {sospeso|bloccato}, rekening is geblokkeerd, konto zostało zablokowane,
        akun anda {telah|akan} {diblokir|dinonaktifkan}, аккаунт заблокирован,
        アカウントが{ロック|停止|制限}, 利用を{制限|停止}, 不正なアクセス,
        账户{已被|将被}{冻结|停用|锁定}, 账户异常""",
    Lure.VERIFY: """
        {verify|confirm|validate|revalidate|reactivate|update} your
            {identity|account|billing|payment|card| information|details|password|wallet|mailbox},
        verify {it's you|your email password|account ownership}, {account|identity|security} verification,
        accessing sensitive info, session {has |}expired,
        {vérifi|confirm}{ez|er} {votre identité|vos informations|votre compte},
        {verifi|confirm|actuali}{que|car|ca|e|ar|ce|zar|za} {su|tu|sus|tus} {identidad|cuenta|datos},
        {confirme|atualize|valide} {seus dados|sua conta},
        {bestätigen|aktualisieren|verifizieren} Sie Ihre {Identität|Daten},
        {verifica|conferma} {la tua identità|i tuoi dati}, verifieer uw, verifikasi akun,
        подтвердите {личность|аккаунт}, 本人確認, 情報{を|の}更新, 验证您的{身份|帐户|账户}""",
    Lure.RETRY: """
        {enter|with} {|your |the }correct password, your account or password is incorrect,
        password is incorrect please, that account doesn't exist, {email|password} field is {empty|emply},
        invalid password {please|try}, {wrong|incorrect} password {please|try}, login failed please enter""",
    Lure.DOCUMENT: """
        to {view|read|access|download|open} {|the |this |your }{|shared |secured |secure |protected }
            {document|pdf|voicemail|fax}, to {view|access} {|the |this |your }shared file,
        {shared|sent you} a {|secure |secured }{document|file|folder} {with you|via},
        you {have |'ve |}received a {|new }{secure|voice|fax|document},
        {secured|encrypted|pending} document, {select|choose} your e-mail provider,
        {sign in|login} with {other mail|your e-mail provider| receiving e-mail|your existing e-mail|your
            valid e-mail|office365|aol}, other e-mail{s| provider}, files {will be |}deleted in,
        view {shared |}document""",
    Lure.MAILBOX: """
        webmail, mailbox {|storage |quota }{is full|password|upgrade|renewal|verification},
        {your|valid|correct} e-mail password, {upgrade|update} your {mailbox|e-mail|mail},
        {keep|retain} {my|same|current} password, {pending|undelivered} {incoming |}{mails|messages},
        e-mail {quota|portal|upgrade}, mail server, outlook web, 企业邮箱, 邮箱{登录|升级}, ウェブメール,
        웹메일, your mailbox {is almost|has exceeded|has reached}, {increase|upgrade} your {|mail }quota,
        incoming {mails|messages} {are |}{pending|on hold}, buzón {ha excedido|ha superado|está lleno},
        caixa de {correio|entrada} {excedeu|está cheia}, boîte {mail|aux lettres} {est pleine|a dépassé},
        Postfach ist {|fast }voll, casella di posta {è piena|ha superato},
        メールボックス{の容量|がいっぱい}""",
    Lure.APPEAL: """
        {violat|infring}{es|ed|ing|ion of} {|our }{community standards|copyright|trademark|advertising
            polic}, {submit|request} {an appeal|a review|review}, appeal {form|request},
        {verified|blue|verification} badge, page {violation|will be de|has been sch}, business help cent,
        meta {verified|for business|business| privacy cent}, account {restrictions|quality}""",
    Lure.PARCEL: """
        {redelivery|re-delivery|customs|clearance} {fee|charge},
        {schedule|arrange} {a |}{redelivery| new delivery},
        {package|parcel} {could not be delivered|is on hold|is pending|is waiting},
        {incomplete|invalid|unclear} {|delivery |shipping }address,
        delivery {failed|failure|attempt failed}, {unpaid|outstanding} {toll|fine|penalty}, tax refund,
        frais de {douane|réexpédition|relivraison}, paiement {|en ligne }des amendes,
        votre {remboursement|colis est en}, su paquete {no|está}, tasas de aduana,
        taxa {alfandegária|de liberação}, Zollgebühr, pacco {è |}in {attesa|giacenza}, 再配達, 未払い料金,
        未納""",
    Lure.PRIZE: """
        you{'ve| have} {|been }{won|selected|chosen},
        claim {your |}{reward|prize|gift|bonus|free|now|airdrop| token}, {lucky|free} spin,
        spin the wheel, free {robux|nitro|skins|diamonds|v-bucks}, vous avez gagné, has ganado,
        você ganhou, Sie haben gewonnen, hai vinto, вы выиграли, klaim {hadiah| dana|saldo|sekarang},
        dana kaget, undian berhadiah, 恭喜您获得, 当選しました""",
    Lure.WALLET: """
        {validate|rectify|synchronize|sync|restore|import|recover|whitelist} {|your |a }wallet,
        connect manually, wallet {validation|rectification|issues|login|extension}, keystore json,
        error connecting, {crypto|cryptocurrency|hardware|ethereum} wallet, decentralized app, airdrop,
        区块链钱包, 数字钱包""",
    Lure.PHRASE: """
        {enter|type|type in|input|paste|confirm|verify|provide} {|your |the |your wallet }{recovery|secret
            recovery|seed|mnemonic|backup|secret} {phrase|words},
        {enter|type|confirm} your {recovery seed|12 word|24 word}, typically 12 {sometimes|or} 24,
        {12|24} word {|secret }{recovery |seed |pass}phrase, enter your {12|24} {|recovery }words,
        I have a 12 word, {entrez|saisissez} votre phrase {de récupération|secrète},
        {ingrese|introduzca|introduce} {su|tu} frase, 输入{|您的|你的}助记词, リカバリーフレーズを入力""",
    Lure.PHRASE_NAMED: """
        {recovery|seed|secret|backup|mnemonic} {phrase|words}, recovery {seed|sheet}, herstelzin,
        Wiederherstellungs{phrase|wörter}, phrase de récupération, frase di recupero,
        frase {de recuperación|semilla|de recuperação},
        助记词, 助記詞, リカバリーフレーズ, シードフレーズ, 복구 구문, сид фраз""",
    Lure.SUPPOSITION: """
        {if|whether|when|think|suspect|believe|signs} {|that }your {computer|pc|device|system|mac|iphone},
        si {votre ordinateur|su equipo|tu ordenador}, {wenn|falls|ob} Ihr Computer""",
    Lure.ALARM: """
        {security|virus|critical|system|firewall|threat|defender} {alert|warning}, virus detected,
        Sicherheitswarnung, Viruswarnung, alerte {de sécurité|virus}, alerta de {virus|seguridad|segurança},
        avviso di sicurezza, セキュリティ{|の}警告""",
    Lure.SCARE: """
        {computer|pc|device|system|windows|mac|iphone} {has been|is|was}
            {blocked|locked|infected|compromised| disabled}, access to this {pc|computer} has been,
        {trojan|pornographic} spyware, {virus|spyware|threat| trojan}{|s|es} {alert|detected|found},
        windows {defender|firewall} {security|alert|warning|protection}, {error|fehler} {|code }0x,
        ordinateur {a été|est} {bloqué|infecté}, Computer {wurde|ist} {gesperrt| infiziert|blockiert},
        {equipo|ordenador|computadora} {ha sido|está} {bloquead|infectad},
        アクセス{は|が}{|セキュリティ上の理由で}ブロックされ, トロイの木馬, スパイウェア,
        Windows{の|}セキュリティ""",
    Lure.STAY: """
        {do not|don't} {close this|restart|shut down|ignore this|turn off|access or restart|use or
            restart}, if you close this, closing this window will, ne {fermez|redémarrez} pas,
        nicht {neu starten|schließen}, no {cierre|reinicie|apague}, 再起動したり,
        このウィンドウを閉じると, 無視しないでください""",
    Lure.CALL: """
        {call|contact} {|us |our }{microsoft|windows|apple|technical|certified|tech}{| security|
            technical} {support|technician|engineer|helpline}, call {|us |support }immediately,
        call {a|our} technician, contact us immediately, toll free, security helpline, call support,
        appelez {immédiatement|le support|nous immédiatement}, rufen Sie {|uns }{sofort|umgehend|den},
        llame {inmediatamente|al soporte|de inmediato}, サポート{に|へ}{連絡|電話|お問い合わせ},
        すぐに{|お}電話, フリーダイヤル""",
    Lure.HUMAN_CHECK: """
        not a robot, {you are|you're|I am|I'm} {|a }human, human verification, verification {steps|id},
        complete {the|these} verification, unusual {web |}traffic, checking if the site connection,
        pas un robot, êtes humain, no soy un robot, eres humano, não sou um robô, kein Roboter,
        ein Mensch {sind|bist}, non {sono|sei} un robot, не робот, ロボットでは{ありません|ない},
        no {eres|es} un robot, {es|soy} {|un }humano, não é um robô, você é humano, sei {|un }umano,
        geen robot, nie {jestem|jesteś} robotem, robot {değilim|olmadığınızı}, bukan robot,
        không phải {|là }người máy, 로봇이 아{닙니다|님}, 不是机器人, 人机验证, لست {|برنامج }روبوت""",
    Lure.GATE: """
        checking your browser, {complete|solve} the captcha, captcha verification,
        security {check|verification}, verification required, just a moment, one more step""",
    Lure.OPEN_SHELL: """
        {press|hold|pressione|presione|presiona|pulse|pulsa|drücken Sie|drücke|appuyez sur
            |premi|druk op|naciśnij|tekan|nhấn|нажмите|按下|按} {|the }{windows|win} + {R|X},
        win{|dows} + R {tuş|キー|を押|키|를 누},
        {windows|win} + R {on your|in the|press|to|step|then|ctrl|paste|2|puis|luego|dann|poi},
        {touche|tecla} windows + R, windows {key|logo key|button|Taste} {|and |plus }{R|X},
        run {dialog|window|box}, {open|launch|start} {|the |a |windows }{terminal|powershell|command prompt},
        {command|cmd} + space, powershell admin, {address bar|file explorer} {|press |and press }ctrl + L""",
    Lure.PASTE: """
        {ctrl|strg|cmd|command|control} {|and }V, paste {the|this|it|and|with|into|in|what}, {and|then} paste,
        collez, einfügen, pegue, incolla, вставьте""",
    Lure.DISCUSSION: """
        scammer, threat actor, attackers, cybercriminal, social engineering, {this|these|support|a} scam,
        phishing {page|kit|campaign}, fake {captcha|alert|warning|pop-up|virus}, clickfix, Betrüger,
        Betrugsmasche, escroc, arnaque, estafador, golpistas, truffator, oplichter, мошенник,
        サポート詐欺, 偽の警告, 偽警告""",
    Lure.FRAUD: """
        phishing, smishing, scam {alert|warning|e-mail|text|message|call}, {a|this|of|about|avoid|spot} scam,
        spot a fake, hameçonnage, Betrugsmasche, フィッシング, 钓鱼{网站|邮件}, фишинг""",
    Lure.SIGN_IN: """
        forgot{|ten} {|your |my }{password|user|id}, {keep me|stay} {signed|logged} in, remember me,
        sign in to {continue|your|access}, can't access your account, mot de passe oublié,
        Passwort vergessen, {olvidaste tu|olvidó su} {contraseña|clave}, esqueceu {a|sua} senha,
        password dimenticata, забыли пароль, パスワードを{お忘れ|忘れ}, 忘记密码""",
}
