import dev.vonk.rdd.JavaPairRDD;
import dev.vonk.rdd.JavaRDD;
import dev.vonk.rdd.JavaSparkContext;
import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.function.Function;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/// The classic RDD jobs. Spark runs this same file, with only its imports changed, so it keeps to Java 17.
///
/// The arguments are the master, the folder of the inputs, the number of runs and the names of the jobs. Each run
/// prints the job, its seconds and a digest of its answer.
public final class RddJobs {
    private static final int PARTITIONS = 16;
    private static final int ROUNDS = 10;
    private static final int KEY_LETTERS = 10;

    private RddJobs() {}

    public static void main(String[] arguments) throws Exception {
        String folder = arguments[1];
        try (JavaSparkContext sc = new JavaSparkContext(arguments[0], "RddJobs")) {
            Map<String, Function<String, String>> jobs = Map.of(
                    "words", path -> wordCount(sc.textFile(path)),
                    "links", path -> pageRank(sc.textFile(path)),
                    "records", path -> sort(sc.textFile(path, PARTITIONS)));
            for (String name : Arrays.asList(arguments).subList(3, arguments.length)) {
                for (int run = 0; run < Integer.parseInt(arguments[2]); run++) {
                    long began = System.nanoTime();
                    String digest = jobs.get(name).call(folder + "/" + name + ".txt");
                    System.out.println("result\t" + name + "\t" + (System.nanoTime() - began) / 1e9 + "\t" + digest);
                }
            }
        }
    }

    private static String wordCount(JavaRDD<String> lines) {
        return lines.flatMap(line -> Arrays.asList(line.split(" ")).iterator())
                .mapToPair(word -> new Tuple2<>(word, 1))
                .reduceByKey(Integer::sum)
                .map(count -> (long) count._1().hashCode() * count._2() * count._2())
                .reduce(Long::sum)
                .toString();
    }

    private static String pageRank(JavaRDD<String> lines) {
        JavaPairRDD<Long, Iterable<Long>> links = lines.mapToPair(line -> {
                    String[] ends = line.split(" ");
                    return new Tuple2<>(Long.valueOf(ends[0]), Long.valueOf(ends[1]));
                })
                .distinct()
                .groupByKey()
                .cache();
        JavaPairRDD<Long, Double> ranks = links.mapValues(targets -> 1.0);
        for (int round = 0; round < ROUNDS; round++) {
            ranks = links.join(ranks)
                    .values()
                    .flatMapToPair(page -> {
                        double share = page._2() / size(page._1());
                        List<Tuple2<Long, Double>> shares = new ArrayList<>();
                        page._1().forEach(target -> shares.add(new Tuple2<>(target, share)));
                        return shares.iterator();
                    })
                    .reduceByKey(Double::sum)
                    .mapValues(sum -> 0.15 + 0.85 * sum);
        }
        double weighted = ranks.map(rank -> rank._2() * (rank._1() % 7)).reduce(Double::sum);
        links.unpersist();
        return String.valueOf(Math.round(weighted * 10));
    }

    private static int size(Iterable<Long> targets) {
        int size = 0;
        for (Long unused : targets) {
            size++;
        }
        return size;
    }

    /// The digest depends on the order of the keys, but not on where the partitions are cut.
    private static String sort(JavaRDD<String> lines) {
        List<long[]> parts = lines.mapToPair(
                        line -> new Tuple2<>(line.substring(0, KEY_LETTERS), line.substring(KEY_LETTERS)))
                .sortByKey(true, PARTITIONS)
                .mapPartitions(pairs -> {
                    long[] hashAndScale = {0, 1};
                    pairs.forEachRemaining(pair -> {
                        hashAndScale[0] = 31 * hashAndScale[0] + pair._1().hashCode() + pair._2().length();
                        hashAndScale[1] *= 31;
                    });
                    return List.of(hashAndScale).iterator();
                })
                .collect();
        long hash = 0;
        for (long[] part : parts) {
            hash = hash * part[1] + part[0];
        }
        return String.valueOf(hash);
    }
}
