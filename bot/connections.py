"""Why a connection to a service failed, and what the operator can do about it."""

import aiohttp

_UNTRUSTED = "its TLS certificate cannot be verified"
_ADVICE_ON_CERTIFICATES = (
    "Check this machine's clock, and that no login page holds up its network. "
    "With python.org's Python for macOS, run Install Certificates. "
    "If a proxy inspects TLS, set SSL_CERT_FILE to a file with its root certificate. "
    "Then restart Byline."
)


def cause_of(error: Exception) -> str:
    """The failure in words. The error's own text is left out, since it can hold a secret."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        reason = getattr(error.certificate_error, "verify_message", "no reason given")
        return f"{_UNTRUSTED}: {reason}"
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the host's proxy refused with status {error.status}"
    return f"the connection failed: {type(error).__name__}"


def advice_on(failure: str) -> str:
    """The remedy for a failure that quotes `cause_of`, or "" if waiting may mend it."""
    return _ADVICE_ON_CERTIFICATES if _UNTRUSTED in failure else ""
