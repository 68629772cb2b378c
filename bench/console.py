"""Times the console over HTTP on a large log, and watches its memory during an export. Linux only.

    python bench/console.py FOLDER [--events N] [--export]

FOLDER is a state folder for this purpose alone. It is filled once. Its settings may name PostgreSQL.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import httpx
import orjson
from sqlalchemy import Connection, text

from addon.home import Home
from addon.settings.file import load_settings
from addon.store.database import Store
from addon.store.log import last_seq

SPAN_SECONDS = 89 * 86_400
ROUNDS = 5

# A fifth of the events are at one site and a tenth from one client. One in twenty is a follow-up.
# A quarter of the addresses have capitals.
EVENTS = """
INSERT INTO events (id, time, action, client, "user", url, lower_url,
                    site, stage, brand, follows, codes, review)
WITH RECURSIVE numbers(n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < :count),
mixed AS (SELECT n, n * 2654435761 % 4294967291 AS r,
                 n - CASE WHEN n % 20 = 0 THEN 1 ELSE 0 END AS stop FROM numbers),
placed AS (SELECT n, r, stop, CASE WHEN stop * 7919 % 101 < 20 THEN 'busy.example'
                             ELSE 'account-' || (stop * 7919 % 49999) || '.example' END AS site FROM mixed),
located AS (SELECT *, 'https://secure.' || site || '/customer/' || r || '/verify/login.php?session=*' AS url
            FROM placed)
SELECT '1' || (10000000000000000 + n), :start + n * :step,
       CASE WHEN n % 200 = 0 THEN 'report' WHEN n % 100 = 0 THEN 'submit' WHEN n % 20 = 0 THEN 'continue'
            WHEN r % 3 = 0 THEN 'warn' ELSE 'block' END,
       CASE WHEN r % 10 = 0 THEN '10.0.0.1' ELSE '10.1.' || (r % 19) || '.' || (r % 251) END,
       'user' || (r % 4999), CASE WHEN r % 4 = 0 THEN replace(url, 'login', 'Login') ELSE url END,
       CASE WHEN r % 4 = 0 THEN url END,
       site, 'page', 'Brand ' || (r % 97 % 40),
       CASE WHEN n <> stop THEN '1' || (10000000000000000 + stop) END,
       ' brand_off_domain reason_' || (r % 30) || ' form_sends_elsewhere ',
       CASE WHEN n = stop AND r % 50 = 1 THEN 'confirmed' END
FROM located
"""
DETAILS = """
INSERT INTO details (event, enforced, url_hash, score, model, gateway, reasons, redirects, vector)
SELECT id, true, 'a1b2c3d4e5f6a7' || id, 0.95, '1-0123456789ab', 'gateway-0001', '{reasons}',
       '["https://short.example/a"]', '{vector}' FROM events
"""
COUNTS = """
INSERT INTO counts (hour, gateway, name, value)
WITH RECURSIVE hours(h) AS (SELECT CAST(:first AS BIGINT)
                            UNION ALL SELECT h + 3600 FROM hours WHERE h < :last)
SELECT h, 'gateway-0001', CAST(:name AS TEXT), 100 + h % 97 FROM hours
"""
COUNTED = ("judged", "warn", "block", "continue", "submit", "delay_seconds", "delay_ms_le_2", "delay_ms_le_5")

PATHS = (
    *(f"/?period={period}" for period in ("24h", "7d", "90d")),
    "/log",
    "/log?flat=1&before=500000",
    *(f"/log?state={state}" for state in ("open", "reported", "confirmed", "false_alarm")),
    *(f"/log?action={action}" for action in ("warn", "submit", "allow")),
    "/log?since=24h",
    "/log?since=89d&until=88d",
    "/log?site=busy.example",
    "/log?site=account-77.example",
    "/log?site=busy.example&reason=absent",
    "/log?client=10.0.0.1&user=absent",
    "/log?user=user77",
    "/log?reason=reason_7",
    "/log?reason=absent",
    "/log?brand=absent",
    "/log?search=verify",
    "/log?search=account-77.example",
    "/log?search=account-77",
    "/log?search=absent",
    "/log?search=busy.example&until=10d",
    "/log?search=110000000000000001",
    "/log?search=absent&since=90d&state=open",
    "/events/{busy}",
    "/events/110000000000000001",
    "/api/v1/events?limit=1000",
    "/check?url=https://example.com/login",
    "/lists",
    "/audit",
)


def fill(connection: Connection, count: int) -> None:
    now = int(time.time())
    start = now - SPAN_SECONDS
    connection.execute(text(EVENTS), {"count": count, "start": start, "step": SPAN_SECONDS / count})
    reason = {
        "code": "brand_off_domain",
        "group": "URL and domain identity",
        "text": "It says " * 9,
        "weight": 2,
    }
    vector = {f"feature_{number}": number / 4 for number in range(20)}
    connection.exec_driver_sql(
        DETAILS.format(reasons=orjson.dumps([reason] * 3).decode(), vector=orjson.dumps(vector).decode())
    )
    for name in COUNTED:
        connection.execute(text(COUNTS), {"first": start // 3600 * 3600, "last": now - 3600, "name": name})
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("ANALYZE")


def cpu_ms(pid: int) -> float:
    ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return 1000 * sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> int:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024


def time_views(client: httpx.Client, pid: int) -> None:
    busy = client.get("/api/v1/events?site=busy.example&limit=1").json()["events"][0]["id"]
    print("median ms  CPU ms  path")
    for path in PATHS:
        walls, before = [], cpu_ms(pid)
        for _ in range(ROUNDS):
            start = time.perf_counter()
            client.get(path.format(busy=busy)).raise_for_status()
            walls.append(1000 * (time.perf_counter() - start))
        print(
            f"{sorted(walls)[ROUNDS // 2]:9.0f}  {(cpu_ms(pid) - before) / ROUNDS:6.0f}  {path}", flush=True
        )


def time_export(client: httpx.Client, pid: int) -> None:
    client.get("/api/v1/export?since=1h").raise_for_status()
    first = peak = megabytes(pid)
    lines, before = 0, cpu_ms(pid)
    with client.stream("GET", "/api/v1/export") as response:
        for chunk in response.iter_bytes(1 << 22):
            lines, peak = lines + chunk.count(b"\n"), max(peak, megabytes(pid))
    seconds = (cpu_ms(pid) - before) / 1000
    print(f"Exported {lines:,} events in {seconds:.0f} s of CPU. Memory: {first} MB, then at most {peak} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--export", action="store_true", help="time an export of the whole log")
    arguments = parser.parse_args()
    home = Home(arguments.folder.absolute())
    with closing(Store(home, load_settings(home))) as store, store.shared.begin() as connection:
        if not last_seq(connection):
            fill(connection, arguments.events)
    command = [str(Path(sys.executable).with_name("lurewall")), "console", "--listen", "127.0.0.1:0"]
    environment = os.environ | {"LUREWALL_HOME": str(home.root)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            origin, secret = server.stdout.readline().split()[-1].split("/sign-in?token=")
            headers = {"Authorization": f"Bearer {secret}"}
            with httpx.Client(base_url=origin, headers=headers, timeout=120, trust_env=False) as client:
                (time_export if arguments.export else time_views)(client, server.pid)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
