package dev.vonk.formats.text;

import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.csv.CsvInference;
import dev.vonk.functions.csv.CsvTokenizer;
import dev.vonk.functions.document.Guesser;
import dev.vonk.functions.document.Inference;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.json.JsonInference;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.xml.XmlInference;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// Works out a schema from records, wherever they come from. Threads may each [#start] on a part of them.
public final class TextInference {
    private final TextFormat format;
    private final TextLayout layout;
    private final Options options;
    private final ParseMode mode;
    private final double samplingRatio;
    private final List<String> names;
    /// As in Spark, no line that equals the first header tells anything about types.
    private final @Nullable Text header;

    /// @param first the first record of CSV
    public TextInference(TextFormat format, @Nullable Text first) {
        this.format = format;
        layout = format.layout();
        options = layout.options();
        mode = ParseMode.of(options, SimpleType.NULL);
        samplingRatio = options.positive("samplingRatio", 1);
        names = first == null
                ? List.of()
                : CsvInference.names(new CsvTokenizer(options).values(first), options, format.caseSensitive());
        header = first != null && options.flag("header", false) && !layout.multiLine()
                ? new Text(first.toArray())
                : null;
    }

    /// The schema, if it does not depend on further records.
    public @Nullable StructType settled() {
        String variant = options.singleVariant();
        if (format.syntax() == TextSyntax.TEXT) {
            return Inference.struct(Map.of("value", StringType.STRING));
        } else if (variant != null) {
            return Inference.struct(Map.of(variant, SimpleType.VARIANT));
        }
        return format.syntax() == TextSyntax.CSV && !options.flag("inferSchema", false) ? finish(List.of()) : null;
    }

    /// @param seed decides which records a sample takes
    public Share start(long seed) {
        return new Share(seed);
    }

    /// @param parts what each [Share] found, in the order of the records
    public StructType finish(List<StructType> parts) {
        Guesser guesser = guesser();
        return guesser.settle(parts.stream().reduce(guesser.found(), guesser::merge));
    }

    private Guesser guesser() {
        return switch (format.syntax()) {
            case CSV -> new CsvInference(names, options, format.mode());
            case JSON -> new JsonInference(options, format.mode());
            case XML -> new XmlInference(options, format.mode(), format.caseSensitive());
            case TEXT -> throw new IllegalStateException("Text files have one schema");
        };
    }

    /// The work of one thread.
    public final class Share {
        private final Guesser guesser = guesser();
        private final SplittableRandom sample;
        private boolean started;
        private boolean sawMalformed;

        private Share(long seed) {
            sample = new SplittableRandom(seed);
        }

        /// A sample always has the first record, so that it is never empty.
        public void add(Text record) {
            if ((header != null && record.sameAs(header))
                    || (samplingRatio < 1 && started && sample.nextDouble() >= samplingRatio)) {
                return;
            }
            started = true;
            String problem = guesser.add(record);
            if (problem != null && mode.failsFast()) {
                throw ParseMode.malformed(record.toString(), problem, "");
            }
            sawMalformed |= problem != null;
        }

        public StructType found() {
            return sawMalformed && !mode.drops()
                    ? guesser.merge(
                            guesser.found(),
                            Inference.struct(Map.of(ParseMode.corruptName(options), StringType.STRING)))
                    : guesser.found();
        }
    }
}
