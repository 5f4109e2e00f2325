package dev.vonk.data.error;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Locale;

/// Names near to one that was not found.
public final class Suggestions {
    private static final int MOST = 5;

    private Suggestions() {}

    /// A sentence with a leading space that offers the nearest candidates first, or nothing when there are none.
    public static String didYouMean(String wanted, Collection<String> candidates) {
        if (candidates.isEmpty()) {
            return "";
        }
        String lower = wanted.toLowerCase(Locale.ROOT);
        return candidates.stream()
                .distinct()
                .sorted(comparingInt(candidate -> distance(lower, candidate.toLowerCase(Locale.ROOT))))
                .limit(MOST)
                .map(candidate -> "`" + candidate + "`")
                .collect(joining(", ", " Did you mean one of ", "?"));
    }

    private static int distance(String from, String to) {
        int[] row = new int[to.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[to.length()];
    }
}
