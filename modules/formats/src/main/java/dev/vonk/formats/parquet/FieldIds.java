package dev.vonk.formats.parquet;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.Schemas;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The numbers by which a schema may know its fields, so that they can be renamed without rewriting files.
public final class FieldIds {
    /// The key in a [Field]'s metadata.
    public static final String KEY = "parquet.field.id";

    private static final Pattern ID = Pattern.compile("[{,]\\s*\"" + Pattern.quote(KEY) + "\"\\s*:\\s*([^,}\\s]*)");

    private FieldIds() {}

    public static @Nullable Integer of(Field field) {
        Matcher id = ID.matcher(field.metadata());
        try {
            return id.find() ? Integer.valueOf(id.group(1)) : null;
        } catch (NumberFormatException e) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "INVALID_OPTIONS",
                    "The " + KEY + " of `" + field.name() + "` must be a 32-bit integer.",
                    e);
        }
    }

    /// The id, or null, of the field and of each field inside it.
    public static List<@Nullable Integer> within(Field field) {
        List<@Nullable Integer> ids = new ArrayList<>();
        Schemas.forEachStruct(
                new StructType(List.of(field)), struct -> struct.fields().forEach(member -> ids.add(of(member))));
        return ids;
    }
}
