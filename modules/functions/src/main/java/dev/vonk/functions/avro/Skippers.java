package dev.vonk.functions.avro;

import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;

/// Passes over the values that nobody asked for.
final class Skippers {
    /// For a record that holds itself. Far deeper than any that Spark can read, and well within a thread's stack.
    private static final int DEEPEST = 1000;

    private final IdentityHashMap<Schema, Skipper> records = new IdentityHashMap<>();

    interface Skipper {
        void skip(AvroInput in, int depth);
    }

    Skipper of(Schema schema) {
        return switch (schema.getType()) {
            case NULL -> (_, _) -> {};
            case INT, LONG, ENUM -> (in, _) -> in.readLong();
            case STRING, BYTES -> (in, _) -> in.skip(in.readLong());
            case BOOLEAN -> fixed(1);
            case FLOAT -> fixed(Float.BYTES);
            case DOUBLE -> fixed(Double.BYTES);
            case FIXED -> fixed(schema.getFixedSize());
            case ARRAY -> items(of(schema.getElementType()), false);
            case MAP -> items(of(schema.getValueType()), true);
            case RECORD -> record(schema);
            case UNION -> {
                Skipper[] branches = schema.getTypes().stream().map(this::of).toArray(Skipper[]::new);
                yield (in, depth) -> branches[in.readChoice(branches.length)].skip(in, depth);
            }
        };
    }

    private static Skipper fixed(int length) {
        return (in, _) -> in.skip(length);
    }

    private static Skipper items(Skipper item, boolean keyed) {
        return (in, depth) -> {
            for (long count; (count = in.readItemCount()) > 0; ) {
                for (long i = 0; i < count; i++) {
                    if (keyed) {
                        in.skip(in.readLong());
                    }
                    item.skip(in, depth);
                }
            }
        };
    }

    private Skipper record(Schema schema) {
        Skipper known = records.get(schema);
        if (known != null) {
            return known;
        }
        List<Schema.Field> declared = schema.getFields();
        Skipper[] fields = new Skipper[declared.size()];
        Skipper record = (in, depth) -> {
            if (depth > DEEPEST) {
                throw new AvroInput.Malformed("records lie more than " + DEEPEST + " deep");
            }
            for (Skipper field : fields) {
                field.skip(in, depth + 1);
            }
        };
        records.put(schema, record);
        for (int i = 0; i < fields.length; i++) {
            fields[i] = of(declared.get(i).schema());
        }
        return record;
    }
}
