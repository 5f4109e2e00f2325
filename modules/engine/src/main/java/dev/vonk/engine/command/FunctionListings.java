package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;
import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.Suggestions;
import dev.vonk.engine.catalog.DefinedFunction;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.planner.analyzer.FunctionReference;
import dev.vonk.syntax.CatalogCommand.DescribeFunction;
import dev.vonk.syntax.CatalogCommand.ShowFunctions;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// SHOW FUNCTIONS and DESCRIBE FUNCTION.
public record FunctionListings(SessionCatalog catalog) {
    /// @param name has no database unless the function is stored
    /// @param builtIn null for a user's function
    public record Listed(QualifiedName name, FunctionReference.@Nullable Page builtIn) {
        public String usage() {
            return builtIn == null ? "N/A." : String.join("; ", builtIn.signatures()) + " - " + builtIn.about();
        }
    }

    /// The built-in functions, then the temporary ones, then those of a database.
    public List<Listed> list(List<String> database, @Nullable String pattern) {
        String name = catalog.database(database).name();
        Predicate<String> wanted = Listings.matcher(pattern);
        return Stream.concat(
                        Stream.concat(
                                FunctionReference.names().stream()
                                        .filter(wanted)
                                        .flatMap(each -> builtIn(each).stream()),
                                catalog.temporaryFunctionNames().stream()
                                        .filter(wanted)
                                        .map(each -> new Listed(new QualifiedName("", each), null))),
                        catalog.metastore().functionNames(name).stream()
                                .filter(wanted)
                                .map(each -> new Listed(new QualifiedName(name, each), null)))
                .toList();
    }

    public Optional<Listed> find(List<String> name) {
        Optional<Listed> builtIn =
                name.size() == 1 ? builtIn(name.getFirst().toLowerCase(Locale.ROOT)) : Optional.empty();
        return builtIn.or(() -> name.size() == 1
                        && catalog.userFunction(name.getFirst().toLowerCase(Locale.ROOT)) != null
                ? Optional.of(new Listed(new QualifiedName("", name.getFirst().toLowerCase(Locale.ROOT)), null))
                : catalog.findFunction(name).map(function -> new Listed(function.name(), null)));
    }

    public Listed get(List<String> name) {
        return find(name)
                .orElseThrow(() -> analysis(
                        "UNRESOLVED_ROUTINE",
                        "There is no function " + quote(name) + "."
                                + Suggestions.didYouMean(name.getLast(), FunctionReference.names())));
    }

    Relation show(ShowFunctions show) {
        return Answers.column(
                "function",
                list(show.database(), show.pattern()).stream()
                        .filter(function -> function.builtIn() == null ? show.userDefined() : show.builtIn())
                        .map(FunctionListings::shownName));
    }

    Relation describe(DescribeFunction describe) {
        Listed function = get(describe.name());
        if (function.builtIn() == null
                && catalog.findFunction(function.name().parts()).orElse(null) instanceof DefinedFunction defined) {
            return FunctionDescription.of(defined, describe.extended());
        }
        List<String> lines = new ArrayList<>(List.of("Function: " + shownName(function), "Usage: " + function.usage()));
        if (describe.extended() && function.builtIn() != null) {
            lines.add(function.builtIn().examples().stream()
                    .map(example -> "      > " + example.query() + ";\n       " + example.result() + "\n")
                    .collect(joining("", "Extended Usage:\n    Examples:\n", "")));
        }
        return Answers.column("function_desc", lines.stream());
    }

    private static String shownName(Listed function) {
        return String.join(".", function.name().parts());
    }

    private static Optional<Listed> builtIn(String name) {
        return FunctionReference.page(name).map(page -> new Listed(new QualifiedName("", name), page));
    }
}
