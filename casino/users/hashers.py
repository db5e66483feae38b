from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2(Argon2PasswordHasher):
    """Argon2id with 19 MiB and two passes. Django's 100 MiB would let sign-ins starve play."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
