package dev.vonk.workers.python;

import dev.vonk.data.Bytes;
import dev.vonk.data.PythonFunction;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.physical.PythonSettings;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/// A function over a partition, for a task that pulls its results. What goes in and comes out are the payloads of
/// frames, and the input is read only as fast as the worker takes it.
public final class PythonPipe implements Iterator<byte[]>, AutoCloseable {
    /// What a pipe needs of its task.
    public interface Host {
        void checkCancelled();

        void accumulate(byte[] update);

        /// Waits for all tasks of a barrier stage, and returns their messages.
        List<String> meet(String call, String message);
    }

    private final Iterator<byte[]> input;
    private final Conversation conversation;
    private byte @Nullable [] ahead;
    private boolean closed;

    /// @param details what `task.py` reads besides the session's settings
    public PythonPipe(
            PythonFunction function,
            PythonSettings settings,
            Map<String, String> details,
            Iterator<byte[]> input,
            Host host) {
        this.input = input;
        StructType results = (StructType) function.type();
        PythonCall row = new PythonCall(function, List.of(new Expression.Input(0, results, true)));
        conversation = new Conversation(List.of(row), results, settings, details, new Results(host));
    }

    @Override
    public boolean hasNext() {
        while (ahead == null && !closed) {
            if (!conversation.advance(input)) {
                // The task's next step can have the same worker.
                close();
            }
        }
        return ahead != null;
    }

    @Override
    public byte[] next() {
        byte[] next = hasNext() ? ahead : null;
        if (next == null) {
            throw new NoSuchElementException();
        }
        ahead = null;
        return next;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            conversation.close();
        }
    }

    private final class Results implements Conversation.Listener {
        private final Host host;

        Results(Host host) {
            this.host = host;
        }

        @Override
        public void receive(Bytes data) {
            ahead = data.array();
        }

        @Override
        public void accept(Batch results) {
            throw new IllegalStateException("a pipe decodes nothing");
        }

        @Override
        public void accumulate(String folder, byte[] update) {
            host.accumulate(update);
        }

        @Override
        public List<String> meet(String call, String message) {
            return host.meet(call, message);
        }

        @Override
        public boolean wantsMore() {
            return true;
        }

        @Override
        public void checkCancelled() {
            host.checkCancelled();
        }
    }
}
