package dev.vonk.functions.regex;

import dev.vonk.functions.row.Text;
import java.util.Arrays;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Which few bytes a match of a pattern can open with, so that the search starts at the first such place, and most
/// strings need none.
///
/// The pattern is never parsed. The JDK's matcher is tried on each opening when it is first met: if it fails without
/// having looked at the end, nothing that opens so can match. The answers are kept in a trie.
@SuppressWarnings("JdkObsolete") // Only `hitEnd` tells whether more text could still match.
final class Openings {
    /// What may look at the text before a match, which a trial lacks: boundaries, anchors, look-behinds, and the
    /// flag under which those can be written in other ways.
    private static final Pattern LOOKS_BACK =
            Pattern.compile("\\\\[bBGAX]|\\(\\?<[=!]|(?<!\\[)\\^|\\\\\\[\\^|\\(\\?[a-zA-Z-]*[xc]|\\\\Q|\\\\c");

    private static final int LONGEST = 6;
    private static final int MOST_NODES = 2048;
    private static final int ASCII = 128;

    // An entry of the trie is one of these, or else the number of the next node.
    private static final int UNTRIED = 0;
    private static final int POSSIBLE = -1;
    private static final int HOPELESS = -2;

    private final Matcher trial;
    private short[] trie = new short[ASCII];
    private int nodes = 1;
    /// Beyond ASCII, only the first character is asked about.
    private final BitSet triedCharacters = new BitSet();

    private final BitSet openingCharacters = new BitSet();

    private Openings(Matcher trial) {
        this.trial = trial;
    }

    /// Null if openings say nothing about this pattern.
    static @Nullable Openings of(Pattern pattern) {
        Matcher trial = pattern.matcher("");
        return LOOKS_BACK.matcher(pattern.pattern()).find() || trial.lookingAt() ? null : new Openings(trial);
    }

    /// The first position from `from` on at which a match may start, or -1.
    int first(Text text, int from) {
        byte[] data = text.data();
        int end = text.start() + text.length();
        for (int start = text.start() + from; start < end; start++) {
            if (data[start] >= 0
                    ? trie[data[start]] != HOPELESS && isPossible(data, start, end)
                    : canOpen(text.codePoint(start - text.start()))) {
                return start - text.start();
            }
            start += data[start] >= 0 ? 0 : text.next(start - text.start()) - (start - text.start()) - 1;
        }
        return -1;
    }

    private boolean canOpen(int character) {
        if (!triedCharacters.get(character)) {
            triedCharacters.set(character);
            openingCharacters.set(
                    character, trial.reset(Character.toString(character)).lookingAt() || trial.hitEnd());
        }
        return openingCharacters.get(character);
    }

    private boolean isPossible(byte[] data, int start, int end) {
        int node = 0;
        for (int at = start; at < end && node >= 0; at++) {
            // A byte beyond ASCII is only part of a character.
            if (data[at] < 0) {
                return true;
            }
            int entry = node * ASCII + data[at];
            if (trie[entry] == UNTRIED) {
                int outcome = attempt(data, start, at + 1 - start);
                trie[entry] = (short) outcome;
            }
            node = trie[entry];
        }
        return node != HOPELESS;
    }

    private int attempt(byte[] data, int start, int length) {
        // What `$` makes of a line feed depends on what is before it.
        if (data[start + length - 1] == '\n'
                || trial.reset(new Text(data).moveTo(start, length).toString()).lookingAt()) {
            return POSSIBLE;
        } else if (!trial.hitEnd()) {
            return HOPELESS;
        } else if (length == LONGEST || nodes == MOST_NODES) {
            return POSSIBLE;
        }
        if (trie.length == nodes * ASCII) {
            trie = Arrays.copyOf(trie, 2 * trie.length);
        }
        return nodes++;
    }
}
