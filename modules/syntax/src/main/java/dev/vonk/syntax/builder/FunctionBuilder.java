package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ClauseBuilder.comment;
import static dev.vonk.syntax.builder.ClauseBuilder.once;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.NameBuilder.parts;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unsupported;
import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.ProceduralCommand;
import dev.vonk.syntax.SqlFunction;
import dev.vonk.syntax.grammar.SqlGrammar.*;
import dev.vonk.syntax.grammar.SqlGrammar.CharacteristicContext;
import dev.vonk.syntax.grammar.SqlGrammar.CreateFunctionContext;
import dev.vonk.syntax.grammar.SqlGrammar.DropFunctionContext;
import dev.vonk.syntax.grammar.SqlGrammar.ExpressionContext;
import dev.vonk.syntax.grammar.SqlGrammar.FieldContext;
import dev.vonk.syntax.grammar.SqlGrammar.FunctionBodyContext;
import dev.vonk.syntax.grammar.SqlGrammar.MultipartNameContext;
import dev.vonk.syntax.grammar.SqlGrammar.ParameterContext;
import dev.vonk.syntax.grammar.SqlGrammar.ParameterOptionContext;
import dev.vonk.syntax.grammar.SqlGrammar.TypeContext;
import dev.vonk.syntax.grammar.SqlLexer;
import dev.vonk.syntax.grammar.Substitute;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// CREATE FUNCTION and DROP FUNCTION.
public final class FunctionBuilder {
    private static final String SYNTAX = "INVALID_SQL_SYNTAX.";

    private FunctionBuilder() {}

    /// A query comes as a scalar subquery.
    public static Expr body(FunctionBodyContext body) {
        return body.query() == null
                ? ExpressionBuilder.expression(body.expression())
                : new Expr.ScalarSubquery(QueryBuilder.query(body.query()), origin(body));
    }

    static ProceduralCommand create(CreateFunctionContext create) {
        List<String> name = parts(create.multipartName());
        boolean temporary = create.temporary() != null;
        if (create.ifNotExists() != null && (temporary || create.REPLACE() != null)) {
            throw error(
                    SYNTAX
                            + (create.REPLACE() != null
                                    ? "CREATE_ROUTINE_WITH_IF_NOT_EXISTS_AND_REPLACE"
                                    : "CREATE_TEMP_FUNC_WITH_IF_NOT_EXISTS"),
                    "IF NOT EXISTS goes with neither OR REPLACE nor TEMPORARY.",
                    create.ifNotExists());
        }
        requireOnePart(
                temporary,
                create.multipartName(),
                name.size() == 2 ? "CREATE_TEMP_FUNC_WITH_DATABASE" : "MULTI_PART_NAME");
        List<CharacteristicContext> characteristics = create.characteristic();
        characteristics.forEach(FunctionBuilder::requireHonoured);
        var _ = once(characteristics, CharacteristicContext::DETERMINISTIC);
        var _ = once(characteristics, each -> each.language);
        Token access = once(characteristics, each -> each.access);
        var _ = body(create.functionBody());
        return new ProceduralCommand.CreateFunction(
                name,
                temporary,
                ClauseBuilder.saveMode(create.REPLACE() != null, create.ifNotExists() != null),
                new SqlFunction(
                        parameters(create.parameter()),
                        create.TABLE() != null,
                        result(create),
                        Substitute.source(create.functionBody()),
                        comment(once(characteristics, CharacteristicContext::comment)),
                        access == null ? null : access.getType() == SqlLexer.READS));
    }

    static ProceduralCommand drop(DropFunctionContext drop) {
        requireOnePart(drop.temporary() != null, drop.multipartName(), "MULTI_PART_NAME");
        return new ProceduralCommand.DropFunction(
                parts(drop.multipartName()), drop.temporary() != null, drop.ifExists() != null);
    }

    private static void requireOnePart(boolean temporary, MultipartNameContext name, String subCondition) {
        if (temporary && name.name().size() > 1) {
            throw error(SYNTAX + subCondition, "A temporary function's name has only one part.", name);
        }
    }

    private static void requireHonoured(CharacteristicContext characteristic) {
        boolean refused = switch (characteristic.start.getType()) {
            case SqlLexer.LANGUAGE -> !name(characteristic.language).equalsIgnoreCase("SQL");
            case SqlLexer.SPECIFIC, SqlLexer.NO, SqlLexer.MODIFIES, SqlLexer.RETURNS -> true;
            default -> characteristic.INVOKER() != null;
        };
        if (refused) {
            throw unsupported(Substitute.source(characteristic) + " on a function", characteristic);
        }
    }

    private static List<SqlFunction.Parameter> parameters(List<ParameterContext> declared) {
        List<SqlFunction.Parameter> parameters = new ArrayList<>();
        for (ParameterContext parameter : declared) {
            for (ParameterOptionContext option : parameter.parameterOption()) {
                if (option.NOT() != null && option.barred == null) {
                    throw notNull(option);
                } else if (option.barred != null) {
                    throw error(
                            SYNTAX
                                    + (option.barred.getType() == SqlLexer.GENERATED
                                            ? "CREATE_FUNC_WITH_GENERATED_COLUMNS_AS_PARAMETERS"
                                            : "CREATE_FUNC_WITH_COLUMN_CONSTRAINTS"),
                            "A parameter can have only a DEFAULT and a COMMENT.",
                            option);
                }
            }
            ExpressionContext defaultValue = once(parameter.parameterOption(), ParameterOptionContext::expression);
            if (defaultValue == null
                    && !parameters.isEmpty()
                    && parameters.getLast().defaultValue() != null) {
                throw error(
                        "USER_DEFINED_FUNCTIONS.NOT_A_VALID_DEFAULT_PARAMETER_POSITION",
                        "The parameters that have a DEFAULT must come last.",
                        parameter);
            }
            parameters.add(new SqlFunction.Parameter(
                    name(parameter.name()),
                    type(parameter.type()),
                    defaultValue == null ? null : Substitute.source(defaultValue),
                    comment(once(parameter.parameterOption(), ParameterOptionContext::comment))));
        }
        return List.copyOf(parameters);
    }

    private static @Nullable DataType result(CreateFunctionContext create) {
        if (create.fields() == null) {
            return create.type() == null ? null : type(create.type());
        }
        for (FieldContext column : create.fields().field()) {
            if (column.NOT() != null) {
                throw notNull(column);
            }
        }
        return TypeBuilder.struct(create.fields());
    }

    private static DataType type(TypeContext type) {
        DeclaredType declared = TypeBuilder.declared(type);
        if (!declared.lengths().isEmpty()) {
            throw error(
                    "UNSUPPORTED_CHAR_OR_VARCHAR_AS_STRING",
                    "A function takes and returns STRING, not CHAR or VARCHAR.",
                    type);
        }
        return declared.type();
    }

    private static VonkException notNull(ParserRuleContext place) {
        return error(
                "USER_DEFINED_FUNCTIONS.NOT_NULL_ON_FUNCTION_PARAMETERS",
                "A function's parameters and columns cannot be NOT NULL.",
                place);
    }
}
