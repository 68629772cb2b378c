import subprocess

import httpx

from addon.desktop.service import LUREWALL


def test_the_console_alone_takes_its_link_and_a_token_and_stops_cleanly():
    secret = subprocess.check_output([*LUREWALL, "console", "token", "add", "auditor"], text=True).strip()
    with subprocess.Popen(
        [*LUREWALL, "console", "--listen", "127.0.0.1:0"], stdout=subprocess.PIPE
    ) as server:
        try:
            link = server.stdout.readline().decode().split()[-1]
            with httpx.Client(trust_env=False, timeout=90, follow_redirects=True) as client:
                overview = client.get(link)
                assert "<h1>Overview</h1>" in overview.text
                headers = {"Authorization": f"Bearer {secret}"}
                (account,) = client.get(overview.url.join("/api/v1/tokens"), headers=headers).json()
                assert (account["name"], account["role"]) == ("auditor", "read-only")
        finally:
            server.terminate()
    assert server.returncode == 0
