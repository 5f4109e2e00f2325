package dev.vonk.cluster.spark;

import dev.vonk.cluster.carrier.Assignments;
import dev.vonk.cluster.carrier.Carrier;
import dev.vonk.cluster.wire.Build;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.runtime.AbstractFunction1;

/// Our tasks as an RDD of Spark's. Each partition's one element is the task, ready to be run by a [Writing] or a
/// [Running].
final class Carried extends RDD<Tuple2<Object, Object>> {
    private static final long serialVersionUID = 1;

    private final long build = Build.fingerprint();
    private final byte[] common;
    private final boolean together;
    private final Reports successes;
    private final Reports failures;
    private final transient List<byte[]> own;
    private final transient List<String> locations;

    private record Part(int index, byte[] own) implements Partition {}

    /// @param locations for each task, as Spark names an executor, or nothing
    Carried(
            SparkContext spark,
            Carrier.Tasks tasks,
            List<Dependency<?>> inputs,
            List<String> locations,
            boolean together,
            Carrier.Listener listener) {
        super(spark, seq(inputs), tag(Tuple2.class));
        this.locations = locations;
        this.together = together;
        common = tasks.common();
        own = tasks.own();
        successes = Reports.of(spark, false, listener::succeeded);
        failures = Reports.of(spark, true, listener::failed);
    }

    static <T> Seq<T> seq(List<T> list) {
        return CollectionConverters.asScala(list).toList();
    }

    static <T> ClassTag<T> tag(Class<?> type) {
        return scala.reflect.ClassTag$.MODULE$.apply(type);
    }

    @Override
    public Partition[] getPartitions() {
        return IntStream.range(0, own.size())
                .mapToObj(index -> new Part(index, own.get(index)))
                .toArray(Partition[]::new);
    }

    @Override
    public Seq<String> getPreferredLocations(Partition partition) {
        String location = locations.get(partition.index());
        return seq(location.isEmpty() ? List.of() : List.of(location));
    }

    @Override
    public boolean isBarrier() {
        return together;
    }

    @Override
    public Iterator<Tuple2<Object, Object>> compute(Partition partition, TaskContext context) {
        return seq(List.of(new Tuple2<Object, Object>(this, partition))).iterator();
    }

    private byte[] run(Part part, SparkTask host) {
        try (host) {
            return Assignments.run(build, common, part.own, host);
        }
    }

    /// Takes the place of Spark's shuffle writer. Our tasks write the file that it would have.
    static final class Writing extends ShuffleWriteProcessor {
        private static final long serialVersionUID = 1;

        @Override
        public MapStatus write(
                Iterator<Object> elements,
                ShuffleDependency<?, ?, ?> dependency,
                long mapId,
                int index,
                TaskContext context) {
            Tuple2<?, ?> task = (Tuple2<?, ?>) elements.next();
            Carried rdd = (Carried) task._1();
            SparkTask host = new SparkTask(context, dependency.shuffleId(), mapId, rdd.failures);
            rdd.successes.add(new Reports.Report(index, rdd.run((Part) task._2(), host)));
            return host.mapStatus();
        }
    }

    /// The function of a job whose tasks only report.
    static final class Running extends AbstractFunction1<Iterator<Tuple2<Object, Object>>, byte[]>
            implements Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public byte[] apply(Iterator<Tuple2<Object, Object>> elements) {
            Tuple2<Object, Object> task = elements.next();
            Carried rdd = (Carried) task._1();
            TaskContext context = TaskContext.get();
            return rdd.run((Part) task._2(), new SparkTask(context, -1, context.taskAttemptId(), rdd.failures));
        }
    }

    /// Only the number matters, as Spark sees no keys.
    static final class Blocks extends Partitioner {
        private static final long serialVersionUID = 1;

        private final int count;

        Blocks(int count) {
            this.count = count;
        }

        @Override
        public int numPartitions() {
            return count;
        }

        @Override
        public int getPartition(Object key) {
            throw new IllegalStateException("our tasks deal their rows out themselves");
        }
    }
}
