package dev.vonk.functions.logic;

import dev.vonk.data.Values;
import dev.vonk.data.VonkRuntime.Release;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;

/// Shorthands for CASE, the functions that raise errors, and `typeof` and `version`.
final class Choices {
    private Choices() {}

    @Scalar(
            names = "nvl2",
            types = "any, any, any",
            about = "The second value if the first is not NULL, or else the third.",
            example = "nvl2(NULL, 1, 2) => 2")
    static Expression nvl2(Binding call) {
        return call.call("if", call.call(Call.IS_NOT_NULL, call.argument(0)), call.argument(1), call.argument(2));
    }

    @Scalar(
            names = "nullifzero",
            types = "any",
            about = "The value, or NULL if it is zero.",
            example = "nullifzero(0) => NULL")
    static Expression nullIfZero(Binding call) {
        return call.call("nullif", call.argument(0), Constants.integer(0));
    }

    @Scalar(
            names = "zeroifnull",
            types = "any",
            about = "The value, or zero if it is NULL.",
            example = "zeroifnull(NULL) => 0")
    static Expression zeroIfNull(Binding call) {
        return call.call("coalesce", call.argument(0), Constants.integer(0));
    }

    @Scalar(
            names = "equal_null",
            types = "any, any",
            about = "The same as `<=>`.",
            example = "equal_null(NULL, NULL) => true")
    static Expression equalNull(Binding call) {
        return call.call(Call.EQUAL_NULL_SAFE, call.argument(0), call.argument(1));
    }

    @Scalar(
            names = "nanvl",
            types = "double|float, double|float",
            about = "The first value, or the second if that is NaN.",
            example = "nanvl(double('NaN'), 1) => 1.0")
    static Expression nanvl(Binding call) {
        if (Expressions.isVolatile(call.argument(0))) {
            return Once.bind(call);
        }
        return call.call("if", call.call("isnan", call.argument(0)), call.argument(1), call.argument(0));
    }

    @Scalar(
            names = "decode",
            types = "any, any, any...",
            about =
                    "The result that follows the first item equal to the value, or else the last argument. With two arguments, the text that bytes stand for in a character set.",
            example = "decode(2, 1, 'one', 2, 'two', 'many') => two")
    static Expression decode(Binding call) {
        if (call.count() == 2) {
            return call.declared();
        } else if (Expressions.isVolatile(call.argument(0))) {
            return Once.bind(call);
        }
        List<Expression> branches = new ArrayList<>(call.arguments().subList(1, call.count()));
        for (int i = 0; i + 1 < branches.size(); i += 2) {
            branches.set(i, call.call(Call.EQUAL_NULL_SAFE, call.argument(0), branches.get(i)));
        }
        if (branches.size() % 2 == 0) {
            branches.add(new Literal(StringType.STRING, null));
        }
        return Functions.bind("when", branches, call.mode());
    }

    @Scalar(
            names = "elt",
            types = "int, any, any...",
            about = "The n-th of the other arguments.",
            example = "elt(2, 'a', 'b') => b")
    static Expression bindElt(Binding call) {
        boolean binary = !call.mode().has(Mode.Option.ELT_AS_STRING)
                && call.arguments().stream().skip(1).allMatch(value -> value.type() == SimpleType.BINARY);
        return call.declared(binary ? SimpleType.BINARY : StringType.STRING);
    }

    @Scalar(
            names = "elt",
            types = {"int, string... -> string", "int, binary... -> binary"},
            nulls = Nulls.HANDLED,
            fails = Fails.UNDER_ANSI)
    static Kernel elt(Site site) {
        return (arguments, count, scratch) -> {
            LongVector positions = (LongVector) arguments.getFirst().flatten(scratch);
            TextWriter out = new TextWriter(count, scratch);
            long[] nulls = scratch.bitmap(count);
            for (int row = 0; row < count; row++) {
                long position = positions.values()[row];
                boolean exists = position > 0 && position < arguments.size();
                if (!positions.isNull(row) && !exists && site.mode().ansi()) {
                    throw new VonkException(
                            Kind.INDEX_OUT_OF_BOUNDS,
                            "INVALID_ARRAY_INDEX",
                            "`elt` was asked for value " + position + " of " + (arguments.size() - 1) + ".");
                } else if (positions.isNull(row)
                        || !exists
                        || arguments.get((int) position).isNull(row)) {
                    Bitmaps.set(nulls, row);
                } else {
                    BytesVector chosen = (BytesVector) Vectors.entries(arguments.get((int) position));
                    int entry = Vectors.entryOf(arguments.get((int) position), row);
                    out.append(chosen.data(), chosen.starts()[entry], chosen.lengths()[entry])
                            .endRow(row);
                }
            }
            return out.build(nulls);
        };
    }

    @Scalar(
            names = "assert_true",
            types = "boolean, string = 'The condition of `assert_true` is not true.'",
            about = "NULL if the condition is true. Otherwise the query fails, with the message.",
            example = "assert_true(1 < 2) => NULL")
    static Expression assertTrue(Binding call) {
        return call.call(
                "if", call.argument(0), new Literal(SimpleType.NULL, null), call.call("raise_error", call.argument(1)));
    }

    @Scalar(
            names = "raise_error",
            types = "string -> void",
            nulls = Nulls.HANDLED,
            fails = Fails.IN_ANY_MODE,
            about = "Makes the query fail with a message.",
            example = "if(1 < 2, 'fine', raise_error('no')) => fine")
    static Kernel raiseError(Site site) {
        return (arguments, _, _) -> {
            throw new VonkException(
                    Kind.RUNTIME,
                    "USER_RAISED_EXCEPTION",
                    String.valueOf(Values.get(site.type(0), arguments.getFirst(), 0)));
        };
    }

    @Scalar(
            names = "typeof",
            types = "any",
            about = "The name of the value's type.",
            example = "typeof(1.5) => decimal(2,1)")
    static Expression typeOf(Binding call) {
        return Constants.string(call.type(0).simpleName());
    }

    @Scalar(
            names = "version",
            types = "",
            about = "The release of Spark that Vonk answers like, and `vonk` where Spark has its revision.",
            example = "version() => 4.1.2 vonk")
    static Expression version(Binding call) {
        Release release = call.mode().has(Mode.Option.SPARK_3) ? Release.SPARK_3_5 : Release.SPARK_4_1;
        return Constants.string(release.version() + " vonk");
    }
}
