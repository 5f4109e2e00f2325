package dev.vonk.plan.table;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import java.util.Locale;

/// What a table of files can say of where each row comes from. See [Table#withFileColumns].
public enum FileColumn {
    /// As `input_file_name()` has it, which is not quite as `_metadata` does.
    URI(StringType.STRING),
    FILE_PATH(StringType.STRING),
    FILE_NAME(StringType.STRING),
    FILE_SIZE(SimpleType.LONG),
    FILE_BLOCK_START(SimpleType.LONG),
    FILE_BLOCK_LENGTH(SimpleType.LONG),
    FILE_MODIFICATION_TIME(SimpleType.TIMESTAMP),
    /// Only some formats have it.
    ROW_INDEX(SimpleType.LONG);

    @SuppressWarnings("ImmutableEnumChecker")
    private final DataType type;

    FileColumn(DataType type) {
        this.type = type;
    }

    /// Its name as a member of `_metadata`.
    public String memberName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Field field() {
        return new Field("_metadata." + memberName(), type, false);
    }
}
