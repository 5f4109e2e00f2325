package dev.vonk.functions.aggregate;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.plan.expression.Expression;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// For summaries that work on doubles and answer in the type of their input.
record AsDouble(DataType type) {
    /// The first argument as a double, or as it is if it is a time or an interval.
    static Expression bind(Binding use) {
        return isTemporal(use.type(0)) ? use.arguments().getFirst() : use.as(0, SimpleType.DOUBLE);
    }

    static DataType resultType(Binding use) {
        return isTemporal(use.type(0)) ? use.type(0) : use.number(0).type();
    }

    private static boolean isTemporal(DataType type) {
        return type.layout() == Layout.LONG
                && !type.isNumeric()
                && type != SimpleType.BOOLEAN
                && type != SimpleType.NULL;
    }

    double read(FlatVector values, int row) {
        long entry = ((LongVector) values).values()[row];
        return type.isNumeric() ? Double.longBitsToDouble(entry) : (double) entry;
    }

    Object boxed(double value) {
        if (type instanceof DecimalType decimal) {
            return BigDecimal.valueOf(value).setScale(decimal.scale(), RoundingMode.HALF_UP);
        } else if (type.isFloating()) {
            return type == SimpleType.FLOAT ? (double) (float) value : value;
        }
        return (long) value;
    }
}
