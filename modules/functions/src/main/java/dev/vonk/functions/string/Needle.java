package dev.vonk.functions.string;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.ByteWords;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.functions.loop.Screen;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.Words;
import java.util.Arrays;

/// Rules out the strings that cannot contain some text. It looks for three of its bytes in all the bytes of a vector,
/// with no regard to where strings end, in a loop that the JIT makes vector instructions of.
final class Needle implements Screen {
    private static final int FEWEST_ROWS = 16;
    private static final int LONGEST_SPAN = 1 << 22;
    /// How many vectors are let through after one in which most strings were candidates.
    private static final int PAUSE = 31;

    private final Text text;
    private int paused;

    Needle(Text text) {
        this.text = text;
    }

    @Override
    public Selection candidates(BytesVector strings, Scratch scratch) {
        int count = strings.size();
        if (text.length() == 0 || count < FEWEST_ROWS || paused > 0) {
            paused = Math.max(0, paused - 1);
            return Selection.all(count);
        }
        int[] starts = strings.starts();
        int[] lengths = strings.lengths();
        int from = Integer.MAX_VALUE;
        int to = 0;
        long total = 0;
        for (int row = 0; row < count; row++) {
            from = Math.min(from, lengths[row] == 0 ? Integer.MAX_VALUE : starts[row]);
            to = Math.max(to, lengths[row] == 0 ? 0 : starts[row] + lengths[row]);
            total += lengths[row];
        }
        if (total == 0 || to - from > Math.min(2 * total, LONGEST_SPAN)) {
            return Selection.all(count);
        }
        int[] flags = scratch.ints(count);
        long mark = scratch.mark();
        flagRows(strings, from, to, hitsBefore(strings.data(), from, to, scratch), flags);
        scratch.release(mark);
        Selection candidates = Selection.ofFlags(flags, count);
        paused = candidates.count() > count / 2 ? PAUSE : 0;
        return candidates;
    }

    /// For each word of `from..to`, and for the end, in how many words before it the text may start.
    private long[] hitsBefore(byte[] data, int from, int to, Scratch scratch) {
        int words = Math.ceilDiv(to - from, Long.BYTES);
        int readable = Math.clamp((data.length - from - (text.length() - 1)) / Long.BYTES, 0, words);
        long[] hits = scratch.longs(words + 1);
        markWords(data, from, readable, hits);
        Arrays.fill(hits, readable, words + 1, Words.HIGH_BITS);
        long seen = 0;
        for (int word = 0; word <= words; word++) {
            long hit = Long.bitCount(hits[word]);
            hits[word] = seen;
            seen += hit;
        }
        return hits;
    }

    private void markWords(byte[] data, int from, int words, long[] hits) {
        int middle = from + text.length() / 2;
        int last = from + text.length() - 1;
        long firsts = Words.repeated(text.at(0));
        long middles = Words.repeated(text.at(middle - from));
        long lasts = Words.repeated(text.at(last - from));
        for (int word = 0; word < words; word++) {
            long differences = ByteWords.get(data, from + Long.BYTES * word) ^ firsts
                    | ByteWords.get(data, middle + Long.BYTES * word) ^ middles
                    | ByteWords.get(data, last + Long.BYTES * word) ^ lasts;
            hits[word] = Words.equal(differences, 0);
        }
    }

    private void flagRows(BytesVector strings, int from, int to, long[] hitsBefore, int[] flags) {
        int[] starts = strings.starts();
        int[] lengths = strings.lengths();
        int spare = Long.BYTES - text.length();
        for (int row = 0; row < strings.size(); row++) {
            // An empty string may lie anywhere.
            int start = Math.min(Math.max(0, starts[row] - from), to - from);
            int endWord = Math.max(0, start + lengths[row] + spare) >>> 3;
            flags[row] = (int) (hitsBefore[start >>> 3] - hitsBefore[endWord] >>> 63);
        }
    }
}
