package dev.vonk.syntax.grammar;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.VonkException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/// Spark's statements that the grammar lacks, known by their first words.
final class UnsupportedStatements {
    private static final int LONGEST_HEAD = 10;

    private UnsupportedStatements() {}

    static void refuse(List<Token> tokens) {
        if (tokens.isEmpty() || tokens.getFirst().getType() == SqlLexer.SELECT) {
            return;
        }
        String head = tokens.stream()
                .filter(token -> token.getType() != SqlLexer.SEMICOLON)
                .limit(LONGEST_HEAD)
                .map(token -> Tokens.upperCase(token) + " ")
                .collect(joining());
        Matcher matcher = Heads.PATTERN.matcher(head);
        if (head.startsWith("LOAD DATA ")) {
            throw VonkException.analysis(
                            "NOT_SUPPORTED_COMMAND_FOR_V2_TABLE",
                            "LOAD DATA is for Hive tables, and makes no sense for a Delta table or one of plain files. Use INSERT INTO t SELECT * FROM format.`path`.")
                    .at(Tokens.origin(tokens.getFirst(), tokens.getFirst()));
        } else if (matcher.lookingAt()) {
            throw VonkException.unsupported(matcher.group("name"))
                    .at(Tokens.origin(tokens.getFirst(), tokens.getFirst()));
        }
    }

    /// Compiled only once a statement is not a plain query.
    private static final class Heads {
        private static final String KINDS = "(PROCEDURE|INDEX|FLOW)";

        static final Pattern PATTERN =
                Pattern.compile("(EXPLAIN ((EXTENDED|FORMATTED|COST|CODEGEN|ANALYZE) )?)?(?<name>"
                        + String.join(
                                "|",
                                "(CREATE (OR REPLACE )?|REPLACE |ALTER |DROP )(TEMP |TEMPORARY |EXTERNAL |STREAMING )?"
                                        + KINDS,
                                "CREATE (OR REPLACE )?(MATERIALIZED VIEW|STREAMING TABLE)",
                                "(ADD|LIST) (FILE|ARCHIVE)S?|LIST JARS?|CALL",
                                "SET ROLE(?= [^=.])|SET - V",
                                "SHOW PROCEDURES|DESC(RIBE)? PROCEDURE(?= [^.])")
                        + ") ");
    }
}
