"""How fields are captioned and named, by what they ask for."""

PHRASES = {
    "SEARCH": "search, suche, recherche, buscar, pesquis, ricerca, zoek, szukaj, поиск, 搜索, 検索, 검색",
    "PHRASE": """
        {recovery|seed|secret|backup|wallet|mnemonic} {phrase|words}, recovery seed, wallet seed,
        wallet private key, {private key|keystore} or mnemonic, mnemonic or private key,
        {12|24} word, phrase {de récupération|secrète}, frase {de recuperación|semilla|de recuperação},
        Wiederherstellungsphrase, 助记词, 助記詞, リカバリーフレーズ, シードフレーズ, 복구 구문, сид фраз""",
    "CARD": """
        card {number|num|no.|verification|security}, credit card n, cc {number|num|csc|exp}, Kartennummer,
        Prüfnummer, numéro de {|la |votre }carte, cryptogramme, número {de|de la} tarjeta,
        número do cartão, numero {|di |della }carta, kaartnummer, numer karty, kortnummer, kart numarası,
        nomor kartu, номер карты, カード番号, セキュリティコード, 信用卡号, 银行卡号, 카드번호,
        رقم البطاقة""",
    "IDENTITY": """
        social {security|insurance}, maiden name, national insurance n, tax file number,
        {driver's|drivers|driving} licen, numéro de sécurité sociale, マイナンバー, 주민등록번호""",
    "COOKIE": "roblosecurity",
    "CODE": """
        one time {code|pass|pin}, {sms|authentication|2fa|two factor|authenticator} code,
        {6|six} digit code, code {sms|reçu par}, código sms, codice otp, kode otp, ワンタイムパスワード,
        認証コード, код из смс""",
    "PIN": "{atm|card|security|your} pin, code {pin|secret|confidentiel}, 暗証番号, пин код",
    "PASSWORD": """
        {pass|pas|pa|pss|pa55|p4ss} {word|w0rd|vvord|vv0rd|wrd|wod|wor}, asswo*d, passwd, passcode,
        assinatura eletrônica, Passwort, Kennwort, mot de passe, contraseña,
        clave {de acceso|de internet|personal}, palavra passe, wachtwoord, lösenord, passord, adgangskode,
        salasana, kata sandi, kata laluan, mật khẩu, пароль, κωδικός πρόσβασης, パスワード, 密码, 密碼,
        비밀번호, รหัสผ่าน, كلمة {المرور|السر}, סיסמה""",
    "MESSAGE": "comment, message, feedback, Kommentar, Nachricht, mensaje, mensagem, recaptcha",
    "USER": """
        e-mail, user {name|id}, login, logon, {online|customer|member|apple|access} id, account n,
        identifi, Benutzer, usuario, utente, utilisateur, correo, courriel, gebruiker, phone, mobile,
        логин, メールアドレス, ユーザ, ログイン, 账号, 帳號, 用户名, 邮箱, 아이디""",
}

# Too short to be looked for inside other words.
WORDS = {
    "CARD": "cvv cvc ccv ccn ccnum cardno",
    "IDENTITY": "ssn mmn",
    "CODE": "otp totp",
    "PIN": "pin",
    "PASSWORD": "pass pas pwd pw psw pswd passw senha haslo heslo sifre parola jelszo mdp",
    "USER": "user usr mail uid cpf dni",
}
