package dev.vonk.functions.nested;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Ordering;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.List;

/// A member of a struct, an element of an array, or the value for a key of a map.
public final class Extraction {
    private Extraction() {}

    public static Expression bind(Expression base, Expression key, boolean caseSensitive, Mode mode) {
        Binding call = new Binding("extract_value", List.of(base, key), mode);
        DataType type = base.type();
        if (type instanceof StructType struct) {
            int position = position(struct, key, caseSensitive);
            Field field = struct.fields().get(position);
            Call member =
                    new Binding("get_field", List.of(base, Constants.integer(position)), mode).declared(field.type());
            return Binding.withNullable(member, base.nullable() || field.nullable());
        } else if (type instanceof ArrayType(StructType struct, boolean containsNull)
                && key instanceof Literal(StringType _, var _)) {
            int position = position(struct, key, caseSensitive);
            Field field = struct.fields().get(position);
            return new Binding("get_fields", List.of(base, Constants.integer(position)), mode)
                    .declared(new ArrayType(field.type(), containsNull || field.nullable()));
        } else if (type instanceof ArrayType array) {
            if (!key.type().isIntegral() && key.type() != SimpleType.NULL) {
                throw call.unexpectedType(1, "an integer");
            }
            return new Binding("get_element", List.of(base, key), mode).declared(array.element());
        } else if (type instanceof MapType map) {
            // A literal takes the collation of the keys.
            boolean adapts = key instanceof Literal(StringType _, var _) && map.key() instanceof StringType;
            if (!adapts
                    && !Types.haveSameShape(key.type(), map.key())
                    && Coercion.wider(key.type(), map.key(), mode, true) == null) {
                throw call.unexpectedType(1, map.key().sql());
            }
            return new Binding("get_value", List.of(base, call.cast(key, map.key())), mode).declared(map.value());
        }
        throw VonkException.analysis(
                "INVALID_EXTRACT_BASE_FIELD_TYPE",
                "Only a struct, an array or a map has members, and this is " + type.sql() + ".");
    }

    static int position(StructType struct, Expression key, boolean caseSensitive) {
        if (!(key instanceof Literal(StringType _, Bytes written))) {
            throw VonkException.analysis(
                    "INVALID_EXTRACT_FIELD_TYPE", "A struct's field must be named by a string literal.");
        }
        String name = written.toString();
        int found = -1;
        for (int i = 0; i < struct.fields().size(); i++) {
            String candidate = struct.fields().get(i).name();
            if (caseSensitive ? candidate.equals(name) : candidate.equalsIgnoreCase(name)) {
                if (found >= 0) {
                    throw VonkException.analysis(
                            "AMBIGUOUS_REFERENCE_TO_FIELDS", "The struct has several fields named `" + name + "`.");
                }
                found = i;
            }
        }
        if (found < 0) {
            throw VonkException.analysis(
                    "FIELD_NOT_FOUND",
                    "The struct has no field `" + name + "`." + Suggestions.didYouMean(name, struct.names()));
        }
        return found;
    }

    @Scalar(names = "get_field", types = "struct, const int -> any", nulls = Nulls.STRICT_AND_MORE, internal = true)
    static Kernel field(Site site) {
        int position = ((Long) site.constant(1)).intValue();
        return (arguments, _, scratch) -> member(arguments.getFirst(), position, scratch);
    }

    @Scalar(names = "get_fields", types = "array, const int -> array", internal = true)
    static Kernel fieldOfEach(Site site) {
        int position = ((Long) site.constant(1)).intValue();
        return (arguments, count, scratch) -> {
            ListVector lists = Lists.packed(arguments.getFirst(), scratch);
            return new ListVector(
                    member(lists.elements(), position, scratch), lists.starts(), lists.lengths(), null, count);
        };
    }

    private static Vector member(Vector vector, int position, Scratch scratch) {
        StructVector structs = (StructVector) vector.flatten(scratch);
        return Vectors.addNulls(structs.fields().get(position), structs.nulls(), scratch);
    }

    @Scalar(
            names = "get_element",
            types = "array, integral -> any",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE,
            internal = true)
    static Kernel element(Site site) {
        return (arguments, count, scratch) -> {
            ListVector lists = (ListVector) arguments.getFirst().flatten(scratch);
            long[] indexes = ((LongVector) arguments.getLast().flatten(scratch)).values();
            int[] sources = scratch.ints(count);
            for (int row = 0; row < count; row++) {
                boolean exists = indexes[row] >= 0 && indexes[row] < lists.lengths()[row];
                if (!exists && site.mode().ansi()) {
                    throw new VonkException(
                            Kind.INDEX_OUT_OF_BOUNDS,
                            "INVALID_ARRAY_INDEX",
                            "An array of length " + lists.lengths()[row] + " has no index " + indexes[row]
                                    + ". Indexes start at 0.");
                }
                sources[row] = exists ? lists.starts()[row] + (int) indexes[row] : -1;
            }
            return Lists.pick(site.type(), lists.elements(), sources, count, scratch);
        };
    }

    @Scalar(names = "get_value", types = "map, any -> any", nulls = Nulls.STRICT_AND_MORE, internal = true)
    static Kernel value(Site site) {
        Ordering keyOrder = Ordering.of(site.type(1));
        return (arguments, count, scratch) -> {
            ListVector maps = Lists.of(arguments.getFirst(), scratch);
            List<Vector> entries = Lists.keysAndValues(maps, scratch);
            long[] positions =
                    Lookups.positions(Lists.over(maps, entries.getFirst()), arguments.getLast(), keyOrder, scratch);
            int[] sources = scratch.ints(count);
            for (int row = 0; row < count; row++) {
                sources[row] = positions[row] == 0 ? -1 : maps.starts()[row] + (int) positions[row] - 1;
            }
            return Lists.pick(site.type(), entries.getLast(), sources, count, scratch);
        };
    }
}
