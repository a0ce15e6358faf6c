"""A push service on loopback, and the browser behind it. They share no code with the sender."""

import json
import os
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.receivers import Receiver, eventually

P256 = ec.SECP256R1()


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(P256, data)


class Browser:
    def __init__(self, endpoint):
        self.private, self.auth = ec.generate_private_key(P256), os.urandom(16)
        raw = Encoding.X962, PublicFormat.UncompressedPoint
        self.public = self.private.public_key().public_bytes(*raw)
        keys = {"p256dh": encoded(self.public), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": endpoint, "keys": keys}

    def decrypted(self, body):
        """RFC 8291, section 3.4."""
        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self.private.exchange(ec.ECDH(), point(sender))
        info = b"WebPush: info\0" + self.public + sender
        secret = HKDF(SHA256(), 32, self.auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        text = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert text.endswith(b"\x02")
        return text[:-1]


def require_vapid(request, server_key):
    """RFC 8292."""
    token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", request.headers["Authorization"]).groups()
    assert key == server_key
    signed, _, signature = token.rpartition(".")
    r, s = decoded(signature)[:32], decoded(signature)[32:]
    der = encode_dss_signature(int.from_bytes(r), int.from_bytes(s))
    point(decoded(key)).verify(der, signed.encode(), ec.ECDSA(SHA256()))
    header, claims = (json.loads(decoded(part)) for part in signed.split("."))
    assert header["alg"] == "ES256" and claims["aud"] == str(request.url.origin())
    assert time.time() < claims["exp"] <= time.time() + 24 * 3600
    assert claims["sub"].startswith(("https://", "mailto:"))


class Phone(Receiver):
    """One subscription. `taken` has what its browser would be given."""

    browser, server_key, read = None, None, 0

    @property
    def subscription(self):
        self.browser = self.browser or Browser(self.url)
        return self.browser.subscription

    async def turn_on(self, seat, **more):
        self.server_key = self.server_key or (await seat.get("devices"))["server_key"]
        asked = {**self.subscription, "server_key": self.server_key, **more}
        status, device = await seat.call("POST", "devices", json=asked)
        assert status == 201, device
        return device["id"]

    def take(self, request, body):
        require_vapid(request, self.server_key)
        assert request.headers["Content-Encoding"] == "aes128gcm" and len(body) <= 4096
        assert int(request.headers["TTL"]) > 0
        assert re.fullmatch(r"[\w-]{1,32}", request.headers["Topic"])
        self.taken.append(json.loads(self.browser.decrypted(body)))
        return web.Response(status=201)

    async def next(self):
        async def has_one():
            return len(self.taken) > self.read

        await eventually(has_one)
        self.read += 1
        return self.taken[self.read - 1]
