package dev.vonk.functions.kernel;

import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.row.Text;

/// The strings of a vector in any encoding, for a kernel that takes them a row at a time.
public final class Texts {
    private final Vector vector;
    private final BytesVector entries;
    private final Text text;

    public Texts(Vector vector) {
        this.vector = vector;
        entries = (BytesVector) Vectors.entries(vector);
        text = new Text(entries.data());
    }

    /// Valid until the next call.
    public Text at(int row) {
        return text.moveToRow(entries, Vectors.entryOf(vector, row));
    }
}
