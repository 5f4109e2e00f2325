package dev.vonk.planner.analyzer;

import static java.util.stream.Collectors.joining;

import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.AggregateFunction;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.declare.Registry;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.window.WindowFunctions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/// What users are told of each built-in function, gathered from the declarations.
public final class FunctionReference {
    private static final String ARROW = " => ";

    /// @param signatures such as `left(string, int)`
    public record Page(String name, List<String> signatures, String about, List<Example> examples) {}

    /// A query, and the rows of its one column.
    public record Example(String query, String result) {
        /// From `expression => result`.
        static Example of(String text) {
            int arrow = text.lastIndexOf(ARROW);
            return new Example("SELECT " + text.substring(0, arrow), text.substring(arrow + ARROW.length()));
        }
    }

    private FunctionReference() {}

    /// Sorted.
    public static Set<String> names() {
        Set<String> names = new TreeSet<>(Functions.names());
        names.addAll(Others.PAGES.keySet());
        return names;
    }

    public static Optional<Page> page(String name) {
        return Optional.ofNullable(Others.PAGES.get(name))
                .or(() -> Optional.of(name).filter(Functions::exists).map(FunctionReference::scalar));
    }

    private static Page scalar(String name) {
        List<Scalar> declarations =
                Registry.declarations(name).stream().distinct().toList();
        return new Page(
                name,
                declarations.stream()
                        .flatMap(declaration -> Stream.of(declaration.types()))
                        .map(types -> name + "(" + types.replaceAll("\\s*->.*|const |\0", "") + ")")
                        .distinct()
                        .toList(),
                declarations.stream()
                        .map(Scalar::about)
                        .filter(about -> !about.isEmpty())
                        .distinct()
                        .collect(joining(" ")),
                declarations.stream()
                        .map(Scalar::example)
                        .filter(example -> !example.isEmpty())
                        .map(Example::of)
                        .toList());
    }

    /// The functions that are not scalar ones. Loaded only when the reference is read.
    private static final class Others {
        static final Map<String, Page> PAGES = new HashMap<>();

        static {
            for (AggregateFunction function : Aggregates.declarations()) {
                function.names()
                        .forEach(name -> add(
                                name,
                                function.description(),
                                new Example(function.example(), function.exampleResult())));
            }
            WindowFunctions.DECLARATIONS.forEach(
                    function -> add(function.name(), function.about(), Example.of(function.example())));
            for (String line : Resources.lines("analyzer-functions.txt")) {
                String[] fields = line.split(" \\| ", 3);
                Stream.of(fields[0].split(" ", -1)).forEach(name -> add(name, fields[1], Example.of(fields[2])));
            }
        }

        private static void add(String name, String about, Example example) {
            PAGES.put(name, new Page(name, List.of(name + "(...)"), about, List.of(example)));
        }
    }
}
