package dev.vonk.app.training;

import com.google.protobuf.ByteString;
import dev.vonk.data.Bytes;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.workers.arrow.ArrowWriter;
import java.util.List;
import org.apache.spark.connect.proto.Aggregate;
import org.apache.spark.connect.proto.Expression;
import org.apache.spark.connect.proto.Filter;
import org.apache.spark.connect.proto.Join;
import org.apache.spark.connect.proto.LocalRelation;
import org.apache.spark.connect.proto.Project;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.RelationCommon;

/// DataFrames over local rows, as PySpark sends them for a notebook or a test suite.
final class SmallFrames {
    private long nextPlanId = 100;

    /// With the columns `name` and `number`.
    Relation.Builder local(String number, int rows) {
        StructType schema = new StructType(
                List.of(new Field("name", StringType.STRING, true), new Field(number, SimpleType.INT, true)));
        BatchBuilder values = new BatchBuilder(schema.types(), rows);
        for (long row = 0; row < rows; row++) {
            values.appendRow(List.of(Bytes.of("name " + row % 4), row));
        }
        return frame().setLocalRelation(LocalRelation.newBuilder()
                .setData(ByteString.copyFrom(new ArrowWriter(schema, false).stream(List.of(values.build()))))
                .setSchema(TypeJson.print(schema)));
    }

    Relation.Builder filter(Relation.Builder input, Expression.Builder condition) {
        return frame().setFilter(Filter.newBuilder().setInput(input).setCondition(condition));
    }

    Relation.Builder select(Relation.Builder input, Expression.Builder value) {
        return frame().setProject(Project.newBuilder().setInput(input).addExpressions(value));
    }

    Relation.Builder joinByName(Relation.Builder left, Relation.Builder right) {
        return frame().setJoin(Join.newBuilder()
                .setLeft(left)
                .setRight(right)
                .setJoinType(Join.JoinType.JOIN_TYPE_INNER)
                .addUsingColumns("name"));
    }

    Relation.Builder groupByName(Relation.Builder input, Expression.Builder measure) {
        return frame().setAggregate(Aggregate.newBuilder()
                .setInput(input)
                .setGroupType(Aggregate.GroupType.GROUP_TYPE_GROUPBY)
                .addGroupingExpressions(column("name"))
                .addAggregateExpressions(Expression.newBuilder()
                        .setAlias(Expression.Alias.newBuilder().setExpr(measure).addName("measure"))));
    }

    static Expression.Builder call(String function, Expression.Builder... arguments) {
        Expression.UnresolvedFunction.Builder call =
                Expression.UnresolvedFunction.newBuilder().setFunctionName(function);
        List.of(arguments).forEach(call::addArguments);
        return Expression.newBuilder().setUnresolvedFunction(call);
    }

    static Expression.Builder column(String name) {
        return Expression.newBuilder()
                .setUnresolvedAttribute(
                        Expression.UnresolvedAttribute.newBuilder().setUnparsedIdentifier(name));
    }

    static Expression.Builder column(Relation.Builder owner, String name) {
        return Expression.newBuilder()
                .setUnresolvedAttribute(Expression.UnresolvedAttribute.newBuilder()
                        .setUnparsedIdentifier(name)
                        .setPlanId(owner.getCommon().getPlanId()));
    }

    static Expression.Builder number(int value) {
        return Expression.newBuilder()
                .setLiteral(Expression.Literal.newBuilder().setInteger(value));
    }

    private Relation.Builder frame() {
        return Relation.newBuilder().setCommon(RelationCommon.newBuilder().setPlanId(nextPlanId++));
    }
}
