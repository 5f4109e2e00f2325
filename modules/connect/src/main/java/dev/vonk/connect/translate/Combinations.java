package dev.vonk.connect.translate;

import dev.vonk.engine.frame.PairJoin;
import dev.vonk.syntax.Relation;
import java.util.List;
import org.apache.spark.connect.proto.Join;
import org.apache.spark.connect.proto.LateralJoin;
import org.apache.spark.connect.proto.SetOperation;

/// The verbs with two inputs: joins and set operations.
final class Combinations {
    private Combinations() {}

    static Relation join(Join join, Translation translation) {
        if (join.hasJoinDataType()) {
            return PairJoin.of(
                    side(join.getLeft(), join.getJoinDataType().getIsLeftStruct(), translation),
                    side(join.getRight(), join.getJoinDataType().getIsRightStruct(), translation),
                    type(join.getJoinType()),
                    join.hasJoinCondition() ? translation.expressions.one(join.getJoinCondition()) : null);
        }
        if (join.hasJoinCondition() && join.getUsingColumnsCount() > 0) {
            throw Refusals.invalid("a join has both a condition and column names");
        }

        return new Relation.Join(
                translation.relation(join.getLeft()),
                translation.relation(join.getRight()),
                type(join.getJoinType()),
                join.hasJoinCondition() ? translation.expressions.one(join.getJoinCondition()) : null,
                join.getUsingColumnsList(),
                false);
    }

    private static PairJoin.Side side(
            org.apache.spark.connect.proto.Relation input, boolean isStruct, Translation translation) {
        Relation rows = translation.relation(input);
        return new PairJoin.Side(
                rows, isStruct ? null : translation.session.schema(rows).names().getFirst());
    }

    static Relation lateralJoin(LateralJoin join, Translation translation) {
        return new Relation.Join(
                translation.relation(join.getLeft()),
                new Relation.Lateral(translation.relation(join.getRight())),
                type(join.getJoinType()),
                join.hasJoinCondition() ? translation.expressions.one(join.getJoinCondition()) : null,
                List.of(),
                false);
    }

    private static Relation.JoinType type(Join.JoinType type) {
        return switch (type) {
            case JOIN_TYPE_INNER -> Relation.JoinType.INNER;
            case JOIN_TYPE_CROSS -> Relation.JoinType.CROSS;
            case JOIN_TYPE_LEFT_OUTER -> Relation.JoinType.LEFT;
            case JOIN_TYPE_RIGHT_OUTER -> Relation.JoinType.RIGHT;
            case JOIN_TYPE_FULL_OUTER -> Relation.JoinType.FULL;
            case JOIN_TYPE_LEFT_SEMI -> Relation.JoinType.SEMI;
            case JOIN_TYPE_LEFT_ANTI -> Relation.JoinType.ANTI;
            default -> throw Refusals.invalid("it names no kind of join");
        };
    }

    static Relation setOperation(SetOperation operation, Translation translation) {
        Relation.SetOperator operator = switch (operation.getSetOpType()) {
            case SET_OP_TYPE_UNION -> Relation.SetOperator.UNION;
            case SET_OP_TYPE_INTERSECT -> Relation.SetOperator.INTERSECT;
            case SET_OP_TYPE_EXCEPT -> Relation.SetOperator.EXCEPT;
            default -> throw Refusals.invalid("it names no kind of set operation");
        };
        Relation.ColumnMatching matching = Relation.ColumnMatching.BY_POSITION;
        if (operation.getByName()) {
            matching = operation.getAllowMissingColumns()
                    ? Relation.ColumnMatching.BY_NAME_ALLOWING_MISSING
                    : Relation.ColumnMatching.BY_NAME;
        } else if (operation.getAllowMissingColumns()) {
            throw Refusals.invalid("only a union by name can allow missing columns");
        }
        return new Relation.SetOperation(
                operator,
                translation.relation(operation.getLeftInput()),
                translation.relation(operation.getRightInput()),
                operation.getIsAll(),
                matching);
    }
}
