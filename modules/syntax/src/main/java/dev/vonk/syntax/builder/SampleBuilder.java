package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ExpressionBuilder.expression;
import static dev.vonk.syntax.builder.Rules.error;

import dev.vonk.syntax.Relation;
import dev.vonk.syntax.grammar.SqlGrammar.SampleBucketContext;
import dev.vonk.syntax.grammar.SqlGrammar.SampleContext;
import dev.vonk.syntax.grammar.SqlGrammar.SamplePercentContext;
import dev.vonk.syntax.grammar.SqlGrammar.SampleRowsContext;
import dev.vonk.syntax.grammar.SqlGrammar.SampleSizeContext;
import java.math.BigDecimal;
import java.util.concurrent.ThreadLocalRandom;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/// TABLESAMPLE.
final class SampleBuilder {
    /// How far a fraction may lie outside 0 to 1 through rounding.
    private static final double SLACK = 1e-6;

    private SampleBuilder() {}

    static Relation sampled(Relation input, @Nullable SampleContext sample) {
        if (sample == null) {
            return input;
        }
        return switch (sample.sampleSize()) {
            case null ->
                throw error("_LEGACY_ERROR_TEMP_0014", "TABLESAMPLE needs a size, such as 10 PERCENT.", sample);
            case SampleRowsContext rows -> new Relation.Limit(input, expression(rows.expression()));
            case SamplePercentContext percent ->
                fraction(
                        input,
                        number(percent.getText().substring(0, percent.getText().length() - "PERCENT".length()), percent)
                                / 100,
                        sample);
            case SampleBucketContext bucket
            when bucket.ON() != null ->
                throw error(
                        "_LEGACY_ERROR_TEMP_0015",
                        "TABLESAMPLE cannot choose a bucket by a column or a function.",
                        bucket);
            case SampleBucketContext bucket ->
                fraction(
                        input,
                        number(bucket.INTEGER_LITERAL(0).getText(), bucket)
                                / number(bucket.INTEGER_LITERAL(1).getText(), bucket),
                        sample);
            case SampleSizeContext bytes ->
                throw error(
                        bytes.getText().matches("(?i)[0-9]+[bkmg]")
                                ? "_LEGACY_ERROR_TEMP_0015"
                                : "_LEGACY_ERROR_TEMP_0016",
                        "TABLESAMPLE takes a size in PERCENT, ROWS or BUCKETs.",
                        bytes);
        };
    }

    private static Relation fraction(Relation input, double fraction, SampleContext sample) {
        if (!(fraction >= -SLACK && fraction <= 1 + SLACK)) {
            throw error("_LEGACY_ERROR_TEMP_0064", "A sample is from 0 to 100 percent of the rows.", sample);
        }
        long seed = sample.seed == null
                ? ThreadLocalRandom.current().nextLong()
                : new BigDecimal(sample.seed.getText()).longValue();
        return new Relation.Sample(input, 0, fraction, false, seed, false);
    }

    private static double number(String text, ParserRuleContext place) {
        try {
            return new BigDecimal(text).doubleValue();
        } catch (NumberFormatException _) {
            throw error("PARSE_SYNTAX_ERROR", "Syntax error: a sample's size is a number with no suffix.", place);
        }
    }
}
