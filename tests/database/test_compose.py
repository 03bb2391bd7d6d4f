"""The Neo4j of docker-compose.yml is set up like the managed one."""

from tap_server.database import config


def test_compose_has_every_setting(pytestconfig):
    compose = (pytestconfig.rootpath / "docker-compose.yml").read_text()
    for name, value in config.SETTINGS.items():
        assert f'NEO4J_{name.replace("_", "__").replace(".", "_")}: "{value}"' in compose
