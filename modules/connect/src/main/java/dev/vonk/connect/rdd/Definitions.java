package dev.vonk.connect.rdd;

import dev.vonk.connect.translate.Refusals;
import dev.vonk.data.Bytes;
import dev.vonk.data.PythonFunction;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.Session;
import dev.vonk.engine.rdd.Keyed;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.RddContext;
import dev.vonk.engine.rdd.Sources;
import dev.vonk.engine.rdd.Step;
import dev.vonk.engine.rdd.TextFiles;
import dev.vonk.engine.rdd.WholeFiles;
import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.plan.physical.PythonSettings;
import dev.vonk.rdd.CollectionAccumulator;
import dev.vonk.rdd.Partitioner;
import dev.vonk.rdd.Tuple2;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;

/// Makes the steps of a Python lineage: the part of PySpark's `RDD` that it leaves to the JVM.
///
/// @param folder that of the session's artifacts
record Definitions(Session session, String folder, CollectionAccumulator<byte[]> updates) {
    Rdd<byte[]> make(Call call) {
        RddContext context = session.rdds();
        String kind = call.text();
        return switch (kind) {
            case "parallelize" ->
                Sources.of(
                        context, Iterators.toList(Records.of(new ByteArrayInputStream(call.bytes()))), call.number());
            case "textFile" -> lines(TextFiles.lines(context, call.text(), call.number()), call.flag());
            case "wholeTextFiles" -> texts(WholeFiles.text(context, call.text(), call.number()), call.flag());
            case "binaryFiles" ->
                WholeFiles.binary(context, call.text(), call.number())
                        .transform(
                                false, (_, files, _) -> Iterators.map(files, file -> Pickles.pair(file._1, file._2)));
            case "pickleFile" ->
                WholeFiles.binary(context, call.text(), call.number())
                        .transform(
                                false,
                                (_, files, task) ->
                                        Iterators.flatMap(files, file -> PickleFiles.read(file._1, file._2), task));
            case "rows" ->
                ArrowFrames.toRdd(session, call.query())
                        .transform(false, (_, streams, _) -> Iterators.map(streams, Records::framed));
            case "python" -> pipe(call.rdd(), function(call), call.text(), call.flag(), call.flag());
            case "partitionBy" -> partition(call.rdd(), new Chosen(call.number(), call.id()));
            case "repartition" -> Keyed.repartition(call.rdd(), call.number());
            case "coalesce" -> new Rdd<>(context, new Step.Coalesce<>(call.rdd(), call.number()), null);
            case "union" -> Keyed.union(call.rest(call::rdd));
            case "zip" -> new Rdd<>(context, new Step.Zip<>(List.of(call.rdd(), call.rdd()), zipper()), null);
            case "cartesian" ->
                new Rdd<>(context, new Step.Cartesian<>(call.rdd(), call.rdd()), null)
                        .transform(
                                false, (_, pairs, _) -> Iterators.map(pairs, pair -> Records.join(pair._1, pair._2)));
            default -> throw Refusals.invalid("there is no kind of RDD called " + kind);
        };
    }

    Rdd<byte[]> pipe(
            Rdd<byte[]> input, PythonFunction function, String surroundings, boolean keepsKeys, boolean barrier) {
        PythonStep body = new PythonStep(
                new Attachment<>(function),
                new Attachment<>(PythonSettings.of(session.settings())),
                surroundings,
                updates);
        return new Rdd<>(
                input.context(), new Step.Transform<>(input, body, barrier), keepsKeys ? input.partitioner() : null);
    }

    private PythonFunction function(Call call) {
        String name = call.text();
        Bytes command = new Bytes(call.bytes());
        String version = call.text();
        if (!version.matches("[0-9]+[.][0-9]+")) {
            throw Refusals.invalid("the function " + name + " names no version of Python");
        }
        return new PythonFunction(
                name,
                PythonFunction.Kind.RECORDS,
                command,
                version,
                folder,
                new StructType(List.of()),
                false,
                PythonFunction.Use.PLAIN,
                List.of(),
                -1);
    }

    private static Rdd<byte[]> lines(Rdd<String> lines, boolean unicode) {
        return lines.transform(false, (_, all, _) -> Pickles.lists(all, unicode));
    }

    private static Rdd<byte[]> texts(Rdd<Tuple2<String, String>> files, boolean unicode) {
        return files.transform(
                false, (_, all, _) -> Iterators.map(all, file -> Pickles.pair(file._1, file._2, unicode)));
    }

    /// The worker has sorted the pairs into batches, and sends the number of each one's partition before it.
    private static Rdd<byte[]> partition(Rdd<byte[]> numbersAndBatches, Partitioner partitioner) {
        Rdd<Tuple2<Integer, byte[]>> addressed = numbersAndBatches.transform(
                false,
                (_, records, _) -> Iterators.until(() -> records.hasNext()
                        ? new Tuple2<>(ByteBuffer.wrap(records.next()).getInt(Integer.BYTES), records.next())
                        : null));
        return Keyed.shuffle(addressed, partitioner, null)
                .transform(true, (_, pairs, _) -> Iterators.map(pairs, pair -> pair._2));
    }

    @SuppressWarnings("unchecked") // All records are bytes.
    private static Step.Zip.Zipper<byte[]> zipper() {
        return (inputs, _) -> {
            Iterator<byte[]> left = (Iterator<byte[]>) inputs.apply(0);
            Iterator<byte[]> right = (Iterator<byte[]>) inputs.apply(1);
            return Iterators.until(() -> {
                if (left.hasNext() != right.hasNext()) {
                    throw RddContext.invalid("RDDs can only be zipped if their partitions have equally many records");
                }
                return left.hasNext() ? Records.join(left.next(), right.next()) : null;
            });
        };
    }

    /// The keys are the numbers of the partitions that a Python function chose.
    private static final class Chosen extends Partitioner {
        private static final long serialVersionUID = 1;

        private final int partitions;
        private final long function;

        Chosen(int partitions, long function) {
            this.partitions = partitions;
            this.function = function;
        }

        @Override
        public int numPartitions() {
            return partitions;
        }

        @Override
        public int getPartition(Object key) {
            return (Integer) key;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Chosen that && partitions == that.partitions && function == that.function;
        }

        @Override
        public int hashCode() {
            return partitions;
        }
    }
}
