package dev.vonk.formats.parquet.read;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.Estimates;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.FieldIds;
import dev.vonk.formats.parquet.Footer;
import dev.vonk.formats.parquet.Meaning;
import dev.vonk.formats.parquet.Node;
import dev.vonk.formats.parquet.OpenFile;
import dev.vonk.formats.parquet.ReadOptions;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/// A table's fields as one file holds them, and what its footer says of each.
public final class FileColumns {
    private final String path;
    private final Footer footer;
    private final StructType schema;
    private final ReadOptions options;
    private final LegacyCalendar calendar;
    private final Map<Integer, Optional<LeafColumn>> flat = new HashMap<>();

    public FileColumns(String path, Footer footer, StructType schema, ReadOptions options) {
        this.path = path;
        this.footer = footer;
        this.schema = schema;
        this.options = options;
        calendar = LegacyCalendar.of(footer, options);
    }

    /// Whether the footer leaves it open that a row group has a row for `pruner`.
    public boolean mayMatch(int rowGroup, Pruner pruner) {
        return footer.rowGroup(rowGroup).num_rows > 0 && pruner.mayMatch(field -> statistics(rowGroup, field));
    }

    /// A field's statistics for the whole file.
    public ColumnStatistics summary(DataFile file, int field) {
        List<ColumnStatistics> groups = new ArrayList<>();
        boolean sampled = false;
        for (int group = 0; group < footer.metadata().row_groups.size(); group++) {
            ColumnStatistics known = statistics(group, field);
            LeafColumn column = flat(field);
            if (known.rows() > 0
                    && known.distinct() < 0
                    && !sampled
                    && column != null
                    && isAllDictionary(group, column)) {
                sampled = true;
                try (OpenFile open = new OpenFile(file);
                        Pages pages = pages(open, group, column)) {
                    known = new ColumnStatistics(
                            known.min(), known.max(), known.rows(), known.nulls(), pages.dictionarySize());
                }
            }
            if (known.rows() > 0) {
                groups.add(known);
            }
        }
        return Estimates.merge(groups, 1);
    }

    boolean structsOfMissingAreNull() {
        return options.structsOfMissingAreNull();
    }

    /// What holds for all rows of each column and struct member that is neither a struct, a list nor a map.
    public Map<List<String>, ColumnStatistics> exactStatistics() {
        Map<List<String>, ColumnStatistics> found = new LinkedHashMap<>();
        collectStatistics(footer.columns(), schema, List.of(), found);
        return found;
    }

    private void collectStatistics(
            List<Node> nodes, StructType struct, List<String> outer, Map<List<String>, ColumnStatistics> found) {
        for (Field field : struct.fields()) {
            List<String> path =
                    Stream.concat(outer.stream(), Stream.of(field.name())).toList();
            Node node = find(nodes, field);
            if (node instanceof Node.Struct group && field.type() instanceof StructType members) {
                collectStatistics(group.members(), members, path, found);
            } else if (node instanceof Node.Struct variant
                    && field.type() == SimpleType.VARIANT
                    && Node.find(variant.members(), "metadata", true) instanceof Node.Leaf metadata) {
                ColumnStatistics known = ofAllGroups(bind(metadata, SimpleType.BINARY));
                found.put(path, new ColumnStatistics(null, null, known.rows(), known.nulls(), -1));
            } else if (node instanceof Node.Leaf leaf && field.type() != SimpleType.NULL) {
                found.put(path, ofAllGroups(bind(leaf, field.type())));
            }
        }
    }

    private ColumnStatistics ofAllGroups(LeafColumn column) {
        Bounds bounds = bounds(column);
        ColumnStatistics all = new ColumnStatistics(null, null, 0, 0, -1);
        for (int group = 0; group < footer.metadata().row_groups.size(); group++) {
            all = all.union(bounds.ofChunk(metadata(group, column)));
        }
        return all;
    }

    ColumnStatistics statistics(int rowGroup, int field) {
        long rows = footer.rowGroup(rowGroup).num_rows;
        LeafColumn column = flat(field);
        if (column == null) {
            return new ColumnStatistics(null, null, rows, node(field) == null ? rows : -1, -1);
        }
        return bounds(column).ofChunk(metadata(rowGroup, column));
    }

    /// Whether every value of a chunk is in its dictionary. A writer falls back to PLAIN when that grows too
    /// large.
    boolean isAllDictionary(int rowGroup, LeafColumn column) {
        ColumnMetaData chunk = metadata(rowGroup, column);
        List<Encoding> used = chunk.encoding_stats == null
                ? chunk.encodings.stream()
                        .filter(encoding -> encoding != Encoding.RLE && encoding != Encoding.BIT_PACKED)
                        .toList()
                : chunk.encoding_stats.stream()
                        .filter(pages -> pages.page_type != PageType.DICTIONARY_PAGE && pages.count > 0)
                        .map(pages -> pages.encoding)
                        .toList();
        return !used.isEmpty() && used.stream().allMatch(Pages::usesDictionary);
    }

    DataType type(int field) {
        return schema.fields().get(field).type();
    }

    /// Null if the file lacks the field, or the field's type has no value but null.
    @Nullable
    Node node(int field) {
        return type(field) == SimpleType.NULL
                ? null
                : find(footer.columns(), schema.fields().get(field));
    }

    @Nullable
    Node find(List<Node> nodes, Field field) {
        Integer id = options.matching() == ReadOptions.Matching.BY_NAME ? null : FieldIds.of(field);
        if (id == null) {
            return Node.find(nodes, field.name(), options.caseSensitive());
        }
        Node found = Node.find(nodes, id);
        if (found == null
                && options.matching() == ReadOptions.Matching.BY_ID
                && footer.metadata().schema.stream().noneMatch(SchemaElement::isSetField_id)) {
            throw new Damage("the schema asks for columns by field id, and the file has no ids. To read them as"
                    + " null, set spark.sql.parquet.fieldId.read.ignoreMissing");
        }
        return found;
    }

    /// Null unless the field is a plain column of the file that can be read as the field's type.
    @Nullable
    LeafColumn flat(int field) {
        return flat.computeIfAbsent(
                        field,
                        _ -> node(field) instanceof Node.Leaf leaf
                                ? Optional.ofNullable(Conversions.of(leaf, type(field), calendar))
                                        .map(conversion -> new LeafColumn(leaf, type(field), conversion))
                                : Optional.empty())
                .orElse(null);
    }

    LeafColumn bind(Node.Leaf leaf, DataType type) {
        Conversion conversion = Conversions.of(leaf, type, calendar);
        if (conversion == null) {
            throw mismatch(leaf, type);
        }
        return new LeafColumn(leaf, type, conversion);
    }

    Bounds bounds(LeafColumn column) {
        return new Bounds(column, footer, calendar);
    }

    ColumnChunk chunk(int rowGroup, LeafColumn column) {
        return footer.chunk(rowGroup, column.leaf());
    }

    ColumnMetaData metadata(int rowGroup, LeafColumn column) {
        return Objects.requireNonNull(chunk(rowGroup, column).meta_data);
    }

    /// The chunks that reading a field takes.
    Stream<ColumnMetaData> chunks(int rowGroup, int field) {
        return leaves(node(field), type(field))
                .map(leaf -> footer.rowGroup(rowGroup).columns.get(leaf.index()).meta_data)
                .filter(Objects::nonNull);
    }

    private Stream<Node.Leaf> leaves(@Nullable Node node, DataType type) {
        return switch (node) {
            case Node.Leaf leaf -> Stream.of(leaf);
            case Node.Struct struct
            when type instanceof StructType wanted ->
                wanted.fields().stream().flatMap(member -> leaves(find(struct.members(), member), member.type()));
            case Node.Struct whole -> whole.members().stream().flatMap(member -> leaves(member, type));
            case Node.Repeated list -> leaves(list.element(), type instanceof ArrayType array ? array.element() : type);
            case null, default -> Stream.empty();
        };
    }

    Pages pages(OpenFile open, int rowGroup, LeafColumn column) {
        return new Pages(open, column, metadata(rowGroup, column));
    }

    VonkException mismatch(Node node, DataType wanted) {
        String stored = switch (node) {
            case Node.Leaf leaf ->
                leaf.physical()
                        + (Meaning.of(leaf.element()) == Meaning.Simple.NONE
                                ? ""
                                : " (" + Meaning.of(leaf.element()) + ")");
            case Node.Repeated repeated -> repeated.map() ? "a map" : "a list";
            default -> "a struct";
        };
        return VonkException.execution(
                "FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH",
                "The column `" + node.name() + "` of " + path + " is stored as " + stored + ", which cannot be read as "
                        + wanted.sql() + ".",
                null);
    }
}
