package dev.vonk.functions.nested;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Merge;
import dev.vonk.functions.kernel.Vectors;
import java.util.ArrayList;
import java.util.List;

/// Steps that the kernels of arrays and maps share.
public final class Lists {
    /// Spark's limit for one array, and ours for the arrays of one batch.
    private static final int MOST_ELEMENTS = Integer.MAX_VALUE - 15;

    private Lists() {}

    public static ListVector of(Vector lists, Scratch scratch) {
        return (ListVector) lists.flatten(scratch);
    }

    /// The lists over just their own elements, which lie one list after another.
    public static ListVector packed(Vector lists, Scratch scratch) {
        ListVector flat = of(lists, scratch);
        int[] starts = scratch.ints(flat.size());
        int first = flat.size() == 0 ? 0 : flat.starts()[0];
        long total = 0;
        long strays = 0;
        for (int row = 0; row < flat.size(); row++) {
            starts[row] = (int) total;
            strays |= flat.starts()[row] - first - total;
            total += flat.lengths()[row];
        }
        if (strays != 0 || flat.nulls() != null) {
            return flat.pack(scratch);
        } else if (total == flat.elements().size()) {
            return flat;
        }
        // A slice of a longer vector.
        Vector elements = flat.elements().take(steps(first, 1, (int) total, scratch), (int) total, scratch);
        return new ListVector(elements, starts, flat.lengths(), null, flat.size());
    }

    /// The lists over no more elements than they hold together. Unlike [#packed], it copies none that rows share.
    static ListVector trimmed(ListVector lists, Scratch scratch) {
        long total = 0;
        for (int row = 0; row < lists.size(); row++) {
            total += lists.lengths()[row];
        }
        return total < lists.elements().size() ? packed(lists, scratch) : lists;
    }

    static int[] steps(int first, int step, int count, Scratch scratch) {
        int[] values = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            values[i] = first + i * step;
        }
        return values;
    }

    /// Lists of the same lengths over other elements.
    public static ListVector over(ListVector lists, Vector elements) {
        return new ListVector(elements, lists.starts(), lists.lengths(), lists.nulls(), lists.size());
    }

    /// For each element of `packed`, the row that holds it.
    public static int[] owners(ListVector packed, Scratch scratch) {
        // Each list marks its first element, and the others take the mark before them. A loop for each list would
        // stumble at each list's end.
        int size = packed.elements().size();
        int[] owners = Vectors.zeros(size + 1, scratch);
        for (int row = 0; row < packed.size(); row++) {
            owners[packed.starts()[row]] = row;
        }
        for (int i = 0, owner = 0; i < size; i++) {
            owner = Math.max(owner, owners[i]);
            owners[i] = owner;
        }
        return owners;
    }

    public static int end(ListVector lists, int row) {
        return lists.starts()[row] + lists.lengths()[row];
    }

    /// The keys and the values of the entries of maps.
    public static List<Vector> keysAndValues(ListVector maps, Scratch scratch) {
        return ((StructVector) maps.elements().flatten(scratch)).fields();
    }

    /// Each row's lists as one, packed.
    public static ListVector concat(DataType element, List<Vector> lists, int count, Scratch scratch) {
        List<ListVector> parts = new ArrayList<>();
        int[] lengths = Vectors.zeros(count, scratch);
        long total = 0;
        for (Vector list : lists) {
            ListVector part = packed(list, scratch);
            parts.add(part);
            total += part.elements().size();
            for (int row = 0; row < count; row++) {
                lengths[row] += part.lengths()[row];
            }
        }
        Merge elements = new Merge(element, checkedSize(total));
        int[] starts = scratch.ints(count);
        int[] next = scratch.ints(count);
        for (int row = 0, start = 0; row < count; start += lengths[row++]) {
            starts[row] = start;
            next[row] = start;
        }
        for (ListVector part : parts) {
            int[] positions = scratch.ints(part.elements().size());
            for (int row = 0; row < count; row++) {
                for (int i = part.starts()[row], end = end(part, row); i < end; i++) {
                    positions[i] = next[row]++;
                }
            }
            elements.add(part.elements(), positions);
        }
        return new ListVector(elements.build(scratch), starts, lengths, null, count);
    }

    /// The lists with just the elements that `kept` selects.
    public static ListVector keep(ListVector packed, Selection kept, Scratch scratch) {
        int[] starts = scratch.ints(packed.size());
        int[] lengths = scratch.ints(packed.size());
        int[] before = Vectors.zeros(packed.elements().size() + 1, scratch);
        for (int i = 0; i < kept.count(); i++) {
            before[kept.rows()[i] + 1] = 1;
        }
        for (int i = 0, size = packed.elements().size(); i < size; i++) {
            before[i + 1] += before[i];
        }
        for (int row = 0; row < packed.size(); row++) {
            starts[row] = before[packed.starts()[row]];
            lengths[row] = before[end(packed, row)] - starts[row];
        }
        return new ListVector(packed.elements().take(kept, scratch), starts, lengths, packed.nulls(), packed.size());
    }

    /// The elements at `sources`, which is overwritten. A negative source gives null.
    public static Vector pick(DataType type, Vector elements, int[] sources, int count, Scratch scratch) {
        if (elements.size() == 0) {
            return count == 0 ? elements : ConstantVector.of(type, null, count);
        }
        long[] missing = null;
        int signs = 0;
        for (int row = 0; row < count; row++) {
            signs |= sources[row];
        }
        if (signs < 0) {
            missing = scratch.bitmap(count);
            for (int row = 0; row < count; row++) {
                missing[row >>> 6] |= (long) (sources[row] >>> 31) << row;
                sources[row] = Math.max(0, sources[row]);
            }
        }
        return Vectors.addNulls(elements.take(sources, count, scratch), missing, scratch);
    }

    /// Each row's arrays side by side: a list of structs, as long as the longest, with nulls where an array has
    /// ended.
    public static ListVector zip(List<DataType> elements, List<Vector> arrays, int count, Scratch scratch) {
        List<ListVector> parts = new ArrayList<>();
        int[] lengths = Vectors.zeros(count, scratch);
        for (Vector array : arrays) {
            parts.add(of(array, scratch));
            for (int row = 0; row < count; row++) {
                lengths[row] = Math.max(lengths[row], parts.getLast().lengths()[row]);
            }
        }
        int[] starts = scratch.ints(count);
        int total = layOut(lengths, starts, count);
        List<Vector> members = new ArrayList<>();
        for (ListVector part : parts) {
            int[] sources = scratch.ints(total);
            for (int row = 0; row < count; row++) {
                for (int i = 0; i < lengths[row]; i++) {
                    sources[starts[row] + i] = i < part.lengths()[row] ? part.starts()[row] + i : -1;
                }
            }
            members.add(pick(elements.get(members.size()), part.elements(), sources, total, scratch));
        }
        return new ListVector(new StructVector(members, null, total), starts, lengths, null, count);
    }

    /// Fills in the `starts` of lists of these lengths that lie one after another, and returns where they end.
    static int layOut(int[] lengths, int[] starts, int count) {
        long total = 0;
        for (int row = 0; row < count; row++) {
            starts[row] = (int) total;
            total += lengths[row];
        }
        return checkedSize(total);
    }

    static int checkedSize(long elements) {
        if (elements > MOST_ELEMENTS) {
            throw new VonkException(
                    Kind.RUNTIME,
                    "COLLECTION_SIZE_LIMIT_EXCEEDED.PARAMETER",
                    "An array, or the arrays of one batch of rows, would have " + elements + " elements. The most is "
                            + MOST_ELEMENTS + ".");
        }
        return (int) elements;
    }

    static long[] longs(Vector values, Scratch scratch) {
        return ((LongVector) values.flatten(scratch)).values();
    }
}
