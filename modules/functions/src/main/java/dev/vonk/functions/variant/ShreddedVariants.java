package dev.vonk.functions.variant;

import static dev.vonk.functions.variant.VariantEncoding.NULL;

import dev.vonk.data.Variants;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Puts variants together again from Parquet's shredded form. There a value is a struct: what fits the file's chosen
/// type is in `typed_value`, and the rest, in the variant encoding, in `value`. An object may have members in both.
public final class ShreddedVariants {
    private final VariantBuilder builder = new VariantBuilder();
    private final VariantReader reader = new VariantReader();
    private final Int128 decimal = new Int128();
    /// The row's metadata, and after it the encoded value at hand.
    private byte[] joined = new byte[0];
    private int metadataLength;

    /// The vectors of one such struct.
    ///
    /// @param inner one for each member of an object, or one for the elements of an array
    private record Part(
            StructVector pair,
            @Nullable BytesVector encoded,
            DataType type,
            @Nullable FlatVector typed,
            List<Part> inner) {
        static Part of(StructType type, Vector vector, Scratch scratch) {
            StructVector pair = (StructVector) vector.flatten(scratch);
            BytesVector encoded = bytes(type, pair, "value", scratch);
            int at = type.names().indexOf("typed_value");
            if (at < 0) {
                return new Part(pair, encoded, SimpleType.NULL, null, List.of());
            }
            DataType chosen = type.types().get(at);
            FlatVector typed = pair.fields().get(at).flatten(scratch);
            List<Part> inner = new ArrayList<>();
            if (chosen instanceof StructType object) {
                for (DataType member : object.types()) {
                    inner.add(of(struct(member), ((StructVector) typed).fields().get(inner.size()), scratch));
                }
            } else if (chosen instanceof ArrayType array) {
                inner.add(of(struct(array.element()), ((ListVector) typed).elements(), scratch));
            }
            return new Part(pair, encoded, chosen, typed, inner);
        }

        boolean isMissing(int row) {
            return pair.isNull(row)
                    || ((encoded == null || encoded.isNull(row)) && (typed == null || typed.isNull(row)));
        }
    }

    private ShreddedVariants() {}

    /// @param type that of the group in the file, which has `metadata` too
    public static FlatVector assemble(StructType type, Vector groups, Scratch scratch) {
        Part root = Part.of(type, groups, scratch);
        BytesVector metadata = bytes(type, root.pair, "metadata", scratch);
        ShreddedVariants assembler = new ShreddedVariants();
        Sink out = new Sink(SimpleType.VARIANT, groups.size(), scratch);
        for (int row = 0; row < groups.size(); row++) {
            if (root.pair.isNull(row)) {
                out.setNull(row);
                continue;
            }
            if (metadata == null || metadata.isNull(row)) {
                throw Variants.malformed();
            }
            assembler.metadataLength = assembler.put(metadata, row, 0);
            assembler.builder.clear();
            assembler.write(root, row);
            assembler.builder.finish(out, row);
        }
        return out.build();
    }

    private void write(Part part, int row) {
        FlatVector typed = part.typed;
        if (part.isMissing(row)) {
            builder.primitive(NULL, 0);
        } else if (typed == null || typed.isNull(row)) {
            builder.copy(reader, open(Objects.requireNonNull(part.encoded), row));
        } else if (part.type instanceof StructType object) {
            writeObject(part, object, row);
        } else if (typed instanceof ListVector lists && part.type instanceof ArrayType) {
            int array = builder.open();
            for (int i = 0; i < lists.lengths()[row]; i++) {
                builder.element();
                write(part.inner.getFirst(), lists.starts()[row] + i);
            }
            builder.close(array, false);
        } else {
            writeScalar(part.type, typed, row);
        }
    }

    private void writeObject(Part part, StructType type, int row) {
        int object = builder.open();
        for (int member = 0; member < part.inner.size(); member++) {
            if (!part.inner.get(member).isMissing(row)) {
                builder.member(type.fields().get(member).name());
                write(part.inner.get(member), row);
            }
        }
        if (part.encoded != null && !part.encoded.isNull(row)) {
            int rest = open(part.encoded, row);
            if (reader.kind(rest) != VariantReader.Kind.OBJECT) {
                throw Variants.malformed();
            }
            builder.copyMembers(reader, rest);
        }
        if (!builder.close(object, true)) {
            throw Variants.malformed();
        }
    }

    private void writeScalar(DataType type, FlatVector values, int row) {
        switch (type) {
            case DecimalType number -> builder.decimal(decimal.setEntry(values, row), number.scale());
            case StringType _ -> builder.bytes(text((BytesVector) values, row), false);
            case SimpleType.BINARY -> builder.bytes(text((BytesVector) values, row), true);
            case SimpleType simple
            when values instanceof LongVector longs -> builder.stored(simple, longs.values()[row]);
            default -> throw Variants.malformed();
        }
    }

    private int open(BytesVector encoded, int row) {
        int length = put(encoded, row, metadataLength);
        if (reader.open(new Text(joined).moveTo(0, length)) != metadataLength) {
            throw Variants.malformed();
        }
        return metadataLength;
    }

    /// Copies a row to `joined[at..]`, and returns where it ends.
    private int put(BytesVector bytes, int row, int at) {
        int end = Math.addExact(at, bytes.lengths()[row]);
        if (end > joined.length) {
            joined = Arrays.copyOf(joined, Math.max(end, 2 * joined.length));
        }
        System.arraycopy(bytes.data(), bytes.starts()[row], joined, at, end - at);
        return end;
    }

    private static Text text(BytesVector values, int row) {
        return new Text(values.data()).moveToRow(values, row);
    }

    private static @Nullable BytesVector bytes(StructType type, StructVector struct, String name, Scratch scratch) {
        int at = type.names().indexOf(name);
        if (at >= 0 && type.types().get(at) != SimpleType.BINARY) {
            throw Variants.malformed();
        }
        return at < 0 ? null : (BytesVector) struct.fields().get(at).flatten(scratch);
    }

    private static StructType struct(DataType type) {
        if (type instanceof StructType struct) {
            return struct;
        }
        throw Variants.malformed();
    }
}
