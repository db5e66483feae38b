"""What a deployment puts in front of `serve`: a proxy that ends TLS. This one is on loopback."""

import ssl
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


class Relay(BaseHTTPRequestHandler):
    """Speaks HTTP/1.0, where closing ends a body, so streams pass through as they come."""

    def forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = dict(self.headers) | {"X-Forwarded-Proto": "https"}
        sending = self.server.upstream.stream(
            self.command, self.path, headers=headers, content=body
        )
        with suppress(OSError, httpx.HTTPError), sending as answer:  # either end may hang up
            self.send_response_only(answer.status_code)
            for name, value in answer.headers.multi_items():
                if name not in ("transfer-encoding", "connection"):
                    self.send_header(name, value)
            self.end_headers()
            for chunk in answer.iter_raw():
                self.wfile.write(chunk)

    do_GET = do_POST = forward  # noqa: N815


def self_signed(host):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, host)])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)


@contextmanager
def tls_relay(upstream_url, host, folder):
    """Its address, under that host name."""
    (folder / "relay.pem").write_bytes(self_signed(host))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "relay.pem")
    with (
        httpx.Client(base_url=upstream_url, trust_env=False, timeout=60) as upstream,
        ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server,
    ):
        server.upstream = upstream
        # Each connection shakes hands in its own thread, so an idle one blocks no other.
        server.socket = tls.wrap_socket(
            server.socket, server_side=True, do_handshake_on_connect=False
        )
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"https://{host}:{server.server_port}"
        finally:
            server.shutdown()
