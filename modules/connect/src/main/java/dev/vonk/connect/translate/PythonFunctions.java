package dev.vonk.connect.translate;

import com.google.protobuf.ByteString;
import dev.vonk.data.Bytes;
import dev.vonk.data.PythonFunction;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.List;
import org.apache.spark.connect.proto.CoGroupMap;
import org.apache.spark.connect.proto.CommonInlineUserDefinedFunction;
import org.apache.spark.connect.proto.CommonInlineUserDefinedTableFunction;
import org.apache.spark.connect.proto.GroupMap;
import org.apache.spark.connect.proto.MapPartitions;
import org.apache.spark.connect.proto.PythonUDF;
import org.apache.spark.connect.proto.PythonUDTF;
import org.apache.spark.connect.proto.SubqueryExpression;

/// Translates the expressions, relations and commands that carry a Python function.
record PythonFunctions(Translation translation) {
    Expr call(CommonInlineUserDefinedFunction call) {
        Refusals.refuseIf(call.getIsDistinct(), "DISTINCT in the call of a user-defined function");
        return new Expr.UserCall(
                call.getFunctionName(), function(call), translation.expressions.all(call.getArgumentsList()));
    }

    Relation map(MapPartitions map) {
        Refusals.refuseIf(map.hasProfileId(), "resource profiles");
        if (map.getIsBarrier()) {
            Relation rows = translation.client.persistedBarriers.get(map);
            if (rows == null) {
                rows = translation
                        .client
                        .rdds(translation.session)
                        .mapAtBarrier(translation.relation(map.getInput()), function(map.getFunc()));
            }
            translation.barriers.put(map, rows);
            return rows;
        }
        return new Relation.PythonMap(translation.relation(map.getInput()), null, function(map.getFunc()));
    }

    Relation group(GroupMap group) {
        Refusals.refuseIf(group.hasTransformWithStateInfo() || group.hasInitialInput(), "Structured Streaming");
        return new Relation.PythonMap(
                translation.relation(group.getInput()),
                translation.expressions.all(group.getGroupingExpressionsList()),
                function(group.getFunc()));
    }

    Relation cogroup(CoGroupMap cogroup) {
        return new Relation.PythonCogroup(
                translation.relation(cogroup.getInput()),
                translation.expressions.all(cogroup.getInputGroupingExpressionsList()),
                translation.relation(cogroup.getOther()),
                translation.expressions.all(cogroup.getOtherGroupingExpressionsList()),
                function(cogroup.getFunc()));
    }

    Relation table(CommonInlineUserDefinedTableFunction call) {
        return new Relation.PythonTable(function(call), translation.expressions.all(call.getArgumentsList()));
    }

    Expr tableArgument(Relation query, SubqueryExpression.TableArgOptions options) {
        return new Expr.TableArgument(
                query,
                options.getWithSinglePartition(),
                translation.expressions.all(options.getPartitionSpecList()),
                options.getOrderSpecList().stream()
                        .map(translation.expressions::sortKey)
                        .toList());
    }

    /// Whether `command` registers a function, which is then done.
    boolean register(org.apache.spark.connect.proto.Command command) {
        if (!command.hasRegisterFunction() && !command.hasRegisterTableFunction()) {
            return false;
        }
        PythonFunction function = command.hasRegisterFunction()
                ? function(command.getRegisterFunction())
                : function(command.getRegisterTableFunction());
        translation.session.registerFunction(function.name(), function);
        return true;
    }

    private PythonFunction function(CommonInlineUserDefinedFunction call) {
        if (!call.hasPythonUdf()) {
            throw Refusals.invalid("it holds no function");
        }
        PythonUDF python = call.getPythonUdf();
        return function(
                call.getFunctionName(),
                python.getEvalType(),
                python.getCommand(),
                python.getPythonVer(),
                Types.fromProto(python.getOutputType()),
                call.getDeterministic());
    }

    private PythonFunction function(CommonInlineUserDefinedTableFunction call) {
        PythonUDTF python = call.getPythonUdtf();
        return function(
                call.getFunctionName(),
                python.getEvalType(),
                python.getCommand(),
                python.getPythonVer(),
                python.hasReturnType() ? Types.fromProto(python.getReturnType()) : SimpleType.NULL,
                call.getDeterministic());
    }

    private PythonFunction function(
            String name, int kind, ByteString command, String version, DataType type, boolean deterministic) {
        if (!version.matches("[0-9]+[.][0-9]+")) {
            throw Refusals.invalid("the function " + name + " names no version of Python");
        }
        return new PythonFunction(
                name,
                PythonFunction.Kind.numbered(kind),
                new Bytes(command.toByteArray()),
                version,
                translation.client.artifacts().folder().toString(),
                type,
                deterministic,
                PythonFunction.Use.PLAIN,
                List.of(),
                -1);
    }
}
