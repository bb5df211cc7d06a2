"""Bearer tokens from an OpenID Connect provider."""
