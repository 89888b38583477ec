"""A loopback relay that stands for the Wi-Fi between a phone and the computer."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Relay(socketserver.ThreadingTCPServer):
    """While `up` is false, every connection is dropped. `cut_at` are bytes that bring it down as they pass."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self._target, self.up, self.cut_at = self.server_address[1], port, True, None
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, phone, _):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._target)) as computer:
            while self.up:
                for source in select.select([phone, computer], [], [], 0.05)[0]:
                    data = source.recv(65536)
                    if self.cut_at and self.cut_at in data:
                        self.up, self.cut_at = False, None
                    if not (data and self.up):
                        return
                    (computer if source is phone else phone).sendall(data)

    def __exit__(self, *_):
        self.up = False
        self.shutdown()
        self.server_close()
