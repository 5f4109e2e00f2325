package dev.vonk.syntax;

import dev.vonk.data.Limits;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.StructType;
import dev.vonk.syntax.builder.CommandBuilder;
import dev.vonk.syntax.builder.Dialect;
import dev.vonk.syntax.builder.ExpressionBuilder;
import dev.vonk.syntax.builder.FunctionBuilder;
import dev.vonk.syntax.builder.InsertBuilder;
import dev.vonk.syntax.builder.NameBuilder;
import dev.vonk.syntax.builder.TypeBuilder;
import dev.vonk.syntax.grammar.Parsing;
import dev.vonk.syntax.grammar.SqlGrammar;
import dev.vonk.syntax.grammar.Tokens;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Turns SQL text into the unresolved plan.
public final class SqlParser {
    private SqlParser() {}

    /// Runs `work`, and reads whatever SQL it parses as a session with these settings does.
    public static <T extends @Nullable Object> T under(Settings settings, Supplier<T> work) {
        return Dialect.under(settings, work);
    }

    public static Statement statement(String sql) {
        return statement(Tokens.of(sql), Bindings.NONE);
    }

    /// An expression, perhaps with an alias, as `selectExpr` and `expr` take it.
    public static Expr expression(String sql) {
        return parse(sql, parser -> parser.wholeExpression().selectItem(), ExpressionBuilder::selectItem);
    }

    /// What follows the RETURN of a SQL function. A query comes as a scalar subquery.
    public static Expr functionBody(String sql) {
        return parse(sql, parser -> parser.wholeFunctionBody().functionBody(), FunctionBuilder::body);
    }

    public static DataType dataType(String sql) {
        return parse(sql, parser -> parser.wholeType().type(), TypeBuilder::type);
    }

    /// A schema in DDL form: `id INT, name STRING` or `STRUCT<id: INT>`.
    public static StructType schema(String ddl) {
        return parse(ddl, SqlGrammar::wholeSchema, TypeBuilder::schema);
    }

    /// As [#schema], with the lengths of CHAR and VARCHAR.
    public static Map<String, DeclaredType> declaredTypes(String ddl) {
        return parse(ddl, SqlGrammar::wholeSchema, TypeBuilder::declaredTypes);
    }

    /// The parts of a view's name, read as SQL.
    public static List<String> multipartName(String sql) {
        return parse(sql, parser -> parser.wholeName().multipartName(), NameBuilder::parts);
    }

    static Statement statement(List<Token> written, Bindings bindings) {
        try {
            List<Token> bound = Markers.bind(Dialect.reread(written), bindings);
            if (ScriptParser.begins(bound)) {
                return new Command.Procedural(ScriptParser.parse(bound), null);
            }
            List<Token> tokens = IdentifierClauses.replace(bound, bindings);
            if (Parsing.insertsAfterSource(tokens)) {
                return InsertBuilder.afterSource(
                        Parsing.parse(tokens, SqlGrammar::wholeInserts).insertsAfterSource());
            }
            return CommandBuilder.statement(Parsing.statement(tokens));
        } catch (StackOverflowError _) {
            throw tooDeep();
        }
    }

    private static <C, T> T parse(String sql, Function<SqlGrammar, C> rule, Function<C, T> builder) {
        try {
            return builder.apply(
                    Parsing.parse(IdentifierClauses.replace(Dialect.reread(Tokens.of(sql)), Bindings.NONE), rule));
        } catch (StackOverflowError _) {
            throw tooDeep();
        }
    }

    private static VonkException tooDeep() {
        return VonkException.parse(Limits.TOO_COMPLEX, "The SQL is nested too deeply to be read.");
    }

    /// The tokens of `sql`, without its spaces and comments.
    public static List<String> words(String sql) {
        return Tokens.of(sql).stream().map(Token::getText).toList();
    }
}
