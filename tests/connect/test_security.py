"""Tokens and TLS."""

import os
import shutil
import subprocess
import sys

import pytest
from pyspark.errors.exceptions.connect import SparkConnectGrpcException


def test_only_the_token_lets_a_client_in(start_server):
    server = start_server(token="sesame")
    assert server.session(";token=sesame").range(3).count() == 3
    for parameters in ("", ";token=sesam", ";token=sesame2"):
        with pytest.raises(SparkConnectGrpcException, match="UNAUTHENTICATED"):
            server.session(parameters).range(3).count()


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_tls(start_server, tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run([*request.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    server = start_server("--tls-cert", certificate, "--tls-key", key, token="sesame")

    job = tmp_path / "job.py"
    job.write_text("from pyspark.sql import SparkSession\nprint(SparkSession.builder.getOrCreate().range(3).count())")
    # gRPC reads the certificates that it trusts once for each process.
    client = subprocess.run(
        [sys.executable, job],
        env=os.environ
        | {
            "SPARK_REMOTE": f"sc://localhost:{server.port}/;use_ssl=true;token=sesame",
            "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH": str(certificate),
        },
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert client.stdout == "3\n", client.stderr
