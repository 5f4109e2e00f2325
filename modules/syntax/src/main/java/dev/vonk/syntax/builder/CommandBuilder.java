package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.origin;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.Setting;
import dev.vonk.data.error.Origin;
import dev.vonk.data.type.IntervalType;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.ExplainMode;
import dev.vonk.syntax.Expr.Literal;
import dev.vonk.syntax.Statement;
import dev.vonk.syntax.grammar.SqlGrammar.AddJarsContext;
import dev.vonk.syntax.grammar.SqlGrammar.CacheContext;
import dev.vonk.syntax.grammar.SqlGrammar.ClearCacheContext;
import dev.vonk.syntax.grammar.SqlGrammar.ExplainContext;
import dev.vonk.syntax.grammar.SqlGrammar.OnCatalogContext;
import dev.vonk.syntax.grammar.SqlGrammar.OnRowsContext;
import dev.vonk.syntax.grammar.SqlGrammar.OnUpkeepContext;
import dev.vonk.syntax.grammar.SqlGrammar.ProceduralContext;
import dev.vonk.syntax.grammar.SqlGrammar.QueryStatementContext;
import dev.vonk.syntax.grammar.SqlGrammar.ResetSettingContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetSettingContext;
import dev.vonk.syntax.grammar.SqlGrammar.SetTimeZoneContext;
import dev.vonk.syntax.grammar.SqlGrammar.StatementContext;
import dev.vonk.syntax.grammar.SqlGrammar.UncacheContext;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Pattern;

public final class CommandBuilder {
    private CommandBuilder() {}

    public static Statement statement(StatementContext statement) {
        return switch (statement) {
            case QueryStatementContext query -> QueryBuilder.query(query.query());
            case OnCatalogContext command -> CatalogBuilder.statement(command.catalogStatement());
            case OnRowsContext command -> RowChangeBuilder.command(command.rowChange(), List.of());
            case OnUpkeepContext command -> UpkeepBuilder.statement(command.upkeep());
            case ProceduralContext command ->
                new Command.Procedural(ProceduralBuilder.statement(command.proceduralStatement()), origin(command));
            case SetTimeZoneContext zone -> new Command.Set(Setting.TIME_ZONE.key(), timeZone(zone));
            case CacheContext cache ->
                new Command.Cache(
                        NameBuilder.parts(cache.multipartName()),
                        cache.query() == null ? null : QueryBuilder.query(cache.query()),
                        cache.LAZY() != null);
            case UncacheContext uncache ->
                new Command.Uncache(NameBuilder.parts(uncache.multipartName()), uncache.EXISTS() != null);
            case ClearCacheContext _ -> new Command.ClearCache();
            case AddJarsContext add -> addJars(add);
            case SetSettingContext set -> set(set);
            case ResetSettingContext reset ->
                new Command.Reset(reset.start == reset.stop ? null : key(afterKeyword(reset), reset));
            case ExplainContext explain ->
                new Command.Explain(
                        statement(explain.statement()),
                        explain.kind == null ? ExplainMode.SIMPLE : ExplainMode.named(explain.kind.getText()));
            default -> throw unhandled(statement);
        };
    }

    private static String timeZone(SetTimeZoneContext zone) {
        if (zone.interval() == null) {
            return zone.LOCAL() != null ? Setting.TIME_ZONE.fallback() : Strings.text(zone.string());
        }
        Literal offset = IntervalBuilder.interval(zone.interval());
        Duration duration = Duration.of((Long) requireNonNull(offset.value()), ChronoUnit.MICROS);
        if (((IntervalType) offset.type()).countsMonths()
                || duration.toNanosPart() != 0
                || Math.abs(duration.toSeconds()) > ZoneOffset.MAX.getTotalSeconds()) {
            throw error(
                    "INVALID_INTERVAL_FORMAT.TIMEZONE_INTERVAL_OUT_OF_RANGE",
                    "A time zone's offset is whole seconds, up to 18 hours either way.",
                    zone.interval());
        }
        return ZoneOffset.ofTotalSeconds((int) duration.toSeconds()).getId();
    }

    /// The paths stand between spaces, each perhaps in quotes.
    private static Command addJars(AddJarsContext add) {
        List<String> words = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)")
                .matcher(afterKeyword(add))
                .results()
                .map(word -> word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3))
                .toList();
        if (words.size() < 2 || !words.getFirst().matches("(?i)JARS?")) {
            throw error("PARSE_SYNTAX_ERROR", "Write ADD JAR and then one or more paths.", add);
        }
        return new Command.AddJars(words.subList(1, words.size()));
    }

    /// A value is not SQL: it is the text after `=`, as it stands.
    private static Command set(SetSettingContext set) {
        if (set.start == set.stop) {
            return new Command.Set(null, null);
        }
        String text = afterKeyword(set);
        int equals = text.indexOf('=', text.startsWith("`") ? text.indexOf('`', 1) : 0);
        if (equals < 0) {
            return new Command.Set(key(text, set), null);
        }
        return new Command.Set(
                key(text.substring(0, equals).strip(), set),
                NameBuilder.unquote(text.substring(equals + 1).strip()));
    }

    private static String key(String text, StatementContext place) {
        if (!text.matches("[\\w.:]+|`.+`")) {
            throw error(
                    "INVALID_SET_SYNTAX",
                    "Write SET, SET key, SET key = value, RESET or RESET key. A key with other characters than letters, digits, '_', '.' and ':' needs backquotes.",
                    place);
        }
        return NameBuilder.unquote(text);
    }

    /// A `--` that touches the last token is part of the value (`a--b`), which then runs to the end of the line.
    private static String afterKeyword(StatementContext statement) {
        Origin whole = origin(statement);
        String sql = whole.sql();
        int end = whole.end();
        if (sql.startsWith("--", end)) {
            while (end < sql.length() && sql.charAt(end) != ';' && sql.charAt(end) != '\n') {
                end++;
            }
        }
        return sql.substring(statement.start.getStopIndex() + 1, end).strip();
    }
}
