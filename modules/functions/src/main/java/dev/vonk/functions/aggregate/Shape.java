package dev.vonk.functions.aggregate;

import java.util.List;

/// Skewness and kurtosis, from running sums of the second, third and fourth powers of the distance from the mean.
final class Shape extends DoubleCells {
    static final List<AggregateFunction> FUNCTIONS = List.of(
            new AggregateFunction(
                    List.of("skewness"),
                    "How far the values lean to one side of their mean.",
                    "SELECT skewness(x) FROM VALUES (1), (2), (3) AS t(x)",
                    "0.0",
                    use -> bind(use, 1),
                    _ -> new Shape(false)),
            new AggregateFunction(
                    List.of("kurtosis"),
                    "How much heavier the tails are than those of a normal distribution.",
                    "SELECT kurtosis(x) FROM VALUES (1), (2), (3) AS t(x)",
                    "-1.5",
                    use -> bind(use, 1),
                    _ -> new Shape(true)));

    private static final int MEAN = 1;
    private static final int SQUARES = 2;
    private static final int CUBES = 3;
    private static final int FOURTHS = 4;
    private static final int WIDTH = 5;

    private final boolean kurtosis;

    private Shape(boolean kurtosis) {
        super(WIDTH);
        this.kurtosis = kurtosis;
    }

    @Override
    void addRows(int[] groups, int rows, long[] xs, long[] ys) {
        // A row is merged as a group of one. That loses fewer digits than the shorter formulas for a single value.
        double[] single = new double[WIDTH];
        single[COUNT] = 1;
        for (int i = 0; i < rows; i++) {
            single[MEAN] = Double.longBitsToDouble(xs[i]);
            int at = WIDTH * groups[i];
            if (cells[at + COUNT] == 0) {
                System.arraycopy(single, 0, cells, at, WIDTH);
            } else {
                mergeGroup(at, single);
            }
        }
    }

    @Override
    void mergeGroup(int at, double[] other) {
        double n = cells[at + COUNT];
        double m = other[COUNT];
        double distance = other[MEAN] - cells[at + MEAN];
        double step = distance / (n + m);
        double squares = cells[at + SQUARES];
        double cubes = cells[at + CUBES];
        cells[at + COUNT] = n + m;
        cells[at + MEAN] += step * m;
        cells[at + SQUARES] = squares + other[SQUARES] + distance * step * n * m;
        cells[at + CUBES] = cubes
                + other[CUBES]
                + step * step * distance * n * m * (n - m)
                + 3 * step * (n * other[SQUARES] - m * squares);
        cells[at + FOURTHS] = cells[at + FOURTHS]
                + other[FOURTHS]
                + step * step * step * distance * n * m * (n * n - n * m + m * m)
                + 6 * step * step * (n * n * other[SQUARES] + m * m * squares)
                + 4 * step * (n * other[CUBES] - m * cubes);
    }

    @Override
    boolean hasResult(int at) {
        return cells[at + SQUARES] != 0;
    }

    @Override
    double resultAt(int at) {
        double squares = cells[at + SQUARES];
        return kurtosis
                ? cells[at + COUNT] * cells[at + FOURTHS] / (squares * squares) - 3
                : Math.sqrt(cells[at + COUNT]) * cells[at + CUBES] / Math.sqrt(squares * squares * squares);
    }
}
