"""The signed cookie by which a phone is known."""

from datetime import timedelta

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin
from itsdangerous import BadSignature, URLSafeSerializer

_LIFETIME = timedelta(days=400)


class ClocklessSessions(SessionInterface):
    """Flask's own cookie carries a time, and would turn every phone out when a Pi's clock jumps back."""

    def __init__(self, name: str, secret: str) -> None:
        self._name = name
        self._signer = URLSafeSerializer(secret, salt="phone")

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        try:
            return SecureCookieSession(self._signer.loads(request.cookies.get(self._name, "")))
        except BadSignature:
            return SecureCookieSession()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.modified:
            signed = self._signer.dumps(dict(session))
            response.set_cookie(self._name, signed, max_age=_LIFETIME, httponly=True, samesite="Lax")
