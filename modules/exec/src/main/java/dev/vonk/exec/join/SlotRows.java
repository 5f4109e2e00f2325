package dev.vonk.exec.join;

import dev.vonk.data.vector.Selection;
import dev.vonk.exec.operator.Parallelism;
import org.jspecify.annotations.Nullable;

/// The build rows of each slot, side by side and in the order in which they came: `rows[starts[slot]..starts[slot +
/// 1])`. Where no two rows share a slot there are no `starts`, and a slot's one row is `rows[slot]`.
///
/// @param areSlots whether that row has the slot's own number, as when the build side came in the order of its keys
record SlotRows(int @Nullable [] starts, int[] rows, boolean areSlots) {
    /// `slots` gives the slot of each of `members`.
    static SlotRows of(int[] slots, Selection members, int slotCount, boolean unique, Parallelism parallelism) {
        int[] memberRows = members.rows();
        int[] rows = new int[unique ? slotCount : members.count()];
        if (unique) {
            Parallelism.forRanges(parallelism, members.count(), (from, to) -> {
                for (int i = from; i < to; i++) {
                    rows[slots[memberRows[i]]] = memberRows[i];
                }
            });
            int same = 0;
            while (same < members.count() && slots[memberRows[same]] == memberRows[same]) {
                same++;
            }
            return new SlotRows(null, rows, same == members.count());
        }
        // A counting sort. Each thread owns a range of slots, so none needs a lock and the order stays fixed.
        int[] starts = new int[slotCount + 1];
        Parallelism.forRanges(parallelism, slotCount, (from, to) -> {
            for (int i = 0; i < members.count(); i++) {
                int slot = slots[memberRows[i]];
                if (slot >= from && slot < to) {
                    starts[slot]++;
                }
            }
        });
        for (int slot = 1; slot <= slotCount; slot++) {
            starts[slot] += starts[slot - 1];
        }
        Parallelism.forRanges(parallelism, slotCount, (from, to) -> {
            for (int i = members.count() - 1; i >= 0; i--) {
                int slot = slots[memberRows[i]];
                if (slot >= from && slot < to) {
                    rows[--starts[slot]] = memberRows[i];
                }
            }
        });
        return new SlotRows(starts, rows, false);
    }

    int start(int slot) {
        return starts == null ? slot : starts[slot];
    }

    int end(int slot) {
        return starts == null ? slot + 1 : starts[slot + 1];
    }

    long bytes() {
        return 4L * (rows.length + (starts == null ? 0 : starts.length));
    }
}
