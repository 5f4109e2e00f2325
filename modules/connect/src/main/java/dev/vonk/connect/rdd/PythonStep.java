package dev.vonk.connect.rdd;

import dev.vonk.data.PythonFunction;
import dev.vonk.engine.rdd.Step;
import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.plan.physical.PythonSettings;
import dev.vonk.rdd.CollectionAccumulator;
import dev.vonk.workers.python.PythonPipe;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Runs a partition through a Python worker: the records of an RDD, or the Arrow streams of a DataFrame.
///
/// @param surroundings the job's local properties and its executors' environment, for the worker
/// @param updates gets what the function adds to the job's accumulators
@SuppressWarnings("serial") // Attachments and accumulators go beside the bytes.
record PythonStep(
        Attachment<PythonFunction> function,
        Attachment<PythonSettings> settings,
        String surroundings,
        CollectionAccumulator<byte[]> updates)
        implements Step.Body<byte[], byte[]> {

    @Override
    public Iterator<byte[]> apply(int partition, Iterator<byte[]> input, Task task) {
        boolean records = function.value().kind() == PythonFunction.Kind.RECORDS;
        PythonPipe pipe = new PythonPipe(
                function.value(),
                settings.value(),
                details(partition, task),
                records ? Records.chunks(input) : input,
                new Host(task, updates));
        task.atEnd(pipe::close);
        return records ? Records.inChunks(pipe) : pipe;
    }

    private Map<String, String> details(int partition, Task task) {
        Map<String, String> details = new HashMap<>();
        details.put("split", String.valueOf(partition));
        details.put("partition", String.valueOf(task.attempt().partition()));
        details.put("stage", String.valueOf(task.attempt().stage()));
        details.put("attempt", String.valueOf(task.attempt().id()));
        details.put("retry", String.valueOf(task.attempt().number()));
        details.put("surroundings", surroundings);
        if (task.barrier() instanceof Task.Barrier barrier) {
            details.put("addresses", String.join(" ", barrier.addresses()));
        }
        return details;
    }

    private record Host(Task task, CollectionAccumulator<byte[]> updates) implements PythonPipe.Host {
        @Override
        public void checkCancelled() {
            task.checkCancelled();
        }

        @Override
        public void accumulate(byte[] update) {
            updates.add(update);
        }

        @Override
        public List<String> meet(String call, String message) {
            return Objects.requireNonNull(task.barrier()).meet(task.attempt().partition(), call, message);
        }
    }
}
