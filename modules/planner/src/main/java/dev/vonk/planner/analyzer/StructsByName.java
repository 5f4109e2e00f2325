package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Lines up the members of structs for `unionByName`, inside arrays too.
///
/// @param fillsMissing whether a member that one side lacks is null there, rather than an error
record StructsByName(Context context, boolean fillsMissing) {
    /// `side`, which is one of the two, with the members of its structs in the order that both get.
    Resolved align(Resolved side, List<Column> left, List<Column> right) {
        List<Assignment> assignments = new ArrayList<>();
        for (Column column : side.scope().columns()) {
            Expression value = reshape(
                    column,
                    merge(
                            left.get(assignments.size()).type(),
                            right.get(assignments.size()).type()));
            assignments.add(new Assignment(value.equals(column) ? column : Column.fresh(column.name(), value), value));
        }
        return assignments.stream().allMatch(Assignment::isIdentity)
                ? side
                : Resolved.leaf(new Project(side.plan(), List.copyOf(assignments)));
    }

    /// The left side's members, then those that only the right side has. Only the names and their order count.
    private DataType merge(DataType left, DataType right) {
        if (left instanceof ArrayType one && right instanceof ArrayType other) {
            return new ArrayType(merge(one.element(), other.element()), true);
        }
        if (!(left instanceof StructType ours && right instanceof StructType theirs)) {
            return left;
        }
        List<Field> fields = new ArrayList<>();
        for (Field field : ours.fields()) {
            Field other = member(theirs, field.name());
            if (other == null && !fillsMissing) {
                throw VonkException.analysis(
                        "FIELD_NOT_FOUND",
                        "Only one side of the union has a struct member " + Names.quote(field.name())
                                + ". With allowMissingColumns, the other gets nulls for it.");
            }
            fields.add(other == null ? field : new Field(field.name(), merge(field.type(), other.type()), true));
        }
        theirs.fields().stream()
                .filter(field -> member(ours, field.name()) == null)
                .forEach(fields::add);
        if (!fillsMissing && fields.size() > ours.fields().size()) {
            throw VonkException.analysis(
                    "INCOMPATIBLE_COLUMN_TYPE",
                    "The union's right side has " + theirs.sql() + " for " + ours.sql()
                            + ". With allowMissingColumns, the left gets nulls for the other members.");
        }
        return new StructType(fields);
    }

    private Expression reshape(Expression value, DataType shape) {
        Mode mode = context.mode();
        if (value.type() instanceof ArrayType array && shape instanceof ArrayType wanted) {
            Column element = Column.fresh("element", array.element(), array.containsNull());
            Expression body = reshape(element, wanted.element());
            return body.equals(element)
                    ? value
                    : Functions.bind("transform", List.of(value, new Lambda(List.of(element), body)), mode);
        }
        if (!(value.type() instanceof StructType struct && shape instanceof StructType wanted)) {
            return value;
        }
        boolean same = struct.names().equals(wanted.names());
        List<Expression> members = new ArrayList<>();
        for (Field field : wanted.fields()) {
            Expression own = member(struct, field.name()) == null
                    ? new Literal(field.type(), null)
                    : context.extract(value, Constants.string(field.name()));
            members.addAll(List.of(Constants.string(field.name()), reshape(own, field.type())));
            same &= members.getLast().equals(own);
        }
        if (same) {
            return value;
        }
        Expression rebuilt = Functions.bind("named_struct", members, mode);
        return value.nullable()
                ? Functions.bind("when", List.of(Functions.bind(Call.IS_NOT_NULL, List.of(value), mode), rebuilt), mode)
                : rebuilt;
    }

    private @Nullable Field member(StructType struct, String name) {
        return struct.fields().stream()
                .filter(field -> context.identifiers().same(field.name(), name))
                .findFirst()
                .orElse(null);
    }
}
