package dev.vonk.functions.logic;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.collation.Collations;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.Row;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Coalesce;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expression.When;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;

/// Boolean operators, tests for null, and the functions that choose among values.
final class Logic {
    private Logic() {}

    @Scalar(
            names = Call.NOT,
            types = "boolean -> boolean",
            about = "The opposite truth value.",
            example = "NOT true => false")
    static long not(long value) {
        return value ^ 1;
    }

    @Scalar(names = "!", types = "boolean", about = "The same as NOT.", example = "!true => false")
    static Expression bang(Binding call) {
        return call.call(Call.NOT, call.argument(0));
    }

    @Scalar(
            names = "and",
            types = "any, any, any...",
            about = "True if all are, false if one is, or else NULL.",
            example = "NULL AND false => false")
    static Expression and(Binding call) {
        return new And(terms(call));
    }

    @Scalar(
            names = "or",
            types = "any, any, any...",
            about = "True if one is, false if all are, or else NULL.",
            example = "NULL OR true => true")
    static Expression or(Binding call) {
        return new Or(terms(call));
    }

    /// A chain of one operator becomes one list, so that its length is no depth.
    private static List<Expression> terms(Binding call) {
        DataType common = Coercion.commonType(
                        call.arguments().stream().map(Expression::type).toList(), call.mode())
                .orElse(null);
        if (common != SimpleType.BOOLEAN && common != SimpleType.NULL) {
            throw call.mismatch(
                    common == null ? "BINARY_OP_DIFF_TYPES" : "BINARY_OP_WRONG_TYPE", "the operands must be booleans");
        }
        List<Expression> terms = new ArrayList<>();
        for (Expression term : call.arguments()) {
            boolean nested = call.name().equals("and") ? term instanceof And : term instanceof Or;
            terms.addAll(nested ? Expressions.children(term) : List.of(call.cast(term, SimpleType.BOOLEAN)));
        }
        return List.copyOf(terms);
    }

    @Scalar(
            names = Call.IS_NULL,
            types = "any -> boolean",
            nulls = Nulls.NEVER,
            about = "Whether the value is NULL.",
            example = "isnull(NULL) => true")
    static Kernel isNull(Site site) {
        return new NullTest(0);
    }

    @Scalar(
            names = Call.IS_NOT_NULL,
            types = "any -> boolean",
            nulls = Nulls.NEVER,
            about = "Whether the value is not NULL.",
            example = "isnotnull(1) => true")
    static Kernel isNotNull(Site site) {
        return new NullTest(1);
    }

    /// @param ifPresent the result for a value that is not null
    private record NullTest(long ifPresent) implements Kernel {
        @Override
        public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
            long[] nulls = Vectors.nulls(arguments.getFirst(), scratch);
            long[] results = scratch.longs(count);
            for (int i = 0; i < count; i++) {
                results[i] = nulls == null ? ifPresent : nulls[i >>> 6] >>> i & 1 ^ ifPresent;
            }
            return new LongVector(results, null, count);
        }

        @Override
        public Selection select(List<Vector> arguments, Selection rows, Scratch scratch) {
            long[] nulls = Vectors.nulls(arguments.getFirst(), scratch);
            if (nulls == null) {
                return ifPresent == 1 ? rows : Selection.all(0);
            }
            Selection present = rows.narrow(Selection.notNull(nulls, rows.count(), scratch), scratch);
            return ifPresent == 1 ? present : Vectors.without(rows, present, scratch);
        }
    }

    @Scalar(
            names = "isnan",
            types = "floating -> boolean",
            nulls = Nulls.NEVER,
            about = "Whether the value is NaN. NULL is not.",
            example = "isnan(CAST('NaN' AS DOUBLE)) => true")
    static boolean isNaN(Row row, double value) {
        return Double.isNaN(value) && !row.isNull(0);
    }

    @Scalar(
            names = "in",
            types = "any, any...",
            about = "Whether the value equals one of the items.",
            example = "2 IN (1, 2) => true")
    static Expression in(Binding call) {
        if (call.count() == 1) {
            return !call.mode().has(Mode.Option.NULL_IN_NOTHING_IS_NULL)
                            || !call.argument(0).nullable()
                    ? Literal.FALSE
                    : ifElse(
                            call.call(Call.IS_NULL, call.argument(0)),
                            new Literal(SimpleType.BOOLEAN, null),
                            Literal.FALSE);
        }
        List<Expression> operands =
                Comparands.ofList(call).stream().map(Collations::keyOf).toList();
        return new InList(operands.getFirst(), List.copyOf(operands.subList(1, operands.size())));
    }

    @Scalar(
            names = "between",
            types = "any, any, any",
            about = "Whether the value lies within both bounds.",
            example = "2 BETWEEN 1 AND 2 => true")
    static Expression between(Binding call) {
        if (Expressions.isVolatile(call.argument(0))) {
            return Once.bind(call);
        }
        return new And(List.of(
                call.call(Call.GREATER_OR_EQUAL, call.argument(0), call.argument(1)),
                call.call(Call.LESS_OR_EQUAL, call.argument(0), call.argument(2))));
    }

    @Scalar(
            names = "if",
            types = "any, any, any",
            about = "The second value if the condition is true, or else the third.",
            example = "if(1 < 2, 'a', 'b') => a")
    static Expression choose(Binding call) {
        return when(call);
    }

    @Scalar(
            names = "when",
            types = "any, any, any...",
            about = "The result after the first true condition, or else the last value.",
            example = "CASE WHEN 1 > 2 THEN 'a' WHEN 1 < 2 THEN 'b' END => b")
    static Expression when(Binding call) {
        List<Expression> results = new ArrayList<>();
        for (int i = 1; i < call.count(); i += 2) {
            results.add(call.argument(i));
        }
        results.add(call.count() % 2 == 1 ? call.arguments().getLast() : new Literal(SimpleType.NULL, null));
        results = call.unify(results);
        List<When> branches = new ArrayList<>();
        for (int i = 0; i + 1 < call.count(); i += 2) {
            if (call.type(i) != SimpleType.BOOLEAN && call.type(i) != SimpleType.NULL) {
                throw call.unexpectedType(i, "BOOLEAN");
            }
            branches.add(new When(call.cast(call.argument(i), SimpleType.BOOLEAN), results.get(i / 2)));
        }
        return new Case(List.copyOf(branches), results.getLast());
    }

    @Scalar(
            names = "coalesce",
            types = "any, any...",
            about = "The first value that is not NULL.",
            example = "coalesce(NULL, 1, 2) => 1")
    static Expression coalesce(Binding call) {
        return call.count() == 1 ? call.argument(0) : new Coalesce(call.unify(call.arguments()));
    }

    @Scalar(
            names = {"nvl", "ifnull"},
            types = "any, any",
            about = "The first value, or the second if that is NULL.",
            example = "nvl(NULL, 2) => 2")
    static Expression nvl(Binding call) {
        return coalesce(call);
    }

    @Scalar(
            names = "nullif",
            types = "any, any",
            about = "NULL if the values are equal, or else the first.",
            example = "nullif(2, 2) => NULL")
    static Expression nullIf(Binding call) {
        if (Expressions.isVolatile(call.argument(0))) {
            return Once.bind(call);
        }
        return ifElse(
                call.call(Call.EQUAL, call.argument(0), call.argument(1)),
                new Literal(call.type(0), null),
                call.argument(0));
    }

    private static Expression ifElse(Expression condition, Expression then, Expression otherwise) {
        return new Case(List.of(new When(condition, then)), otherwise);
    }
}
