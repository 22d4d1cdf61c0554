"""Start a server for a test or a benchmark."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def served(command, folder, environment, port=None, **streams):
    """Run `command PORT`, and give its address and its process once it listens."""
    port, environment = port or free_port(), os.environ | environment
    with subprocess.Popen([*command, str(port)], cwd=folder, env=environment, **streams) as process:
        try:
            while process.poll() is None:
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}", process
        finally:
            process.kill()
