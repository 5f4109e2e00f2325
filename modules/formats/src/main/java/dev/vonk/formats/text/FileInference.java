package dev.vonk.formats.text;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.Tolerance;
import dev.vonk.formats.text.TextFormat.Part;
import dev.vonk.functions.row.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/// Reads all records of a table's files for its schema, on all cores.
///
/// A client sends its whole plan with every question about a DataFrame, so the schemas of large files are remembered.
/// A [DataFile] is equal only to one with the same bytes.
final class FileInference {
    private static final long PART_BYTES = 8 << 20;
    private static final long WORTH_REMEMBERING_BYTES = 1 << 20;
    private static final int MOST_REMEMBERED = 64;

    private record Key(TextFormat format, List<DataFile> files) {}

    /// The one used last comes last.
    private static final SequencedMap<Key, StructType> REMEMBERED = new LinkedHashMap<>(16, 0.75f, true);

    private FileInference() {}

    static StructType schema(TextFormat format, List<DataFile> files, Tolerance tolerance) {
        TextLayout layout = format.layout();
        TextInference inference = start(format, layout, files, tolerance);
        StructType schema = inference.settled();
        if (schema != null) {
            return schema;
        } else if (!format.remembers()
                || !tolerance.equals(Tolerance.NONE)
                || layout.options().get("rowValidationXSDPath") != null
                || files.stream().mapToLong(DataFile::size).sum() < WORTH_REMEMBERING_BYTES) {
            return infer(inference, layout, files, format.parallelism(), tolerance);
        }
        Key key = new Key(format, List.copyOf(files));
        synchronized (REMEMBERED) {
            schema = REMEMBERED.get(key);
        }
        if (schema == null) {
            schema = infer(inference, layout, files, format.parallelism(), tolerance);
            synchronized (REMEMBERED) {
                REMEMBERED.put(key, schema);
                if (REMEMBERED.size() > MOST_REMEMBERED) {
                    REMEMBERED.pollFirstEntry();
                }
            }
        }
        return schema;
    }

    private static TextInference start(
            TextFormat format, TextLayout layout, List<DataFile> files, Tolerance tolerance) {
        for (DataFile file : format.syntax() == TextSyntax.CSV ? files : List.<DataFile>of()) {
            Optional<Text> first =
                    tolerance.attempt(() -> firstRecord(layout, file)).flatMap(found -> found);
            if (first.isPresent()) {
                return new TextInference(format, first.get());
            }
        }
        return new TextInference(format, null);
    }

    private static Optional<Text> firstRecord(TextLayout layout, DataFile file) {
        try (Records records = new Records(layout, file, 0, file.size())) {
            return Optional.ofNullable(records.next());
        }
    }

    private static StructType infer(
            TextInference inference, TextLayout layout, List<DataFile> files, int threads, Tolerance tolerance) {
        List<Part> parts = files.stream()
                .flatMap(file -> Part.cut(layout, file, PART_BYTES).stream())
                .toList();
        StructType[] found = new StructType[parts.size()];
        AtomicInteger next = new AtomicInteger();
        IntStream.range(0, Math.min(threads, found.length)).parallel().forEach(_ -> {
            try {
                for (int part; (part = next.getAndIncrement()) < found.length; ) {
                    Part taken = parts.get(part);
                    TextInference.Share share = inference.start(taken.from());
                    // What comes before the damage in a file that is passed over is read too.
                    var _ = tolerance.attempt(() -> add(taken, layout, share));
                    found[part] = share.found();
                }
            } finally {
                // After a failure, the other threads take no more parts.
                next.set(found.length);
            }
        });
        return inference.finish(List.of(found));
    }

    private static TextInference.Share add(Part part, TextLayout layout, TextInference.Share share) {
        try (Records records = part.open(layout)) {
            try {
                if (part.from() == 0
                        && layout.syntax() == TextSyntax.CSV
                        && layout.options().flag("header", false)) {
                    var _ = records.next();
                }
                for (Text record; (record = records.next()) != null; ) {
                    share.add(record);
                }
            } catch (VonkException e) {
                throw e.condition().startsWith("MALFORMED_RECORD_IN_PARSING")
                        ? VonkException.execution(e.condition(), records.place() + ": " + e.reason(), e)
                        : records.located(e);
            }
        }
        return share;
    }
}
