package dev.vonk.formats.orc;

import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.libraries.Library;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/// What Vonk asks of the ORC library, which is loaded with Hadoop's classes when it is first needed.
public interface Orc {
    Library LIBRARY = new Library(
            "ORC",
            List.of(
                    "org.apache.hadoop:hadoop-client-api:3.5.0",
                    "org.apache.hadoop:hadoop-client-runtime:3.5.0",
                    "org.apache.orc:orc-core:jar:shaded-protobuf:2.3.1",
                    "org.apache.orc:orc-format:jar:shaded-protobuf:1.1.1",
                    "org.apache.hive:hive-storage-api:2.8.1",
                    "org.slf4j:slf4j-api:2.0.17",
                    "org.slf4j:slf4j-nop:2.0.17"),
            List.of("org.apache.orc:orc-format"),
            "dev.vonk.formats.orc.bridge");

    static Orc load() {
        return LIBRARY.instance(Orc.class, "OrcLibrary");
    }

    <T> T inspect(OrcFormat format, DataFile file, Function<Footer, T> question);

    SplitReader read(OrcFormat.Stripes split, Pruner pruner, int batchSize);

    /// Refuses columns that ORC cannot hold.
    void check(StructType columns);

    FileEncoding.Encoder write(OrcEncoding encoding, Path file, StructType columns);

    interface Footer {
        StructType schema();

        long rows();

        ColumnStatistics statistics(Field field);

        List<Split> splits(StructType schema, Pruner pruner);
    }
}
