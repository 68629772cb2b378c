"""An origin that speaks nothing but HTTP/2."""

import socket
import threading
from contextlib import contextmanager, suppress

import h2.config
import h2.connection
import h2.errors
import h2.events
import h2.exceptions


@contextmanager
def http2_origin(context, pages):
    """Yields its port. `pages` maps a path to a type and a body; any other gets the size of its upload.

    A path that is a number is also the status. An event stream never ends. `/refused` is reset
    the first time on each connection.
    """

    def serve(plain):
        speaker = h2.connection.H2Connection(h2.config.H2Configuration(False, "utf-8"))
        paths, sizes, unsent, to_refuse = {}, {}, {}, {"/refused"}
        with (
            suppress(OSError, h2.exceptions.H2Error),
            context.wrap_socket(plain, server_side=True) as connection,
        ):
            speaker.initiate_connection()
            connection.sendall(speaker.data_to_send())
            while data := connection.recv(65536):
                for event in speaker.receive_data(data):
                    match event:
                        case h2.events.RequestReceived(stream_id=stream):
                            paths[stream], sizes[stream] = dict(event.headers)[":path"], 0
                        case h2.events.DataReceived(stream_id=stream):
                            sizes[stream] += len(event.data)
                            speaker.acknowledge_received_data(event.flow_controlled_length, stream)
                        case h2.events.StreamEnded(stream_id=stream) if paths[stream] in to_refuse:
                            to_refuse.clear()
                            speaker.reset_stream(stream, h2.errors.ErrorCodes.REFUSED_STREAM)
                        case h2.events.StreamEnded(stream_id=stream):
                            kind, body = pages.get(paths[stream], ("text/plain", b"%d" % sizes[stream]))
                            status = paths[stream][1:] if paths[stream][1:].isdigit() else "200"
                            speaker.send_headers(stream, [(":status", status), ("content-type", kind)])
                            if kind == "text/event-stream":
                                speaker.send_data(stream, body)
                            else:
                                unsent[stream] = memoryview(body)
                        case h2.events.StreamReset(stream_id=stream):
                            unsent.pop(stream, None)
                for stream, body in list(unsent.items()):
                    while body and (room := min(speaker.local_flow_control_window(stream), 16384)):
                        speaker.send_data(stream, bytes(body[:room]))
                        connection.sendall(speaker.data_to_send())
                        unsent[stream] = body = body[room:]
                    if not body:
                        speaker.send_headers(stream, [("a-trailer", "1")], end_stream=True)
                        del unsent[stream]
                connection.sendall(speaker.data_to_send())

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=serve, args=(listener.accept()[0],), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1]
        listener.shutdown(socket.SHUT_RDWR)
