"""A lead may do anything. Anyone else has their desks: the projects that name them as owner."""

from typing import Any

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from organizations.models import Organization
from projects.models import Project
from users.models import User

from .conventions import owner_prefix
from .wording import Wording


def leads() -> Any:
    founders = Organization.objects.values("created_by")
    named = Q(email__in=settings.SYNESTH_LEADS)
    return User.objects.filter(Q(is_superuser=True) | Q(pk__in=founders) | named)


def is_lead(user: Any) -> bool:
    return bool(leads().filter(pk=user.pk).exists())


def desks_of(user: Any) -> Any:
    """Newest first."""
    return Project.objects.filter(description__contains=owner_prefix(user.pk)).order_by("-pk")


def wording_for(user: Any) -> Wording:
    """That of their desks, or of the server's for a stranger. English alone only if all are."""
    screens = Project.objects.filter(label_config__startswith='<View className="screen')
    own = desks_of(user) if user.is_authenticated else []
    found = {Wording.of_screen(desk.label_config) for desk in own or screens}
    return Wording.ENGLISH if found == {Wording.ENGLISH} else Wording.BILINGUAL


def list_url(desk: Any) -> str:
    return f"{reverse('projects:project-index')}{desk.pk}/data/"


def queue_url(desk: Any) -> str:
    return f"{list_url(desk)}?labeling=1"
