package dev.vonk.formats.whole;

import static dev.vonk.formats.whole.BinaryFileFormat.bytes;
import static dev.vonk.formats.whole.BinaryFileFormat.number;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.formats.file.DataFile;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// The format `image`: each file's pixels as OpenCV lays them out.
///
/// @param dropInvalid whether a file that is no image gives no row, and not one of -1s
public record ImageFormat(boolean dropInvalid) implements WholeFileFormat {
    private static final StructType COLUMNS = new StructType(List.of(new Field(
            "image",
            new StructType(List.of(
                    new Field("origin", StringType.STRING, true),
                    new Field("height", SimpleType.INT, true),
                    new Field("width", SimpleType.INT, true),
                    new Field("nChannels", SimpleType.INT, true),
                    new Field("mode", SimpleType.INT, true),
                    new Field("data", SimpleType.BINARY, true))),
            true)));

    @Override
    public StructType columns() {
        return COLUMNS;
    }

    @Override
    public @Nullable IntFunction<FlatVector> row(DataFile file) {
        if (!dropInvalid) {
            return _ -> struct(file, Picture.decode(file));
        }
        Picture picture = Picture.decode(file);
        return picture.isValid() ? _ -> struct(file, picture) : null;
    }

    private static FlatVector struct(DataFile file, Picture picture) {
        return new StructVector(
                List.of(
                        bytes(file.location().uri().getBytes(UTF_8)),
                        number(picture.height()),
                        number(picture.width()),
                        number(picture.channels()),
                        number(picture.mode()),
                        bytes(picture.pixels().array())),
                null,
                1);
    }
}
