"""Django settings, drawn from the environment. Importing them creates no file."""

import os

from django.utils.functional import SimpleLazyObject

from tournaments.project import environment, program

DATA_DIR = environment.data_folder()
# Changes whenever the program does: it versions cached pages and the static files' addresses.
BUILD = program.fingerprint()

DEBUG = False
SECRET_KEY = os.environ.get("DOBLENUEVE_SECRET_KEY") or SimpleLazyObject(
    lambda: environment.stored_secret_key(DATA_DIR)
)

PUBLIC_URL = environment.public_url()
ALLOWED_HOSTS = environment.allowed_hosts(PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # The browsers' preload list takes a whole domain for years: that is for its owner to ask.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
else:
    # Over plain HTTP, browsers only complain of this header.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
CSRF_FAILURE_VIEW = "scoring.views.sending.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
# Enough to tick every player of a large club in one form.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

INSTALLED_APPS = [
    "scoring",
    "tournaments",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_tables2",
    "template_partials",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "scoring.views.middleware.SiteMiddleware",
    "scoring.views.sending.SendingMiddleware",
]
ROOT_URLCONF = "tournaments.project.urls"
WSGI_APPLICATION = "tournaments.project.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [program.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["scoring.templatetags.sending"],
        },
    }
]
FORM_RENDERER = "scoring.forms.refusals.Renderer"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"


AUTH_USER_MODEL = "scoring.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
vars().update(_mail := environment.mail(PUBLIC_URL))
SENDS_MAIL = bool(_mail)
# Started by `doblenueve` alone: it has a window that only its owner sees, and restarts itself.
HAS_OWN_WINDOW = "DOBLENUEVE_OWN_WINDOW" in os.environ
AUTOMATIC_BACKUPS = os.environ.get("DOBLENUEVE_BACKUPS") != "off"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 60 * 24 * 3600

LANGUAGE_CODE = "es"
LANGUAGES = [("es", "Español"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "UTC"

STATIC_URL = f"/static/{BUILD}/"
STATICFILES_DIRS = [program.STATIC]
# `serve` leaves compressed copies here. Without them, files are served from where they lie.
COMPRESSED_STATIC = DATA_DIR / "static" / BUILD
STATIC_ROOT = COMPRESSED_STATIC if os.path.isdir(COMPRESSED_STATIC) else None
WHITENOISE_USE_FINDERS = STATIC_ROOT is None
WHITENOISE_MAX_AGE = 365 * 24 * 3600

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "dated"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Django warns of every 404 and 422, which are ordinary answers here.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
