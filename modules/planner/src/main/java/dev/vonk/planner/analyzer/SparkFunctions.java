package dev.vonk.planner.analyzer;

import dev.vonk.data.error.Suggestions;
import java.util.LinkedHashSet;
import java.util.Set;

/// The names of Spark's built-in functions, whether or not Vonk has them. They are loaded only once a query calls
/// something other than a scalar built-in.
final class SparkFunctions {
    private static final Set<String> NAMES = new LinkedHashSet<>(Resources.lines("spark-functions.txt"));

    private SparkFunctions() {}

    static boolean has(String name) {
        return NAMES.contains(name);
    }

    /// Offers no operators.
    static String didYouMean(String name) {
        return Suggestions.didYouMean(
                name,
                NAMES.stream()
                        .filter(each -> Character.isLetter(each.charAt(0)))
                        .toList());
    }
}
