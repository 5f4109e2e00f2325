package dev.vonk.formats.orc.bridge;

import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileEncoding;
import dev.vonk.formats.orc.Orc;
import dev.vonk.formats.orc.OrcEncoding;
import dev.vonk.formats.orc.OrcFormat;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.SplitReader;
import java.nio.file.Path;
import java.util.function.Function;

public final class OrcLibrary implements Orc {
    @Override
    public <T> T inspect(OrcFormat format, DataFile file, Function<Footer, T> question) {
        try (OpenOrcFile opened = new OpenOrcFile(format, file)) {
            return opened.reading(() -> question.apply(opened));
        }
    }

    @Override
    public SplitReader read(OrcFormat.Stripes split, Pruner pruner, int batchSize) {
        OpenOrcFile file = new OpenOrcFile(split.format(), split.file());
        try {
            return file.reading(() -> new StripeReader(file, split, pruner, batchSize));
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public void check(StructType columns) {
        var _ = OrcTypes.description(columns, "");
    }

    @Override
    public FileEncoding.Encoder write(OrcEncoding encoding, Path file, StructType columns) {
        return new StripeWriter(encoding, file, columns);
    }
}
