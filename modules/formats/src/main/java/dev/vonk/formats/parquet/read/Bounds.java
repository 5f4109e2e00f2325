package dev.vonk.formats.parquet.read;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.Footer;
import dev.vonk.formats.parquet.Meaning;
import dev.vonk.plan.table.ColumnStatistics;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Reads the minima and maxima that a writer noted for a column, as far as they can be trusted.
final class Bounds {
    /// Arrow compared decimals in bytes as if they had no sign, until its version 4.
    private static final Pattern OLD_ARROW = Pattern.compile("parquet-cpp(-arrow)? version [0-3]\\..*");

    private final LeafColumn column;
    private final LegacyCalendar calendar;
    private final Type physical;
    /// Whether the values sort as signed numbers, which is how writers compared everything at first.
    private final boolean signed;

    private final boolean ordered;

    Bounds(LeafColumn column, Footer footer, LegacyCalendar calendar) {
        this.column = column;
        this.calendar = calendar;
        physical = column.leaf().physical();
        Meaning meaning = Meaning.of(column.leaf().element());
        boolean binary = physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
        signed = !binary && physical != Type.INT96 && !meaning.isUnsigned();
        List<ColumnOrder> orders = Objects.requireNonNullElse(footer.metadata().column_orders, List.of());
        boolean declared = column.leaf().index() < orders.size()
                && orders.get(column.leaf().index()).isSetTYPE_ORDER();
        boolean bytesInOrder = switch (meaning) {
            case Meaning.Decimal _ ->
                column.type() instanceof DecimalType
                        && !OLD_ARROW
                                .matcher(String.valueOf(footer.metadata().created_by))
                                .matches();
            case Meaning.Other _ -> false;
            default -> true;
        };
        ordered = signed || declared && physical != Type.INT96 && (!binary || bytesInOrder);
    }

    ColumnStatistics ofChunk(ColumnMetaData chunk) {
        Statistics noted = Objects.requireNonNullElseGet(chunk.statistics, Statistics::new);
        boolean deprecated = signed && noted.min_value == null && noted.max_value == null;
        return of(
                deprecated ? noted.min : noted.min_value,
                deprecated ? noted.max : noted.max_value,
                noted.isSetNan_count() && noted.nan_count == 0,
                chunk.num_values,
                noted.isSetNull_count() ? noted.null_count : -1,
                noted.isSetDistinct_count() && noted.distinct_count > 0 ? noted.distinct_count : -1);
    }

    ColumnStatistics ofPage(ColumnIndex index, int page, long rows) {
        long nulls = index.null_counts == null ? -1 : index.null_counts.get(page);
        if (index.null_pages.get(page)) {
            // Some writers mark pages as null when they kept no statistics, so the count must say so too.
            return of(null, null, false, rows, nulls == rows ? rows : -1, -1);
        }
        boolean noNan = index.nan_counts != null && index.nan_counts.get(page) == 0;
        return of(index.min_values.get(page), index.max_values.get(page), noNan, rows, nulls, -1);
    }

    /// A bound that the writer cut short is still a bound, so nothing here asks whether one is exact.
    private ColumnStatistics of(
            @Nullable ByteBuffer least,
            @Nullable ByteBuffer greatest,
            boolean noNan,
            long rows,
            long nulls,
            long distinct) {
        Object min = value(least);
        Object max = value(greatest);
        boolean sound = min != null && max != null && Values.compare(min, max) <= 0;
        if (!sound
                || max instanceof Double number && number.isNaN()
                || min instanceof Long stored && !calendar.keepsOrder(column.type(), stored)) {
            min = null;
            max = null;
        }
        // Writers leave NaN out of the bounds, and to Spark it is the greatest value.
        if ((physical == Type.FLOAT || physical == Type.DOUBLE) && !noNan) {
            max = null;
        }
        long knownNulls = nulls < 0 || nulls > rows ? -1 : nulls;
        return new ColumnStatistics(min, max, rows, column.leaf().definition() == 0 ? 0 : knownNulls, distinct);
    }

    private @Nullable Object value(@Nullable ByteBuffer noted) {
        if (noted == null || !ordered) {
            return null;
        }
        int length = noted.remaining();
        byte[] bytes = new byte[length + Window.SLACK];
        noted.get(noted.position(), bytes, 0, length);
        Scratch heap = new Scratch();
        FlatVector stored;
        if (column.type().layout() == Layout.BYTES || physical == Type.BYTE_ARRAY && length > 0) {
            stored = new BytesVector(bytes, new int[1], new int[] {length}, null, 1);
        } else if (physical != Type.BYTE_ARRAY
                && length == (physical == Type.BOOLEAN ? 1 : column.leaf().width())) {
            PageBytes plain = new PageBytes(new MemoryWindow(bytes, length), 0, length);
            stored = new PlainValues(column.leaf(), plain).read(0, Selection.all(1), heap);
        } else {
            return null;
        }
        try {
            return Values.get(column.type(), column.conversion().apply(stored, heap), 0);
        } catch (Damage | VonkException | ArithmeticException _) {
            // A bound that the wanted type cannot hold is no bound. If a row has that value, reading it says so.
            return null;
        }
    }
}
