"""The engine's SQL files, on two executor processes."""

import os

import pytest
from clusters import ROOT, maven


@pytest.mark.slow
def test_the_sql_files_pass_on_a_cluster():
    # The engine's tests cannot depend on modules that depend on the engine.
    classes = ",".join(f"{ROOT}/modules/{name}/target/classes" for name in ("cluster", "workers"))
    maven("--projects", "modules/cluster", "--also-make", "compile")
    maven(
        *("--projects", "modules/engine", "--also-make", "test"),
        *("-Dtest=SqlFilesTest", "-Dsurefire.failIfNoSpecifiedTests=false"),
        f"-Dmaven.test.additionalClasspath={classes}",
        f"-Dsql.files={os.environ.get('VONK_TEST_SQL_FILES', '*')}",
        "-Dsql.configurations=DEFAULTS|SHUFFLED_HASH_JOINS",
        "-Dsql.master=local-cluster[2,1,1024]",
        "-Dspark.executor.extraJavaOptions=-ea",
    )
