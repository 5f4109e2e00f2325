package dev.vonk.workers.python;

import dev.vonk.data.Bytes;
import dev.vonk.data.vector.Batch;
import dev.vonk.workers.arrow.ArrowWriter;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;

/// One message to or from a worker: a tag, a length and that many bytes. `channel.py` is the other end.
record Frame(int tag, Bytes payload) {
    /// An Arrow stream. The first three of a task are its settings, its calls and the schema of its results. For
    /// an RDD, the others are pieces of one stream of records.
    static final int DATA = 'D';
    /// There is no more input, or no more output. After the latter, the worker is ready for another task.
    static final int END = 'E';
    /// Takes the place of END when the results are no longer wanted.
    static final int ABANDON = 'A';
    /// A traceback. END follows.
    static final int ERROR = 'X';
    /// The function has ended, and needs no more of its input.
    static final int ENOUGH = 'N';
    /// What the task added to accumulators, as a pickle for each on a line in Base64. END follows.
    static final int UPDATES = 'U';
    /// From a worker at a barrier: its call and its message. To it: the messages of all tasks. Each is a line.
    static final int MEET = 'M';
    /// Never sent: stands for the end of the process.
    static final int GONE = -1;

    static Frame of(int tag) {
        return new Frame(tag, new Bytes(new byte[0]));
    }

    static Frame data(ArrowWriter writer, List<Batch> batches) {
        return new Frame(DATA, new Bytes(writer.stream(batches)));
    }

    static Frame read(DataInputStream in) throws IOException {
        int tag = in.readUnsignedByte();
        byte[] payload = new byte[in.readInt()];
        in.readFully(payload);
        return new Frame(tag, new Bytes(payload));
    }

    void write(DataOutputStream out) throws IOException {
        out.writeByte(tag);
        out.writeInt(payload.array().length);
        out.write(payload.array());
        out.flush();
    }
}
