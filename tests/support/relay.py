"""Stands between the product and its own PostgreSQL, on loopback, as a slow or failing network.

python -m tests.support.relay DATABASE_URL SECONDS prints its URL, and runs until its input ends.
"""

import socket
import sys
import threading
import time
from contextlib import suppress

from psycopg.conninfo import conninfo_to_dict


class Relay:
    def __init__(self, database_url, delay_seconds=0):
        parts = conninfo_to_dict(database_url)
        self._socket_path, self._delay_seconds = f"{parts['host']}/.s.PGSQL.5432", delay_seconds
        self._door = socket.create_server(("127.0.0.1", 0))
        self._open, self._silenced = [], set()
        self.is_dark = False
        address = f"127.0.0.1:{self._door.getsockname()[1]}"
        self.url = f"postgresql://{parts['user']}@{address}/{parts['dbname']}?sslmode=disable"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        for one in (self._door, *(end for pair in self._open for end in pair)):
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
            one.close()

    def fail_over(self):
        """The server forgets every connection. Their clients hear nothing, now or ever."""
        for client, server in list(self._open):
            self._silenced.add(client)
            with suppress(OSError):
                server.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, server = self._door.accept()[0], socket.socket(socket.AF_UNIX)
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._open.append((client, server))
                if not self.is_dark:
                    server.connect(self._socket_path)
                    for ends in ((client, server), (server, client)):
                        threading.Thread(
                            target=self._pump, args=[*ends, client], daemon=True
                        ).start()

    def _pump(self, source, target, client):
        with suppress(OSError):
            while message := source.recv(1 << 20):
                time.sleep(self._delay_seconds)
                target.sendall(message)
        if client not in self._silenced:
            with suppress(OSError):
                target.shutdown(socket.SHUT_RDWR)


if __name__ == "__main__":
    with Relay(sys.argv[1], float(sys.argv[2])) as relay:
        print(relay.url, flush=True)
        sys.stdin.read()
