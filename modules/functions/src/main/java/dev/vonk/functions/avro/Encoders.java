package dev.vonk.functions.avro;

import static dev.vonk.functions.avro.AvroSchemas.subject;

import dev.vonk.data.error.VonkException;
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
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.datetime.HybridCalendar;
import dev.vonk.functions.row.TextWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;

/// Makes [Encoder]s for values of a type under a schema, and refuses at once a schema that cannot hold them.
public record Encoders(AvroOptions options, HybridCalendar calendar) {
    public interface Encoder {
        Rows of(FlatVector vector, Scratch scratch);
    }

    /// Writes the rows of one vector.
    public interface Rows {
        void write(int row, TextWriter out);
    }

    public Encoder value(DataType type, Schema schema) {
        return of(type, schema, "");
    }

    public static void writeLong(long value, TextWriter out) {
        long zigzag = value << 1 ^ value >> 63;
        int at = out.extend((70 - Long.numberOfLeadingZeros(zigzag | 1)) / 7);
        byte[] data = out.data();
        for (; (zigzag & ~0x7FL) != 0; zigzag >>>= 7) {
            data[at++] = (byte) (zigzag | 0x80);
        }
        data[at] = (byte) zigzag;
    }

    public static void writeBytes(byte[] source, int start, int length, TextWriter out) {
        writeLong(length, out);
        out.append(source, start, length);
    }

    private Encoder of(DataType type, Schema schema, String path) {
        List<Schema> alternatives = AvroSchemas.alternatives(schema);
        Encoder present;
        if (type == SimpleType.NULL && schema.isNullable()) {
            present = (_, _) -> (_, _) -> {};
        } else if (alternatives.size() == 1) {
            present = branch(type, schema, alternatives.getFirst(), path);
        } else if (AvroSchemas.single(alternatives) != null) {
            Schema own = alternatives.stream()
                    .filter(each -> AvroTypes.leaf(each).equals(type))
                    .findFirst()
                    .orElseThrow(() -> LeafEncoders.unwritable(type, schema, path));
            present = branch(type, schema, own, path);
        } else {
            present = union(type, schema, path);
        }
        Rows absent = absent(schema, path);
        return (vector, scratch) -> {
            Rows rows = present.of(vector, scratch);
            long[] nulls = vector.nulls();
            return nulls == null ? rows : (row, out) -> (Bitmaps.get(nulls, row) ? absent : rows).write(row, out);
        };
    }

    private static Rows absent(Schema schema, String path) {
        if (!schema.isNullable()) {
            return (_, _) -> {
                throw new VonkException(
                        VonkException.Kind.RUNTIME,
                        "AVRO_CANNOT_WRITE_NULL_FIELD",
                        subject(path) + " is NULL, which the Avro schema does not allow.");
            };
        } else if (!schema.isUnion()) {
            return (_, _) -> {};
        }
        int choice = schema.getIndexNamed("null");
        return (_, out) -> writeLong(choice, out);
    }

    /// A value that is not null, after its branch's number if `schema` is a union.
    private Encoder branch(DataType type, Schema schema, Schema branch, String path) {
        Encoder plain = plain(type, branch, path);
        if (!schema.isUnion()) {
            return plain;
        }
        int choice = schema.getTypes().indexOf(branch);
        return (vector, scratch) -> {
            Rows rows = plain.of(vector, scratch);
            return (row, out) -> {
                writeLong(choice, out);
                rows.write(row, out);
            };
        };
    }

    /// A struct with a member for each branch. The first that is not null is written.
    private Encoder union(DataType type, Schema schema, String path) {
        List<Schema> alternatives = AvroSchemas.alternatives(schema);
        if (!(type instanceof StructType struct) || struct.fields().size() != alternatives.size()) {
            throw LeafEncoders.unwritable(type, schema, path);
        }
        List<Encoder> members = new ArrayList<>();
        for (Field member : struct.fields()) {
            members.add(branch(member.type(), schema, alternatives.get(members.size()), path));
        }
        Rows absent = absent(schema, path);
        return (vector, scratch) -> {
            List<Vector> values = ((StructVector) vector).fields();
            Rows[] rows = new Rows[members.size()];
            Arrays.setAll(rows, i -> members.get(i).of(values.get(i).flatten(scratch), scratch));
            return (row, out) -> {
                int taken = 0;
                while (taken < rows.length && values.get(taken).isNull(row)) {
                    taken++;
                }
                (taken < rows.length ? rows[taken] : absent).write(row, out);
            };
        };
    }

    private Encoder plain(DataType type, Schema schema, String path) {
        return switch (type) {
            case StructType struct when schema.getType() == Schema.Type.RECORD -> record(struct, schema, path);
            case ArrayType array
            when schema.getType() == Schema.Type.ARRAY -> list(of(array.element(), schema.getElementType(), path));
            case MapType map
            when schema.getType() == Schema.Type.MAP && map.key() instanceof StringType ->
                list(sequence(
                        List.of(
                                plain(map.key(), Schema.create(Schema.Type.STRING), path),
                                of(map.value(), schema.getValueType(), path)),
                        new int[] {0, 1}));
            default -> new LeafEncoders(calendar).of(type, schema, path);
        };
    }

    private static Encoder list(Encoder item) {
        return (vector, scratch) -> {
            ListVector lists = (ListVector) vector;
            Rows items = item.of(lists.elements().flatten(scratch), scratch);
            return (row, out) -> {
                int length = lists.lengths()[row];
                if (length > 0) {
                    writeLong(length, out);
                }
                for (int i = 0; i < length; i++) {
                    items.write(lists.starts()[row] + i, out);
                }
                writeLong(0, out);
            };
        };
    }

    private Encoder record(StructType struct, Schema record, String path) {
        int[] sources = new int[record.getFields().size()];
        Arrays.fill(sources, -1);
        for (int member = 0; member < struct.fields().size(); member++) {
            Schema.Field field = AvroSchemas.match(record, struct, member, options);
            if (field == null || sources[field.pos()] >= 0) {
                throw AvroSchemas.incompatible(subject(AvroSchemas.child(
                                path, struct.fields().get(member).name()))
                        + " has no field of its own in the Avro schema.");
            }
            sources[field.pos()] = member;
        }
        List<Encoder> fields = new ArrayList<>();
        for (Schema.Field field : record.getFields()) {
            String place = AvroSchemas.child(path, field.name());
            if (sources[field.pos()] >= 0) {
                fields.add(of(struct.fields().get(sources[field.pos()]).type(), field.schema(), place));
            } else if (field.schema().isNullable()) {
                Rows absent = absent(field.schema(), place);
                fields.add((_, _) -> absent);
            } else {
                throw AvroSchemas.incompatible(subject(place) + " is required by the Avro schema, and has no column.");
            }
        }
        return sequence(fields, sources);
    }

    /// @param sources for each part, the struct's member that it writes, or -1 if it needs none
    private static Encoder sequence(List<Encoder> parts, int[] sources) {
        return (vector, scratch) -> {
            List<Vector> members = ((StructVector) vector).fields();
            Rows[] rows = new Rows[parts.size()];
            Arrays.setAll(
                    rows,
                    i -> parts.get(i)
                            .of(
                                    sources[i] < 0
                                            ? vector
                                            : members.get(sources[i]).flatten(scratch),
                                    scratch));
            return (row, out) -> {
                for (Rows part : rows) {
                    part.write(row, out);
                }
            };
        };
    }
}
