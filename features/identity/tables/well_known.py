"""Much visited sites that few kits copy, but whose names are mistyped. No name is an ordinary word."""

from features.identity.tables import names

HOSTS = names("""
    accuweather.com aljazeera.com allrecipes.com anthropic.com arstechnica.com autotrader.com bandcamp.com
    bankrate.com basecamp.com behance.net bilibili.com bitbucket.org bitdefender.com bitwarden.com
    bleacherreport.com bookmyshow.com britannica.com businessinsider.com buzzfeed.com calendly.com
    careerbuilder.com carvana.com chipotle.com codecademy.com coingecko.com cointelegraph.com coursera.org
    cricbuzz.com crunchbase.com crunchyroll.com curseforge.com dailymail.co.uk dailymotion.com databricks.com
    decathlon.com deepseek.com deliveroo.co.uk deviantart.com digikala.com digitalocean.com draftkings.com
    dribbble.com easyjet.com engadget.com espncricinfo.com eventbrite.com evernote.com expressvpn.com
    fanduel.com filezilla-project.org fitbit.com fiverr.com flashscore.com flickr.com flightaware.com
    flightradar24.com foodnetwork.com foodpanda.com footlocker.com forbes.com foxnews.com freecodecamp.org
    freepik.com gamespot.com gamestop.com geeksforgeeks.org gettyimages.com gofundme.com goodreads.com
    grammarly.com groupon.com grubhub.com gsmarena.com gumtree.com hackerrank.com healthline.com
    hellofresh.com hindustantimes.com hostinger.com hotstar.com huffpost.com huggingface.co idealista.com
    immobilienscout24.de indiamart.com indiatimes.com indiegogo.com instacart.com instructables.com
    investopedia.com jcpenney.com jetblue.com jetbrains.com khanacademy.org kickstarter.com kleinanzeigen.de
    leetcode.com lefigaro.fr lemonde.fr lenovo.com letterboxd.com libreoffice.org livescore.com logitech.com
    lululemon.com makemytrip.com malwarebytes.com mapquest.com marketwatch.com marktplaats.nl marriott.com
    mayoclinic.org mcdonalds.com mediafire.com mediamarkt.de merriam-webster.com metacritic.com midjourney.com
    moneycontrol.com myanimelist.net myfitnesspal.com myntra.com nationalgeographic.com naukri.com nbcnews.com
    nerdwallet.com newegg.com newsweek.com nextdoor.com nexusmods.com nordstrom.com nordvpn.com nvidia.com
    nypost.com opentable.com overleaf.com paramountplus.com peacocktv.com photoshop.com pixabay.com
    pizzahut.com pornhub.com poshmark.com priceline.com producthunt.com qatarairways.com quillbot.com
    quizlet.com realtor.com redbubble.com researchgate.net reuters.com rightmove.co.uk rockstargames.com
    rottentomatoes.com samsclub.com sciencedirect.com scribd.com sephora.com shutterfly.com shutterstock.com
    similarweb.com skillshare.com skyscanner.net skysports.com slickdeals.net slideshare.net snapdeal.com
    sourceforge.net speedtest.net stackexchange.com starbucks.com stubhub.com substack.com surfshark.com
    surveymonkey.com swiggy.com techcrunch.com techradar.com theguardian.com thehindu.com thingiverse.com
    timeanddate.com tomshardware.com torproject.org tradingview.com transfermarkt.com trello.com
    trendyol.com trivago.com trustpilot.com turkishairlines.com turnitin.com unsplash.com upwork.com
    urbandictionary.com usatoday.com videolan.org virtualbox.org virustotal.com w3schools.com walgreens.com
    wattpad.com wayfair.com wikihow.com wikimedia.org wiktionary.org wildberries.ru wireshark.org
    wolframalpha.com wordpress.com wordreference.com wunderground.com xhamster.com xvideos.com
    ycombinator.com yellowpages.com zendesk.com zerodha.com zillow.com ziprecruiter.com zomato.com
""")
