package dev.vonk.functions.aggregate;

import dev.vonk.data.error.VonkException;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// Statistics of the pairs in which neither number is null: covariance, correlation and linear regression.
final class Covariance extends DoubleCells {
    static final List<AggregateFunction> FUNCTIONS = List.of(
            declare(Statistic.COVAR_POP, "The covariance of a whole population of pairs.", "2.0"),
            declare(Statistic.COVAR_SAMP, "The covariance of a sample of pairs.", "4.0"),
            declare(Statistic.CORR, "Pearson's correlation of the pairs.", "1.0"),
            declare(Statistic.REGR_SLOPE, "The slope of the least-squares line through the pairs (y, x).", "2.0"),
            declare(
                    Statistic.REGR_INTERCEPT,
                    "Where the least-squares line through the pairs (y, x) has x = 0.",
                    "1.0"),
            declare(
                    Statistic.REGR_R2,
                    "The share of y's variance that a line through the pairs (y, x) explains.",
                    "1.0"),
            declare(Statistic.REGR_SXX, "The sum of x's squared deviations, over the pairs (y, x).", "2.0"),
            declare(Statistic.REGR_SYY, "The sum of y's squared deviations, over the pairs (y, x).", "8.0"),
            declare(Statistic.REGR_SXY, "The sum of the products of the deviations, over the pairs (y, x).", "4.0"),
            declare("regr_count", "The number of pairs with no null.", "2", Covariance::bindCount),
            declare("regr_avgx", "The mean of x over the pairs (y, x) with no null.", "2.0", use -> bindMean(use, 1)),
            declare("regr_avgy", "The mean of y over the pairs (y, x) with no null.", "5.0", use -> bindMean(use, 0)));

    private enum Statistic {
        COVAR_POP,
        COVAR_SAMP,
        CORR,
        REGR_SLOPE,
        REGR_INTERCEPT,
        REGR_R2,
        REGR_SXX,
        REGR_SYY,
        REGR_SXY
    }

    // A and B are the two arguments, except for a line, whose A is its x.
    private static final int MEAN_A = 1;
    private static final int MEAN_B = 2;
    private static final int PRODUCTS = 3;
    private static final int SQUARES_A = 4;
    private static final int SQUARES_B = 5;
    private static final int WIDTH = 6;

    private final Statistic statistic;
    private final boolean ansi;

    private Covariance(AggregateCall call) {
        super(WIDTH);
        statistic = Statistic.valueOf(call.function().toUpperCase(Locale.ROOT));
        ansi = call.mode().ansi();
    }

    private static AggregateFunction declare(Statistic statistic, String description, String exampleResult) {
        return declare(statistic.name().toLowerCase(Locale.ROOT), description, exampleResult, use -> bind(use, 2));
    }

    private static AggregateFunction declare(
            String name, String description, String exampleResult, Function<Binding, AggregateCall> binder) {
        return new AggregateFunction(
                List.of(name),
                description,
                "SELECT " + name + "(y, x) FROM VALUES (3, 1), (7, 3), (9, NULL) AS t(y, x)",
                exampleResult,
                binder,
                Covariance::new);
    }

    private static AggregateCall bindCount(Binding use) {
        use.expectArguments(2, 2);
        return Aggregates.bind("count", List.of(use.number(0), use.number(1)), use.mode());
    }

    private static AggregateCall bindMean(Binding use, int position) {
        use.expectArguments(2, 2);
        Expression value = use.number(position);
        Expression paired = Functions.bind("isnotnull", List.of(use.number(1 - position)), use.mode());
        return Aggregates.bind("avg", List.of(Functions.bind("when", List.of(paired, value), use.mode())), use.mode());
    }

    @Override
    void addRows(int[] groups, int rows, long[] xs, long[] ys) {
        boolean line = statistic == Statistic.REGR_SLOPE || statistic == Statistic.REGR_INTERCEPT;
        // Spark has two equal formulas for the squares, which round differently.
        boolean fromNewMean = statistic == Statistic.CORR || statistic == Statistic.REGR_R2;
        long[] as = line ? ys : xs;
        long[] bs = line ? xs : ys;
        for (int i = 0; i < rows; i++) {
            int at = WIDTH * groups[i];
            double a = Double.longBitsToDouble(as[i]);
            double b = Double.longBitsToDouble(bs[i]);
            double count = ++cells[at + COUNT];
            double distanceA = a - cells[at + MEAN_A];
            double distanceB = b - cells[at + MEAN_B];
            double stepA = distanceA / count;
            double stepB = distanceB / count;
            cells[at + MEAN_A] += stepA;
            cells[at + MEAN_B] += stepB;
            cells[at + PRODUCTS] += distanceA * (b - cells[at + MEAN_B]);
            cells[at + SQUARES_A] += distanceA * (fromNewMean ? a - cells[at + MEAN_A] : distanceA - stepA);
            cells[at + SQUARES_B] += distanceB * (fromNewMean ? b - cells[at + MEAN_B] : distanceB - stepB);
        }
    }

    @Override
    void mergeGroup(int at, double[] other) {
        double n = cells[at + COUNT];
        double m = other[COUNT];
        double distanceA = other[MEAN_A] - cells[at + MEAN_A];
        double distanceB = other[MEAN_B] - cells[at + MEAN_B];
        double stepA = distanceA / (n + m);
        double stepB = distanceB / (n + m);
        cells[at + COUNT] = n + m;
        cells[at + MEAN_A] += stepA * m;
        cells[at + MEAN_B] += stepB * m;
        cells[at + PRODUCTS] = cells[at + PRODUCTS] + other[PRODUCTS] + distanceA * stepB * n * m;
        cells[at + SQUARES_A] = cells[at + SQUARES_A] + other[SQUARES_A] + distanceA * stepA * n * m;
        cells[at + SQUARES_B] = cells[at + SQUARES_B] + other[SQUARES_B] + distanceB * stepB * n * m;
    }

    @Override
    boolean hasResult(int at) {
        return switch (statistic) {
            case COVAR_SAMP -> cells[at + COUNT] > 1;
            case CORR -> cells[at + COUNT] > 1 && (ansi || spread(at) != 0);
            case REGR_SLOPE, REGR_INTERCEPT -> cells[at + SQUARES_A] != 0;
            case REGR_R2 -> cells[at + SQUARES_B] != 0;
            default -> cells[at + COUNT] > 0;
        };
    }

    @Override
    double resultAt(int at) {
        double products = cells[at + PRODUCTS];
        return switch (statistic) {
            case COVAR_POP -> products / cells[at + COUNT];
            case COVAR_SAMP -> products / (cells[at + COUNT] - 1);
            case CORR -> correlation(at);
            case REGR_SLOPE -> products / cells[at + SQUARES_A];
            case REGR_INTERCEPT -> cells[at + MEAN_B] - products / cells[at + SQUARES_A] * cells[at + MEAN_A];
            case REGR_R2 -> cells[at + SQUARES_A] == 0 ? 1 : correlation(at) * correlation(at);
            case REGR_SXX -> cells[at + SQUARES_B];
            case REGR_SYY -> cells[at + SQUARES_A];
            case REGR_SXY -> products;
        };
    }

    private double spread(int at) {
        return Math.sqrt(cells[at + SQUARES_A] * cells[at + SQUARES_B]);
    }

    private double correlation(int at) {
        if (spread(at) == 0) {
            throw VonkException.arithmetic("DIVIDE_BY_ZERO", "Values that are all the same have no correlation.");
        }
        return cells[at + PRODUCTS] / spread(at);
    }
}
