"""What every route of the API starts from."""

from typing import Any, cast

from django.http import HttpRequest
from ninja import Schema
from ninja.security import HttpBearer
from pydantic import BaseModel, ConfigDict

from scoring.engine.codec import read_rules
from scoring.engine.rules import Rules
from scoring.models import Club, User
from scoring.services.house_rules import rules_for
from scoring.services.tokens import user_of_token
from scoring.wording import refusing


class Body(BaseModel):
    """Input, taken as it comes: "3" is no number, and a misspelt field is no comment.

    Not ninja's Schema, which would read the attributes of a string or a list as fields.
    """

    model_config = ConfigDict(strict=True, extra="forbid")


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = user_of_token(token=token.strip())
        if user:
            request.user = user
        return user


def caller(request: HttpRequest) -> User:
    return cast(User, request.user)


class Why(Schema):
    """What a correction may give in its query."""

    reason: str = ""
    void_later: bool = False


def rules_given(club: Club, rules: Any) -> Rules:
    """The club's own, if a request gives none."""
    with refusing():
        return rules_for(club, club.default_rules) if rules is None else read_rules(rules)
