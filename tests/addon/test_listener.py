import socket

import pytest

from addon.listener import free_endpoints, listener_on


def test_a_free_port_is_kept_for_a_server_that_names_it():
    first, second = free_endpoints(2)
    assert first != second
    for endpoint in (first, second):
        with socket.socket() as other, pytest.raises(OSError, match="in use"):
            other.bind((endpoint.host, endpoint.port))
        listener_on(endpoint).close()
