package dev.vonk.functions.json;

import dev.vonk.data.vector.ByteWords;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.row.Text;
import java.util.Arrays;
import java.util.List;

/// Finds a field by the bytes of its name.
final class FieldNames {
    private final Text[] names;
    /// The first eight bytes of each name, which is all of most.
    private final long[] heads;
    private final int[] slots;

    /// @param skipped a field that is never found, or -1
    FieldNames(List<String> fields, int skipped) {
        names = fields.stream().map(Formats::textOf).toArray(Text[]::new);
        heads = Arrays.stream(names).mapToLong(FieldNames::head).toArray();
        slots = new int[Integer.highestOneBit(names.length + 1) * 8];
        Arrays.fill(slots, -1);
        for (int field = 0; field < names.length; field++) {
            if (field != skipped) {
                slots[slotOf(names[field])] = field;
            }
        }
    }

    /// The field's position, or -1.
    int find(Text name) {
        return slots[slotOf(name)];
    }

    private int slotOf(Text name) {
        long head = head(name);
        int length = name.length();
        long hash = head;
        for (int at = length - Long.BYTES; at > 0; at -= Long.BYTES) {
            hash = hash * 31 + Long.reverseBytes(ByteWords.get(name.data(), name.start() + at));
        }
        int slot = (int) ((hash ^ hash >>> 32) * 0x9E3779B97F4A7C15L >>> 40) & slots.length - 1;
        for (int field; (field = slots[slot]) >= 0; slot = slot + 1 & slots.length - 1) {
            if (heads[field] == head
                    && names[field].length() == length
                    && (length <= Long.BYTES || name.sameAs(names[field]))) {
                break;
            }
        }
        return slot;
    }

    private static long head(Text name) {
        return ByteWords.head(name.data(), name.start(), name.length());
    }
}
