package dev.vonk.functions.regex;

import dev.vonk.functions.row.Text;

/// One way to find the matches of a pattern in UTF-8. Positions count bytes.
abstract sealed class Searcher permits JdkSearcher, ClassSearcher, Backtracker {
    Text text = new Text(new byte[0]);
    int start;
    int end;

    /// Starts to search `searched`, which is taken to begin at the byte `from`.
    void begin(Text searched, int from) {
        text = searched;
        end = from;
    }

    /// Moves `start` and `end` to the next match, if there is one.
    abstract boolean find();

    /// Where a group from 1 on starts. One that took no part is empty.
    int startOfGroup(int group) {
        throw new IndexOutOfBoundsException(group);
    }

    int endOfGroup(int group) {
        throw new IndexOutOfBoundsException(group);
    }
}
