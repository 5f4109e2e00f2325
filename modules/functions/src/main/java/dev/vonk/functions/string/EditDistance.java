package dev.vonk.functions.string;

import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Text;

/// `levenshtein`. One of the strings, the target, is read into tables, which are kept while the rows repeat it.
final class EditDistance {
    private static final int ASCII = 128;

    /// For each ASCII character, a bit for each of the target's first 64 places at which it stands.
    private final long[] places = new long[ASCII];

    private int[] characters = new int[0];
    private int[] costs = new int[1];
    private int size;
    private boolean ascii = true;

    EditDistance(Site site) {}

    @Scalar(
            names = "levenshtein",
            types = "string, string, int = 2147483647 -> int",
            about =
                    "The fewest edits of one character that turn one string into the other, or -1 if that is more than a limit.",
            example = "levenshtein('kitten', 'sitting') => 3")
    static int levenshtein(EditDistance work, Text left, Text right, int limit) {
        boolean swaps = right.length() > Long.SIZE && left.length() < right.length();
        work.read(swaps ? left : right);
        Text text = swaps ? right : left;
        int distance = work.size > 0 && work.size <= Long.SIZE ? work.byBits(text) : work.byCells(text, limit);
        return distance > limit ? -1 : distance;
    }

    private boolean holds(Text target) {
        if (!ascii || size != target.length()) {
            return false;
        }
        int differences = 0;
        for (int i = 0; i < size; i++) {
            differences |= characters[i] ^ target.at(i);
        }
        return differences == 0;
    }

    private void read(Text target) {
        if (holds(target)) {
            return;
        }
        for (int i = 0; i < size; i++) {
            places[characters[i] % ASCII] = 0;
        }
        if (costs.length <= target.length()) {
            characters = new int[target.length() + Long.SIZE];
            costs = new int[characters.length];
        }
        size = 0;
        ascii = target.isAscii();
        for (int at = 0; at < target.length(); at = target.next(at)) {
            int character = target.codePoint(at);
            if (character < ASCII && size < Long.SIZE) {
                places[character] |= 1L << size;
            }
            characters[size++] = character;
        }
    }

    /// After Myers, "A fast bit-vector algorithm for approximate string matching". A column of the table of costs
    /// is two words: the places where the cost rises by one, and those where it falls.
    private int byBits(Text text) {
        long rises = -1;
        long falls = 0;
        int length = 0;
        for (int at = 0; at < text.length(); length++) {
            long equal;
            if (text.at(at) >= 0) {
                equal = places[text.at(at++)];
            } else {
                equal = placesOf(text.codePoint(at));
                at = text.next(at);
            }
            long asDiagonal = ((equal & rises) + rises ^ rises) | equal | falls;
            long risesAcross = (falls | ~(asDiagonal | rises)) << 1 | 1;
            long fallsAcross = (rises & asDiagonal) << 1;
            rises = fallsAcross | ~(asDiagonal | risesAcross);
            falls = risesAcross & asDiagonal;
        }
        return length + Long.bitCount(rises << -size) - Long.bitCount(falls << -size);
    }

    private long placesOf(int character) {
        long found = 0;
        for (int i = 0; !ascii && i < size; i++) {
            found |= characters[i] == character ? 1L << i : 0;
        }
        return found;
    }

    /// Stops with some cost above `limit` as soon as all are.
    private int byCells(Text text, int limit) {
        for (int j = 0; j <= size; j++) {
            costs[j] = j;
        }
        for (int at = 0, least = 0; at < text.length() && least <= limit; at = text.next(at)) {
            int character = text.codePoint(at);
            int diagonal = costs[0]++;
            least = costs[0];
            for (int j = 1; j <= size; j++) {
                int replaced = diagonal + (characters[j - 1] == character ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, Math.min(diagonal, costs[j - 1]) + 1);
                least = Math.min(least, costs[j]);
            }
        }
        return costs[size];
    }
}
