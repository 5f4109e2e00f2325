package dev.vonk.sql;

import dev.vonk.data.Bytes;
import dev.vonk.data.Variants;
import dev.vonk.data.memory.Scratch;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Zone;
import dev.vonk.functions.variant.VariantJson;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A value of the type VARIANT.
public final class VariantVal {
    private final Bytes encoded;

    VariantVal(Bytes encoded) {
        this.encoded = encoded;
    }

    Bytes encoded() {
        return encoded;
    }

    /// The value in Parquet's Variant encoding.
    public byte[] getValue() {
        return Arrays.copyOfRange(encoded.array(), valueStart(), encoded.array().length);
    }

    /// The dictionary of keys that the value refers to.
    public byte[] getMetadata() {
        return Arrays.copyOf(encoded.array(), valueStart());
    }

    public String toJson(ZoneId zone) {
        TextWriter json = new TextWriter(0, new Scratch());
        new VariantJson(new Zone(zone)).print(new Text(encoded.array()), json);
        return json.since(0).toString();
    }

    @Override
    public String toString() {
        return toJson(Zone.UTC.id());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VariantVal variant && encoded.equals(variant.encoded);
    }

    @Override
    public int hashCode() {
        return encoded.hashCode();
    }

    private int valueStart() {
        return Variants.valueStart(encoded.array(), 0, encoded.array().length);
    }
}
