package dev.vonk.planner.analyzer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/// Run by the build: gives the Java API a method for each built-in function, so that none is declared twice.
public final class JavaFunctionsWriter {
    /// Words that Java reserves, and the functions that `dev.vonk.sql.functions` spells out itself.
    private static final Set<String> LEFT_OUT = Set.of(
            "boolean",
            "case",
            "char",
            "double",
            "float",
            "if",
            "int",
            "when",
            "count",
            "lit",
            "trim",
            "ltrim",
            "rtrim",
            "rand",
            "randn",
            "sum_distinct");

    private JavaFunctionsWriter() {}

    /// Takes the folder of generated sources.
    public static void main(String[] arguments) throws IOException {
        StringBuilder source = new StringBuilder("""
                package dev.vonk.sql;

                /// Generated from the declarations of the built-in functions. Use these through
                /// [functions].
                public sealed class BuiltInFunctions permits functions {
                    BuiltInFunctions() {}
                """);
        for (String name : FunctionReference.names()) {
            if (name.matches("[a-z]\\w*") && !LEFT_OUT.contains(name)) {
                String about = FunctionReference.page(name)
                        .orElseThrow()
                        .about()
                        .replace("\\", "&#92;")
                        .replace('\n', ' ');
                source.append("""

                            /// %s
                            public static Column %s(Object... arguments) {
                                return Arguments.call("%s", arguments);
                            }
                        """.formatted(about, name, name));
            }
        }
        Path file = Path.of(arguments[0], "dev/vonk/sql/BuiltInFunctions.java");
        String text = source.append("}\n").toString();
        if (!Files.exists(file) || !Files.readString(file).equals(text)) {
            Files.createDirectories(Path.of(arguments[0], "dev/vonk/sql"));
            Files.writeString(file, text);
        }
    }
}
