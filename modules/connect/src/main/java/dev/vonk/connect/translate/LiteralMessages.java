package dev.vonk.connect.translate;

import com.google.protobuf.ByteString;
import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import java.math.BigDecimal;
import java.util.List;
import org.apache.spark.connect.proto.Expression.Literal;
import org.jspecify.annotations.Nullable;

/// Values as the protocol's literals: the reverse of [Literals].
final class LiteralMessages {
    private LiteralMessages() {}

    @SuppressWarnings("deprecation") // Clients before 4.1 look for a collection's type inside it.
    static Literal of(DataType type, @Nullable Object value) {
        Literal.Builder out = Literal.newBuilder();
        if (value == null) {
            return out.setNull(Types.toProto(type)).build();
        }
        long whole = value instanceof Long number ? number : 0;
        return (switch (type) {
                    case SimpleType.BOOLEAN -> out.setBoolean((Boolean) value);
                    case SimpleType.BYTE -> out.setByte((int) whole);
                    case SimpleType.SHORT -> out.setShort((int) whole);
                    case SimpleType.INT -> out.setInteger((int) whole);
                    case SimpleType.LONG -> out.setLong(whole);
                    case SimpleType.FLOAT -> out.setFloat(((Double) value).floatValue());
                    case SimpleType.DOUBLE -> out.setDouble((Double) value);
                    case SimpleType.DATE -> out.setDate((int) whole);
                    case SimpleType.TIMESTAMP -> out.setTimestamp(whole);
                    case SimpleType.TIMESTAMP_NTZ -> out.setTimestampNtz(whole);
                    case SimpleType.BINARY -> out.setBinary(ByteString.copyFrom(((Bytes) value).array()));
                    case StringType _ -> out.setString(value.toString());
                    case IntervalType interval ->
                        interval.countsMonths() ? out.setYearMonthInterval((int) whole) : out.setDayTimeInterval(whole);
                    case DecimalType(int precision, int scale) ->
                        out.setDecimal(Literal.Decimal.newBuilder()
                                .setValue(((BigDecimal) value).toPlainString())
                                .setPrecision(precision)
                                .setScale(scale));
                    case ArrayType array -> {
                        var elements = Literal.Array.newBuilder().setElementType(Types.toProto(array.element()));
                        ((List<?>) value).forEach(element -> elements.addElements(of(array.element(), element)));
                        yield out.setArray(elements);
                    }
                    default -> throw VonkException.unsupported("observed metrics of type " + type.sql());
                })
                .build();
    }
}
