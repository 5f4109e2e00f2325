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
        if (matcher.lookingAt()) {
            throw VonkException.unsupported(matcher.group("name"))
                    .at(Tokens.origin(tokens.getFirst(), tokens.getFirst()));
        }
    }

    /// Compiled only once a statement is not a plain query.
    private static final class Heads {
        private static final String KINDS = "(TABLE|DATABASE|SCHEMA|NAMESPACE|FUNCTION|PROCEDURE|INDEX|VARIABLE|FLOW)";

        static final Pattern PATTERN = Pattern.compile("(EXPLAIN (EXTENDED )?)?(?<name>"
                + String.join(
                        "|",
                        "(CREATE (OR REPLACE )?|REPLACE |ALTER |DROP )(TEMP |TEMPORARY |EXTERNAL |STREAMING )?" + KINDS,
                        "CREATE (OR REPLACE )?(GLOBAL TEMP |GLOBAL TEMPORARY |MATERIALIZED )?VIEW",
                        "ALTER VIEW|DROP TEMPORARY VAR",
                        "INSERT|MERGE|UPDATE|DELETE|TRUNCATE|LOAD DATA|(MSCK )?REPAIR TABLE|ANALYZE|COMMENT ON",
                        "OPTIMIZE|VACUUM|RESTORE|REORG|CONVERT TO DELTA|GENERATE",
                        "USE|CACHE|UNCACHE|CLEAR CACHE|REFRESH|(ADD|LIST) (JAR|FILE|ARCHIVE)S?|CALL",
                        "DECLARE|EXECUTE IMMEDIATE|BEGIN|SET (VAR|VARIABLE|CATALOG|ROLE)(?= [^=.])|SET - V",
                        "EXPLAIN (FORMATTED|COST|CODEGEN)",
                        "SHOW TABLES (FROM|IN|LIKE|(?<= )'.*')",
                        "SHOW (CREATE TABLE|TABLE EXTENDED|CURRENT \\w+|(USER |SYSTEM |ALL )?FUNCTIONS)",
                        "SHOW (VIEWS|DATABASES|SCHEMAS|NAMESPACES|CATALOGS|COLUMNS|PARTITIONS|TBLPROPERTIES|PROCEDURES)",
                        "DESC(RIBE)? (TABLE )?(EXTENDED|FORMATTED|HISTORY|DETAIL|(?!TABLE)" + KINDS + ")(?= [^.])",
                        "DESC(RIBE)? (?!SELECT|WITH|VALUES|QUERY|FROM|\\()(TABLE )?+\\S+ (\\. \\S+ )*[\\w`]+")
                + ") ");
    }
}
