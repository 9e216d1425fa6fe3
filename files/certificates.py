"""Which servers' certificates to trust."""

import os
import ssl

import truststore

from .errors import SynesthError


def system_trust() -> ssl.SSLContext:
    """What the computer's browser trusts.

    From 3.13 on, Python's own check is stricter, and refuses certificates under Taiwan's TWCA root.
    """
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if authority := os.environ.get("SSL_CERT_FILE"):
        try:
            context.load_verify_locations(authority)
        except OSError:
            raise SynesthError(
                f"SSL_CERT_FILE names {authority}, which is not a file of PEM certificates."
            ) from None
    return context
