"""A bot's account, kept in a private file so that a restart resumes its games."""

import json
import re
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

import click

from selfish.client import Client
from selfish.errors import SelfishError


def account_file(server: str, name: str) -> Path:
    """Where the account of this name on this server is kept, unless the user says otherwise."""
    digest = sha256(f"{server} {name}".encode(errors="replace")).hexdigest()[:12]
    readable = re.sub(r"[^A-Za-z0-9_-]+", "_", name)[:40]
    return Path(click.get_app_dir("selfish")) / "accounts" / f"{readable}-{digest}.json"


def sign_in(client: Client, file: Path, name: str, signup_key: str | None = None) -> bool:
    """Give the client the file's token. If there is no file, sign up first and answer True."""
    try:
        if file.exists():
            client.token = _read_token(file, client.server)
            return False
        _sign_up(client, file, name, signup_key)
    except OSError as error:
        raise SelfishError(f"Cannot keep the account in {file}: {error.strerror}.") from None
    return True


def _read_token(file: Path, server: str) -> str:
    try:
        account = json.loads(file.read_bytes())
        token, home = str(account["token"]), account["server"]
    except (ValueError, KeyError, TypeError):
        raise SelfishError(
            f"{file} is not an account file: it must be JSON with `server` and `token`."
        ) from None
    if home != server:
        raise SelfishError(f"{file} holds an account on {home}, not on {server}.")
    return token


def _sign_up(client: Client, file: Path, name: str, signup_key: str | None) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Made first, since the token is shown only once, and readable by its owner alone.
    with NamedTemporaryFile("w", encoding="utf-8", dir=file.parent, delete=False) as draft:
        try:
            player = client.sign_up(name, program=True, signup_key=signup_key)
            json.dump({"server": client.server, **player}, draft, indent=2)
            draft.close()
            Path(draft.name).replace(file)
        finally:
            draft.close()
            Path(draft.name).unlink(missing_ok=True)
