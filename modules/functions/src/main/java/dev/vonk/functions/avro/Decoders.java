package dev.vonk.functions.avro;

import static dev.vonk.functions.avro.AvroSchemas.describe;
import static dev.vonk.functions.avro.AvroSchemas.subject;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.datetime.HybridCalendar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/// Makes [Decoder]s from three descriptions of a value: the schema that it was written with, the schema that it is
/// read with, and the type that it becomes. The first two are resolved as Avro's specification says.
public final class Decoders {
    private static final Decoder NULL = (_, _, _) -> {};

    private final AvroOptions options;
    private final LeafDecoders leaves;
    private final Skippers skippers = new Skippers();

    public Decoders(AvroOptions options, HybridCalendar calendar) {
        this.options = options;
        leaves = new LeafDecoders(calendar);
    }

    public Decoder value(Schema written, Schema read, DataType type) {
        return of(renamed(written, read), read, type, "");
    }

    /// For the records of a file, of which only some columns are wanted.
    ///
    /// @param positions for each column, its place among the wanted ones, or a negative number
    public Decoder rows(Schema written, Schema read, StructType columns, int[] positions) {
        if (written.getType() != Schema.Type.RECORD || read.getType() != Schema.Type.RECORD) {
            throw AvroSchemas.incompatible("Rows must be Avro records, and these are " + describe(written) + ".");
        }
        return record(renamed(written, read), read, columns, column -> positions[column], "");
    }

    private static Schema renamed(Schema written, Schema read) {
        return written.equals(read) ? written : Schema.applyAliases(written, read);
    }

    private Decoder of(Schema written, Schema read, DataType type, String path) {
        if (written.isUnion()) {
            return branches(written, read, type, path);
        }
        Schema chosen = choose(written, read);
        if (chosen == null) {
            throw AvroSchemas.incompatible(unresolved(written, read, path) + ".");
        } else if (chosen.getType() == Schema.Type.NULL) {
            return NULL;
        }
        List<Schema> alternatives = AvroSchemas.alternatives(read);
        if (alternatives.size() == 1) {
            return plain(written, chosen, type, path);
        }
        Schema single = AvroSchemas.single(alternatives);
        if (single != null) {
            return plain(written, single, type, path);
        } else if (!(type instanceof StructType struct) || struct.fields().size() != alternatives.size()) {
            throw LeafDecoders.unreadable(read, type, path);
        } else {
            int position = alternatives.indexOf(chosen);
            Decoder member =
                    plain(written, chosen, struct.fields().get(position).type(), path);
            return (in, out, row) -> {
                out.beginStruct(row);
                member.read(in, out.member(position), row);
            };
        }
    }

    /// A branch that the reader lacks is an error only if a value takes it.
    private Decoder branches(Schema written, Schema read, DataType type, String path) {
        Decoder[] branches = written.getTypes().stream()
                .<Decoder>map(branch -> choose(branch, read) != null
                        ? of(branch, read, type, path)
                        : (_, _, _) -> {
                            throw new AvroInput.Malformed(unresolved(branch, read, path));
                        })
                .toArray(Decoder[]::new);
        if (branches.length == 2 && written.isNullable()) {
            int present = written.getTypes().getFirst().getType() == Schema.Type.NULL ? 1 : 0;
            Decoder value = branches[present];
            if (read.isNullable()) {
                return (in, out, row) -> {
                    if (in.readChoice(2) == present) {
                        value.read(in, out, row);
                    }
                };
            }
        }
        return (in, out, row) -> branches[in.readChoice(branches.length)].read(in, out, row);
    }

    private static String unresolved(Schema written, Schema read, String path) {
        return subject(path) + " was written as " + describe(written) + ", which the Avro schema's " + describe(read)
                + " cannot read";
    }

    /// The branch of `read` for a value: one of the same kind and name, or else the first that it can be promoted
    /// to.
    private static @Nullable Schema choose(Schema written, Schema read) {
        List<Schema> branches = AvroSchemas.branches(read);
        List<Schema> sameKind = branches.stream()
                .filter(branch -> branch.getType() == written.getType())
                .toList();
        return sameKind.stream()
                .filter(branch -> branch.getFullName().equals(written.getFullName()))
                .findFirst()
                .or(() -> sameKind.stream()
                        .filter(branch -> branch.getName().equals(written.getName()))
                        .findFirst())
                .or(() -> sameKind.size() == 1 ? Optional.of(sameKind.getFirst()) : Optional.empty())
                .or(() -> branches.stream()
                        .filter(branch -> promotes(written.getType(), branch.getType()))
                        .findFirst())
                .orElse(null);
    }

    private static boolean promotes(Schema.Type from, Schema.Type to) {
        return switch (to) {
            case LONG -> from == Schema.Type.INT;
            case FLOAT -> from == Schema.Type.INT || from == Schema.Type.LONG;
            case DOUBLE -> from == Schema.Type.INT || from == Schema.Type.LONG || from == Schema.Type.FLOAT;
            case STRING -> from == Schema.Type.BYTES;
            case BYTES -> from == Schema.Type.STRING;
            default -> false;
        };
    }

    private Decoder plain(Schema written, Schema read, DataType type, String path) {
        return switch (type) {
            case StructType struct
            when read.getType() == Schema.Type.RECORD ->
                record(written, read, struct, IntUnaryOperator.identity(), path);
            case ArrayType array
            when read.getType() == Schema.Type.ARRAY -> {
                Decoder element = of(written.getElementType(), read.getElementType(), array.element(), path);
                yield (in, out, row) -> {
                    out.beginList(row);
                    for (long count; (count = in.readItemCount()) > 0; ) {
                        for (long i = 0; i < count; i++) {
                            element.read(in, out.elements(), out.addElement(row));
                        }
                    }
                };
            }
            case MapType map
            when read.getType() == Schema.Type.MAP && map.key() instanceof StringType -> {
                Decoder value = of(written.getValueType(), read.getValueType(), map.value(), path);
                yield (in, out, row) -> {
                    out.beginList(row);
                    for (long count; (count = in.readItemCount()) > 0; ) {
                        for (long i = 0; i < count; i++) {
                            value.read(in, out.elements().member(1), out.addEntry(row, in.readBytes()));
                        }
                    }
                };
            }
            default -> leaves.of(written, read, type, path);
        };
    }

    private Decoder record(Schema written, Schema read, StructType struct, IntUnaryOperator places, String path) {
        // One step for each field that was written, and then one for each default.
        List<Decoder> steps = new ArrayList<>();
        written.getFields().forEach(field -> steps.add(skipping(field.schema())));
        int[] targets = new int[steps.size() + struct.fields().size()];
        Arrays.fill(targets, -1);
        for (int member = 0; member < struct.fields().size(); member++) {
            int target = places.applyAsInt(member);
            Schema.Field field = target >= 0 ? AvroSchemas.match(read, struct, member, options) : null;
            if (field == null) {
                continue;
            }
            String place = AvroSchemas.child(path, field.name());
            DataType type = struct.fields().get(member).type();
            Schema.Field source = written.getField(field.name());
            if (source == null) {
                targets[steps.size()] = target;
                steps.add(constant(field, type, place));
            } else {
                targets[source.pos()] = target;
                steps.set(source.pos(), of(source.schema(), field.schema(), type, place));
            }
        }
        Decoder[] decoders = steps.toArray(Decoder[]::new);
        return (in, out, row) -> {
            out.beginStruct(row);
            for (int i = 0; i < decoders.length; i++) {
                decoders[i].read(in, targets[i] < 0 ? out : out.member(targets[i]), row);
            }
        };
    }

    private Decoder skipping(Schema schema) {
        Skippers.Skipper skipper = skippers.of(schema);
        return (in, _, _) -> skipper.skip(in, 0);
    }

    /// A field's default, which is encoded once and then read like any other value.
    private Decoder constant(Schema.Field field, DataType type, String path) {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<>(field.schema())
                    .write(
                            GenericData.get().getDefaultValue(field),
                            EncoderFactory.get().directBinaryEncoder(encoded, null));
        } catch (IOException | AvroRuntimeException e) {
            throw new VonkException(
                    VonkException.Kind.ANALYSIS,
                    "AVRO_INCOMPATIBLE_SCHEMA",
                    subject(path) + " was not written, and the Avro schema gives it no valid default.",
                    e);
        }
        byte[] bytes = encoded.toByteArray();
        AvroInput own = new AvroInput();
        Decoder decoder = of(field.schema(), field.schema(), type, path);
        return (_, out, row) -> decoder.read(own.open(bytes, 0, bytes.length), out, row);
    }
}
