import factory
from factory.django import DjangoModelFactory

from scoring.models import Club, Membership, Player, Role, User
from scoring.names import fold

PASSWORD = "nueve-nueve-9"


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("user{}".format)
    password = factory.django.Password(PASSWORD)


class ClubFactory(DjangoModelFactory):
    class Meta:
        model = Club

    name = factory.Sequence("Peña {}".format)


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    club = factory.SubFactory(ClubFactory)
    user = factory.SubFactory(UserFactory)
    role = Role.OWNER


class PlayerFactory(DjangoModelFactory):
    class Meta:
        model = Player

    club = factory.SubFactory(ClubFactory)
    name = factory.Sequence("Player {}".format)
    nickname = ""
    key = factory.LazyAttribute(lambda player: fold(player.name))
    nickname_key = factory.LazyAttribute(lambda player: fold(player.nickname))
