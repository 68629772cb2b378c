"""What `lurewall run` and `lurewall icap` share: their options and their start."""

import socket
from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from addon.serving.worker import Job

Listen = Annotated[str | None, typer.Option(metavar="HOST:PORT", help="The address to serve on.")]
Console = Annotated[str | None, typer.Option(metavar="HOST:PORT", help="The console's address.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Processes that share the port.")]


def serve(job: "Job", listener: socket.socket, workers: int, greeting: str) -> None:
    """Until a signal. Once the workers serve, `greeting` is printed, and the console and the rest start."""
    from addon.serving.supervisor import supervise

    with ExitStack() as stack:

        def on_ready() -> None:
            print(f"Lurewall is ready. {greeting}", flush=True)
            from addon.serving.services import services

            stack.enter_context(services(job))

        supervise(job, listener, workers, on_ready)
