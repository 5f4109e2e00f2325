package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.LogicalPlan.WindowMeasure;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// UNION, INTERSECT and EXCEPT.
final class SetOperations {
    private SetOperations() {}

    static Resolved resolve(Relation.SetOperation operation, Context context) {
        Resolved left = context.resolve(operation.left());
        Resolved right = context.resolve(operation.right());
        if (operation.matching() != Relation.ColumnMatching.BY_POSITION) {
            List<String> names = namesOfBoth(operation, left, right, context.identifiers());
            left = arrange(left, names, context.identifiers());
            right = arrange(right, names, context.identifiers());
            StructsByName structs = new StructsByName(
                    context, operation.matching() == Relation.ColumnMatching.BY_NAME_ALLOWING_MISSING);
            List<Column> ours = left.scope().columns();
            List<Column> theirs = right.scope().columns();
            left = structs.align(left, ours, theirs);
            right = structs.align(right, ours, theirs);
        }
        List<DataType> types =
                commonTypes(operation, left.scope().columns(), right.scope().columns(), context);
        left = widen(left, types, context.mode());
        right = widen(right, types, context.mode());
        if (operation.operator() == Relation.SetOperator.UNION) {
            Resolved union = union(left, right);
            return operation.all() ? union : Deduplication.distinct(union);
        }

        JoinKind kind = operation.operator() == Relation.SetOperator.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI;
        return operation.all()
                ? counting(kind, left, right, context.mode())
                : Deduplication.distinct(matching(kind, left, right, context.mode()));
    }

    /// Casts the columns of `input` that do not have their type in `types` yet.
    static Resolved widen(Resolved input, List<DataType> types, Mode mode) {
        List<Attribute> output = new ArrayList<>();
        List<Assignment> assignments = new ArrayList<>();
        for (Attribute attribute : input.scope().visible()) {
            Expression value = Functions.cast(attribute.column(), types.get(output.size()), mode);
            Column column =
                    value.equals(attribute.column()) ? attribute.column() : Column.fresh(attribute.name(), value);
            output.add(attribute.heldIn(column));
            assignments.add(new Assignment(column, value));
        }
        return assignments.stream().allMatch(Assignment::isIdentity)
                ? input
                : input.projected(new Project(input.plan(), List.copyOf(assignments)), new Scope(output, List.of()));
    }

    /// A chain of unions becomes one node. As in Spark, the DataFrames inside cannot be named from above.
    private static Resolved union(Resolved left, Resolved right) {
        List<Column> output = new ArrayList<>();
        for (Column first : left.scope().columns()) {
            boolean nullable = first.nullable()
                    || right.scope().visible().get(output.size()).column().nullable();
            output.add(Column.fresh(first.name(), first.type(), nullable));
        }
        Scope scope = left.scope().movedTo(output);
        List<LogicalPlan> inputs = Stream.of(left.plan(), right.plan())
                .flatMap(plan -> plan instanceof Union union ? union.inputs().stream() : Stream.of(plan))
                .toList();
        return new Resolved(new Union(inputs, scope.columns()), scope, List.of());
    }

    private static Resolved matching(JoinKind kind, Resolved left, Resolved right, Mode mode) {
        LogicalPlan join = new Join(kind, left.plan(), right.plan(), Expressions.and(equalities(left, right, mode)));
        return new Resolved(join, left.scope().withoutHidden(), List.of(left, right));
    }

    /// INTERSECT ALL and EXCEPT ALL. The nth copy of a left row has a match if the right side has at least n.
    private static Resolved counting(JoinKind kind, Resolved left, Resolved right, Mode mode) {
        List<Expression> condition = new ArrayList<>(equalities(left, right, mode));
        Column copy = Column.fresh("copy", SimpleType.INT, false);
        Column copies = Column.fresh("copies", SimpleType.LONG, false);
        condition.add(Functions.bind(Call.LESS_OR_EQUAL, List.of(copy, copies), mode));
        LogicalPlan numbered = new Window(
                left.plan(),
                List.copyOf(left.scope().columns()),
                List.of(),
                List.of(new WindowMeasure(copy, new WindowCall.Ranking(WindowCall.Rank.ROW_NUMBER, 1))));
        LogicalPlan counted = new Aggregate(
                right.plan(),
                right.scope().columns(),
                List.of(new Measure(copies, Aggregates.bind("count", List.of(), mode))));
        LogicalPlan join = new Join(kind, numbered, counted, Expressions.and(condition));
        return new Resolved(
                Project.of(join, left.scope().columns()), left.scope().withoutHidden(), List.of(left, right));
    }

    private static List<Expression> equalities(Resolved left, Resolved right, Mode mode) {
        List<Column> ours = left.scope().columns();
        List<Column> theirs = right.scope().columns();
        Deduplication.requireComparable(ours);
        return IntStream.range(0, ours.size())
                .mapToObj(i -> Functions.bind(Call.EQUAL_NULL_SAFE, List.of(ours.get(i), theirs.get(i)), mode))
                .toList();
    }

    private static List<DataType> commonTypes(
            Relation.SetOperation operation, List<Column> left, List<Column> right, Context context) {
        if (left.size() != right.size()) {
            throw VonkException.analysis(
                    "NUM_COLUMNS_MISMATCH",
                    "The sides of " + operation.operator() + " have " + left.size() + " and " + right.size()
                            + " columns, and must have the same number.");
        }
        List<DataType> types = new ArrayList<>();
        for (Column column : left) {
            DataType other = right.get(types.size()).type();

            types.add(Coercion.commonType(List.of(column.type(), other), context.mode())
                    .orElseThrow(() -> VonkException.analysis(
                            "INCOMPATIBLE_COLUMN_TYPE",
                            "Column " + (types.size() + 1) + " of " + operation.operator() + " is "
                                    + column.type().sql() + " on the left and " + other.sql()
                                    + " on the right, and no type holds both.")));
        }
        return types;
    }

    /// The left side's names, then those that only the right side has.
    private static List<String> namesOfBoth(
            Relation.SetOperation operation, Resolved left, Resolved right, Identifiers identifiers) {
        identifiers.requireDistinct(left.scope().names());
        identifiers.requireDistinct(right.scope().names());
        List<String> onlyLeft = namesMissing(left, right, identifiers);
        List<String> onlyRight = namesMissing(right, left, identifiers);
        if (operation.matching() == Relation.ColumnMatching.BY_NAME && !(onlyLeft.isEmpty() && onlyRight.isEmpty())) {
            throw VonkException.analysis(
                    onlyLeft.isEmpty() ? "NUM_COLUMNS_MISMATCH" : "UNRESOLVED_COLUMN_AMONG_FIELD_NAMES",
                    "Only one side of the union has a column "
                            + Names.quote((onlyLeft.isEmpty() ? onlyRight : onlyLeft).getFirst())
                            + ". With allowMissingColumns, the other gets nulls for it.");
        }
        return Stream.concat(left.scope().names().stream(), onlyRight.stream()).toList();
    }

    private static List<String> namesMissing(Resolved of, Resolved in, Identifiers identifiers) {
        return of.scope().names().stream()
                .filter(name -> in.scope().called(name, identifiers).isEmpty())
                .toList();
    }

    /// The columns of `input` in the order of `names`, with nulls for those that it lacks.
    private static Resolved arrange(Resolved input, List<String> names, Identifiers identifiers) {
        if (input.scope().names().equals(names)) {
            return input;
        }
        List<Assignment> assignments = new ArrayList<>();
        for (String name : names) {
            List<Attribute> present = input.scope().called(name, identifiers);
            Expression value = present.isEmpty()
                    ? new Literal(SimpleType.NULL, null)
                    : present.getFirst().column();
            assignments.add(new Assignment(value instanceof Column column ? column : Column.fresh(name, value), value));
        }
        return Resolved.leaf(new Project(input.plan(), List.copyOf(assignments)));
    }
}
