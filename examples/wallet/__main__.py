"""A seamless operator's wallet, as small as one can be. docs/seamless.md walks through it.

    CASINO_URL=http://127.0.0.1:8000 CASINO_TOKEN=... python -m examples.wallet

The token is a manager's sign-in. With it the wallet adds itself as a new operator at each start.
"""

import os
import secrets
import sys
from contextlib import suppress

import httpx

from examples.wallet.server import Server
from examples.wallet.wallet import Wallet

site, code = os.environ["CASINO_URL"], os.environ.get("OPERATOR", f"wallet-{secrets.token_hex(2)}")
casino = httpx.Client(base_url=f"{site}/hub88/{code}/", trust_env=False)
server = Server(wallet := Wallet(), int(os.environ.get("PORT", "8200")), casino)
added = casino.post(
    f"{site}/api/v1/operators",
    json={"code": code, "name": code, "wallet_url": server.url, "public_key": wallet.public_key},
    headers={"Authorization": f"Bearer {os.environ['CASINO_TOKEN']}", "Idempotency-Key": code},
)
if added.is_error:
    sys.exit(f"The casino did not add the operator: {added.text}")
wallet.trust(added.json()["our_public_key"])
print(f"The wallet of {code} is at {server.url}", flush=True)
with suppress(KeyboardInterrupt):
    server.serve_forever()
