"""Interrupts, reattaching and back-pressure."""

import socket
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import grpc
import numpy as np
import pytest
from pyspark import errors
from pyspark.sql.connect import proto

ENDLESS = 10**15


class FlakyRelay:
    """Forwards connections to a server, and cuts the first once it has carried `cut_after` bytes to the client."""

    def __init__(self, server_port, cut_after):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.connections = 0
        threading.Thread(target=self.accept, args=(server_port, cut_after), daemon=True).start()

    def accept(self, server_port, cut_after):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                server = socket.create_connection(("127.0.0.1", server_port))
                self.connections += 1
                limit = cut_after if self.connections == 1 else ENDLESS
                threading.Thread(target=self.copy, args=(client, server, ENDLESS), daemon=True).start()
                threading.Thread(target=self.copy, args=(server, client, limit), daemon=True).start()

    @staticmethod
    def copy(source, target, limit):
        with suppress(OSError):
            while limit > 0 and (data := source.recv(1 << 16)):
                target.sendall(data)
                limit -= len(data)
        for end in (source, target):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class Calls:
    """One operation, driven call by call to do what the client does only by accident."""

    def __init__(self, server, df):
        self.stub = proto.SparkConnectServiceStub(
            grpc.insecure_channel(f"127.0.0.1:{server.port}", [("grpc.max_receive_message_length", -1)])
        )
        self.ids = {"session_id": str(uuid.uuid4()), "operation_id": str(uuid.uuid4())}
        self.plan = df._plan.to_proto(df.sparkSession.client)

    def execute(self, reattachable=True, timeout=60):
        request = proto.ExecutePlanRequest(plan=self.plan, **self.ids)
        request.request_options.add().reattach_options.reattachable = reattachable
        return self.stub.ExecutePlan(request, timeout=timeout)

    def reattach(self, after=None):
        request = proto.ReattachExecuteRequest(last_response_id=after and after.response_id, **self.ids)
        return self.stub.ReattachExecute(request, timeout=60)


def eventually(check):
    deadline = time.monotonic() + 30
    while not (outcome := check()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return outcome


def run_endlessly(spark, tag):
    spark.addTag(tag)
    return spark.range(ENDLESS).where("id % 7 = 8 - id % 2").count()


def test_interrupting_by_tag_and_all(spark):
    with ThreadPoolExecutor() as threads:
        tagged, other = (threads.submit(run_endlessly, spark, tag) for tag in ("tagged", "other"))
        try:
            assert len(eventually(lambda: spark.interruptTag("tagged"))) == 1
            assert tagged.exception(30).getCondition() == "OPERATION_CANCELED"
            assert not other.done()
        finally:
            eventually(spark.interruptAll)
        assert other.exception(30).getCondition() == "OPERATION_CANCELED"
    assert spark.range(3).count() == 3


def test_interrupting_by_id_reaches_a_paused_query_and_only_in_its_session(server, spark):
    request = spark.client._execute_plan_request_with_metadata(operation_id=str(uuid.uuid4()))
    request.plan.CopyFrom(spark.range(ENDLESS)._plan.to_proto(spark.client))
    responses = spark.client._execute_and_fetch_as_iterator(request, {})
    next(responses)
    assert server.session().interruptOperation(request.operation_id) == []
    assert spark.interruptOperation(request.operation_id) == [request.operation_id]
    with pytest.raises(errors.PySparkException, match="OPERATION_CANCELED"):
        list(responses)


def test_the_client_goes_on_after_its_connection_breaks(server):
    relay = FlakyRelay(server.port, cut_after=10 << 20)
    with relay.listener:
        spark = server.session(port=relay.port)
        ids = spark.range(5_000_000).toArrow()["id"].to_numpy()
        spark.stop()
    assert relay.connections == 2
    assert np.array_equal(ids, np.arange(5_000_000))


def test_a_query_pauses_until_its_client_catches_up(server, spark):
    calls = Calls(server, spark.range(ENDLESS))
    received = []
    with pytest.raises(grpc.RpcError) as raised:
        for response in calls.execute(timeout=2):
            received.append(response)
            assert sum(each.ByteSize() for each in received) < 64 << 20
    assert raised.value.code() == grpc.StatusCode.DEADLINE_EXCEEDED

    following = next(calls.reattach(after=received[-1]))
    assert following.arrow_batch.start_offset == sum(each.arrow_batch.row_count for each in received)
    with pytest.raises(grpc.RpcError, match="POSITION_NOT_AVAILABLE"):
        next(calls.reattach())
    calls.stub.ReleaseSession(proto.ReleaseSessionRequest(session_id=calls.ids["session_id"]))


def test_a_paused_query_holds_up_no_other(server, spark):
    wide = spark.range(ENDLESS).selectExpr("id", f"'{'x' * 1000}'")
    paused = [wide.toLocalIterator() for _ in range(4)]
    assert [next(rows).id for rows in paused] == [0] * 4
    assert server.session().range(1_000_000).where("id % 2 = 0").count() == 500_000


def test_execution_that_is_not_reattachable(server, spark):
    responses = list(Calls(server, spark.range(10_000_000)).execute(reattachable=False))
    assert sum(response.arrow_batch.row_count for response in responses) == 10_000_000
    assert not responses[-1].HasField("result_complete")


def test_an_abandoned_query_is_stopped_and_never_run_again(start_server, spark):
    calls = Calls(start_server("--conf", "spark.connect.execute.manager.detachedTimeout=100ms"), spark.range(ENDLESS))
    responses = calls.execute()
    next(responses)
    responses.cancel()
    time.sleep(1)
    for again in (calls.reattach, calls.execute):
        with pytest.raises(grpc.RpcError, match="OPERATION_ABANDONED"):
            next(again())
