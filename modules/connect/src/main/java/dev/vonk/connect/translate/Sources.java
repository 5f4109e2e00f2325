package dev.vonk.connect.translate;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.ParsedStrings;
import dev.vonk.formats.jdbc.JdbcOptions;
import dev.vonk.syntax.FrameWrite;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.connect.proto.Parse;
import org.apache.spark.connect.proto.Range;
import org.apache.spark.connect.proto.Read;
import org.apache.spark.connect.proto.UnresolvedTableValuedFunction;

/// Relations that have no input: tables, files, ranges and table functions.
final class Sources {
    private Sources() {}

    static Relation read(Read read) {
        Refusals.refuseIf(read.getIsStreaming(), "Structured Streaming");
        return switch (read.getReadTypeCase()) {
            case NAMED_TABLE -> {
                Read.NamedTable table = read.getNamedTable();

                yield new Relation.Named(
                        SqlParser.multipartName(table.getUnparsedIdentifier()), table.getOptionsMap(), null, null);
            }
            case DATA_SOURCE -> files(read.getDataSource());
            case READTYPE_NOT_SET -> throw Refusals.unsupported("source", read.getReadTypeCase());
        };
    }

    static Relation parse(Parse parse, Translation translation) {
        String format = switch (parse.getFormat()) {
            case PARSE_FORMAT_CSV -> "csv";
            case PARSE_FORMAT_JSON -> "json";
            case PARSE_FORMAT_XML -> "xml";
            default -> throw Refusals.unsupported("format", parse.getFormat());
        };
        DataType declared = parse.hasSchema() ? Types.fromProto(parse.getSchema()) : null;
        if (declared != null && !(declared instanceof StructType)) {
            throw Refusals.invalid("the schema of parsed records is no struct");
        }
        return ParsedStrings.of(
                translation.session,
                translation.relation(parse.getInput()),
                format,
                (StructType) declared,
                parse.getOptionsMap(),
                translation.job);
    }

    static Relation range(Range range) {
        return new Relation.Range(
                range.getStart(),
                range.getEnd(),
                range.getStep(),
                range.hasNumPartitions() ? range.getNumPartitions() : null);
    }

    static Relation tableFunction(UnresolvedTableValuedFunction function, Translation translation) {
        return new Relation.TableFunction(
                function.getFunctionName().toLowerCase(Locale.ROOT),
                translation.expressions.all(function.getArgumentsList()),
                null);
    }

    private static Relation files(Read.DataSource source) {
        Refusals.refuseIf(source.hasSourceName(), "Structured Streaming");
        Map<String, String> options = JdbcOptions.withPredicates(source.getOptionsMap(), source.getPredicatesList());
        String path = FrameWrite.removePath(options);
        if (path != null && source.getPathsCount() > 0) {
            throw FrameWrite.pathGivenTwice();
        }
        return new Relation.Read(
                source.getFormat().isEmpty() ? null : source.getFormat(),
                path == null ? source.getPathsList() : List.of(path),
                options,
                source.getSchema().isEmpty() ? null : Types.parseSchema(source.getSchema()));
    }
}
