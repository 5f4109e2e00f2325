package dev.vonk.functions.collation;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns strings into bytes that are equal and ordered just as the strings are under a collation. It belongs to one
/// thread.
public final class SortKeys {
    private final Collation collation;
    private final @Nullable Icu icu;
    private final Scratch comparing = new Scratch();

    public SortKeys(Collation collation) {
        if (collation.equals(Collation.INDETERMINATE)) {
            throw CollationRules.indeterminate("INDETERMINATE_COLLATION");
        }
        this.collation = collation;
        icu = collation.usesIcu() ? new Icu(collation) : null;
    }

    /// The keys for a string type, or null where values compare as they are.
    public static @Nullable SortKeys of(DataType type) {
        return type instanceof StringType(Collation collation) && !collation.isBinary()
                ? new SortKeys(collation)
                : null;
    }

    /// `values`, with a key in the place of each collated string, at any depth.
    public static Vector replaceIn(DataType type, Vector values, Scratch scratch) {
        if (!Collations.isCollated(type)) {
            return values;
        }
        return switch (values.flatten(scratch)) {
            case BytesVector strings -> new SortKeys(((StringType) type).collation()).keysOf(strings, scratch);
            case ListVector lists -> {
                ListVector packed = lists.pack(scratch);
                yield new ListVector(
                        replaceIn(Values.elementType(type), packed.elements(), scratch),
                        packed.starts(),
                        packed.lengths(),
                        packed.nulls(),
                        packed.size());
            }
            case StructVector structs -> {
                List<Vector> fields = new ArrayList<>();
                for (Field field : ((StructType) type).fields()) {
                    fields.add(replaceIn(field.type(), structs.fields().get(fields.size()), scratch));
                }
                yield new StructVector(fields, structs.nulls(), structs.size());
            }
            case FlatVector other -> other;
        };
    }

    public BytesVector keysOf(BytesVector strings, Scratch scratch) {
        TextWriter out = new TextWriter(strings.size(), scratch);
        Text text = new Text(strings.data());
        for (int row = 0; row < strings.size(); row++) {
            if (!strings.isNull(row)) {
                write(out, text.moveToRow(strings, row));
                out.endRow(row);
            }
        }
        return out.build(strings.nulls());
    }

    public int compare(BytesVector left, int leftRow, BytesVector right, int rightRow) {
        long mark = comparing.mark();
        TextWriter out = new TextWriter(2, comparing);
        write(out, new Text(left.data()).moveToRow(left, leftRow));
        int middle = out.extend(0);
        write(out, new Text(right.data()).moveToRow(right, rightRow));
        int order = Arrays.compareUnsigned(out.data(), 0, middle, out.data(), middle, out.extend(0));
        comparing.release(mark);
        return order;
    }

    private void write(TextWriter out, Text value) {
        Text text = collation.ignoresTrailingSpaces() ? value.stripTrailingSpaces() : value;
        if (icu != null) {
            icu.writeKey(out, text);
        } else if (!collation.ignoresCase()) {
            out.append(text);
        } else {
            for (int at = 0; at < text.length(); at = text.next(at)) {
                int character = text.codePoint(at);
                out.appendCodePoint(LowercaseSearch.fold(character));
                if (character == LowercaseSearch.DOTTED_CAPITAL_I) {
                    out.appendCodePoint(LowercaseSearch.COMBINING_DOT);
                }
            }
        }
    }
}
