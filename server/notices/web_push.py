"""Web Push's cryptography: a message for one browser (RFC 8291), and who sends it (RFC 8292).

Importing it is slow, so only `keyring.py` does, when it is first needed.
"""

import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

import http_ece
from cachetools.func import ttl_cache
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02, VapidException

from server.notices.devices import BrowserKeys

TOKEN_SECONDS = 12 * 3600
_CURVE = ec.SECP256R1()


def _encoded(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    return urlsafe_b64decode(f"{text}==")


def _key(private: str) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(_decoded(private)), _CURVE)


def new_key() -> str:
    return _encoded(ec.generate_private_key(_CURVE).private_numbers().private_value.to_bytes(32))


def public_key(private: str) -> str:
    point = _key(private).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return _encoded(point)


def encrypted(text: bytes, to: BrowserKeys, private: str = "", salt: bytes | None = None) -> bytes:
    """Each message has a key and a salt of its own, unless they are given."""
    theirs, secret = _decoded(to.p256dh), _decoded(to.auth)
    if (len(theirs), len(secret)) != (65, 16):
        raise ValueError("A key is of the wrong length.")
    ours = _key(private or new_key())
    body: bytes = http_ece.encrypt(text, salt, private_key=ours, dh=theirs, auth_secret=secret)
    return body


# Apple asks that a token be renewed at most once an hour.
@ttl_cache(maxsize=256, ttl=TOKEN_SECONDS / 2, timer=time.time)
def authorization(private: str, origin: str, contact: str) -> str:
    claims = {"aud": origin, "sub": contact, "exp": int(time.time()) + TOKEN_SECONDS}
    try:
        return str(Vapid02(_key(private), {"no-strict": True}).sign(claims)["Authorization"])
    except VapidException as error:
        raise ValueError(str(error)) from None
