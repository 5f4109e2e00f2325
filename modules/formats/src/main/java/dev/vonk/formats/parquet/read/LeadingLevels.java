package dev.vonk.formats.parquet.read;

import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.parquet.Damage;
import org.apache.parquet.format.Encoding;

/// The levels at the start of a page of the first version, in the form that a [HybridDecoder] reads, and what follows.
record LeadingLevels(PageBytes runs, PageBytes rest) {
    static LeadingLevels of(PageBytes page, Encoding encoding, int greatest, int count) {
        if (encoding == Encoding.RLE) {
            PageBytes runs = page.slice(Integer.BYTES, page.intAt(0));
            return new LeadingLevels(runs, page.from(Integer.BYTES + (long) runs.size()));
        }
        Damage.check(encoding == Encoding.BIT_PACKED, "the levels have an encoding that is for values");
        return fromHighestBitFirst(page, Integer.SIZE - Integer.numberOfLeadingZeros(greatest), count);
    }

    /// The first writers packed levels with their highest bit first. Turned around, they are one packed run.
    private static LeadingLevels fromHighestBitFirst(PageBytes page, int width, int count) {
        long length = Math.ceilDiv((long) count * width, Byte.SIZE);
        int at = page.at(0, length);
        ByteSink run = new ByteSink();
        run.writeVarint(2L * Math.ceilDiv(count, Byte.SIZE) + 1);
        byte[] target = run.reserve(length + width + Window.SLACK);
        for (long bit = 0; bit < (long) count * width; bit++) {
            long turned = bit + width - 1 - 2 * (bit % width);
            int value = page.data()[at + (int) (bit >>> 3)] >>> (7 - (int) (bit & 7)) & 1;
            target[run.size() + (int) (turned >>> 3)] |= (byte) (value << (int) (turned & 7));
        }
        int size = run.size() + (int) length + width;
        return new LeadingLevels(new PageBytes(new MemoryWindow(target, size), 0, size), page.from(length));
    }
}
