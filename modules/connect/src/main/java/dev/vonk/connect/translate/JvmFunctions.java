package dev.vonk.connect.translate;

import dev.vonk.data.Bytes;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.SparkSettings;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.libraries.environment.Environment;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.workers.jvm.JvmFunction;
import dev.vonk.workers.jvm.JvmFunction.Form;
import dev.vonk.workers.jvm.SparkClient;
import java.util.List;
import org.apache.spark.connect.proto.Aggregate;
import org.apache.spark.connect.proto.CoGroupMap;
import org.apache.spark.connect.proto.CommonInlineUserDefinedFunction;
import org.apache.spark.connect.proto.Expression;
import org.apache.spark.connect.proto.GroupMap;
import org.apache.spark.connect.proto.JavaUDF;
import org.apache.spark.connect.proto.MapPartitions;
import org.apache.spark.connect.proto.ScalarScalaUDF;
import org.jspecify.annotations.Nullable;

/// Translates the expressions, relations and commands that carry a Java or Scala function.
record JvmFunctions(Translation translation) {
    private static final String UNNAMED = "UDF";
    private static final String LAMBDA = "lambda";
    private static final List<Expr> WHOLE_ROW = List.of(Expr.Call.of("struct", new Expr.Star(List.of(), null, null)));

    /// Whether `expression` is the function of a typed filter or of `groupByKey`, which takes a Dataset's objects.
    static boolean isOfRow(Expression expression) {
        CommonInlineUserDefinedFunction call = expression.getCommonInlineUserDefinedFunction();
        return call.hasScalarScalaUdf()
                && call.getArgumentsCount() == 1
                && call.getArguments(0).hasUnresolvedStar();
    }

    /// Whether `aggregate` is a `Dataset.reduce`, or comes from a `KeyValueGroupedDataset`.
    static boolean isTyped(Aggregate aggregate) {
        return aggregate.getGroupType() == Aggregate.GroupType.GROUP_TYPE_GROUPBY
                && (aggregate.getGroupingExpressionsCount() > 0
                        ? isOfRow(aggregate.getGroupingExpressions(0))
                        : reducerOf(aggregate) != null);
    }

    Expr call(CommonInlineUserDefinedFunction call) {
        Refusals.refuseIf(call.getIsDistinct(), "DISTINCT in the call of a user-defined function");
        JvmFunction function = function(call);
        return new Expr.UserCall(
                function.name(), function.code(), translation.expressions.all(call.getArgumentsList()));
    }

    Expr ofRow(Expression expression) {
        ScalarScalaUDF sent = expression.getCommonInlineUserDefinedFunction().getScalarScalaUdf();
        return new Expr.UserCall(
                LAMBDA, sent(LAMBDA, Form.ROW_FUNCTION, sent, true).code(), WHOLE_ROW);
    }

    Expr aggregator(ScalarScalaUDF sent) {
        return typedColumn(sent("aggregator", Form.ROW_AGGREGATOR, sent, true));
    }

    Relation map(MapPartitions map) {
        return rows(map.getFunc(), new Relation.UserInput(translation.relation(map.getInput()), null, List.of()));
    }

    Relation group(GroupMap group) {
        Refusals.refuseIf(group.hasTransformWithStateInfo() || group.hasIsMapGroupsWithState(), "Structured Streaming");
        return rows(
                group.getFunc(),
                grouped(group.getInput(), group.getGroupingExpressionsList(), group.getSortingExpressionsList()));
    }

    Relation cogroup(CoGroupMap both) {
        return rows(
                both.getFunc(),
                grouped(both.getInput(), both.getInputGroupingExpressionsList(), both.getInputSortingExpressionsList()),
                grouped(
                        both.getOther(),
                        both.getOtherGroupingExpressionsList(),
                        both.getOtherSortingExpressionsList()));
    }

    Relation aggregate(Aggregate aggregate) {
        Relation input = translation.relation(aggregate.getInput());
        ScalarScalaUDF reducer = reducerOf(aggregate);
        if (reducer == null) {
            return new Relation.Aggregate(
                    input,
                    List.of(new Expr.Alias(key(aggregate.getGroupingExpressionsList()), "key")),
                    translation.expressions.all(aggregate.getAggregateExpressionsList()));
        }
        Expr result = new Expr.UserCall(
                LAMBDA, sent(LAMBDA, Form.REDUCER, reducer, true).code(), WHOLE_ROW);
        Relation reduced = new Relation.Aggregate(input, List.of(), List.of(new Expr.Alias(result, "value")));
        // The client reads an object that has members from a column for each.
        return reducer.getOutputType().hasStruct()
                ? new Relation.Project(reduced, List.of(new Expr.Star(List.of("value"), null, null)))
                : reduced;
    }

    /// Whether `command` registers a function of ours, which is then done.
    boolean register(org.apache.spark.connect.proto.Command command) {
        CommonInlineUserDefinedFunction call = command.getRegisterFunction();
        if (!call.hasScalarScalaUdf() && !call.hasJavaUdf()) {
            return false;
        }
        JvmFunction function = function(call);
        function.check();
        translation.session.registerFunction(function.name(), function.code());
        return true;
    }

    private static @Nullable ScalarScalaUDF reducerOf(Aggregate aggregate) {
        if (aggregate.getAggregateExpressionsCount() != 1) {
            return null;
        }
        Expression.UnresolvedFunction call =
                aggregate.getAggregateExpressions(0).getUnresolvedFunction();
        return call.getFunctionName().equals("reduce")
                        && call.getArgumentsCount() == 1
                        && call.getArguments(0)
                                .getCommonInlineUserDefinedFunction()
                                .hasScalarScalaUdf()
                ? call.getArguments(0).getCommonInlineUserDefinedFunction().getScalarScalaUdf()
                : null;
    }

    private static Expr typedColumn(JvmFunction aggregator) {
        return new Expr.Alias(
                new Expr.UserCall(aggregator.name(), aggregator.code(), WHOLE_ROW), aggregator.aggregatorName());
    }

    private Relation rows(CommonInlineUserDefinedFunction call, Relation.UserInput... inputs) {
        return new Relation.UserRows(
                List.of(inputs),
                sent(LAMBDA, Form.ROWS, call.getScalarScalaUdf(), true).code());
    }

    private Relation.UserInput grouped(
            org.apache.spark.connect.proto.Relation rows, List<Expression> keys, List<Expression> order) {
        return new Relation.UserInput(
                translation.relation(rows),
                key(keys),
                order.stream()
                        .map(by -> by.hasSortOrder()
                                ? translation.expressions.sortKey(by.getSortOrder())
                                : new Expr.SortKey(translation.expressions.one(by), true, true))
                        .toList());
    }

    /// After `groupByKey` the one function makes the key. After `groupBy(columns).as[K, V]` the columns follow a
    /// function that only carries the encoders.
    private Expr key(List<Expression> keys) {
        if (keys.isEmpty() || !isOfRow(keys.getFirst())) {
            throw Refusals.invalid("a typed function over groups has no key");
        }
        if (keys.size() == 1) {
            return ofRow(keys.getFirst());
        }
        List<Expr> columns = translation.expressions.all(keys.subList(1, keys.size()));
        boolean hasMembers = keys.getFirst()
                .getCommonInlineUserDefinedFunction()
                .getScalarScalaUdf()
                .getOutputType()
                .hasStruct();
        return hasMembers || columns.size() > 1
                ? Expr.Call.of("struct", columns.toArray(Expr[]::new))
                : columns.getFirst();
    }

    private JvmFunction function(CommonInlineUserDefinedFunction call) {
        String name = call.getFunctionName().isEmpty() ? UNNAMED : call.getFunctionName();
        if (call.hasScalarScalaUdf()) {
            ScalarScalaUDF sent = call.getScalarScalaUdf();
            return sent(name, sent.getAggregate() ? Form.AGGREGATOR : Form.FUNCTION, sent, call.getDeterministic());
        }
        JavaUDF named = call.getJavaUdf();
        return function(
                name,
                named.getAggregate() ? Form.AGGREGATOR_CLASS : Form.FUNCTION_CLASS,
                Bytes.of(named.getClassName()),
                SparkClient.pinned(translation.session.settings()),
                named.hasOutputType() ? Types.fromProto(named.getOutputType()) : SimpleType.NULL,
                true,
                true);
    }

    private JvmFunction sent(String name, Form form, ScalarScalaUDF sent, boolean deterministic) {
        return function(
                name,
                form,
                new Bytes(sent.getPayload().toByteArray()),
                SparkClient.of(translation.client.clientType()),
                SimpleType.NULL,
                sent.getNullable(),
                deterministic);
    }

    private JvmFunction function(
            String name,
            Form form,
            Bytes payload,
            SparkClient client,
            DataType declared,
            boolean nullable,
            boolean deterministic) {
        Settings settings = translation.session.settings();
        return new JvmFunction(
                name,
                form,
                payload,
                translation
                        .client
                        .artifacts()
                        .classes(client, Environment.of(settings).jars()),
                new JvmFunction.Conversions(
                        settings.get(Setting.ANSI),
                        settings.get(Setting.CASE_SENSITIVE),
                        SparkSettings.isOn(settings, "spark.sql.datetime.java8API.enabled")),
                declared,
                nullable,
                deterministic);
    }
}
