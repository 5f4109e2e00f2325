package dev.vonk.functions.collation;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;

/// Collations in types and in expressions: the keys that values are compared by, `collate` and `collation`.
public final class Collations {
    static final String COLLATE = "collate";

    private Collations() {}

    /// Whether a string anywhere in the type compares otherwise than by its bytes.
    public static boolean isCollated(DataType type) {
        for (Field member : Types.members(type)) {
            if (isCollated(member.type())) {
                return true;
            }
        }
        return type instanceof StringType string && !string.collation().isBinary();
    }

    /// The type with `replacement` for each string in it.
    static DataType withStrings(DataType type, DataType replacement) {
        return type instanceof StringType
                ? replacement
                : withMembers(
                        type,
                        Types.members(type).stream()
                                .map(member -> withStrings(member.type(), replacement))
                                .toList());
    }

    /// The type with other types for its [Types#members].
    static DataType withMembers(DataType type, List<DataType> members) {
        return switch (type) {
            case ArrayType array -> new ArrayType(members.getFirst(), array.containsNull());
            case MapType map -> new MapType(members.getFirst(), members.getLast(), map.valueContainsNull());
            case StructType struct -> {
                List<Field> fields = new ArrayList<>();
                for (Field field : struct.fields()) {
                    fields.add(new Field(field.name(), members.get(fields.size()), field.nullable(), field.metadata()));
                }
                yield new StructType(fields);
            }
            default -> type;
        };
    }

    /// What to compare in the place of `value`. Comparisons are bound on these keys, so neither the optimizer nor
    /// a scan's statistics ever take a collated string for one in binary order.
    public static Expression keyOf(Expression value) {
        if (!isCollated(value.type())) {
            return value;
        }
        Expression key = new Binding("collation_key", List.of(value), Mode.NEUTRAL)
                .declared(withStrings(value.type(), SimpleType.BINARY));
        return value instanceof Literal ? Constants.fold(key) : key;
    }

    @Scalar(names = "collation_key", types = "any -> any", internal = true)
    static Kernel key(Site site) {
        return (arguments, _, scratch) -> SortKeys.replaceIn(site.type(0), arguments.getFirst(), scratch);
    }

    @Scalar(
            names = COLLATE,
            types = "any, any",
            about = "The string under a collation, which then overrules that of any other string it meets.",
            example = "'a' COLLATE UTF8_LCASE = 'A' => true")
    static Expression bindCollate(Binding call) {
        if (!(call.type(0) instanceof StringType) && call.type(0) != SimpleType.NULL) {
            throw call.unexpectedType(0, "STRING");
        } else if (!(call.type(1) instanceof StringType) || !Constants.isFoldable(call.argument(1))) {
            throw VonkException.analysis("NON_FOLDABLE_ARGUMENT", "The name of a collation must be a constant string.");
        }
        return call.with(call.argument(0))
                .declared(new StringType(Collation.named(
                        String.valueOf(Constants.fold(call.argument(1)).value()))));
    }

    @Scalar(names = COLLATE, types = "string -> string")
    static Kernel collate(Site site) {
        return Kernel.IDENTITY;
    }

    @Scalar(
            names = "collation",
            types = "string",
            about = "The full name of a string's collation.",
            example = "collation('a') => SYSTEM.BUILTIN.UTF8_BINARY")
    static Expression collation(Binding call) {
        Collation collation = ((StringType) call.type(0)).collation();
        return Constants.string(
                (collation.equals(Collation.INDETERMINATE) ? "" : "SYSTEM.BUILTIN.") + collation.name());
    }
}
