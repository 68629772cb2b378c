"""Words that a site puts beside its own name, and that so say nothing about anyone else."""

SIGN_IN = """
    sign signin signon log login logon logg authentication authenticate verify verification password passcode
    webmail mailbox anmelden anmeldung einloggen connexion connectez connecter identifiez identification
    iniciar inicia sesión ingresar acceso entrar acesso acesse accedi accesso inloggen aanmelden zaloguj
    logowanie logga giriş masuk přihlášení войти вход 로그인
"""

PLAIN = """
    in on into to or up the your my our a an and of at is it s id welcome home homepage page official site
    website web app online internet net mobile personal business account accounts secure security center
    centre help support service services customer client portal access banking bank netbanking mail email e
    wallet extension confirm update billing payment card information details identity continue required
    please enter manage member members user register password com www inc ltd llc plc corp co docs document
    documents drive file files shared sharing cloud pdf tracking track delivery express 2 step sso
    bei mein meine ihr ihrem konto kunden willkommen oder neu registrieren à votre vous mon compte espace
    bienvenue accueil ou de du en su tu mi cuenta banca bienvenido o sua conta minha bem vindo il tuo al
    org net io fr pl br uk au jp nl es ru cn ca gov live interface suite form store community
    address phone number username credentials indiquez
    logo copyright all rights reserved corporation company limited group
    area clienti mijn bij się do lub
    онлайн личный кабинет интернет банк línea ligne virtual sucursal personas netbank hoofdpagina
"""

# In scripts that leave no space between words.
UNSPACED_SIGN_IN = "ログイン サインイン ログオン 登录 登入 登錄"
UNSPACED_PLAIN = """
    会員 専用 公式 サイト マイページ カード アカウント オンライン サービス
    官网 官方 网站 首页 钱包 下载 邮箱 入口
"""
# Before a brand, they make it a means and not the speaker: "Sign in with Google".
BY_MEANS_OF = "with via using by for mit avec con com met przez через"

# They make a text one about a brand.
ABOUT = "how why what guide tutorial fix problems issues error not scam scams phishing fake api plugin clone"
