package dev.vonk.engine.catalog;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.Setting;
import dev.vonk.data.Setting.StorePolicy;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.cast.StoreAssignment;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.planner.analyzer.Analyzer;
import dev.vonk.planner.analyzer.QueryTime;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A column's DEFAULT, which is kept as SQL.
public final class DefaultValues {
    private static final Settings IN_UTC = Settings.DEFAULTS.with(Setting.TIME_ZONE.key(), "UTC");

    private DefaultValues() {}

    /// Whether a value is the bare word DEFAULT, which the parser takes for a name.
    public static boolean isKeyword(Expr value) {
        return value instanceof Expr.Name name
                && name.parts().size() == 1
                && name.parts().getFirst().equalsIgnoreCase("default");
    }

    /// What the column gets when an INSERT gives it nothing.
    public static Expr of(ColumnDefinition column) {
        DataType type = column.type().type();
        return column.defaultValue() == null
                ? new Expr.Literal(type, null)
                : new Expr.Cast(SqlParser.expression(column.defaultValue()), type, false, null);
    }

    /// Fails unless `sql` is a constant that the column can hold. Returns SQL for the value that it has now,
    /// whenever and wherever that is read.
    public static String check(String sql, ColumnDefinition column, SessionCatalog catalog) {
        Expression value;
        try {
            value = resolve(sql, catalog, catalog.settings());
        } catch (VonkException e) {
            throw e.kind() == VonkException.Kind.UNSUPPORTED ? e : invalid("UNRESOLVED_EXPRESSION", column, e.reason());
        }
        if (Expressions.hasSubquery(value)) {
            throw invalid("SUBQUERY_EXPRESSION", column, "It holds a subquery.");
        } else if (Expressions.isVolatile(value) || !Expressions.columns(value).isEmpty()) {
            throw invalid("NOT_CONSTANT", column, "It is not a constant.");
        }
        DataType type = column.type().type();
        try {
            Expression fitted = fit(value, column, catalog.settings());
            Object stored = Evaluator.constant(fitted);
            if (stored == null || Types.isNested(type) || type == SimpleType.BINARY) {
                return sql;
            }
            String text = String.valueOf(Evaluator.constant(Functions.cast(fitted, StringType.STRING, Mode.NEUTRAL)));
            return Names.literal(text);
        } catch (VonkException e) {
            throw e.condition().equals("EXCEED_LIMIT_LENGTH") ? e : invalid("DATA_TYPE", column, e.reason());
        }
    }

    /// The value of what [#check] returned.
    static @Nullable Object read(String fill, ColumnDefinition column, SessionCatalog catalog) {
        return Evaluator.constant(
                Functions.cast(resolve(fill, catalog, IN_UTC), column.type().type(), Mode.NEUTRAL));
    }

    /// An expression that reads no table, as it stands at this moment.
    public static Expression resolve(Expr constant, SessionCatalog catalog, Settings settings) {
        Relation select = new Relation.Project(new Relation.OneRow(), List.of(constant));
        LogicalPlan plan = QueryTime.fix(new Analyzer(catalog).analyze(select, settings), Instant.now());
        return plan instanceof Project project
                ? project.assignments().getFirst().value()
                : plan.output().getFirst();
    }

    private static Expression resolve(String sql, SessionCatalog catalog, Settings settings) {
        return resolve(SqlParser.expression(sql), catalog.withoutTemporaries(), settings);
    }

    /// Unlike a value that is inserted, a default may be a string that reads as the column's type.
    private static Expression fit(Expression value, ColumnDefinition column, Settings settings) {
        ZoneId zone = settings.get(Setting.TIME_ZONE);
        Expression typed = value.type() instanceof StringType
                ? Functions.cast(value, column.type().type(), new Mode(true, zone))
                : value;
        return new StoreAssignment(StoreAssignment.Purpose.WRITE_BY_POSITION, StorePolicy.ANSI, zone)
                .bind(typed, column.type(), column.name());
    }

    private static VonkException invalid(String subCondition, ColumnDefinition column, String why) {
        return analysis(
                "INVALID_DEFAULT_VALUE." + subCondition,
                "The default of the column " + quote(column.name()) + " is not valid. " + why);
    }
}
