"""Where a browser puts a response changes what its address counts for."""

import pytest

from tests.rig.client import PAGE
from tests.rig.filter import Filter

TYPED = PAGE | {"Upgrade-Insecure-Requests": "1"}
PICTURE = ("Content-Type", "image/png")


@pytest.mark.parametrize(
    ("request_fields", "fields", "action"),
    [
        (TYPED, [PICTURE], "allow"),
        (TYPED, [("Content-Type", "video/mp4"), ("Content-Disposition", "inline; filename=a.mp4")], "allow"),
        (TYPED, [PICTURE, ("Content-Disposition", "attachment; filename=a.exe")], "warn"),
        (TYPED, [PICTURE, ("Content-Disposition", "saved")], "warn"),
        (TYPED, [PICTURE, ("Content-Type", "application/octet-stream")], "warn"),
        (TYPED, [("Content-Type", "image/x-unknown")], "warn"),
        ({"User-Agent": "curl/8.0"}, [PICTURE], "warn"),
    ],
)
def test_a_picture_in_a_tab_is_no_download(proxy, web, site, request_fields, fields, action):
    url = web.page(f"{site}/verdict_warn", b"\x89PNG", *fields)
    assert proxy.fetch(url, headers=request_fields).action == action


def test_an_empty_frame_is_not_stopped_for_its_address_alone(web, tmp_path):
    url = web.page(
        "https://xk7q2vbt8w91-login.vercel.app/k3J4h5G6f7D8s9A0/index.html", "<div id=player></div>"
    )
    with Filter(tmp_path, parent=web) as proxy:
        assert proxy.fetch(url, headers=PAGE | {"Sec-Fetch-Dest": "iframe"}).action == "allow"
        assert proxy.fetch(url).action != "allow"
