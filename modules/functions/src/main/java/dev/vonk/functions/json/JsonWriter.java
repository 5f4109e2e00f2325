package dev.vonk.functions.json;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.RecordWriter;
import dev.vonk.functions.document.ValuePrinter;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.Types;
import dev.vonk.functions.variant.VariantJson;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Prints values of one type as JSON.
public final class JsonWriter implements RecordWriter {
    private interface Part {
        void write(FlatVector values, int row, TextWriter out);
    }

    /// Most values are of this one class, which spares them a virtual call.
    private record Simple(ValuePrinter printer, boolean quoted, int firstEscaped) implements Part {
        @Override
        public void write(FlatVector values, int row, TextWriter out) {
            int start = quoted ? JsonPrinting.openString(out) : 0;
            printer.print(values, row, out);
            if (quoted && printer.isPlain()) {
                out.append('"');
            } else if (quoted) {
                JsonPrinting.closeString(out, start, firstEscaped);
            }
        }
    }

    private final Formats formats;
    private final boolean pretty;
    private final boolean skipsNulls;
    private final int firstEscaped;
    private final Part root;

    public JsonWriter(DataType type, Options options, Mode mode) {
        formats = new Formats(options, mode);
        pretty = options.flag("pretty", false);
        skipsNulls = options.flag("ignoreNullFields", true);
        firstEscaped = options.flag("writeNonAsciiCharacterAsCodePoint", false) ? 0x80 : JsonPrinting.FEWEST_ESCAPES;
        root = part(type, 0);
    }

    @Override
    public void write(Vector values, int row, TextWriter out) {
        write(root, values, row, out);
    }

    private static void write(Part part, Vector values, int row, TextWriter out) {
        write(part, Vectors.entries(values), Vectors.entryOf(values, row), out);
    }

    private static void write(Part part, FlatVector values, int row, TextWriter out) {
        if (Vectors.isNull(values, row)) {
            out.append("null");
        } else if (part instanceof Simple simple) {
            simple.write(values, row, out);
        } else {
            part.write(values, row, out);
        }
    }

    /// @param depth the number of objects around the value
    private Part part(DataType type, int depth) {
        return switch (type) {
            case StructType struct -> struct(struct, depth);
            case MapType map -> map(map, depth);
            case ArrayType array -> array(part(array.element(), depth));
            case SimpleType.BINARY -> (values, row, out) -> JsonPrinting.binary(new Texts(values).at(row), out);
            case SimpleType.VARIANT -> {
                VariantJson variants = new VariantJson(formats.zone());
                yield (values, row, out) -> variants.print(new Texts(values).at(row), out);
            }
            case SimpleType.FLOAT, SimpleType.DOUBLE ->
                (values, row, out) -> JsonPrinting.floating(
                        Double.longBitsToDouble(((LongVector) values).values()[row]), type == SimpleType.FLOAT, out);
            default -> new Simple(formats.printer(type), !type.isNumeric() && type != SimpleType.BOOLEAN, firstEscaped);
        };
    }

    private Part struct(StructType type, int depth) {
        Part[] parts =
                type.types().stream().map(member -> part(member, depth + 1)).toArray(Part[]::new);
        Text[] labels = new Text[parts.length];
        for (int i = 0; i < labels.length; i++) {
            TextWriter label = new TextWriter(0, new Scratch());
            int start = openKey(label.append(','), depth);
            closeKey(label.append(type.fields().get(i).name()), start);
            labels[i] = Text.padded(label.since(0).toString());
        }
        Member[] members = new Member[parts.length];
        Arrays.setAll(members, i -> new Member(labels[i], parts[i]));
        return new Members(members, depth);
    }

    /// A field of a struct, and where its values lie in the vector at hand.
    private static final class Member {
        private static final FlatVector NONE = new LongVector(new long[0], null, 0);

        final Text label;
        final Part part;
        Vector values = NONE;
        FlatVector entries = NONE;
        long @Nullable [] nulls;

        Member(Text label, Part part) {
            this.label = label;
            this.part = part;
        }

        void moveTo(Vector field) {
            values = field;
            entries = Vectors.entries(field);
            nulls = entries.nulls();
        }
    }

    private final class Members implements Part {
        private final Member[] members;
        private final int depth;
        private @Nullable FlatVector structs;

        Members(Member[] members, int depth) {
            this.members = members;
            this.depth = depth;
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // Each batch has vectors of its own.
        public void write(FlatVector values, int row, TextWriter out) {
            for (int i = 0; values != structs && i < members.length; i++) {
                members[i].moveTo(((StructVector) values).fields().get(i));
            }
            structs = values;
            int first = out.append('{').position();
            for (Member member : members) {
                int entry = Vectors.entryOf(member.values, row);
                boolean isNull = member.nulls != null && Bitmaps.get(member.nulls, entry);
                if (isNull && skipsNulls) {
                    continue;
                }
                out.append(member.label, out.position() > first ? 0 : 1, member.label.length());
                if (isNull) {
                    out.append("null");
                } else if (member.part instanceof Simple simple) {
                    simple.write(member.entries, entry, out);
                } else {
                    member.part.write(member.entries, entry, out);
                }
            }
            closeObject(out, first, depth);
        }
    }

    private Part map(MapType type, int depth) {
        Part part = part(type.value(), depth + 1);
        return (values, row, out) -> {
            ListVector maps = (ListVector) values;
            List<Vector> halves = ((StructVector) Vectors.entries(maps.elements())).fields();
            int first = out.append('{').position();
            for (int i = 0; i < maps.lengths()[row]; i++) {
                int entry = Vectors.entryOf(maps.elements(), maps.starts()[row] + i);
                int start = openKey(i > 0 ? out.append(',') : out, depth);
                if (type.key() instanceof StringType) {
                    out.append(halves.getFirst(), entry);
                } else {
                    out.append(keyText(type.key(), Values.get(type.key(), halves.getFirst(), entry)));
                }
                closeKey(out, start);
                write(part, halves.getLast(), entry, out);
            }
            closeObject(out, first, depth);
        };
    }

    /// Spark writes a key as it is held, so that a date is a number of days.
    private static String keyText(DataType type, @Nullable Object key) {
        if (key instanceof List<?> parts) {
            List<Field> members = Types.members(type);
            List<String> texts = new ArrayList<>();
            for (Object part : parts) {
                texts.add(keyText(
                        members.get(Math.min(texts.size(), members.size() - 1)).type(), part));
            }
            return "[" + String.join(",", texts) + "]";
        }
        return type == SimpleType.FLOAT && key instanceof Double number
                ? Float.toString(number.floatValue())
                : String.valueOf(key);
    }

    private Part array(Part element) {
        return (values, row, out) -> {
            ListVector lists = (ListVector) values;
            out.append('[');
            for (int i = 0; i < lists.lengths()[row]; i++) {
                write(element, lists.elements(), lists.starts()[row] + i, space(i > 0 ? out.append(',') : out));
            }
            space(out).append(']');
        };
    }

    private int openKey(TextWriter out, int depth) {
        return JsonPrinting.openString(newLine(out, depth + 1));
    }

    private void closeKey(TextWriter out, int start) {
        JsonPrinting.closeString(out, start, firstEscaped);
        space(space(out).append(':'));
    }

    private void closeObject(TextWriter out, int first, int depth) {
        (out.position() > first ? newLine(out, depth) : space(out)).append('}');
    }

    private TextWriter space(TextWriter out) {
        return pretty ? out.append(' ') : out;
    }

    private TextWriter newLine(TextWriter out, int depth) {
        return pretty ? out.append('\n').append("  ".repeat(depth)) : out;
    }
}
