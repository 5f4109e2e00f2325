package dev.vonk.functions.nested;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Merge;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Arrays that are made from the elements of others, whatever those are.
final class Reshaping {
    private Reshaping() {}

    @Scalar(names = "concat", types = "array, array... -> $1")
    static Kernel concat(Site site) {
        return (arguments, count, scratch) -> Lists.concat(Values.elementType(site.type()), arguments, count, scratch);
    }

    @Scalar(
            names = "reverse",
            types = "array -> $1",
            about = "The elements, or a string's characters, in the opposite order.",
            example = "reverse(array(1, 2)) => [2, 1]")
    static Kernel reverse(Site site) {
        return (arguments, count, scratch) -> {
            ListVector lists = Lists.packed(arguments.getFirst(), scratch);
            int[] sources = scratch.ints(lists.elements().size());
            for (int row = 0; row < count; row++) {
                for (int i = 0, last = Lists.end(lists, row) - 1; i < lists.lengths()[row]; i++) {
                    sources[last - i] = lists.starts()[row] + i;
                }
            }
            return Lists.over(
                    lists, lists.elements().take(sources, lists.elements().size(), scratch));
        };
    }

    @Scalar(
            names = "slice",
            types = "array|void, int, int",
            about = "Some elements from a position on, which counts from 1, or from the end if it is negative.",
            example = "slice(array(1, 2, 3, 4), -3, 2) => [2, 3]")
    static Expression bindSlice(Binding call) {
        return call.with(Operands.array(call, 0), call.argument(1), call.argument(2))
                .declared();
    }

    @Scalar(names = "slice", types = "array, int, int -> $1", fails = Fails.IN_ANY_MODE)
    static Kernel slice(Site site) {
        return (arguments, count, scratch) -> {
            ListVector lists = Lists.of(arguments.getFirst(), scratch);
            long[] positions = Lists.longs(arguments.get(1), scratch);
            long[] wanted = Lists.longs(arguments.get(2), scratch);
            int[] starts = scratch.ints(count);
            int[] lengths = scratch.ints(count);
            for (int row = 0; row < count; row++) {
                if (positions[row] == 0) {
                    throw new VonkException(
                            Kind.RUNTIME,
                            "INVALID_PARAMETER_VALUE.START",
                            "A slice cannot start at 0: the first element is 1.");
                } else if (wanted[row] < 0) {
                    throw new VonkException(
                            Kind.RUNTIME,
                            "INVALID_PARAMETER_VALUE.LENGTH",
                            "A slice cannot have the length " + wanted[row] + ".");
                }
                int length = lists.lengths()[row];
                long first = positions[row] > 0 ? positions[row] - 1 : length + positions[row];
                int skipped = first < 0 || first > length ? length : (int) first;
                starts[row] = lists.starts()[row] + skipped;
                lengths[row] = (int) Math.min(wanted[row], length - skipped);
            }
            return new ListVector(lists.elements(), starts, lengths, null, count);
        };
    }

    @Scalar(
            names = "flatten",
            types = "array",
            about = "The arrays of an array as one. NULL if one of them is.",
            example = "flatten(array(array(1), array(2, 3))) => [1, 2, 3]")
    static Expression bindFlatten(Binding call) {
        if (!(Operands.element(call.argument(0)) instanceof ArrayType inner)) {
            throw call.unexpectedType(0, "an array of arrays");
        }
        Call flat = call.declared(inner);
        return Binding.withNullable(flat, flat.nullable() || Operands.containsNull(call.argument(0)));
    }

    @Scalar(names = "flatten", types = "array -> array")
    static Kernel flatten(Site site) {
        return (arguments, count, scratch) -> {
            ListVector outer = Lists.packed(arguments.getFirst(), scratch);
            ListVector inner = Lists.packed(outer.elements(), scratch);
            int[] lengths = Vectors.zeros(count, scratch);
            long[] nulls = inner.nulls() == null ? null : scratch.bitmap(count);
            for (int row = 0; row < count; row++) {
                for (int i = outer.starts()[row], end = Lists.end(outer, row); i < end; i++) {
                    lengths[row] += inner.lengths()[i];
                    if (nulls != null && inner.isNull(i)) {
                        Bitmaps.set(nulls, row);
                    }
                }
            }
            int[] starts = scratch.ints(count);
            var _ = Lists.layOut(lengths, starts, count);
            return new ListVector(inner.elements(), starts, lengths, nulls, count);
        };
    }

    @Scalar(
            names = "array_compact",
            types = "array|void",
            about = "The array without its NULLs.",
            example = "array_compact(array(1, NULL)) => [1]")
    static Expression bindCompact(Binding call) {
        Expression array = Operands.array(call, 0);
        return call.with(array).declared(new ArrayType(Operands.element(array), false));
    }

    @Scalar(names = "array_compact", types = "array -> array")
    static Kernel compact(Site site) {
        return (arguments, _, scratch) -> {
            ListVector lists = Lists.packed(arguments.getFirst(), scratch);
            return Lists.keep(
                    lists,
                    Selection.notNull(
                            Vectors.nulls(lists.elements(), scratch),
                            lists.elements().size(),
                            scratch),
                    scratch);
        };
    }

    @Scalar(
            names = "array_repeat",
            types = "any, int",
            about = "An array that has the value so many times.",
            example = "array_repeat('a', 2) => [a, a]")
    static Expression bindRepeat(Binding call) {
        return new Binding(
                        "repeat_element", List.of(call.argument(1), Constructors.boxed(call.argument(0))), call.mode())
                .declared(new ArrayType(call.type(0), call.argument(0).nullable()));
    }

    @Scalar(names = "repeat_element", types = "int, struct -> array", fails = Fails.IN_ANY_MODE, internal = true)
    static Kernel repeat(Site site) {
        return (arguments, count, scratch) -> {
            long[] times = Lists.longs(arguments.getFirst(), scratch);
            int[] starts = scratch.ints(count);
            int[] lengths = scratch.ints(count);
            for (int row = 0; row < count; row++) {
                lengths[row] = (int) Math.max(0, times[row]);
            }
            int total = Lists.layOut(lengths, starts, count);
            int[] sources = scratch.ints(total);
            for (int row = 0; row < count; row++) {
                Arrays.fill(sources, starts[row], starts[row] + lengths[row], row);
            }
            return new ListVector(
                    Constructors.unboxed(arguments.getLast(), scratch).take(sources, total, scratch),
                    starts,
                    lengths,
                    null,
                    count);
        };
    }

    @Scalar(
            names = {"array_append", "array_prepend"},
            types = "array, any",
            about = "The array with one more element, at its end or its start.",
            example = "array_append(array(1), NULL) => [1, NULL]")
    static Expression bindAppend(Binding call) {
        return insert(call, Constants.integer(call.name().equals("array_append") ? -1 : 1), Fails.NEVER);
    }

    @Scalar(
            names = "array_insert",
            types = "array, any, any",
            about =
                    "The array with one more element, which gets the position given: from 1, or from the end if negative. NULLs fill any gap.",
            example = "array_insert(array(1), 3, 9) => [1, NULL, 9]")
    static Expression bindInsert(Binding call) {
        Operands.requirePosition(call);
        return insert(call, call.argument(1), Fails.IN_ANY_MODE);
    }

    private static Expression insert(Binding call, Expression position, Fails fails) {
        boolean before = call.mode().has(Mode.Option.INSERTS_BEFORE_NEGATIVE_INDEX);
        Expression array = call.argument(0);
        Expression value = call.arguments().getLast();
        DataType element = Operands.tightest(call, Operands.element(array), value.type(), "ARRAY_FUNCTION_DIFF_TYPES");
        List<Expression> operands = List.of(
                Operands.withElements(call, array, element),
                position,
                Constructors.boxed(call.cast(value, element)),
                new Literal(SimpleType.BOOLEAN, before));
        return new Binding("insert_element", operands, call.mode()).declared(new ArrayType(element, true), fails);
    }

    @Scalar(
            names = "insert_element",
            types = "array, int, struct, const boolean -> array",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static Kernel insertElement(Site site) {
        int shift = (Boolean) site.constant(3) ? 1 : 0;
        DataType element = Values.elementType(site.type());
        return (arguments, count, scratch) -> {
            ListVector lists = Lists.packed(arguments.getFirst(), scratch);
            long[] positions = Lists.longs(arguments.get(1), scratch);
            int[] starts = scratch.ints(count);
            int[] lengths = scratch.ints(count);
            for (int row = 0; row < count; row++) {
                if (positions[row] == 0) {
                    throw Lookups.positionZero();
                }
                lengths[row] = Lists.checkedSize(Math.max(
                        lists.lengths()[row] + 1, positions[row] > 0 ? positions[row] : shift - positions[row]));
            }
            int total = Lists.layOut(lengths, starts, count);
            int[] moved = scratch.ints(lists.elements().size());
            int[] inserted = scratch.ints(count);
            int gapCount = total - count - lists.elements().size();
            int[] gaps = scratch.ints(gapCount);
            for (int row = 0, gap = 0; row < count; row++) {
                int index = (int) (positions[row] > 0 ? positions[row] - 1 : lengths[row] + positions[row] - shift);
                int padding = lengths[row] - 1 - lists.lengths()[row];
                // A gap lies between the new element and the old ones.
                int firstGap = positions[row] > 0 ? lists.lengths()[row] : 1;
                for (int i = 0; i < padding; i++) {
                    gaps[gap++] = starts[row] + firstGap + i;
                }
                for (int i = 0; i < lists.lengths()[row]; i++) {
                    moved[lists.starts()[row] + i] = starts[row] + (i < index ? i : i + 1 + padding);
                }
                inserted[row] = starts[row] + index;
            }
            Merge elements = new Merge(element, total);
            elements.add(lists.elements(), moved);
            elements.add(Constructors.unboxed(arguments.get(2), scratch), inserted);
            if (gapCount > 0) {
                elements.add(ConstantVector.of(element, null, gapCount), gaps);
            }
            return new ListVector(elements.build(scratch), starts, lengths, null, count);
        };
    }

    @Scalar(
            names = "arrays_zip",
            types = "array|void...",
            about = "A struct for each position, with the arrays' elements there, or NULL where an array has ended.",
            example = "arrays_zip(array(1, 2), array('a')) => [{1, a}, {2, NULL}]")
    static Expression bindZip(Binding call) {
        List<Expression> arrays = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < call.count(); i++) {
            arrays.add(Operands.array(call, i));
            fields.add(new Field(String.valueOf(i), Operands.element(arrays.getLast()), true));
        }
        return call.with(arrays).declared(new ArrayType(new StructType(fields), false));
    }

    @Scalar(names = "arrays_zip", types = "array... -> array")
    static Kernel zip(Site site) {
        List<DataType> elements = ((StructType) Values.elementType(site.type())).types();
        return (arguments, count, scratch) -> Lists.zip(elements, arguments, count, scratch);
    }

    @Scalar(
            names = "array_join",
            types = {"array|void, string", "array|void, string, string"},
            about =
                    "The elements as one string, with a separator between them. NULLs are left out, unless a third argument stands in for them.",
            example = "array_join(array('a', NULL, 'b'), '-', '?') => a-?-b")
    static Expression bindJoin(Binding call) {
        List<Expression> arguments = new ArrayList<>(call.arguments());
        Expression array = Operands.array(call, 0);
        if (Types.isNested(Operands.element(array))) {
            throw call.unexpectedType(0, "ARRAY<STRING>");
        }
        arguments.set(
                0,
                Operands.element(array) instanceof StringType
                        ? array
                        : Operands.withElements(call, array, StringType.STRING));
        return call.with(arguments).declared(Operands.element(arguments.getFirst()));
    }

    @Scalar(
            names = "array_join",
            types = {"array, string -> string", "array, string, string -> string"})
    static Kernel join(Site site) {
        return (arguments, count, scratch) -> {
            ListVector lists = Lists.of(arguments.getFirst(), scratch);
            TextWriter out = new TextWriter(count, scratch);
            for (int row = 0; row < count; row++) {
                boolean started = false;
                for (int i = lists.starts()[row], end = Lists.end(lists, row); i < end; i++) {
                    boolean isNull = lists.elements().isNull(i);
                    if (!isNull || arguments.size() > 2) {
                        if (started) {
                            out.append(arguments.get(1), row);
                        }
                        out.append(isNull ? arguments.getLast() : lists.elements(), isNull ? row : i);
                        started = true;
                    }
                }
                out.endRow(row);
            }
            return out.build(null);
        };
    }
}
