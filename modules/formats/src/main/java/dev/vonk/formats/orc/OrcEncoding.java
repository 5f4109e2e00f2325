package dev.vonk.formats.orc;

import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.file.FileOptions;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/// Writes ORC files.
///
/// @param codec ORC's name for it, in lower case
/// @param properties ORC's own options, such as `orc.bloom.filter.columns`
public record OrcEncoding(String codec, Map<String, String> properties) implements FileEncoding {
    public static OrcEncoding of(StructType columns, Map<String, String> options, FileOptions given) {
        given.get("orc.encrypt", "orc.mask").ifPresent(FileOptions.Choice::refuse);
        String codec = given.get("compression", "orc.compress", "spark.sql.orc.compression.codec")
                .map(name -> name.oneOf("none", "uncompressed", "snappy", "zlib", "lzo", "zstd", "lz4", "brotli"))
                .orElse("zstd");
        Map<String, String> properties = new HashMap<>();
        options.forEach((name, value) -> {
            if (name.startsWith("orc.") && !name.equals("orc.compress")) {
                properties.put(name, value);
            }
        });
        Orc.load().check(columns);
        return new OrcEncoding(codec.equals("uncompressed") ? "none" : codec, properties);
    }

    @Override
    public String suffix() {
        return codec.equals("none") ? ".orc" : "." + codec + ".orc";
    }

    @Override
    public Encoder open(Path file, StructType columns) {
        return Orc.load().write(this, file, columns);
    }
}
