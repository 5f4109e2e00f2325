"""Calls to the server, as an extension of Spark Connect. `RddCalls.java` is the other end."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from pyspark.errors import PySparkNotImplementedError
from pyspark.sql.connect import proto
from pyspark.sql.connect.client import SparkConnectClient

#: A name, and then arguments.
Call = Sequence[bool | int | str | bytes]
#: Well below what gRPC takes in one message.
REQUEST_BYTES = 16 << 20
#: Of RDDs, DataFrames and pieces. No two sessions share one, so none can take another's RDD for its own.
numbers = itertools.count()


def unsupported(feature: str) -> PySparkNotImplementedError:
    return PySparkNotImplementedError(f"Vonk does not support {feature}.")


def refused(feature: str) -> Callable[..., NoReturn]:
    def refusal(*_: object, **__: object) -> NoReturn:
        raise unsupported(feature)

    return refusal


def send(client: SparkConnectClient, calls: Sequence[Call], title: str = "") -> bytes:
    """Runs the calls in order, and returns the answer of the last."""
    request = proto.Expression.UnresolvedFunction(function_name=title)
    size = 0
    for name, *arguments in calls:
        if size > REQUEST_BYTES:
            execute(client, request)
            request.ClearField("arguments")
            size = 0
        call = request.arguments.add().unresolved_function
        call.function_name = str(name)
        for argument in arguments:
            literal = call.arguments.add().literal
            if isinstance(argument, bool):
                literal.boolean = argument
            elif isinstance(argument, str):
                literal.string = argument
            elif not isinstance(argument, bytes):
                literal.long = argument
            elif len(argument) > REQUEST_BYTES:
                literal.long = send_pieces(client, argument)
            else:
                literal.binary = argument
                size += len(argument)
    return execute(client, request)


def send_pieces(client: SparkConnectClient, content: bytes) -> int:
    number = next(numbers)
    for start in range(0, len(content), REQUEST_BYTES):
        send(client, [("piece", number, content[start : start + REQUEST_BYTES])])
    return number


def execute(client: SparkConnectClient, calls: proto.Expression.UnresolvedFunction) -> bytes:
    request = client._execute_plan_request_with_metadata()
    request.plan.command.extension.type_url = "type.googleapis.com/vonk.rdd.Calls"
    request.plan.command.extension.value = calls.SerializeToString()
    responses: Any = client._execute_and_fetch_as_iterator(request, {})
    return b"".join(each.value for each in responses if isinstance(each, type(request.plan.command.extension)))
