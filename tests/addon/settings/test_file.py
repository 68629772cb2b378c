from pathlib import Path

import pytest

from addon.errors import UserError
from addon.home import Home
from addon.settings.file import MAX_SETTINGS_CHARACTERS, check_files, load_settings
from addon.settings.reference import reference

GOOD = '[company]\nname = "Bücher AG"\ndomains = ["Bücher.example."]\n\n[proxy]\nlisten = "[::1]:9"\n'


def load(content, **flags):
    home = Home.find().create()
    home.settings.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(home, {f"proxy.{name}": value for name, value in flags.items()})


def test_no_file_means_loopback_and_creates_nothing(home_folder):
    settings = load_settings(Home.find())
    assert (str(settings.proxy.listen), str(settings.console.listen)) == ("127.0.0.1:8080", "127.0.0.1:8081")
    assert not home_folder.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, ending):
    settings = load(GOOD.replace("\n", ending).encode(encoding))
    assert (settings.company.name, settings.company.domains) == ("Bücher AG", ("xn--bcher-kva.example",))
    assert settings.proxy.listen.is_loopback


def test_a_flag_outranks_the_file_and_is_named_when_wrong():
    assert load(GOOD, listen="127.0.0.1:7", workers=None).proxy.listen.port == 7
    with pytest.raises(UserError, match=r"Command line: proxy\.listen: expected HOST:PORT"):
        load(GOOD, listen="8080")


def test_a_relative_path_starts_at_the_state_folder(home_folder):
    assert load('[proxy]\nhtpasswd = "users"').proxy.htpasswd == home_folder / "users"


GROUP = '[[groups]]\nname = "a"\nusers = ["u"]\n'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "\n[policy]\n\nsensitivty = 'high'",
            "line 4: policy.sensitivty: no such setting. Did you mean sensitivity",
        ),
        ("# note\n[polcy]\nmode = 'monitor'", "line 2: polcy: no such setting. Did you mean policy"),
        ("[policy]\nmode = 'watch'\n", "line 2: policy.mode: Input should be 'enforce' or 'monitor'"),
        (
            GROUP + '[[groups]]\nname = "b"\nnetworks = [\n"10.0.0.0/8",\n"10.0.0/33",\n]',
            "line 8: groups.networks",
        ),
        (GROUP + '\n[[groups]]\nusers = ["v"]', "line 5: groups.name: Field required"),
        (GROUP + GROUP, "two groups are named 'a'"),
        ('[[groups]]\nname = "a"', "line 1: groups: a group needs `networks` or `users`"),
        ('[groups]\nname = "a"', r"write each as \[\[groups\]\]"),
        ('[company]\ndomains = "a.example"', "line 2: company.domains: expected a list"),
        ("[policy]\nmode = monitor", "not valid TOML.*line 2.*go in .quotes"),
        ("[policy]\nmode = \u201cmonitor\u201d\n", "line 2.*curly quotes"),
        ("[policy]\nmode =\xa0'monitor'", "invisible character"),
        ('proxy.htpasswd = "C:\\Users"', "single quotes"),
        ("```toml\n[policy]\n```\n", "lines of backticks"),
        ("log.hide_clients = True", "true or false"),
        pytest.param("a = " + "[" * 5000, "nest too deeply", id="too deep"),
        ("[proxy]\nmode = 'monitor'", "line 2: proxy.mode: .* belong under policy or groups"),
        ("proxy.listen = 'http://127.0.0.1:1'", "expected HOST:PORT"),
        ("proxy.htpasswd = ''", "expected the name of a file"),
        ("company.domains = ['co.uk']", "shared by many owners"),
        ("database.url = 'postgresql://a:b@host:port/c'", "database.url: expected"),
        ("database.url = 'postgresql://a:1/2@host/c'", "password escaped"),
        (GROUP + '[[groups]]\nname = "b"\nusers = [" U"]', "u is in both 'a' and 'b'"),
        ('[company]\nname = "Bücher"'.encode("cp1252"), "line 2: this is not UTF-8"),
        pytest.param("#" * (MAX_SETTINGS_CHARACTERS + 1), "longer than", id="too long"),
    ],
)
def test_a_mistake_is_named_by_key_and_line(content, message):
    with pytest.raises(UserError, match=message):
        load(content)


def test_a_missing_file_is_named_by_key_and_line():
    check_files(Home.find(), load('siem.file = "new.jsonl"\nproxy.htpasswd = "lurewall.toml"'))
    with pytest.raises(
        UserError, match=r"line 2: proxy.htpasswd: .*users does not exist\n.*line 1: siem.file"
    ):
        check_files(Home.find(), load('siem.file = "~nobody-at-all/a"\nproxy.htpasswd = "users"'))


def test_shown_settings_hold_no_password():
    settings = load(
        """proxy.upstream = 'a:SECRET"@h:1'\ndatabase.url = 'postgresql://a:SECRET@h/n?password=SECRET'"""
    )
    assert "SECRET" not in settings.model_dump_json()


def test_the_reference_in_the_docs_is_current():
    page = Path(__file__).parents[3] / "docs" / "settings.md"
    assert reference() in page.read_text(encoding="utf-8"), "paste in `lurewall config reference`"


def test_a_mistake_that_is_repeated_is_named_ten_times_and_then_counted():
    home = Home.find().create()
    home.settings.write_text("[proxy]\nallowed_networks = [\n" + '"10.0.0.0-8",\n' * 500 + "]")
    with pytest.raises(UserError) as refusal:
        load_settings(home)
    *named, rest = str(refusal.value).splitlines()
    assert (len(named), rest) == (10, "490 more.") and "line 12:" in named[-1]
