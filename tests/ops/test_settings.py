import pytest

from wight_service.settings import BadSetting, Settings

SECRET = "correct-horse-battery"


def read(**variables):
    return Settings.from_env({f"WIGHT_{name}": value for name, value in variables.items()})


def test_an_empty_environment_gives_the_defaults():
    assert read() == read(MAX_ENTRIES="", API_KEYS=" ") == Settings()


def test_values_are_read_as_people_write_them():
    settings = read(
        MAX_ENTRIES=" 500\n",
        OPEN_CREATE="Yes",
        LOG_LEVEL="DEBUG",
        CORS_ORIGINS="https://a.example/, http://localhost:5173",
        API_KEYS=f"club:{SECRET}, club:{SECRET}:2\n",
    )
    assert (settings.max_entries, settings.open_create, settings.log_level) == (500, True, "debug")
    assert settings.cors_origins == ("https://a.example", "http://localhost:5173")
    assert settings.api_keys == (("club", SECRET), ("club", f"{SECRET}:2"))


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("PORT", "65536", "from 0 to 65,535"),
        ("PARTITIONS", "0", "from 1 to"),
        ("MAX_ENTRIES", "ten", "whole number"),
        ("MAX_ENTRIES", "9" * 5000, "whole number"),
        ("OPEN_CREATE", "perhaps", "true or false"),
        ("LOG_FORMAT", "xml", "json, text"),
        ("CORS_ORIGINS", "example.org", "https://example.org"),
        ("API_KEYS", SECRET, "name:secret"),
        ("API_KEYS", ",", "no name:secret"),
        ("API_KEYS", "club:short", "visible ASCII"),
        ("API_KEYS", f"a:{SECRET},b:{SECRET}", "the same secret"),
        ("REDIS_URL", f"http://:{SECRET}@host", "must start with"),
        ("REDIS_URL", f"redis://:{SECRET}/x@host", "percent-encoded"),
        ("REDIS_URL", "redis://host:99999", "host:port"),
        ("REDIS_URL", "redis://a,b", "several servers"),
        ("REDIS_URL", "redis://host/games", "as a number"),
        ("REDIS_URL", "redis://host?ssl_ca_certs=x", "unknown parameter"),
        ("REDIS_URL", "rediss://host?ssl_ca_certs=/no/such.pem", "not a file"),
        ("REDIS_URL", "unix://relative.sock", "whole path"),
        ("REDIS_URL", "redis+sentinel://host", "name the group"),
        ("REDIS_URL", "redis+cluster://host/2", "only database 0"),
        ("BROKER_URL", "redis+cluster://host", "Celery cannot use"),
        ("REDIS_ULR", "redis://host", "Did you mean WIGHT_REDIS_URL?"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_value_is_refused_by_name_and_cause_and_no_secret_is_shown(name, value, cause):
    with pytest.raises(BadSetting) as refusal:
        read(**{name: value})
    message = str(refusal.value)
    assert message.startswith(f"WIGHT_{name} ") and cause in message and SECRET not in message


def test_all_faults_are_named_at_once():
    with pytest.raises(BadSetting, match=r"WIGHT_PORT .*\nWIGHT_LOG_LEVEL "):
        read(PORT="x", LOG_LEVEL="x")


def test_a_cluster_needs_a_broker_of_its_own():
    with pytest.raises(BadSetting, match="WIGHT_BROKER_URL"):
        read(REDIS_URL="redis+cluster://a,b")
    assert read(REDIS_URL="redis+cluster://a,b", BROKER_URL="redis://c").broker_address.nodes == (("c", 6379),)


def test_the_replicas_to_wait_for_are_auto_or_a_number():
    assert [read(WAIT_REPLICAS=text).wait_replicas for text in ("", "AUTO", "0", "2")] == ["auto", "auto", 0, 2]
    with pytest.raises(BadSetting, match="must be auto or a whole number from 0 to 16, not 'all'"):
        read(WAIT_REPLICAS="all")


def test_the_variables_of_clients_and_of_kubernetes_are_left_alone():
    assert read(API_KEY=SECRET, SERVER="x", API_SERVICE_HOST="10.0.0.1", API_PORT="tcp://10.0.0.1:80") == Settings()


def test_printing_the_settings_shows_no_secret():
    settings = read(API_KEYS=f"club:{SECRET}", REDIS_URL=f"redis+sentinel://:{SECRET}@a/g?sentinel_password={SECRET}")
    assert SECRET not in f"{settings} {settings.store_address} {settings.store_address!r}"


@pytest.mark.parametrize(
    ("variables", "apply"),
    [
        ({}, False),
        ({"HOST": "localhost"}, False),
        ({"HOST": "::1"}, False),
        ({"HOST": "0.0.0.0"}, True),
        ({"TRUSTED_PROXIES": "1"}, True),
        ({"HOST": "localhost", "TRUSTED_PROXIES": "1"}, True),
        ({"RATE_LIMITS": "on"}, True),
        ({"HOST": "0.0.0.0", "RATE_LIMITS": "off"}, False),
    ],
)
def test_rates_apply_wherever_another_machine_can_call(variables, apply):
    settings = read(**variables)
    assert settings.rates_apply(is_local=settings.on_loopback) is apply
