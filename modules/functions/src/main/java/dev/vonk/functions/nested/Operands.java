package dev.vonk.functions.nested;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.cast.CastRules;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import java.util.stream.IntStream;

/// How the binders of collection functions check and widen their arguments.
public final class Operands {
    private Operands() {}

    /// An argument declared `array|void`, where a bare NULL counts as an array.
    static Expression array(Binding call, int position) {
        return call.type(position) == SimpleType.NULL
                ? call.cast(call.argument(position), new ArrayType(SimpleType.NULL, true))
                : call.argument(position);
    }

    /// An argument declared `map|void`, where a bare NULL counts as a map.
    static Expression map(Binding call, int position) {
        return call.type(position) == SimpleType.NULL
                ? call.cast(call.argument(position), new MapType(SimpleType.NULL, SimpleType.NULL, true))
                : call.argument(position);
    }

    public static DataType element(Expression collection) {
        return Values.elementType(collection.type());
    }

    public static boolean containsNull(Expression array) {
        return ((ArrayType) array.type()).containsNull();
    }

    static Expression withElements(Binding call, Expression array, DataType element) {
        return call.cast(
                array, new ArrayType(element, containsNull(array) || CastRules.mayGiveNull(element(array), element)));
    }

    public static Expression withKeys(Binding call, Expression map, DataType key) {
        MapType type = (MapType) map.type();
        return call.cast(map, new MapType(key, type.value(), type.valueContainsNull()));
    }

    /// The second argument is a position in an array, which Spark does not narrow or parse.
    static void requirePosition(Binding call) {
        if (call.type(1) == SimpleType.LONG || !(call.type(1).isIntegral() || call.type(1) == SimpleType.NULL)) {
            throw call.unexpectedType(1, "INT");
        }
    }

    public static void requireOrdered(Binding call, DataType type) {
        if (!Types.isOrdered(type)) {
            throw call.mismatch("INVALID_ORDERING_TYPE", "values of " + type.sql() + " cannot be compared");
        }
    }

    /// The type that both widen to, where a string never becomes something else.
    static DataType wider(Binding call, DataType left, DataType right, String condition) {
        DataType wider = Coercion.wider(left, right, call.mode().withoutAnsi(), false);
        if (wider == null) {
            throw differ(call, left, right, condition);
        }
        return wider;
    }

    /// As [#wider], where a decimal also stays the decimal that it is.
    static DataType tightest(Binding call, DataType left, DataType right, String condition) {
        DataType wider = wider(call, left, right, condition);
        if (!keepsDecimals(left, right, wider)) {
            throw differ(call, left, right, condition);
        }
        return wider;
    }

    private static boolean keepsDecimals(DataType left, DataType right, DataType wider) {
        if (!Types.isNested(left) || !Types.isNested(right)) {
            return (!(left instanceof DecimalType) || left.equals(wider))
                    && (!(right instanceof DecimalType) || right.equals(wider));
        }
        return IntStream.range(0, Types.members(wider).size())
                .allMatch(i -> keepsDecimals(
                        Types.members(left).get(i).type(),
                        Types.members(right).get(i).type(),
                        Types.members(wider).get(i).type()));
    }

    private static VonkException differ(Binding call, DataType left, DataType right, String condition) {
        return call.mismatch(condition, left.sql() + " and " + right.sql() + " do not go together without a cast");
    }
}
