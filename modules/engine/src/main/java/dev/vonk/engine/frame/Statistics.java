package dev.vonk.engine.frame;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.syntax.DottedName;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Expr.Call;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// The queries behind `df.stat`.
public final class Statistics {
    /// The least share of the rows that makes a value frequent, unless the user names one.
    public static final double USUAL_SUPPORT = 0.01;

    private Statistics() {}

    /// As in Spark, a null counts as zero here.
    public static Relation covariance(Relation input, String first, String second) {
        return one(
                input,
                Call.of("coalesce", Call.of("covar_samp", zeroForNull(first), zeroForNull(second)), number(0)),
                "cov");
    }

    public static Relation correlation(Relation input, String first, String second) {
        return one(
                input,
                Call.of("coalesce", Call.of("corr", zeroForNull(first), zeroForNull(second)), number(Double.NaN)),
                "corr");
    }

    /// One array of quantiles for each column, empty where the column has no numbers.
    public static Relation quantiles(
            Relation input, List<String> columns, List<Double> probabilities, double relativeError) {
        ArrayType doubles = new ArrayType(SimpleType.DOUBLE, false);
        Expr accuracy =
                new Expr.Literal(SimpleType.INT, (long) Math.min(Integer.MAX_VALUE, Math.ceil(1 / relativeError)));
        Expr[] quantiles = columns.stream()
                .map(column -> Call.of("nullif", asDouble(column), number(Double.NaN)))
                .map(values -> Call.of("percentile_approx", values, new Expr.Literal(doubles, probabilities), accuracy))
                .map(found -> Call.of("coalesce", found, new Expr.Literal(doubles, List.of())))
                .toArray(Expr[]::new);
        return one(input, Call.of("array", quantiles), "approx_quantile");
    }

    /// For each column, the values of at least `support` of the rows. Spark may add others; these are exact.
    public static Relation frequentItems(Relation input, List<String> columns, double support) {
        Relation result = new Relation.OneRow();
        Expr total =
                new Expr.Over(Call.of("sum", column("n")), false, new WindowSpec(List.of(), List.of(), null), null);
        for (String column : columns) {
            Relation counts = new Relation.Aggregate(
                    input,
                    List.of(new Expr.Alias(column(column), "item")),
                    List.of(new Expr.Alias(Call.of("count", number(1)), "n")));
            Relation shares = new Relation.Project(
                    counts, List.of(column("item"), new Expr.Alias(Call.of("/", column("n"), total), "share")));
            // Wrapped, since a list is collected without its nulls.
            Relation frequent = new Relation.Filter(shares, Call.of(">=", column("share"), number(support)));
            Expr items = new Expr.Extract(
                    Call.of("collect_list", Call.of("struct", column("item"))),
                    new Expr.Literal(StringType.STRING, Bytes.of("item")),
                    null);
            result = new Relation.Join(
                    result,
                    one(frequent, items, column + "_freqItems"),
                    Relation.JoinType.CROSS,
                    null,
                    List.of(),
                    false);
        }
        return result;
    }

    /// Keeps each row with the probability given for its stratum, and none of other strata.
    public static Relation sampleBy(Relation input, Expr stratum, Map<Expr.Literal, Double> fractions, long seed) {
        List<Expr> choices = new ArrayList<>(List.of(new Expr.Literal(SimpleType.BOOLEAN, false), number(0)));
        fractions.forEach(
                (value, fraction) -> choices.addAll(List.of(Call.of("<=>", stratum, value), number(fraction))));
        choices.add(number(0));
        return new Relation.Filter(
                input,
                Call.of(
                        "<",
                        Call.of("rand", new Expr.Literal(SimpleType.LONG, seed)),
                        Call.of("when", choices.toArray(Expr[]::new))));
    }

    static Expr column(String name) {
        return new Expr.Name(DottedName.split(name), null, null);
    }

    private static Relation one(Relation input, Expr aggregate, String name) {
        return new Relation.Aggregate(input, List.of(), List.of(new Expr.Alias(aggregate, name)));
    }

    private static Expr zeroForNull(String column) {
        return Call.of("coalesce", asDouble(column), number(0));
    }

    private static Expr asDouble(String column) {
        return new Expr.Cast(column(column), SimpleType.DOUBLE, false, null);
    }

    private static Expr number(double value) {
        return new Expr.Literal(SimpleType.DOUBLE, value);
    }
}
