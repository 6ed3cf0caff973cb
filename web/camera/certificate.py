"""A self-signed certificate. It is no authority, so it can vouch for nothing else."""

import ssl
from datetime import UTC, datetime, timedelta
from pathlib import Path

from companion.table.errors import cannot_write
from companion.table.storage.folder import replacing

_NAME = "Proxima Companion"
_LIFETIME = timedelta(days=800)  # Apple refuses more than 825. An expired one gets the same warning


def ensure_certificate(path: Path) -> Path:
    """Keep the one at `path` if it can be used, since a new one makes the phone warn again."""
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
    except OSError:
        try:
            with replacing(path) as scratch:
                scratch.write_bytes(_key_and_certificate())
        except OSError as error:
            raise cannot_write(path, error) from error
    return path


def _key_and_certificate() -> bytes:
    from cryptography import x509  # it is large, and needed once
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
    from cryptography.x509.oid import ExtendedKeyUsageOID

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, _NAME)])
    yesterday = datetime.now(UTC) - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(yesterday)
        .not_valid_after(yesterday + _LIFETIME)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return secret + certificate.public_bytes(Encoding.PEM)
