"""What every route of the API starts from."""

from typing import cast

from django.http import HttpRequest
from ninja.security import HttpBearer
from pydantic import BaseModel, ConfigDict

from scoring.models import User
from scoring.services.tokens import user_of_token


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
