package dev.vonk.functions.aggregate;

import java.util.List;

/// Variances and standard deviations, by Welford's update and Chan's merge. Unlike a sum of squares, these lose no
/// digits when the values are large and close together.
final class Variance extends DoubleCells {
    static final List<AggregateFunction> FUNCTIONS = List.of(
            declare(List.of("var_samp", "variance"), "The variance of a sample.", "32.0", 1, false),
            declare(List.of("var_pop"), "The variance of a whole population.", "16.0", 0, false),
            declare(
                    List.of("stddev_samp", "stddev", "std"),
                    "The standard deviation of a sample.",
                    "5.656854249492381",
                    1,
                    true),
            declare(List.of("stddev_pop"), "The standard deviation of a whole population.", "4.0", 0, true));

    private static final int MEAN = 1;
    private static final int SQUARED_DEVIATIONS = 2;
    private static final int WIDTH = 3;

    private final int degreesLost;
    private final boolean takesRoot;

    private Variance(int degreesLost, boolean takesRoot) {
        super(WIDTH);
        this.degreesLost = degreesLost;
        this.takesRoot = takesRoot;
    }

    private static AggregateFunction declare(
            List<String> names, String description, String exampleResult, int degreesLost, boolean takesRoot) {
        return new AggregateFunction(
                names,
                description,
                "SELECT " + names.getFirst() + "(x) FROM VALUES (1), (NULL), (9) AS t(x)",
                exampleResult,
                use -> bind(use, 1),
                _ -> new Variance(degreesLost, takesRoot));
    }

    @Override
    void addRows(int[] groups, int rows, long[] xs, long[] ys) {
        for (int i = 0; i < rows; i++) {
            int at = WIDTH * groups[i];
            cells[at + COUNT]++;
            double distance = Double.longBitsToDouble(xs[i]) - cells[at + MEAN];
            double step = distance / cells[at + COUNT];
            cells[at + MEAN] += step;
            cells[at + SQUARED_DEVIATIONS] += distance * (distance - step);
        }
    }

    @Override
    void mergeGroup(int at, double[] other) {
        double before = cells[at + COUNT];
        double more = other[COUNT];
        double distance = other[MEAN] - cells[at + MEAN];
        double step = distance / (before + more);
        cells[at + COUNT] = before + more;
        cells[at + MEAN] += step * more;
        cells[at + SQUARED_DEVIATIONS] =
                cells[at + SQUARED_DEVIATIONS] + other[SQUARED_DEVIATIONS] + distance * step * before * more;
    }

    @Override
    boolean hasResult(int at) {
        return cells[at + COUNT] > degreesLost;
    }

    @Override
    double resultAt(int at) {
        double variance = cells[at + SQUARED_DEVIATIONS] / (cells[at + COUNT] - degreesLost);
        return takesRoot ? Math.sqrt(variance) : variance;
    }
}
