package dev.vonk.functions.string;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;

/// `concat` and `concat_ws`, which take any number of arguments and so have kernels.
final class Concatenation {
    private Concatenation() {}

    @Scalar(
            names = "concat",
            types = "any...",
            about = "Strings, binary values or arrays, one after another.",
            example = "concat('a', 1, 'b') => a1b")
    static Expression bindConcat(Binding call) {
        if (call.count() == 0) {
            return Constants.string("");
        } else if (call.arguments().stream().anyMatch(argument -> argument.type() instanceof ArrayType)) {
            return call.with(call.unify(call.arguments())).declared();
        }
        return call.mode().has(Mode.Option.CONCAT_BINARY_AS_STRING)
                ? call.declared(StringType.STRING)
                : call.declared();
    }

    @Scalar(
            names = "concat",
            types = {"string... -> string", "binary... -> binary"})
    static Kernel concat(Site site) {
        return (arguments, count, scratch) -> {
            BytesVector[] parts = flatten(arguments, scratch);
            TextWriter out = new TextWriter(count, scratch);
            for (int row = 0; row < count; row++) {
                for (BytesVector part : parts) {
                    out.append(part.data(), part.starts()[row], part.lengths()[row]);
                }
                out.endRow(row);
            }
            return out.build(null);
        };
    }

    private static BytesVector[] flatten(List<Vector> arguments, Scratch scratch) {
        BytesVector[] parts = new BytesVector[arguments.size()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = (BytesVector) Vectors.padded(arguments.get(i), scratch).flatten(scratch);
        }
        return parts;
    }

    @Scalar(
            names = "concat_ws",
            types = "string, string|array...",
            about = "Strings and arrays of strings, joined by the first argument. NULLs are left out.",
            example = "concat_ws('-', 'a', NULL, array('b', 'c')) => a-b-c")
    static Expression bindJoin(Binding call) {
        List<Expression> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            if (argument.type() instanceof ArrayType array && Types.isNested(array.element())) {
                throw call.unexpectedType(arguments.size(), "STRING or ARRAY<STRING>");
            }
            arguments.add(
                    argument.type() instanceof ArrayType
                            ? call.cast(argument, new ArrayType(StringType.STRING, true))
                            : argument);
        }
        return Binding.withNullable(
                call.with(arguments).declared(), call.argument(0).nullable());
    }

    @Scalar(names = "concat_ws", types = "string, string|array... -> string", nulls = Nulls.HANDLED)
    static Kernel join(Site site) {
        if (site.call().arguments().stream().noneMatch(argument -> argument.type() instanceof ArrayType)) {
            return Concatenation::joinStrings;
        }
        return (arguments, count, scratch) -> {
            Vector separators = arguments.getFirst();
            TextWriter out = new TextWriter(count, scratch);
            for (int row = 0; row < count; row++) {
                boolean started = false;
                for (int a = 1; a < arguments.size(); a++) {
                    Vector strings = arguments.get(a);
                    int from = row;
                    int to = strings.isNull(row) ? row : row + 1;
                    if (from < to && Vectors.entries(strings) instanceof ListVector lists) {
                        from = lists.starts()[Vectors.entryOf(strings, row)];
                        to = from + lists.lengths()[Vectors.entryOf(strings, row)];
                        strings = lists.elements();
                    }
                    for (int i = from; i < to; i++) {
                        if (!strings.isNull(i)) {
                            (started ? out.append(separators, row) : out).append(strings, i);
                            started = true;
                        }
                    }
                }
                out.endRow(row);
            }
            return out.build(Vectors.nulls(separators, scratch));
        };
    }

    private static Vector joinStrings(List<Vector> arguments, int count, Scratch scratch) {
        BytesVector[] parts = flatten(arguments, scratch);
        BytesVector separators = parts[0];
        TextWriter out = new TextWriter(count, scratch);
        for (int row = 0; row < count; row++) {
            // Nulls come at random, so they cut lengths to zero and take no branch.
            int started = 0;
            for (int i = 1; i < parts.length; i++) {
                BytesVector part = parts[i];
                long[] nulls = part.nulls();
                int present = nulls == null ? -1 : (int) (nulls[row >>> 6] >>> row & 1) - 1;
                out.append(
                        separators.data(), separators.starts()[row], separators.lengths()[row] & started & present);
                out.append(part.data(), part.starts()[row], part.lengths()[row] & present);
                started |= present;
            }
            out.endRow(row);
        }
        return out.build(separators.nulls());
    }
}
