"""A seamless operator's wallet, as small as one can be. docs/seamless.md walks through it.

    python -m examples.wallet

At each start it adds itself to the demo as a new operator. For another site, set CASINO_URL, and
CASINO_TOKEN to a manager's sign-in.
"""

import json
import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import platformdirs

from examples.wallet.server import Server
from examples.wallet.wallet import Wallet

START_DEMO = "Start the demo with: CASINO_WEBHOOK_PRIVATE_HOSTS=127.0.0.1 make demo"


def site_and_token() -> tuple[str, str]:
    if site := os.environ.get("CASINO_URL"):
        return site, os.environ.get("CASINO_TOKEN") or sys.exit("Set CASINO_TOKEN too.")
    folder = os.environ.get("CASINO_DATA_DIR") or platformdirs.user_data_dir("casino-demo")
    demo = json.loads((Path(folder).expanduser() / "demo.json").read_text())
    return demo["url"], demo["staff"]["manager"]["token"]


def main() -> None:
    site, token = site_and_token()
    code = os.environ.get("OPERATOR", f"wallet-{secrets.token_hex(2)}")
    casino = httpx.Client(base_url=f"{site}/hub88/{code}/", trust_env=False)
    server = Server(wallet := Wallet(), int(os.environ.get("PORT", "8200")), casino)
    link = {"wallet_url": server.url, "public_key": wallet.public_key}
    added = casino.post(
        f"{site}/api/v1/operators",
        json={"code": code, "name": code, **link},
        headers={"Authorization": f"Bearer {token}", "Idempotency-Key": code},
    )
    if added.is_error:
        advice = f"\n{START_DEMO}" * ("private_address" in added.text)
        sys.exit(f"The casino did not add the operator: {added.text}{advice}")
    wallet.trust(added.json()["our_public_key"])
    print(f"The wallet of {code} is at {server.url}", flush=True)
    with suppress(KeyboardInterrupt):
        server.serve_forever()


try:
    main()
except (FileNotFoundError, httpx.TransportError) as error:
    sys.exit(f"No casino was found ({error}).\n{START_DEMO}")
