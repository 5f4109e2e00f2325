package dev.vonk.formats.parquet.read;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.cache.ColumnSource;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.FieldIds;
import dev.vonk.formats.parquet.Footer;
import dev.vonk.formats.parquet.Node;
import dev.vonk.formats.parquet.OpenFile;
import dev.vonk.formats.parquet.ReadOptions;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.IntegerFilter;
import dev.vonk.plan.table.Pruner;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/// The columns of a row group. A column's reader is made when it is first asked for.
final class RowGroupSource implements ColumnSource {
    /// A larger dictionary seldom rules a row group out, and takes long to ask about.
    private static final int SMALL_DICTIONARY_BYTES = 32 << 10;

    private static final int FEWEST_STEPS_IN_RANGE = 512;

    private final RowGroupSplit split;
    private final FileColumns columns;
    private final OpenFile file;
    private final @Nullable ColumnReader[] readers;
    private int scoutedField = -1;
    private long scoutedRows;
    private @Nullable FlatReader scout;

    /// Fields are equal whatever their ids, so those stand apart.
    private record Key(
            DataFile file,
            int rowGroup,
            String name,
            DataType type,
            List<@Nullable Integer> ids,
            ReadOptions options) {}

    RowGroupSource(RowGroupSplit split) {
        this.split = split;
        columns = new FileColumns(split.file().path(), Footer.of(split.file()), split.schema(), split.options());
        readers = new ColumnReader[split.schema().fields().size()];
        file = new OpenFile(split.file());
    }

    @Override
    public StructType schema() {
        return split.schema();
    }

    @Override
    public long rows() {
        return split.rows();
    }

    @Override
    public long firstRow() {
        return split.firstRow();
    }

    @Override
    public Object key(int field) {
        Field column = split.schema().fields().get(field);
        List<@Nullable Integer> ids =
                split.options().matching() == ReadOptions.Matching.BY_NAME ? List.of() : FieldIds.within(column);
        return new Key(split.file(), split.rowGroup(), column.name(), column.type(), ids, split.options());
    }

    @Override
    public long bytes(int field) {
        return columns.chunks(split.rowGroup(), field)
                .mapToLong(chunk -> chunk.total_uncompressed_size)
                .sum();
    }

    @Override
    public Vector read(int field, long first, Selection rows, Scratch scratch) {
        try {
            return reader(field).read(first, rows, scratch);
        } catch (RuntimeException e) {
            closeReader(field);
            throw failure(field, e);
        }
    }

    /// The first field that is filtered may get a second reader, so that its own can still be asked for the rows.
    @Override
    public @Nullable Selection select(int field, long first, IntegerFilter filter, Selection rows, Scratch scratch) {
        if (filter.members() != null || rows.rows()[rows.count() - 1] >= rows.count()) {
            return null;
        }
        try {
            if (scoutedField < 0) {
                scoutedField = field;
                LeafColumn column = columns.flat(field);
                scout = column != null && mostlyMisses(field, column, filter)
                        ? new FlatReader(pages(column), column.type())
                        : null;
            }
            if (scout == null || field != scoutedField || first < scoutedRows) {
                return null;
            }
            scoutedRows = first + rows.count();
            return scout.selectDeltas(first, rows.count(), filter, scratch);
        } catch (RuntimeException e) {
            throw failure(field, e);
        }
    }

    /// Whether the column moves in steps that are small beside its range, of which the filter wants little.
    private boolean mostlyMisses(int field, LeafColumn column, IntegerFilter filter) {
        ColumnMetaData chunk = columns.metadata(split.rowGroup(), column);
        if (column.conversion() != Conversion.NONE || !chunk.encodings.contains(Encoding.DELTA_BINARY_PACKED)) {
            return false;
        }
        ColumnStatistics known = columns.statistics(split.rowGroup(), field);
        if (known.nulls() != 0 || !(known.min() instanceof Long min) || !(known.max() instanceof Long max)) {
            return false;
        }
        double range = (double) max - min;
        double step = Math.pow(2, (double) Byte.SIZE * chunk.total_uncompressed_size / chunk.num_values);
        double wanted = (double) Math.min(max, filter.greatest()) - Math.max(min, filter.least());
        return FEWEST_STEPS_IN_RANGE * step <= range && 4 * wanted <= range;
    }

    @Override
    public List<Range> ranges(Pruner pruner, IntPredicate cached) {
        try {
            if (!columns.mayMatch(split.rowGroup(), pruner)) {
                pruner.count(Metric.ROW_GROUPS_PRUNED, 1);
                return List.of();
            }
            List<Integer> fromFile = IntStream.range(0, readers.length)
                    .filter(field -> pruner.reads(field) && !cached.test(field))
                    .boxed()
                    .toList();
            if (fromFile.isEmpty()) {
                file.checkUnchanged();
            } else {
                file.open();
            }
            List<Integer> filtered = pruner.fields().stream()
                    .filter(field -> !cached.test(field))
                    .toList();
            if (!filtered.stream().allMatch(field -> mayHold(field, pruner))) {
                pruner.count(Metric.ROW_GROUPS_PRUNED, 1);
                return List.of();
            }
            List<Range> kept = new PageIndexes(columns, split.rowGroup(), rows())
                    .ranges(file, pruner, filtered).stream()
                            .map(range -> new Range(
                                    Math.max(range.start(), split.wanted().start()),
                                    Math.min(range.end(), split.wanted().end())))
                            .filter(range -> range.start() < range.end())
                            .toList();
            long keptRows = kept.stream()
                    .mapToLong(range -> range.end() - range.start())
                    .sum();
            pruner.count(Metric.ROWS_PRUNED_BY_PAGE_INDEXES, split.estimatedRows() - keptRows);
            if (2 * keptRows > rows() && !split.file().location().isLocal()) {
                fromFile.stream()
                        .flatMap(field -> columns.chunks(split.rowGroup(), field))
                        .forEach(chunk -> file.prefetch(Pages.start(chunk), chunk.total_compressed_size));
            }
            return kept;
        } catch (RuntimeException e) {
            throw failure("", e);
        }
    }

    /// Asks the chunk's dictionary, or else its Bloom filter.
    private boolean mayHold(int field, Pruner pruner) {
        LeafColumn column = columns.flat(field);
        if (column == null) {
            return true;
        }
        if (columns.isAllDictionary(split.rowGroup(), column)) {
            Pages pages = ((FlatReader) reader(field)).pages();
            if (pages.hasDictionaryWithin(SMALL_DICTIONARY_BYTES)) {
                return pruner.mayMatch(field, pages.dictionary().values());
            }
        }
        List<Object> sought = pruner.soughtValues(field);
        return sought == null
                || BloomFilters.mayHoldAny(file, columns.metadata(split.rowGroup(), column), column, sought);
    }

    private ColumnReader reader(int field) {
        ColumnReader reader = readers[field];
        if (reader == null) {
            DataType type = columns.type(field);
            reader = switch (columns.node(field)) {
                case null -> {
                    FlatVector nothing = ConstantVector.of(type, null, 1).value();
                    yield (_, rows, _) -> new ConstantVector(nothing, rows.count());
                }
                case Node.Leaf leaf -> new FlatReader(pages(columns.bind(leaf, type)), type);
                case Node nested -> new NestedReader(nested, type, columns, this::pages);
            };
            readers[field] = reader;
        }
        return reader;
    }

    private Pages pages(LeafColumn column) {
        return columns.pages(file, split.rowGroup(), column);
    }

    private VonkException failure(int field, RuntimeException cause) {
        return failure(", column `" + split.schema().fields().get(field).name() + "`", cause);
    }

    private VonkException failure(String column, RuntimeException cause) {
        file.checkUnchanged();
        String place = split.file().path() + " (row group " + split.rowGroup() + column + ")";
        return Damage.report("FAILED_READ_FILE.NO_HINT", place, cause);
    }

    @Override
    public void checkUnchanged() {
        file.checkUnchanged();
    }

    private void closeReader(int field) {
        ColumnReader reader = readers[field];
        if (reader != null) {
            reader.close();
            readers[field] = null;
        }
    }

    @Override
    public void close() {
        IntStream.range(0, readers.length).forEach(this::closeReader);
        if (scout != null) {
            scout.close();
        }
        file.close();
    }
}
