import dev.vonk.rdd.BarrierTaskContext;
import dev.vonk.rdd.JavaRDD;
import dev.vonk.rdd.JavaSparkContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Logistic regression by gradient descent, in one barrier stage. Each task holds a share of the points and a copy of
/// the weights. At every step they add up their gradients with an all-reduce, so all copies stay the same.
///
/// With Vonk's engine on the class path: `java -cp … examples/DataParallelTraining.java`
public final class DataParallelTraining {
    private DataParallelTraining() {}

    /// A point is its features and then its label, 0 or 1.
    public static double[] train(JavaRDD<double[]> points, int features, int steps) {
        return points.barrier()
                .mapPartitions(records -> {
                    List<double[]> share = new ArrayList<>();
                    records.forEachRemaining(share::add);
                    double count = allReduce(new double[] {share.size()})[0];
                    double[] weights = new double[features];
                    for (int step = 0; step < steps; step++) {
                        double[] gradient = allReduce(gradient(share, weights));
                        Arrays.setAll(weights, i -> weights[i] - gradient[i] / count);
                    }
                    return List.of(weights).iterator();
                })
                .first();
    }

    private static double[] gradient(List<double[]> points, double[] weights) {
        double[] sum = new double[weights.length];
        for (double[] point : points) {
            double score = 0;
            for (int i = 0; i < weights.length; i++) {
                score += weights[i] * point[i];
            }
            double error = 1 / (1 + Math.exp(-score)) - point[weights.length];
            Arrays.setAll(sum, i -> sum[i] + error * point[i]);
        }
        return sum;
    }

    /// The sum of all tasks' vectors. Each adds them in the same order, and so gets the same bits.
    private static double[] allReduce(double[] own) {
        String message = Arrays.stream(own).mapToObj(Double::toString).collect(Collectors.joining(" "));
        double[] sum = new double[own.length];
        for (String other : BarrierTaskContext.get().allGather(message)) {
            String[] numbers = other.split(" ", -1);
            Arrays.setAll(sum, i -> sum[i] + Double.parseDouble(numbers[i]));
        }
        return sum;
    }

    public static void main(String[] arguments) {
        Random random = new Random(1);
        List<double[]> points = Stream.generate(() -> {
                    double x = random.nextGaussian();
                    return new double[] {1, x, random.nextDouble() < 1 / (1 + Math.exp(1 - 2 * x)) ? 1 : 0};
                })
                .limit(100_000)
                .toList();
        try (JavaSparkContext sc = new JavaSparkContext("local[4]", "training")) {
            IO.println("Near -1 and 2: " + Arrays.toString(train(sc.parallelize(points), 2, 200)));
        }
    }
}
