"""Choosing among the programs that a machine has."""

import pytest

from tap_core.progress import Progress
from tap_server.toolchain import JAVA, MAVEN, NODE, find


@pytest.fixture
def install(tmp_path):
    def write(home, commands, banner, status=0):
        folder = tmp_path / home / "bin"
        folder.mkdir(parents=True)
        for command in commands:
            (folder / command).write_text(f"#!/bin/sh\necho '{banner}'\nexit {status}\n")
            (folder / command).chmod(0o755)
        return folder

    return write


@pytest.mark.parametrize(
    ("tool", "unfit", "fit"),
    [
        (JAVA, "openjdk 25 2025-09-16", "openjdk 21.0.4 2024-07-16 LTS"),
        (JAVA, "openjdk 11.0.24 2024-07-16", "java 17 2021-09-14 LTS"),
        (MAVEN, "Apache Maven 3.3.9", "\x1b[1mApache Maven 3.8.7\x1b[m"),
        (NODE, "v20.18.3", "v20.19.0"),
        (NODE, "v21.7.3", "v24.0.1"),
        (NODE, "v22.11.0", "v22.12.0"),
    ],
)
def test_an_unfit_version_is_passed_over(install, tool, unfit, fit):
    first, second = install("a", tool.commands, unfit), install("b", tool.commands, fit)
    assert find(tool, Progress(), {"PATH": f"{first}:{second}"}).parent == second


def test_the_stub_java_of_macos_is_passed_over(install):
    stub = install("stub", ["java"], "Unable to locate a Java 21 Runtime.", status=1)
    real = install("real", ["java"], "openjdk 17.0.15")
    assert find(JAVA, Progress(), {"PATH": f"{stub}:{real}"}) == real / "java"


def test_java_home_comes_before_path(install):
    home, path = install("a", ["java"], "openjdk 17"), install("b", ["java"], "openjdk 21")
    environment = {"JAVA_HOME": str(home.parent), "PATH": str(path)}
    assert find(JAVA, Progress(), environment) == home / "java"


def test_node_without_npm_is_passed_over(install):
    bare, whole = install("a", ["node"], "v22.20.0"), install("b", ["node", "npm"], "v22.20.0")
    assert find(NODE, Progress(), {"PATH": f"{bare}:{whole}"}) == whole / "node"
