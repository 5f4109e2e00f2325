package dev.vonk.functions.nested;

import dev.vonk.data.Values;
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
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.Functions;
import dev.vonk.functions.collation.Collations;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/// Making maps and taking them apart.
public final class Maps {
    private Maps() {}

    @Scalar(
            names = "map",
            types = "any...",
            about = "A map from keys and values in turn.",
            example = "map(1, 'a', 2, 'b') => {1 -> a, 2 -> b}")
    static Expression bindMap(Binding call) {
        if (call.count() % 2 != 0) {
            throw call.wrongCount("even");
        }
        return call.call(
                "map_from_arrays",
                everyOther(call, 0, "CREATE_MAP_KEY_DIFF_TYPES"),
                everyOther(call, 1, "CREATE_MAP_VALUE_DIFF_TYPES"));
    }

    private static Expression everyOther(Binding call, int first, String condition) {
        List<Expression> values = IntStream.range(0, call.count() / 2)
                .mapToObj(i -> call.argument(2 * i + first))
                .toList();
        if (Coercion.commonType(values.stream().map(Expression::type).toList(), call.mode())
                .isEmpty()) {
            throw call.mismatch(condition, "the " + (first == 0 ? "keys" : "values") + " have no type in common");
        }
        return Functions.bind("array", values, call.mode());
    }

    @Scalar(
            names = "map_from_arrays",
            types = "array|void, array|void",
            about = "A map from an array of keys and one of values.",
            example = "map_from_arrays(array(1), array('a')) => {1 -> a}")
    static Expression bindFromArrays(Binding call) {
        Expression keys = Operands.array(call, 0);
        Expression values = Operands.array(call, 1);
        return call.with(keys, values)
                .declared(type(call, Operands.element(keys), Operands.element(values), Operands.containsNull(values)));
    }

    @Scalar(names = "map_from_arrays", types = "array, array -> map", fails = Fails.IN_ANY_MODE, readsMode = true)
    static Kernel fromArrays(Site site) {
        return (arguments, count, scratch) -> {
            ListVector keys = Lists.packed(arguments.getFirst(), scratch);
            ListVector values = Lists.packed(arguments.getLast(), scratch);
            int row = Arrays.mismatch(keys.lengths(), 0, count, values.lengths(), 0, count);
            if (row >= 0) {
                throw new VonkException(
                        Kind.RUNTIME,
                        "MAP_KEY_VALUE_DIFF_SIZES",
                        "A map cannot be made from " + keys.lengths()[row] + " keys and " + values.lengths()[row]
                                + " values.");
            }
            return build(site, keys, values.elements(), scratch);
        };
    }

    @Scalar(
            names = "map_from_entries",
            types = "array",
            about = "A map from an array of (key, value) structs. NULL if one of them is.",
            example = "map_from_entries(array((1, 'a'))) => {1 -> a}")
    static Expression bindFromEntries(Binding call) {
        if (!(Operands.element(call.argument(0)) instanceof StructType(List<Field> fields)) || fields.size() != 2) {
            throw call.unexpectedType(0, "an array of structs with two fields");
        }
        Call map = call.declared(type(
                call,
                fields.getFirst().type(),
                fields.getLast().type(),
                fields.getLast().nullable()));
        return Binding.withNullable(map, map.nullable() || Operands.containsNull(call.argument(0)));
    }

    @Scalar(names = "map_from_entries", types = "array -> map", fails = Fails.IN_ANY_MODE, readsMode = true)
    static Kernel fromEntries(Site site) {
        return (arguments, count, scratch) -> {
            ListVector entries = Lists.of(arguments.getFirst(), scratch);
            long[] nulls = null;
            for (int row = 0; row < count; row++) {
                if (Lookups.hasNull(entries, row)) {
                    nulls = nulls == null ? scratch.bitmap(count) : nulls;
                    Bitmaps.set(nulls, row);
                }
            }
            return build(site, Lists.packed(entries.withNulls(nulls), scratch), scratch);
        };
    }

    @Scalar(
            names = "map_concat",
            types = "any...",
            about = "The entries of all the maps.",
            example = "map_concat(map(1, 'a'), map(2, 'b')) => {1 -> a, 2 -> b}")
    static Expression bindConcat(Binding call) {
        if (call.count() == 0) {
            return new Literal(new MapType(StringType.STRING, StringType.STRING, true), List.of());
        } else if (!call.arguments().stream().allMatch(map -> map.type() instanceof MapType)) {
            throw call.mismatch("MAP_CONCAT_DIFF_TYPES", "all must be maps");
        }
        return call.with(call.unify(call.arguments())).declared();
    }

    @Scalar(names = "map_concat", types = "map, map... -> $1", fails = Fails.IN_ANY_MODE, readsMode = true)
    static Kernel concat(Site site) {
        return (arguments, count, scratch) ->
                build(site, Lists.concat(Values.elementType(site.type()), arguments, count, scratch), scratch);
    }

    @Scalar(
            names = "str_to_map",
            types = {"string", "string, string", "string, string, string"},
            about =
                    "A map from text, which one pattern (a comma) splits into entries and another (a colon) into keys and values.",
            example = "str_to_map('a:1,b') => {a -> 1, b -> NULL}")
    static Expression bindFromText(Binding call) {
        String split = Collations.isCollated(call.type(0)) ? "collated_split" : "split";
        Expression pairs =
                call.call(split, call.argument(0), call.count() > 1 ? call.argument(1) : Constants.string(","));
        Expression colon = call.count() > 2 ? call.argument(2) : Constants.string(":");
        Expression halves = mapEach(call, pairs, pair -> call.call(split, pair, colon, Constants.integer(2)));
        Expression entries = mapEach(
                call,
                halves,
                pair -> call.call(
                        "struct",
                        call.call("get", pair, Constants.integer(0)),
                        call.call("get", pair, Constants.integer(1))));
        Expression map = call.call("map_from_entries", entries);
        return colon.nullable() ? call.call("when", call.call(Call.IS_NOT_NULL, colon), map) : map;
    }

    private static Expression mapEach(Binding call, Expression array, UnaryOperator<Expression> change) {
        Column element = Column.fresh("element", Operands.element(array), Operands.containsNull(array));
        return call.call("transform", array, new Lambda(List.of(element), change.apply(element)));
    }

    @Scalar(
            names = {"map_keys", "map_values"},
            types = "map|void",
            about = "The keys, or the values, as an array.",
            example = "map_keys(map(1, 'a')) => [1]")
    static Expression bindSide(Binding call) {
        Expression map = Operands.map(call, 0);
        MapType type = (MapType) map.type();
        return call.with(map).declared(new ArrayType(call.name().equals("map_keys") ? type.key() : type.value(), true));
    }

    @Scalar(
            names = {"map_keys", "map_values"},
            types = "map -> array")
    static Kernel side(Site site) {
        int side = site.call().function().equals("map_keys") ? 0 : 1;
        return (arguments, _, scratch) -> {
            ListVector maps = Lists.of(arguments.getFirst(), scratch);
            return Lists.over(maps, Lists.keysAndValues(maps, scratch).get(side));
        };
    }

    @Scalar(
            names = "map_entries",
            types = "map|void",
            about = "The entries as an array of (key, value) structs.",
            example = "map_entries(map(1, 'a')) => [{1, a}]")
    static Expression bindEntries(Binding call) {
        Expression map = Operands.map(call, 0);
        return call.with(map).declared(new ArrayType(Operands.element(map), false));
    }

    @Scalar(names = "map_entries", types = "map -> array")
    static Kernel entries(Site site) {
        return Kernel.IDENTITY;
    }

    /// The type of a map that is being made.
    public static MapType type(Binding call, DataType key, DataType value, boolean valueContainsNull) {
        if (Types.holdsMap(key) || Types.contains(key, SimpleType.VARIANT)) {
            throw call.mismatch("INVALID_MAP_KEY_TYPE", "a key cannot be, or hold, a map or a variant");
        }
        return new MapType(key, value, valueContainsNull);
    }

    private static ListVector build(Site site, ListVector packedEntries, Scratch scratch) {
        List<Vector> entries = Lists.keysAndValues(packedEntries, scratch);
        return build(site, Lists.over(packedEntries, entries.getFirst()), entries.getLast(), scratch);
    }

    /// Maps of the site's type, from packed lists of keys with a value for each. The site's mode tells whether a
    /// key that repeats is an error, or keeps its first place and gets its last value.
    public static ListVector build(Site site, ListVector keys, Vector values, Scratch scratch) {
        DataType type = ((MapType) site.type()).key();
        int size = keys.elements().size();
        if (!Selection.notNull(Vectors.nulls(keys.elements(), scratch), size, scratch)
                .isAll(size)) {
            throw new VonkException(Kind.RUNTIME, "NULL_MAP_KEY", "The key of a map cannot be NULL.");
        }
        boolean zerosDiffer = type.isFloating() && site.mode().has(Mode.Option.MAP_KEYS_KEEP_SIGN);
        Vector normal =
                type.isFloating() && !zerosDiffer ? withoutNegativeZero(keys.elements(), scratch) : keys.elements();
        int[] firsts = Elements.firstEquals(type, keys, zerosDiffer, scratch);
        int repeated = Arrays.mismatch(firsts, 0, size, Selection.all(size).rows(), 0, size);
        if (repeated < 0) {
            return Lists.over(keys, new StructVector(List.of(normal, values), null, size));
        } else if (!site.mode().has(Mode.Option.LAST_MAP_KEY_WINS)) {
            Expression key = new Literal(type, Values.get(type, normal, repeated));
            throw new VonkException(
                    Kind.RUNTIME,
                    "DUPLICATED_MAP_KEY",
                    "A map has the key " + Evaluator.constant(Functions.cast(key, StringType.STRING, site.mode()))
                            + " twice. To keep the last value, set spark.sql.mapKeyDedupPolicy to LAST_WIN.");
        }
        int[] lasts = scratch.ints(size);
        for (int i = 0; i < size; i++) {
            lasts[i] = i;
            lasts[firsts[i]] = i;
        }
        Vector entries = new StructVector(List.of(normal, values.take(lasts, size, scratch)), null, size);
        return Lists.keep(Lists.over(keys, entries), Elements.distinct(firsts, size, scratch), scratch);
    }

    private static Vector withoutNegativeZero(Vector doubles, Scratch scratch) {
        long[] bits = Lists.longs(doubles, scratch);
        long[] normal = scratch.longs(doubles.size());
        for (int i = 0; i < doubles.size(); i++) {
            normal[i] = bits[i] == Long.MIN_VALUE ? 0 : bits[i];
        }
        return new LongVector(normal, null, doubles.size());
    }
}
