package dev.vonk.engine.catalog;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.error.VonkException;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.window.WindowFunctions;
import dev.vonk.planner.analyzer.FunctionReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FunctionReferenceTest {
    private static final Path PAGE = Path.of("../../docs/function-reference.md");
    private static final Path SPARKS =
            Path.of("../planner/src/main/resources/dev/vonk/planner/analyzer/spark-functions.txt");
    private static final String HEAD = """
            # Function reference

            Generated from the declarations of the functions, which `DESCRIBE FUNCTION` shows too. To bring it up to date, run
            `FunctionReferenceTest` with `-Dreference.update=true`.

            | Function | What it gives | Example | Result |
            |---|---|---|---|
            """;

    @TempDir
    Path folder;

    @Test
    void thePageIsCurrent() throws IOException {
        String page = FunctionReference.names().stream()
                .map(FunctionReferenceTest::line)
                .collect(joining("", HEAD, ""));
        if (Boolean.getBoolean("reference.update")) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE).equals(page))
                .as("%s is current; run this test with -Dreference.update=true", PAGE)
                .isTrue();
    }

    /// The examples in declarations have tests of their own.
    @Test
    void theAnalyzersExamplesHold() {
        try (Warehouse warehouse = new Warehouse(folder)) {
            for (String name : FunctionReference.names()) {
                if (!Functions.exists(name) && !Aggregates.exists(name) && !WindowFunctions.exists(name)) {
                    FunctionReference.Example example = FunctionReference.page(name)
                            .orElseThrow()
                            .examples()
                            .getFirst();
                    assertThat(warehouse.rows("SELECT CAST(v AS STRING) FROM (" + example.query() + ") AS t(v)"))
                            .containsExactly(example.result());
                }
            }
        }
    }

    @Test
    void describeFunctionShowsTheDeclaration() {
        try (Warehouse warehouse = new Warehouse(folder)) {
            FunctionReference.Page page = FunctionReference.page("abs").orElseThrow();
            assertThat(String.join("\n", warehouse.rows("DESCRIBE FUNCTION EXTENDED ABS")))
                    .startsWith("Function: abs\nUsage: abs(")
                    .contains(page.about(), page.examples().getFirst().query());
        }
    }

    /// Of Spark's functions, each that is not refused by name is on the page.
    @Test
    void noFunctionIsLeftOut() throws IOException {
        List<String> missing = new ArrayList<>();
        Set<String> described = FunctionReference.names();
        try (Warehouse warehouse = new Warehouse(folder)) {
            for (String name : Files.readAllLines(SPARKS)) {
                if (name.matches("\\w+") && !described.contains(name) && !isRefused(name, warehouse)) {
                    missing.add(name);
                }
            }
        }
        assertThat(missing)
                .as("functions to describe in analyzer-functions.txt")
                .isEmpty();
    }

    private static boolean isRefused(String name, Warehouse warehouse) {
        try {
            warehouse.run("SELECT `" + name + "`()");
            return false;
        } catch (VonkException e) {
            return e.kind() == VonkException.Kind.UNSUPPORTED;
        }
    }

    private static String line(String name) {
        FunctionReference.Page page = FunctionReference.page(name).orElseThrow();
        FunctionReference.Example example = page.examples().getFirst();
        String signatures =
                page.signatures().stream().map(FunctionReferenceTest::code).collect(joining("<br>"));
        return Stream.of(signatures, page.about(), code(example.query()), code(example.result()))
                .map(cell -> cell.replace("|", "\\|").replace("\n", " "))
                .collect(joining(" | ", "| ", " |\n"));
    }

    private static String code(String text) {
        return text.isEmpty() ? "" : text.contains("`") ? "`` " + text + " ``" : "`" + text + "`";
    }
}
