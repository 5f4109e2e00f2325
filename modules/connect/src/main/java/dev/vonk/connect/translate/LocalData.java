package dev.vonk.connect.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnsafeByteOperations;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.data.vector.Batch;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.workers.arrow.ArrowReader;
import dev.vonk.workers.arrow.ArrowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.connect.proto.CachedLocalRelation;
import org.apache.spark.connect.proto.ChunkedCachedLocalRelation;
import org.apache.spark.connect.proto.LocalRelation;
import org.jspecify.annotations.Nullable;

/// Rows that travel inside plans: `createDataFrame`, and the answers of commands.
final class LocalData {
    private LocalData() {}

    static Relation inline(LocalRelation local, Uploads uploads) {
        StructType declared = local.hasSchema() ? Types.parseSchema(local.getSchema()) : null;
        if (local.hasData()) {
            ArrowReader.Contents rows = uploads.rows(local.getData());
            return conform(rows.schema(), rows.batches(), declared);
        }
        if (declared == null) {
            throw Refusals.invalid("its local data has neither rows nor a schema");
        }
        return new Relation.Local(declared, List.of());
    }

    /// Clients before 4.1 upload large data as one whole message.
    static Relation uploaded(CachedLocalRelation local, Uploads uploads) {
        try {
            return inline(LocalRelation.parseFrom(uploads.get(local.getHash())), uploads);
        } catch (InvalidProtocolBufferException e) {
            throw Refusals.invalid("its local data is damaged: " + e.getMessage());
        }
    }

    static Relation uploaded(ChunkedCachedLocalRelation local, Uploads uploads) {
        StructType actual = null;
        List<Batch> batches = new ArrayList<>();
        for (String hash : local.getDataHashesList()) {
            ArrowReader.Contents chunk = uploads.rows(hash);
            if (actual != null && !actual.equals(chunk.schema())) {
                throw Refusals.invalid("the pieces of its local data differ in schema");
            }
            actual = chunk.schema();
            batches.addAll(chunk.batches());
        }
        if (actual == null) {
            throw Refusals.invalid("its local data has no pieces");
        }
        return conform(
                actual,
                batches,
                local.hasSchemaHash()
                        ? Types.parseSchema(new String(uploads.get(local.getSchemaHash()), UTF_8))
                        : null);
    }

    static org.apache.spark.connect.proto.Relation toProto(Relation.Local local) {
        LocalRelation.Builder rows = LocalRelation.newBuilder().setSchema(TypeJson.print(local.schema()));
        if (!local.batches().isEmpty()) {
            rows.setData(
                    UnsafeByteOperations.unsafeWrap(new ArrowWriter(local.schema(), false).stream(local.batches())));
        }
        return org.apache.spark.connect.proto.Relation.newBuilder()
                .setLocalRelation(rows)
                .build();
    }

    /// `value` is boxed as [dev.vonk.data.Values] has it.
    static Relation single(String name, DataType type, Object value) {
        return Relation.Local.of(new StructType(List.of(new Field(name, type, false))), List.of(List.of(value)));
    }

    /// Gives the rows the schema that the user declared, by position, with casts where Arrow's types are not
    /// already it.
    private static Relation conform(StructType actual, List<Batch> batches, @Nullable StructType declared) {
        if (declared == null || fits(actual, declared)) {
            return new Relation.Local(Objects.requireNonNullElse(declared, actual), batches);
        }
        if (actual.fields().size() != declared.fields().size()) {
            throw VonkException.analysis(
                    "NUM_COLUMNS_MISMATCH",
                    "The data has " + actual.fields().size() + " columns, but its schema has "
                            + declared.fields().size() + ".");
        }
        List<Field> numbered = new ArrayList<>();
        List<Expr> casts = new ArrayList<>();
        for (Field wanted : declared.fields()) {
            Field given = actual.fields().get(casts.size());
            if (given.nullable() && !wanted.nullable()) {
                throw VonkException.analysis(
                        "NULLABLE_COLUMN_OR_FIELD",
                        "The data of `" + wanted.name() + "` may hold nulls, but its schema allows none.");
            }
            String name = "_" + casts.size();
            numbered.add(new Field(name, given.type(), wanted.nullable()));
            casts.add(new Expr.Alias(
                    new Expr.Cast(new Expr.Name(List.of(name), null, null), wanted.type(), false, null),
                    wanted.name()));
        }
        return new Relation.Project(new Relation.Local(new StructType(numbered), batches), casts);
    }

    /// Whether vectors of `actual` are, as they stand, vectors of `declared`.
    private static boolean fits(DataType actual, DataType declared) {
        return switch (declared) {
            case StructType(List<Field> wanted)
            when actual instanceof StructType(List<Field> given) -> {
                boolean all = wanted.size() == given.size();
                for (int i = 0; all && i < wanted.size(); i++) {
                    all = fits(given.get(i).type(), wanted.get(i).type())
                            && (wanted.get(i).nullable() || !given.get(i).nullable());
                }
                yield all;
            }
            case ArrayType wanted
            when actual instanceof ArrayType given ->
                fits(given.element(), wanted.element()) && (wanted.containsNull() || !given.containsNull());
            case MapType wanted when actual instanceof MapType given -> fits(given.entry(), wanted.entry());
            // Arrow has no place for the units of an interval.
            case TimeType _ when actual instanceof TimeType -> true;
            case IntervalType wanted
            when actual instanceof IntervalType given -> wanted.countsMonths() == given.countsMonths();
            default -> actual.equals(declared);
        };
    }
}
