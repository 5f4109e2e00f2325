package dev.vonk.planner.analyzer;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.collation.CollationRules;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;

/// The DEFAULT COLLATION of a table or a view: that of the strings in its definition which name none.
public record DefaultCollation(Collation collation) {
    public static final DefaultCollation NONE = new DefaultCollation(Collation.UTF8_BINARY);

    /// A type as the parser built it, which gives the one shared instance for a STRING with no COLLATE.
    public DataType apply(DataType type) {
        return switch (type) {
            case DataType _ when collation.isBinary() -> type;
            case ArrayType array -> new ArrayType(apply(array.element()), array.containsNull());
            case MapType map -> new MapType(apply(map.key()), apply(map.value()), map.valueContainsNull());
            case StructType struct ->
                new StructType(struct.fields().stream()
                        .map(field -> new Field(field.name(), apply(field.type()), field.nullable(), field.metadata()))
                        .toList());
            default -> type == StringType.STRING ? new StringType(collation) : type;
        };
    }

    /// A function that makes a new string, as `hex(1)` and `date_format` do, gives it this collation too.
    Expression apply(Expression result, Mode mode) {
        boolean madeAnew = !collation.isBinary()
                && result.type().equals(StringType.STRING)
                && result instanceof Call call
                && call.arguments().stream()
                        .map(Expression::type)
                        .noneMatch(type -> Types.isNested(type)
                                || (type instanceof StringType && CollationRules.passesCollationOn(call.function())));
        return madeAnew ? Functions.cast(result, new StringType(collation), mode) : result;
    }
}
