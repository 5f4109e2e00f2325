package dev.vonk.functions.lambda;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.cast.CastRules;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Lambda;
import java.util.List;

/// What the analyzer must know of a function that takes lambdas before it can resolve their bodies. Such a function's
/// other arguments, its values, come first.
public final class HigherOrder {
    private static final Field INDEX = new Field("index", SimpleType.INT, false);

    private HigherOrder() {}

    /// How many values the function takes, or 0 if it takes no lambda.
    public static int valueCount(String name) {
        return switch (name) {
            case "transform",
                    "filter",
                    "exists",
                    "forall",
                    "array_sort",
                    "map_filter",
                    "transform_keys",
                    "transform_values" -> 1;
            case "aggregate", "reduce", "zip_with", "map_zip_with" -> 2;
            default -> 0;
        };
    }

    /// The parameters of the lambda that comes after the arguments of `call`.
    ///
    /// @param written how many the lambda has, which tells whether it wants one that is optional
    public static List<Field> parameters(Binding call, int written) {
        return switch (call.name()) {
            case "transform", "filter" -> written == 2 ? List.of(element(call, 0), INDEX) : List.of(element(call, 0));
            case "exists", "forall" -> List.of(element(call, 0));
            case "array_sort" -> List.of(element(call, 0), element(call, 0));
            case "zip_with" ->
                List.of(
                        nullable(element(call, 0).type()),
                        nullable(element(call, 1).type()));
            case "aggregate", "reduce" -> {
                Field state = nullable(Folding.stateType(call.type(1)));
                yield call.count() == 2 ? List.of(state, element(call, 0)) : List.of(state);
            }
            case "map_zip_with" ->
                List.of(
                        new Field("key", commonKey(call), false),
                        nullable(map(call, 0).value()),
                        nullable(map(call, 1).value()));
            default -> map(call, 0).entry().fields();
        };
    }

    static DataType commonKey(Binding call) {
        DataType left = map(call, 0).key();
        DataType right = map(call, 1).key();
        DataType key = Coercion.wider(left, right, call.mode(), true);
        if (key == null || CastRules.mayGiveNull(left, key) || CastRules.mayGiveNull(right, key)) {
            throw call.mismatch("MAP_ZIP_WITH_DIFF_TYPES", "the keys have no type in common");
        }
        return key;
    }

    /// The last argument, which is a lambda.
    static Expression body(Binding call) {
        return ((Lambda) call.arguments().getLast()).body();
    }

    /// The call, with a last argument that gives a boolean.
    static Binding withPredicate(Binding call) {
        Lambda lambda = (Lambda) call.argument(1);
        if (lambda.type() != SimpleType.BOOLEAN && lambda.type() != SimpleType.NULL) {
            throw call.unexpectedType(1, "a lambda that gives BOOLEAN");
        }
        return call.with(
                call.argument(0), new Lambda(lambda.parameters(), call.cast(lambda.body(), SimpleType.BOOLEAN)));
    }

    private static Field element(Binding call, int position) {
        if (!(call.type(position) instanceof ArrayType array)) {
            throw call.unexpectedType(position, "ARRAY");
        }
        return Types.members(array).getFirst();
    }

    private static MapType map(Binding call, int position) {
        if (!(call.type(position) instanceof MapType map)) {
            throw call.unexpectedType(position, "MAP");
        }
        return map;
    }

    private static Field nullable(DataType type) {
        return new Field("value", type, true);
    }
}
