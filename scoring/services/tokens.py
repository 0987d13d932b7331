"""API tokens. Only their digests are stored."""

import hashlib
import secrets

from scoring.models import ApiToken, User


def new_secret() -> str:
    # Hex, so that a double click selects all of it and no shell takes it for an option.
    return secrets.token_hex(20)


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(*, user: User, label: str = "") -> str:
    token = new_secret()
    ApiToken.objects.create(user=user, digest=digest_of(token), label=label)
    return token


def revoke_tokens(*, user: User) -> int:
    """Answers how many there were."""
    return user.tokens.all().delete()[0]


def revoke_token(*, user: User, token_id: int) -> ApiToken | None:
    """None if they have no such token, or no longer."""
    token = user.tokens.filter(pk=token_id).first()
    return token if token and user.tokens.filter(pk=token_id).delete()[0] else None


def user_of_token(*, token: str) -> User | None:
    # Every call of the API starts here, and the ORM takes longer to write this than to run it.
    users = User.objects.raw(
        "SELECT u.* FROM scoring_user u JOIN scoring_apitoken t ON t.user_id = u.id "
        "WHERE t.digest = %s AND u.is_active",
        [digest_of(token)],
    )
    return next(iter(users), None)
