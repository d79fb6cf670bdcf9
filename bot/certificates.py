"""Telling a refused certificate from a network fault, and a missing certificate store from a bad certificate."""

import os
import ssl
import sys
from pathlib import Path


def refusal_behind(error: BaseException | None) -> str | None:
    """OpenSSL's reason, if this error came from a certificate that could not be verified."""
    while error is not None:
        # aiohttp's wrapper is of the same class, but has no reason of its own.
        if isinstance(error, ssl.SSLCertVerificationError) and (reason := getattr(error, "verify_message", None)):
            return str(reason).rstrip(".")
        error = error.__cause__
    return None


def missing_store() -> str | None:
    """The cause and its fix, if this Python trusts no certificate authority at all."""
    # A folder of certificates is read only on demand, so the count leaves it out.
    folder = ssl.get_default_verify_paths().capath
    if ssl.create_default_context().cert_store_stats()["x509"] or (folder and any(Path(folder).glob("*.[0-9]"))):
        return None
    if names := [name for name in ("SSL_CERT_FILE", "SSL_CERT_DIR") if name in os.environ]:
        fix = f"Correct or unset {' and '.join(names)}"
    elif sys.platform == "darwin":
        script = f"/Applications/Python {sys.version_info.major}.{sys.version_info.minor}/Install Certificates.command"
        fix = f'Run "{script}", or set SSL_CERT_FILE=/etc/ssl/cert.pem in the environment'
    else:
        fix = "Install the system's ca-certificates package, or set SSL_CERT_FILE to a file of them"
    return f"This Python has no root certificates. {fix}, then try again."
