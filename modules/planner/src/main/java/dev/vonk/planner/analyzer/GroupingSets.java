package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The grouping sets of one query block, and its calls of `grouping` and `grouping_id`.
///
/// Each row is copied once for each set, with nulls for the keys that the set leaves out. The copy's number is one
/// more key, which keeps equal sets apart, and so is the result of each of those calls.
final class GroupingSets {
    private static final String GROUPING = "grouping";
    private static final String GROUPING_ID = "grouping_id";

    /// @param ofAllKeys whether it is `grouping_id`
    private record Question(boolean ofAllKeys, List<Expression> arguments) {}

    private final Map<Question, Column> questions = new LinkedHashMap<>();
    private List<List<Expression>> sets = List.of();

    static boolean defines(String function) {
        return function.equals(GROUPING) || function.equals(GROUPING_ID);
    }

    /// Hive's name for `grouping_id()`.
    static boolean isIdColumn(Expr.Name name) {
        return name.parts().size() == 1 && name.parts().getFirst().equalsIgnoreCase("grouping__id");
    }

    static Column resolve(Expr.Call call, ExpressionResolver resolver) {
        FunctionCalls.requireScalarSyntax(call);
        boolean ofAllKeys = call.name().equals(GROUPING_ID);
        if (!ofAllKeys && call.arguments().size() != 1) {
            throw VonkException.analysis("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", "`grouping` takes one key.");
        }
        Aggregation aggregation = resolver.aggregation();
        if (aggregation == null) {
            throw misplaced();
        }
        List<Expression> arguments =
                FunctionCalls.arguments(call, resolver.inAggregate(Clause.AGGREGATE_ARGUMENT)).stream()
                        .map(Aggregation::canonical)
                        .toList();
        return aggregation
                .sets()
                .questions
                .computeIfAbsent(
                        new Question(ofAllKeys, arguments),
                        _ -> Column.fresh(call.name(), ofAllKeys ? SimpleType.LONG : SimpleType.BYTE, false));
    }

    static VonkException misplaced() {
        return VonkException.analysis(
                "UNSUPPORTED_GROUPING_EXPRESSION",
                "`grouping` and `grouping_id` work only on the groups of ROLLUP, CUBE or GROUPING SETS.");
    }

    void define(List<List<Expression>> keysOfEach) {
        sets = keysOfEach.stream()
                .map(set -> set.stream().map(Aggregation::canonical).toList())
                .toList();
    }

    boolean areDefined() {
        return !sets.isEmpty();
    }

    boolean areAskedAbout() {
        return !questions.isEmpty();
    }

    /// `keys` has, by the canonical form of each key, the column for its copies and its value in `rows`.
    Expand expand(LogicalPlan rows, Map<Expression, Assignment> keys) {
        if (keys.size() > Long.SIZE) {
            throw VonkException.analysis(
                    "GROUPING_SIZE_LIMIT_EXCEEDED", "Grouping sets can have at most " + Long.SIZE + " keys.");
        }
        List<Expression> all = List.copyOf(keys.keySet());
        List<Column> added = new ArrayList<>(List.of(Column.fresh("set", SimpleType.INT, false)));
        keys.values().forEach(key -> added.add(key.column()));
        added.addAll(questions.values());
        List<List<Expression>> variants = new ArrayList<>();
        for (List<Expression> set : sets) {
            if (!all.containsAll(set)) {
                throw VonkException.analysis(
                        "_LEGACY_ERROR_TEMP_1004",
                        "A grouping set has a key that the list before GROUPING SETS lacks.");
            }
            List<Expression> values = new ArrayList<>(List.of(new Literal(SimpleType.INT, (long) variants.size())));
            keys.forEach((key, copy) -> values.add(set.contains(key) ? copy.value() : new Literal(key.type(), null)));
            questions.forEach((question, column) -> values.add(new Literal(column.type(), answer(question, all, set))));
            variants.add(List.copyOf(values));
        }
        return new Expand(rows, List.copyOf(added), List.copyOf(variants));
    }

    /// A bit for each key that is asked about, set if the key is left out.
    private static long answer(Question question, List<Expression> all, List<Expression> set) {
        if (question.ofAllKeys && !question.arguments.isEmpty() && !question.arguments.equals(all)) {
            throw VonkException.analysis(
                    "GROUPING_ID_COLUMN_MISMATCH",
                    "`grouping_id` takes all the grouping keys in their order, or none.");
        }
        if (!all.containsAll(question.arguments)) {
            throw VonkException.analysis(
                    "GROUPING_COLUMN_MISMATCH", "The argument of `grouping` must be a grouping key.");
        }
        long bits = 0;
        for (Expression key : question.ofAllKeys ? all : question.arguments) {
            bits = bits << 1 | (set.contains(key) ? 0 : 1);
        }
        return bits;
    }
}
