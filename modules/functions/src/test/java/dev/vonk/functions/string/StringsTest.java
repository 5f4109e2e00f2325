package dev.vonk.functions.string;

import static dev.vonk.functions.Evaluation.call;
import static dev.vonk.functions.Evaluation.check;
import static dev.vonk.functions.Evaluation.input;
import static dev.vonk.functions.Evaluation.shown;
import static dev.vonk.functions.Evaluation.strict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.StringType;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expressions;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class StringsTest {
    private static final Input TEXT = input(0, StringType.STRING);

    @Provide
    Arbitrary<List<String>> texts() {
        return Arbitraries.of("a", "a", "b", "B", " ", "é", "😀", "%", "\n")
                .list()
                .ofMaxSize(20)
                .map(parts -> String.join("", parts))
                .list()
                .ofSize(12);
    }

    @Provide
    Arbitrary<List<String>> patterns() {
        return Arbitraries.of("a", "ab", "b", "é", "%", "%", "%", "_", "\\%")
                .list()
                .ofMaxSize(5);
    }

    private static void checkText(
            Expression expression, List<String> texts, long seed, Function<String, Object> oracle) {
        check(
                expression,
                List.of(StringType.STRING),
                List.of(texts.stream().map(Bytes::of).toList()),
                seed,
                strict(row -> {
                    Object expected = oracle.apply(row.getFirst().toString());
                    return expected instanceof String text ? Bytes.of(text) : expected;
                }));
    }

    @Provide
    Arbitrary<String> regularExpressions() {
        Arbitrary<String> atoms = Arbitraries.of(
                "a",
                "b",
                "ab",
                "B",
                " ",
                "é",
                ".",
                "[ab]",
                "[^a]",
                "\\s",
                "(a|bB)",
                "(?=a)",
                "(?!b )",
                "(?>a|ab)",
                "(?<=a)",
                "\\b",
                "^",
                "$",
                "(?i)",
                "(?m)",
                "\\R",
                "|");
        return Combinators.combine(atoms, Arbitraries.of("", "", "", "", "*", "+", "?", "+?", "*+", "{2}"))
                .as((atom, times) -> atom.matches("\\(\\?.\\)|\\|") ? atom : atom + times)
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }

    @Property(tries = 600, seed = "4")
    void searchesAgreeWithTheJdk(
            @ForAll("texts") List<String> some, @ForAll("regularExpressions") String regex, @ForAll long seed) {
        // Enough rows for the search to have learnt about its pattern. The JDK would cut an emoji in two at an empty
        // match.
        List<String> texts = Stream.of(some, some, some)
                .flatMap(List::stream)
                .map(text -> text.replace("😀", "中"))
                .toList();
        checkText(call("regexp_replace", TEXT, regex, "<$0>"), texts, seed, text -> text.replaceAll(regex, "<$0>"));
    }

    @Property(tries = 300, seed = "5")
    void casesAgreeWithTheJdk(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> texts = Stream.generate(() -> random.ints(random.nextInt(24), 0, 4)
                        .map(kind -> random.nextInt(kind > 0 ? 0x80 : random.nextInt(9) > 0 ? 0x800 : 0x2200))
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))
                .limit(30)
                .toList();
        checkText(call("upper", TEXT), texts, seed, text -> text.toUpperCase(Locale.ROOT));
        checkText(call("lower", TEXT), texts, seed, text -> text.toLowerCase(Locale.ROOT));
    }

    @Property(tries = 600, seed = "1")
    void likeAgreesWithARegularExpression(
            @ForAll("texts") List<String> texts, @ForAll("patterns") List<String> pattern, @ForAll long seed) {
        String regex = pattern.stream()
                .map(part -> part.equals("%") ? ".*" : part.equals("_") ? "." : part.replace("\\", ""))
                .collect(Collectors.joining("", "(?s)", ""));
        Expression like = call("like", TEXT, String.join("", pattern));
        assertThat(Expressions.canFail(like)).isFalse();
        checkText(like, texts, seed, text -> text.matches(regex));
    }

    @Property(tries = 200, seed = "2")
    void substringCountsCharacters(@ForAll("texts") List<String> texts, @ForAll long seed) {
        Random random = new Random(seed);
        int position = random.nextInt(-25, 25);
        int length = random.nextInt(-2, 30);
        checkText(call("substring", TEXT, position, length), texts, seed, text -> {
            int[] points = text.codePoints().toArray();
            int first = position < 0 ? points.length + position : Math.max(0, position - 1);
            int from = Math.clamp(first, 0, points.length);
            return new String(points, from, Math.clamp((long) first + length, from, points.length) - from);
        });
    }

    @Property(tries = 60, seed = "3")
    void functionsAgreeWithTheJdk(@ForAll("texts") List<String> texts, @ForAll long seed) {
        checkText(call("upper", TEXT), texts, seed, text -> text.toUpperCase(Locale.ROOT));
        checkText(call("lower", TEXT), texts, seed, text -> text.toLowerCase(Locale.ROOT));
        checkText(call("length", TEXT), texts, seed, text -> text.codePoints().count());
        checkText(call("trim", "aé", TEXT), texts, seed, text -> text.replaceAll("\\A[aé]+|[aé]+\\z", ""));
        checkText(call("concat", TEXT, "-", TEXT), texts, seed, text -> text + "-" + text);
        checkText(call("contains", TEXT, "aab"), texts, seed, text -> text.contains("aab"));
        checkText(
                call("in", TEXT, texts.get(0), texts.get(1)),
                texts,
                seed,
                text -> texts.subList(0, 2).contains(text));
        checkText(call("=", TEXT, texts.get(0)), texts, seed, text -> text.equals(texts.get(0)));
    }

    @Property(tries = 300, seed = "6")
    void rarePartsAreFoundInWholeVectors(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> texts = words(random, "abcdefgé", 30);
        String some = texts.getFirst();
        String part = some.substring(random.nextInt(some.length() + 1));
        checkText(call("contains", TEXT, part), texts, seed, text -> text.contains(part));
        checkText(call("like", TEXT, "%a%" + part + "%"), texts, seed, text -> text.matches(".*a.*" + part + ".*"));
    }

    private static List<String> words(Random random, String letters, int longest) {
        return Stream.generate(() -> random.ints(random.nextInt(longest), 0, letters.length())
                        .mapToObj(each -> letters.substring(each, each + 1))
                        .collect(Collectors.joining()))
                .limit(30)
                .toList();
    }

    @Property(tries = 100, seed = "7")
    void editDistancesAgreeWithTheWholeTable(@ForAll long seed) {
        Random random = new Random(seed);
        List<Bytes> texts = words(random, seed % 2 == 0 ? "abi" : "abié中", random.nextInt(1, 90)).stream()
                .map(Bytes::of)
                .toList();
        int limit = random.nextInt(-1, 70);
        check(
                call("levenshtein", TEXT, input(1, StringType.STRING), limit),
                List.of(StringType.STRING, StringType.STRING),
                List.of(texts, texts),
                seed,
                strict(row -> {
                    long distance =
                            distance(row.getFirst().toString(), row.getLast().toString());
                    return distance > limit ? -1 : distance;
                }));
    }

    private static int distance(String left, String right) {
        int[][] costs = new int[left.length() + 1][right.length() + 1];
        for (int i = 0; i <= left.length(); i++) {
            for (int j = 0; j <= right.length(); j++) {
                costs[i][j] = i == 0 || j == 0
                        ? i + j
                        : Math.min(
                                costs[i - 1][j - 1] + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1),
                                Math.min(costs[i - 1][j], costs[i][j - 1]) + 1);
            }
        }
        return costs[left.length()][right.length()];
    }

    @Property(tries = 60, seed = "8")
    void waysForAsciiAgreeWithTheJdk(@ForAll long seed) {
        List<String> texts = words(new Random(seed), seed % 2 == 0 ? "abc  " : "abc  é", 40);
        checkText(
                call("translate", TEXT, "aéab", "xyz"),
                texts,
                seed,
                text -> text.replace('a', 'x').replace('é', 'y').replace("b", ""));
        checkText(
                call("reverse", TEXT),
                texts,
                seed,
                text -> new StringBuilder(text).reverse().toString());
        checkText(call("trim", TEXT), texts, seed, String::strip);
        checkText(call("right", TEXT, 5), texts, seed, text -> text.substring(Math.max(0, text.length() - 5)));
        checkText(call("rpad", TEXT, 20, "0"), texts, seed, text -> (text + "0".repeat(20)).substring(0, 20));
        List<Bytes> parts = texts.stream().map(Bytes::of).toList();
        check(
                call("concat_ws", "--", TEXT, input(1, StringType.STRING), TEXT),
                List.of(StringType.STRING, StringType.STRING),
                List.of(parts, parts),
                seed,
                row -> Bytes.of(Stream.of(row.getFirst(), row.getLast(), row.getFirst())
                        .filter(Objects::nonNull)
                        .map(Object::toString)
                        .collect(Collectors.joining("--"))));
    }

    @Test
    void aPatternFromAColumnMayChangeOrBeInvalid() {
        checkText(
                call("like", "ab", TEXT),
                List.of("a%", "_b", "b%", "a"),
                1,
                pattern -> !pattern.startsWith("b") && pattern.length() == 2);
        assertThat(shown(call("like", "a", "a\\"))).isEqualTo("INVALID_FORMAT.ESC_AT_THE_END");
    }

    @Provide
    Arbitrary<String> regexes() {
        return Arbitraries.of(
                "a", "a+", "[ab]+", "\\s", "\\s+", "\\%", "[^a]", "é|😀", "(a)(b?)", "^.", ".$", "(?<=a)b", "\\W+");
    }

    @Property(tries = 150, seed = "4")
    void regularExpressionsAgreeWithTheJdk(
            @ForAll("texts") List<String> texts, @ForAll("regexes") String regex, @ForAll long seed) {
        Pattern pattern = Pattern.compile(regex);
        for (String replacement : List.of("<$0>", "_", "")) {
            checkText(
                    call("regexp_replace", TEXT, regex, replacement),
                    texts,
                    seed,
                    text -> text.replaceAll(regex, replacement));
        }
        checkText(
                call("regexp_count", TEXT, regex),
                texts,
                seed,
                text -> pattern.matcher(text).results().count());
        checkText(
                call("split", TEXT, regex),
                texts,
                seed,
                text -> Stream.of(text.split(regex, -1)).map(Bytes::of).toList());
    }

    @Property(tries = 100, seed = "5")
    void searchesAgreeWithTheJdk(@ForAll("texts") List<String> texts, @ForAll long seed) {
        checkText(call("replace", TEXT, "aa", "é"), texts, seed, text -> text.replace("aa", "é"));
        checkText(
                call("reverse", TEXT),
                texts,
                seed,
                text -> new StringBuilder(text).reverse().toString());
        checkText(
                call("substring_index", TEXT, "é", -1), texts, seed, text -> text.substring(text.lastIndexOf('é') + 1));
        checkText(
                call("split_part", TEXT, "aa", -1),
                texts,
                seed,
                text -> List.of(text.split("aa", -1)).getLast());
        for (String collation : List.of("UTF8_LCASE", "UNICODE_CI")) {
            Expression collated = call("collate", TEXT, collation);
            checkText(call("replace", collated, "Ab", "-"), texts, seed, text -> text.replaceAll("(?i)ab", "-"));
            checkText(call("endswith", collated, "É"), texts, seed, text -> text.endsWith("é"));
            checkText(
                    call("=", collated, texts.getFirst().toUpperCase(Locale.ROOT)),
                    texts,
                    seed,
                    texts.getFirst()::equalsIgnoreCase);
        }
    }
}
