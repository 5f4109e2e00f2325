package dev.vonk.sql;

import dev.vonk.engine.Job;
import dev.vonk.engine.frame.Reshaping;
import dev.vonk.engine.frame.Statistics;
import dev.vonk.syntax.Expr;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// The result of [Dataset#stat].
public final class DataFrameStatFunctions {
    private final Dataset<?> input;

    DataFrameStatFunctions(Dataset<?> input) {
        this.input = input;
    }

    public double cov(String first, String second) {
        return input.rows(Statistics.covariance(input.relation, first, second))
                .first()
                .getDouble(0);
    }

    public double corr(String first, String second) {
        return input.rows(Statistics.correlation(input.relation, first, second))
                .first()
                .getDouble(0);
    }

    /// Empty if the column has no numbers.
    public double[] approxQuantile(String column, double[] probabilities, double relativeError) {
        Row row = input.rows(Statistics.quantiles(
                        input.relation,
                        List.of(column),
                        Arrays.stream(probabilities).boxed().toList(),
                        relativeError))
                .first();
        List<List<Double>> byColumn = Objects.requireNonNull(row.getList(0));
        return byColumn.getFirst().stream().mapToDouble(Double::doubleValue).toArray();
    }

    public Dataset<Row> crosstab(String first, String second) {
        return input.rows(new Reshaping(input.session, new Job()).crosstab(input.relation, first, second));
    }

    public Dataset<Row> freqItems(String[] columns) {
        return freqItems(columns, Statistics.USUAL_SUPPORT);
    }

    public Dataset<Row> freqItems(String[] columns, double support) {
        return input.rows(Statistics.frequentItems(input.relation, List.of(columns), support));
    }

    public <V> Dataset<Row> sampleBy(String column, Map<V, Double> fractions, long seed) {
        Map<Expr.Literal, Double> byLiteral = new LinkedHashMap<>();
        fractions.forEach((value, fraction) -> byLiteral.put(JavaValues.literal(value), fraction));
        return input.rows(
                Statistics.sampleBy(input.relation, functions.col(column).expr(), byLiteral, seed));
    }
}
