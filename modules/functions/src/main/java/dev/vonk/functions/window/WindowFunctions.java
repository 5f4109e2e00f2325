package dev.vonk.functions.window;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.expression.WindowCall.Frame;
import dev.vonk.plan.expression.WindowCall.Pick;
import dev.vonk.plan.expression.WindowCall.Rank;
import dev.vonk.plan.expression.WindowCall.Ranking;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The functions that exist only over a window. Any aggregate can be used over one too.
public final class WindowFunctions {
    private static final String RUNNING = "BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";

    /// `example` is `expression => result`, in a query over one row.
    public record Declaration(String name, int fewestArguments, int mostArguments, String about, String example) {}

    /// `ownFrame` is the one frame that the function allows, as Spark writes it, or null if it takes any.
    public record Bound(WindowCall call, @Nullable String ownFrame) {}

    public static final List<Declaration> DECLARATIONS = List.of(
            new Declaration(
                    "row_number",
                    0,
                    0,
                    "The row's place in its partition, from 1.",
                    "row_number() OVER (ORDER BY 1) => 1"),
            new Declaration(
                    "rank",
                    0,
                    Integer.MAX_VALUE,
                    "One more than the number of rows that sort before this one.",
                    "rank() OVER (ORDER BY 1) => 1"),
            new Declaration(
                    "dense_rank",
                    0,
                    Integer.MAX_VALUE,
                    "One more than the number of distinct keys before this row's.",
                    "dense_rank() OVER (ORDER BY 1) => 1"),
            new Declaration(
                    "percent_rank",
                    0,
                    Integer.MAX_VALUE,
                    "The share of the other rows that sort before this one.",
                    "percent_rank() OVER (ORDER BY 1) => 0.0"),
            new Declaration(
                    "cume_dist",
                    0,
                    0,
                    "The share of the rows that do not sort after this one.",
                    "cume_dist() OVER (ORDER BY 1) => 1.0"),
            new Declaration(
                    "ntile",
                    0,
                    1,
                    "Which of so many buckets of even size the row falls in, from 1.",
                    "ntile(4) OVER (ORDER BY 1) => 1"),
            new Declaration(
                    "lag",
                    1,
                    4,
                    "The value so many rows earlier (1 unless given), or else a default.",
                    "lag(5, 1, 0) OVER (ORDER BY 1) => 0"),
            new Declaration(
                    "lead",
                    1,
                    4,
                    "The value so many rows later (1 unless given), or else a default.",
                    "lead(5, 0) OVER (ORDER BY 1) => 5"),
            new Declaration(
                    "nth_value",
                    2,
                    3,
                    "The value in the frame's n-th row, from 1.",
                    "nth_value(5, 1) OVER (ORDER BY 1) => 5"));

    private WindowFunctions() {}

    public static boolean exists(String name) {
        return declaration(name).isPresent();
    }

    /// DataFrames say whether to ignore nulls in a last argument, and SQL in a clause.
    public static Bound bind(String name, List<Expression> arguments, boolean ignoresNulls, Frame frame, Mode mode) {
        Declaration declared = declaration(name).orElseThrow();
        if (arguments.size() < declared.fewestArguments || arguments.size() > declared.mostArguments) {
            throw VonkException.analysis(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                    "`" + name + "` cannot take " + arguments.size() + " arguments.");
        }
        boolean skipsNulls = ignoresNulls
                || (arguments.size() > 2
                        && arguments.size() == declared.mostArguments
                        && Boolean.TRUE.equals(constant(name, arguments.getLast(), SimpleType.BOOLEAN, mode)));
        return switch (name) {
            case "lag", "lead" -> shift(name, arguments, skipsNulls, mode);
            case "nth_value" -> {
                Expression value = arguments.getFirst();
                yield new Bound(
                        new Pick(
                                value,
                                positive(name, arguments.get(1), mode),
                                skipsNulls,
                                new Literal(value.type(), null),
                                frame),
                        null);
            }
            default -> {
                int buckets =
                        name.equals("ntile") && !arguments.isEmpty() ? positive(name, arguments.getFirst(), mode) : 1;
                yield new Bound(
                        new Ranking(Rank.valueOf(name.toUpperCase(Locale.ROOT)), buckets),
                        (name.equals("cume_dist") ? "RANGE " : "ROWS ") + RUNNING);
            }
        };
    }

    /// Counts outwards from the row, in the part of the partition on one side of it.
    private static Bound shift(String name, List<Expression> arguments, boolean skipsNulls, Mode mode) {
        Expression value = arguments.getFirst();
        long distance = arguments.size() < 2 ? 1 : integer(name, arguments.get(1), mode);
        long offset = name.equals("lag") ? -distance : distance;
        Expression otherwise = arguments.size() < 3
                ? new Literal(value.type(), null)
                : Functions.cast(arguments.get(2), value.type(), mode);
        WindowCall.Bound beside = new WindowCall.Bound.Rows(Long.signum(offset));
        Frame side = offset < 0
                ? new Frame(new WindowCall.Bound.Unbounded(), beside)
                : new Frame(beside, new WindowCall.Bound.Unbounded());
        Pick pick = new Pick(value, offset == 0 ? 1 : offset, skipsNulls && offset != 0, otherwise, side);
        return new Bound(pick, "ROWS BETWEEN " + offset + " FOLLOWING AND " + offset + " FOLLOWING");
    }

    private static int positive(String name, Expression argument, Mode mode) {
        int value = integer(name, argument, mode);
        if (value <= 0) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE",
                    "`" + name + "` needs a number above zero, not " + value + ".");
        }
        return value;
    }

    private static int integer(String name, Expression argument, Mode mode) {
        if (constant(name, argument, SimpleType.INT, mode) instanceof Long value) {
            return value.intValue();
        }
        throw VonkException.analysis("DATATYPE_MISMATCH.UNEXPECTED_NULL", "`" + name + "` needs a number, not NULL.");
    }

    private static @Nullable Object constant(String name, Expression argument, DataType type, Mode mode) {
        if (!Expressions.columns(argument).isEmpty()
                || Expressions.isVolatile(argument)
                || Expressions.hasSubquery(argument)) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.NON_FOLDABLE_INPUT",
                    "`" + name + "` needs a constant " + type.sql() + " there.");
        }
        return Evaluator.constant(Functions.cast(argument, type, mode));
    }

    private static Optional<Declaration> declaration(String name) {
        return DECLARATIONS.stream().filter(each -> each.name.equals(name)).findFirst();
    }
}
