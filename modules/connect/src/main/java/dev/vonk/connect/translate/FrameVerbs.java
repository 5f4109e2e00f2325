package dev.vonk.connect.translate;

import dev.vonk.data.type.StructType;
import dev.vonk.engine.frame.Reshaping;
import dev.vonk.engine.frame.Statistics;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.FrameVerb;
import dev.vonk.syntax.Relation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.connect.proto.NAReplace;

/// `df.na`, `df.stat` and the other verbs that have no SQL.
record FrameVerbs(Translation translation) {

    Relation translate(org.apache.spark.connect.proto.Relation relation) {
        Reshaping eager = new Reshaping(translation.session, translation.job);
        return switch (relation.getRelTypeCase()) {
            case FILL_NA -> {
                var fill = relation.getFillNa();
                if (fill.getValuesCount() != 1
                        && (fill.getValuesCount() == 0 || fill.getValuesCount() != fill.getColsCount())) {
                    throw Refusals.invalid("fillna needs one value, or one for each column");
                }
                yield verb(
                        fill.getInput(),
                        new FrameVerb.FillNulls(
                                fill.getColsList(),
                                fill.getValuesList().stream()
                                        .map(Literals::translate)
                                        .toList()));
            }
            case DROP_NA -> {
                var drop = relation.getDropNa();
                yield verb(
                        drop.getInput(),
                        new FrameVerb.DropNulls(
                                drop.getColsList(), drop.hasMinNonNulls() ? drop.getMinNonNulls() : null));
            }
            case REPLACE -> {
                var replace = relation.getReplace();
                List<NAReplace.Replacement> pairs = replace.getReplacementsList();
                yield verb(
                        replace.getInput(),
                        new FrameVerb.Replace(
                                replace.getColsList(),
                                pairs.stream()
                                        .map(pair -> Literals.translate(pair.getOldValue()))
                                        .toList(),
                                pairs.stream()
                                        .map(pair -> Literals.translate(pair.getNewValue()))
                                        .toList()));
            }
            case TO_SCHEMA -> {
                if (!(Types.fromProto(relation.getToSchema().getSchema()) instanceof StructType schema)) {
                    throw Refusals.invalid("`to` needs a struct type");
                }
                yield verb(relation.getToSchema().getInput(), new FrameVerb.Conform(schema));
            }
            case SUMMARY ->
                verb(
                        relation.getSummary().getInput(),
                        new FrameVerb.Summarize(List.of(), relation.getSummary().getStatisticsList()));
            case DESCRIBE ->
                verb(
                        relation.getDescribe().getInput(),
                        FrameVerb.Summarize.describe(relation.getDescribe().getColsList()));
            case COV ->
                Statistics.covariance(
                        translation.relation(relation.getCov().getInput()),
                        relation.getCov().getCol1(),
                        relation.getCov().getCol2());
            case CORR -> {
                var corr = relation.getCorr();
                Refusals.refuseIf(
                        corr.hasMethod() && !corr.getMethod().equals("pearson"), "the correlation " + corr.getMethod());
                yield Statistics.correlation(translation.relation(corr.getInput()), corr.getCol1(), corr.getCol2());
            }
            case APPROX_QUANTILE -> {
                var asked = relation.getApproxQuantile();
                yield Statistics.quantiles(
                        translation.relation(asked.getInput()),
                        asked.getColsList(),
                        asked.getProbabilitiesList(),
                        asked.getRelativeError());
            }
            case FREQ_ITEMS -> {
                var asked = relation.getFreqItems();
                yield Statistics.frequentItems(
                        translation.relation(asked.getInput()),
                        asked.getColsList(),
                        asked.hasSupport() ? asked.getSupport() : Statistics.USUAL_SUPPORT);
            }
            case SAMPLE_BY -> {
                var sample = relation.getSampleBy();
                Map<Expr.Literal, Double> fractions = new LinkedHashMap<>();
                sample.getFractionsList()
                        .forEach(each -> fractions.put(Literals.translate(each.getStratum()), each.getFraction()));
                long seed = sample.hasSeed()
                        ? sample.getSeed()
                        : ThreadLocalRandom.current().nextLong();
                yield Statistics.sampleBy(
                        translation.relation(sample.getInput()),
                        translation.expressions.one(sample.getCol()),
                        fractions,
                        seed);
            }
            case TAIL ->
                eager.tail(
                        translation.relation(relation.getTail().getInput()),
                        relation.getTail().getLimit());
            case CROSSTAB ->
                eager.crosstab(
                        translation.relation(relation.getCrosstab().getInput()),
                        relation.getCrosstab().getCol1(),
                        relation.getCrosstab().getCol2());
            case TRANSPOSE -> {
                List<Expr> index =
                        translation.expressions.all(relation.getTranspose().getIndexColumnsList());
                Refusals.refuseIf(index.size() > 1, "transposing by several columns");
                yield eager.transpose(
                        translation.relation(relation.getTranspose().getInput()),
                        index.isEmpty() ? null : index.getFirst());
            }
            default -> throw Refusals.unsupported("DataFrame operation", relation.getRelTypeCase());
        };
    }

    private Relation verb(org.apache.spark.connect.proto.Relation input, FrameVerb verb) {
        return new Relation.Verb(translation.relation(input), verb);
    }
}
