package dev.vonk.planner.analyzer;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StringType;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// The rows that the expressions of a DELETE, an UPDATE or a clause of a MERGE see: those of one relation, or of two
/// side by side. The command then chooses the plans in which the expressions run.
public final class RowScope {
    private final Context context;
    private final List<Resolved> inputs;

    RowScope(Context context, List<Resolved> inputs) {
        this.context = context;
        this.inputs = inputs;
    }

    /// The scope of another relation of the same statement.
    public RowScope of(Relation relation) {
        return new RowScope(context, List.of(context.resolve(relation)));
    }

    public RowScope and(RowScope other) {
        return new RowScope(
                context, Stream.concat(inputs.stream(), other.inputs.stream()).toList());
    }

    /// One for each relation.
    public List<LogicalPlan> plans() {
        return inputs.stream().map(Resolved::plan).toList();
    }

    public Expression resolve(Expr expr) {
        Expression value =
                ExpressionResolver.of(context, namespace(), Clause.ROW_CHANGE).resolve(expr);
        Set<Column> borrowed = new HashSet<>(Expressions.columns(value));
        inputs.forEach(input -> input.plan().output().forEach(borrowed::remove));
        if (!borrowed.isEmpty()) {
            throw VonkException.unsupported("hidden columns, such as _metadata, in DELETE, UPDATE and MERGE")
                    .at(Syntax.origin(expr));
        }
        return value;
    }

    /// The column that an assignment names, and then its members. Empty if there is no such column.
    public List<String> path(Expr name) {
        return switch (name) {
            case Expr.Name plain -> {
                Reference found = namespace().find(plain);
                yield found == null
                        ? List.of()
                        : Stream.concat(Stream.of(found.attribute().name()), found.members().stream())
                                .toList();
            }
            case Expr.Extract(Expr base, Expr.Literal(StringType _, Bytes member), var _) -> {
                List<String> parent = path(base);
                yield parent.isEmpty()
                        ? parent
                        : Stream.concat(parent.stream(), Stream.of(member.toString()))
                                .toList();
            }
            default ->
                throw VonkException.analysis(
                                "DELTA_UNSUPPORTED_FIELD_UPDATE_NON_STRUCT",
                                "Only a column, or a member of a struct, can be given a value.")
                        .at(Syntax.origin(name));
        };
    }

    private Namespace namespace() {
        return Namespace.of(context, inputs.toArray(Resolved[]::new));
    }
}
