package dev.vonk.functions.document;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The column that a parser fills in. Rows start out null, and may be set in any order and more than once, so a parser
/// takes fields as they come and has nothing to undo when a record turns out to be bad.
public final class Sink {
    private static final int[] NO_INTS = {};
    private static final long[] NO_LONGS = {};

    private final DataType type;
    private final Layout layout;
    private final Sink[] members;
    private final @Nullable TextWriter bytes;
    private long[] nulls = NO_LONGS;
    private long[] low = NO_LONGS;
    private long[] high = NO_LONGS;
    private int[] starts = NO_INTS;
    private int[] lengths = NO_INTS;
    private int capacity;
    private int size;

    public Sink(DataType type, int rows, Scratch scratch) {
        this.type = type;
        layout = type.layout();
        bytes = layout == Layout.BYTES ? new TextWriter(0, scratch) : null;
        List<DataType> parts = type instanceof StructType struct
                ? struct.types()
                : layout == Layout.LIST ? List.of(Values.elementType(type)) : List.of();
        members = parts.stream().map(part -> new Sink(part, 0, scratch)).toArray(Sink[]::new);
        resize(rows);
        size = rows;
    }

    public DataType type() {
        return type;
    }

    public int size() {
        return size;
    }

    /// A struct's field.
    public Sink member(int position) {
        return members[position];
    }

    /// An array's elements, or a map's entries.
    public Sink elements() {
        return members[0];
    }

    /// Adds a null row, and returns it.
    public int add() {
        if (size == capacity) {
            resize(Math.max(64, Math.multiplyExact(capacity, 2)));
        }
        return size++;
    }

    /// Drops the rows from `rows` on.
    public void truncate(int rows) {
        while (size > rows) {
            setNull(--size);
        }
    }

    /// Drops all rows, and keeps the memory. What was built before is no longer valid.
    public void clear() {
        size = 0;
        Arrays.fill(nulls, -1);
        Arrays.fill(starts, 0);
        Arrays.fill(lengths, 0);
        if (bytes != null) {
            bytes.rewind(0);
        }
        for (Sink member : members) {
            member.clear();
        }
    }

    /// For a value that is held in one `long`.
    public long getLong(int row) {
        return low[row];
    }

    public boolean isNull(int row) {
        return Bitmaps.get(nulls, row);
    }

    public void setNull(int row) {
        Bitmaps.set(nulls, row);
    }

    public void setLong(int row, long value) {
        low[row] = value;
        setPresent(row);
    }

    /// As [#setLong], and for a wide decimal too.
    void setNumber(int row, long value) {
        if (layout == Layout.INT128) {
            high[row] = value >> 63;
        }
        setLong(row, value);
    }

    public void setDouble(int row, double value) {
        setLong(row, Double.doubleToRawLongBits(value));
    }

    /// Sets a value of any type that is held in one or two `long`s. Returns false, and sets nothing, for null.
    public boolean setWords(int row, @Nullable Int128 value) {
        if (value == null) {
            return false;
        } else if (layout == Layout.INT128) {
            high[row] = value.high();
        }
        setLong(row, value.low());
        return true;
    }

    /// Starts a value with the BYTES layout: write it to the result, and then call [#endBytes].
    public TextWriter beginBytes(int row) {
        TextWriter out = Objects.requireNonNull(bytes);
        starts[row] = out.position();
        lengths[row] = 0;
        return out;
    }

    public void endBytes(int row) {
        lengths[row] = Objects.requireNonNull(bytes).position() - starts[row];
        setPresent(row);
    }

    public void setBytes(int row, Text value) {
        TextWriter out = Objects.requireNonNull(bytes);
        starts[row] = out.position();
        lengths[row] = value.length();
        out.append(value);
        setPresent(row);
    }

    /// Gives a row the bytes of an earlier one, with no copy.
    void repeatBytes(int row, int earlier) {
        starts[row] = starts[earlier];
        lengths[row] = lengths[earlier];
        setPresent(row);
    }

    /// Makes the row a struct of nulls.
    public void beginStruct(int row) {
        for (Sink member : members) {
            member.setNull(row);
        }
        setPresent(row);
    }

    /// Makes the row an empty array or map.
    public void beginList(int row) {
        starts[row] = elements().size;
        lengths[row] = 0;
        setPresent(row);
    }

    /// Adds a null element to the list that was begun last, and returns its row in [#elements].
    public int addElement(int row) {
        lengths[row]++;
        return elements().add();
    }

    /// As [#addElement], for a map: the entry has a key, and its value is null.
    public int addEntry(int row, Text key) {
        int entry = addElement(row);
        elements().setPresent(entry);
        elements().member(0).setBytes(entry, key);
        return entry;
    }

    public FlatVector build() {
        return build(size);
    }

    /// The first `rows` rows.
    public FlatVector build(int rows) {
        long[] marks = hasNulls(rows) ? nulls : null;
        return switch (layout) {
            case LONG -> new LongVector(low, marks, rows);
            case INT128 -> new Int128Vector(high, low, marks, rows).narrowIfFits();
            case BYTES -> new BytesVector(Objects.requireNonNull(bytes).data(), starts, lengths, marks, rows);
            case LIST -> new ListVector(elements().build(), starts, lengths, marks, rows);
            case STRUCT ->
                new StructVector(
                        Arrays.stream(members)
                                .<Vector>map(member -> member.build(rows))
                                .toList(),
                        marks,
                        rows);
        };
    }

    private boolean hasNulls(int rows) {
        for (int start = 0; start < rows; start += 64) {
            if (nulls[start >>> 6] << Math.max(0, start + 64 - rows) != 0) {
                return true;
            }
        }
        return false;
    }

    private void setPresent(int row) {
        nulls[row >>> 6] &= ~(1L << row);
    }

    private void resize(int rows) {
        capacity = rows;
        int words = nulls.length;
        nulls = Arrays.copyOf(nulls, Bitmaps.words(rows));
        Arrays.fill(nulls, words, nulls.length, -1);
        switch (layout) {
            case LONG, INT128 -> {
                low = Arrays.copyOf(low, rows);
                high = layout == Layout.INT128 ? Arrays.copyOf(high, rows) : high;
            }
            case BYTES, LIST -> {
                starts = Arrays.copyOf(starts, rows);
                lengths = Arrays.copyOf(lengths, rows);
            }
            case STRUCT -> {
                for (Sink member : members) {
                    member.resize(rows);
                }
            }
        }
    }
}
