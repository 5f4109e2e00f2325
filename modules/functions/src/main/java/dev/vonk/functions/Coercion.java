package dev.vonk.functions;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.cast.CastRules;
import dev.vonk.functions.type.DecimalTypes;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Spark's rules for bringing values of different types together.
public final class Coercion {
    private Coercion() {}

    /// The type that all of `types` widen to, as in UNION, CASE and IN.
    public static Optional<DataType> commonType(List<DataType> types, Mode mode) {
        // With ANSI off, a string brings together types that have nothing in common without it, so it goes first.
        DataType common = SimpleType.NULL;
        for (DataType type : types) {
            common = !mode.ansi() && type instanceof StringType ? type : common;
        }
        for (int i = 0; common != null && i < types.size(); i++) {
            common = wider(common, types.get(i), mode, true);
        }
        return Optional.ofNullable(common);
    }

    /// The type of a column of VALUES. Strings mix with nothing there, and ANSI mode makes no difference.
    public static Optional<DataType> inlineType(List<DataType> types, Mode mode) {
        Mode lenient = mode.withoutAnsi();
        DataType common = SimpleType.NULL;
        for (int i = 0; common != null && i < types.size(); i++) {
            common = wider(common, types.get(i), lenient, false);
        }
        return Optional.ofNullable(common);
    }

    /// The type that both widen to, if there is one.
    ///
    /// @param promotesStrings whether a string and another type have one
    public static @Nullable DataType wider(DataType left, DataType right, Mode mode, boolean promotesStrings) {
        if (left.equals(right) || right == SimpleType.NULL) {
            return left;
        } else if (left == SimpleType.NULL) {
            return right;
        } else if (left.isNumeric() && right.isNumeric()) {
            return widerNumber(left, right, mode);
        } else if (Types.isDateTime(left) && Types.isDateTime(right)) {
            return left == SimpleType.TIMESTAMP || right == SimpleType.TIMESTAMP
                    ? SimpleType.TIMESTAMP
                    : SimpleType.TIMESTAMP_NTZ;
        } else if (left instanceof StringType || right instanceof StringType) {
            if (!promotesStrings) {
                return null;
            }
            return left instanceof StringType ? withString(left, right, mode) : withString(right, left, mode);
        } else if (left instanceof IntervalType a && right instanceof IntervalType b) {
            return a.countsMonths() != b.countsMonths()
                    ? null
                    : new IntervalType(
                            a.start().compareTo(b.start()) < 0 ? a.start() : b.start(),
                            a.end().compareTo(b.end()) > 0 ? a.end() : b.end());
        }
        return widerNested(left, right, mode, promotesStrings);
    }

    private static DataType widerNumber(DataType left, DataType right, Mode mode) {
        if (left instanceof SimpleType a && right instanceof SimpleType b) {
            SimpleType wider = a.compareTo(b) > 0 ? a : b;
            return wider == SimpleType.FLOAT && mode.ansi() ? SimpleType.DOUBLE : wider;
        }
        return left.isFloating() || right.isFloating()
                ? SimpleType.DOUBLE
                : DecimalTypes.wider(DecimalTypes.holding(left), DecimalTypes.holding(right), mode);
    }

    private static @Nullable DataType withString(DataType string, DataType other, Mode mode) {
        if (other instanceof StringType || Types.isNested(other)) {
            return null;
        } else if (!mode.ansi()) {
            return other == SimpleType.BOOLEAN || other == SimpleType.BINARY ? null : string;
        } else if (other.isNumeric()) {
            return other.isIntegral() ? SimpleType.LONG : SimpleType.DOUBLE;
        }
        return other instanceof IntervalType || other == SimpleType.CALENDAR_INTERVAL ? null : other;
    }

    private static @Nullable DataType widerNested(DataType left, DataType right, Mode mode, boolean promotesStrings) {
        List<Field> lefts = Types.members(left);
        List<Field> rights = Types.members(right);
        if (!Types.isNested(left) || left.getClass() != right.getClass() || lefts.size() != rights.size()) {
            return null;
        }
        List<Field> members = new ArrayList<>();
        for (int i = 0; i < lefts.size(); i++) {
            Field a = lefts.get(i);
            Field b = rights.get(i);
            DataType type = wider(a.type(), b.type(), mode, promotesStrings);
            if (type == null || !a.name().equalsIgnoreCase(b.name())) {
                return null;
            }
            boolean mayBecomeNull = CastRules.mayGiveNull(a.type(), type) || CastRules.mayGiveNull(b.type(), type);
            members.add(new Field(a.name(), type, a.nullable() || b.nullable() || mayBecomeNull));
        }
        if (left instanceof MapType) {
            Field value = members.getLast();
            return members.getFirst().nullable()
                    ? null
                    : new MapType(members.getFirst().type(), value.type(), value.nullable());
        }
        return left instanceof ArrayType
                ? new ArrayType(members.getFirst().type(), members.getFirst().nullable())
                : new StructType(members);
    }
}
