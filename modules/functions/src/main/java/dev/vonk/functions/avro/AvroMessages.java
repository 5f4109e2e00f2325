package dev.vonk.functions.avro;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.functions.cast.CastRules;
import dev.vonk.functions.datetime.HybridCalendar;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.TextWriter;
import java.util.Map;
import org.apache.avro.Schema;

/// Single Avro values with no container around them. This is apart from [AvroConversions] so that declaring those
/// functions loads nothing of Avro's.
final class AvroMessages {
    private static final String REBASE = "datetimeRebaseMode";

    private AvroMessages() {}

    static DataType type(String schema, Options options) {
        DataType type =
                AvroTypes.of(AvroSchemas.parse(options.get("avroSchema", schema)), AvroOptions.of(options, false));
        return failsFast(options) ? type : CastRules.withNullableMembers(type);
    }

    static String schemaOf(DataType type, boolean nullable) {
        return AvroSchemas.of(type, nullable, "topLevelRecord", "").toString();
    }

    static boolean failsFast(Options options) {
        return ParseMode.ofFunction(options.withDefault("mode", "FAILFAST"), SimpleType.NULL)
                .failsFast();
    }

    static Kernel reading(Site site, String schema, Options options) {
        Schema written = AvroSchemas.parse(schema);
        String evolved = options.get("avroSchema");
        HybridCalendar calendar = calendar(site, options.get(REBASE, "CORRECTED"));
        // The type was made from the schema, so their names agree in case.
        Decoder decoder = new Decoders(AvroOptions.of(options, true), calendar)
                .value(written, evolved == null ? written : AvroSchemas.parse(evolved), site.type());
        boolean failsFast = failsFast(options);
        AvroInput in = new AvroInput();
        return (arguments, count, scratch) -> {
            BytesVector messages = (BytesVector) arguments.getFirst().flatten(scratch);
            Sink out = new Sink(site.type(), count, scratch);
            for (int row = 0; row < count; row++) {
                try {
                    decoder.read(in.open(messages.data(), messages.starts()[row], messages.lengths()[row]), out, row);
                } catch (AvroInput.Malformed | ArithmeticException e) {
                    if (failsFast) {
                        throw VonkException.execution(
                                "MALFORMED_AVRO_MESSAGE",
                                "An Avro message does not follow its schema: " + e.getMessage() + "."
                                        + ParseMode.ADVICE,
                                e);
                    } else if (site.type() instanceof StructType) {
                        out.beginStruct(row);
                    } else {
                        out.setNull(row);
                    }
                }
            }
            return out.build();
        };
    }

    static Kernel writing(Site site, String schema) {
        Encoders.Encoder encoder = new Encoders(
                        AvroOptions.of(new Options(Map.of()), false), calendar(site, "CORRECTED"))
                .value(site.type(0), AvroSchemas.parse(schema));
        return (arguments, count, scratch) -> {
            Encoders.Rows rows = encoder.of(arguments.getFirst().flatten(scratch), scratch);
            TextWriter out = new TextWriter(count, scratch);
            for (int row = 0; row < count; row++) {
                rows.write(row, out);
                out.endRow(row);
            }
            return out.build(null);
        };
    }

    private static HybridCalendar calendar(Site site, String mode) {
        return new HybridCalendar(
                HybridCalendar.Rebase.named(mode, REBASE),
                site.mode().timeZone().getId(),
                REBASE);
    }
}
