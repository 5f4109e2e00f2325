package dev.vonk.formats.whole;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileInput;
import dev.vonk.formats.file.FileOptions;
import java.util.List;
import java.util.function.IntFunction;

/// The format `binaryFile`. A file is opened only if its content is asked for.
public record BinaryFileFormat(long maxLength) implements WholeFileFormat {
    private static final String MAX_LENGTH = "spark.sql.sources.binaryFile.maxLength";
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 16;
    private static final StructType COLUMNS = new StructType(List.of(
            new Field("path", StringType.STRING, true),
            new Field("modificationTime", SimpleType.TIMESTAMP, true),
            new Field("length", SimpleType.LONG, true),
            new Field("content", SimpleType.BINARY, true)));

    public static BinaryFileFormat of(FileOptions options) {
        return new BinaryFileFormat(Math.min(
                LONGEST_ARRAY,
                options.get(MAX_LENGTH).map(FileOptions.Choice::number).orElse(Long.MAX_VALUE)));
    }

    @Override
    public StructType columns() {
        return COLUMNS;
    }

    @Override
    public IntFunction<FlatVector> row(DataFile file) {
        return column -> switch (column) {
            case 0 -> bytes(file.location().qualified().getBytes(UTF_8));
            case 1 -> number(file.modifiedMillis() * 1000);
            case 2 -> number(file.size());
            default -> bytes(content(file));
        };
    }

    static FlatVector number(long value) {
        return new LongVector(new long[] {value}, null, 1);
    }

    static FlatVector bytes(byte[] value) {
        return new BytesVector(value, new int[] {0}, new int[] {value.length}, null, 1);
    }

    private byte[] content(DataFile file) {
        if (file.size() > maxLength) {
            throw VonkException.execution(
                    "FAILED_READ_FILE.NO_HINT",
                    file.path() + " has " + file.size() + " bytes. A value holds at most " + maxLength + " ("
                            + MAX_LENGTH + ").",
                    null);
        }
        byte[] content = new byte[(int) file.size()];
        try (FileInput input = file.open()) {
            input.read(0, content, 0, content.length);
            input.checkUnchanged();
        }
        return content;
    }
}
