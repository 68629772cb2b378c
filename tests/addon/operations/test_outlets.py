import json
import re
import socket
import time
from contextlib import ExitStack, closing

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import func, select

from addon.home import Home
from addon.operations import delivery, siem
from addon.operations.cef import syslog_line
from addon.operations.outbox import forward, position
from addon.operations.outlets import outlets
from addon.runtime import Runtime
from addon.settings.schema import DatabaseSettings, Settings, SiemSettings
from addon.store.database import Store
from addon.store.event import add_events
from addon.store.recorder import Recorder
from addon.store.state import write_state
from addon.store.tables import counts, events, evidence
from tests.addon.logbook import event
from tests.rig.filter import Filter, eventually
from tests.rig.scripted import PAYLOAD, SCRIPTED
from tests.rig.web import Web


def logging_to(settings, *batch):
    store = Store(Home.find(), settings)
    with store.local.begin() as connection:
        add_events(connection, batch)
    return closing(store)


def test_a_cef_value_cannot_add_a_field_or_a_line():
    hostile = event("https://a.example/?q=*", time=0.0, client="10.0.0.1", user="a\\ act=allow\r\nCEF:0|x")
    line = syslog_line(hostile).decode()
    assert re.match(r"<132>1 1970-01-01T00:00:00.000Z g lurewall - - - CEF:0\|Lurewall\|Lurewall\|", line)
    assert (
        r" src=10.0.0.1 suser=a\\ act\=allow  CEF:0|x dhost=a.example request=https://a.example/?q\=* "
        in line
    )


def test_a_file_takes_each_event_once_also_after_a_failure(tmp_path):
    sent, path = [event(), event()], tmp_path / "later" / "events.jsonl"
    send = siem.outlets(SiemSettings(file=path))["file"]
    with logging_to(Settings(), *sent) as store:
        with pytest.raises(FileNotFoundError):
            forward(store, "file", send)
        path.parent.mkdir()
        for _ in range(2):
            forward(store, "file", send)
    assert [json.loads(line)["id"] for line in path.read_text().splitlines()] == [one.id for one in sent]


def test_two_servers_on_one_state_folder_send_each_event_once(monkeypatch):
    taken = []

    def slowly(batch):
        time.sleep(0.2)
        taken.extend(record.event for record in batch)

    monkeypatch.setattr(siem, "outlets", lambda _: {"file": slowly})
    with ExitStack() as stack:
        store = stack.enter_context(logging_to(Settings(), sent := event()))
        for runtime in [stack.enter_context(closing(Runtime(Home.find()))) for _ in range(2)]:
            stack.enter_context(outlets(runtime))
        eventually(lambda: position(store, "file"))
    assert taken == [sent]


def test_syslog_by_udp_sends_one_datagram_for_each_event():
    sent = [event(), event()]
    with socket.socket(type=socket.SOCK_DGRAM) as collector, logging_to(Settings(), *sent) as store:
        collector.bind(("127.0.0.1", 0))
        settings = SiemSettings(syslog=f"udp://127.0.0.1:{collector.getsockname()[1]}")
        forward(store, "syslog", siem.outlets(settings)["syslog"])
        assert [collector.recv(9000) for _ in sent] == list(map(syslog_line, sent))


@pytest.mark.parametrize("scheme", ["tcp", "tls"])
def test_a_running_filter_feeds_syslog_and_serves_metrics(tmp_path, scheme):
    with Web() as web, socket.create_server(("127.0.0.1", 0)) as collector:
        collector.settimeout(60)
        settings = (
            f'siem = {{syslog = "{scheme}://127.0.0.1:{collector.getsockname()[1]}", syslog_ca = "{web.ca}"}}'
        )
        with Filter(tmp_path / "home", parent=web, settings=settings, program=SCRIPTED) as running:
            identifier = running.fetch(web.page("https://a.example/", PAYLOAD)).headers["X-Lurewall-Event"]
            stream = collector.accept()[0]
            if scheme == "tls":
                stream = web.context("127.0.0.1").wrap_socket(stream, server_side=True)
            with stream:
                received = stream.recv(9000)
            length, _, framed = received.partition(b" ")
            assert int(length) == len(framed) if scheme == "tls" else received.endswith(b"\n")
            assert f"externalId={identifier} ".encode() in received

            console = httpx.Client(
                base_url=re.match(r"http://[^/]*", running.console_link)[0], trust_env=False, timeout=60
            )
            assert console.get("/readyz").status_code == console.get("/healthz").status_code == 200
            assert console.get("/metrics").status_code != 200
            token = {
                "Authorization": f"Bearer {running.command('console', 'token', 'add', 'prometheus').strip()}"
            }

            def samples():
                families = text_string_to_metric_families(console.get("/metrics", headers=token).text)
                return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}

            wanted = {
                ("lurewall_navigations_total",): 1,
                ("lurewall_events_total", "block"): 1,
                ("lurewall_delay_seconds_count",): 1,
                ("lurewall_workers",): 1,
            }
            eventually(lambda: wanted.items() <= samples().items())
            running.configure("misspelt = 1")
            eventually(lambda: console.get("/healthz").json() == {"status": "degraded"})
            assert samples()["lurewall_failing", "settings"] == 1


def test_delivery_can_be_repeated_and_keeps_what_another_outlet_still_needs(postgres_url):
    old, new = event(time=time.time() - 2 * delivery.KEEP_SECONDS), event()
    with logging_to(Settings(database=DatabaseSettings(url=postgres_url)), old, new) as store:

        def numbers(engine):
            with engine.connect() as connection:
                totals = (func.count(events.c.id), func.count(evidence.c.event), func.sum(counts.c.value))
                return [connection.scalar(select(total)) for total in totals]

        recorder = Recorder(store, "g")
        with store.local.begin() as connection:
            connection.execute(evidence.insert().values(event=old.id, time=old.time, size=1, packed=b"x"))
        for _ in range(2):
            recorder.count("judged", 3)
            recorder.flush()
            with store.local.begin() as connection:
                write_state(connection, "sent to database", 0)
            delivery.deliver(store, ["syslog"])
        assert (numbers(store.shared), numbers(store.local)) == ([2, 1, 6], [2, 0, 6])
        delivery.deliver(store, [])
        assert (numbers(store.shared), numbers(store.local)) == ([2, 1, 6], [1, 0, 6])
