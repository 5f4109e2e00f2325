package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.DeltaDefinition;
import dev.vonk.syntax.Upkeep;
import dev.vonk.syntax.grammar.SqlGrammar.AsOfContext;
import dev.vonk.syntax.grammar.SqlGrammar.CloneContext;
import dev.vonk.syntax.grammar.SqlGrammar.ColumnPathsContext;
import dev.vonk.syntax.grammar.SqlGrammar.ConvertToDeltaContext;
import dev.vonk.syntax.grammar.SqlGrammar.DeltaTableContext;
import dev.vonk.syntax.grammar.SqlGrammar.DescribeDetailContext;
import dev.vonk.syntax.grammar.SqlGrammar.DescribeHistoryContext;
import dev.vonk.syntax.grammar.SqlGrammar.ExpressionContext;
import dev.vonk.syntax.grammar.SqlGrammar.GenerateManifestContext;
import dev.vonk.syntax.grammar.SqlGrammar.OptimizeContext;
import dev.vonk.syntax.grammar.SqlGrammar.ReorganizeContext;
import dev.vonk.syntax.grammar.SqlGrammar.RestoreContext;
import dev.vonk.syntax.grammar.SqlGrammar.UpkeepContext;
import dev.vonk.syntax.grammar.SqlGrammar.VacuumContext;
import dev.vonk.syntax.grammar.SqlGrammar.VacuumOptionContext;
import dev.vonk.syntax.grammar.Substitute;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

final class UpkeepBuilder {
    private UpkeepBuilder() {}

    static Command statement(UpkeepContext statement) {
        Upkeep task = switch (statement) {
            case OptimizeContext optimize ->
                new Upkeep.Optimize(
                        where(optimize.expression()),
                        (optimize.columnPaths() == null
                                        ? optimize.multipartName()
                                        : optimize.columnPaths().multipartName())
                                .stream().map(NameBuilder::parts).toList(),
                        optimize.VORDER() != null,
                        optimize.FULL() != null);
            case ReorganizeContext reorganize -> new Upkeep.Purge(where(reorganize.expression()));
            case VacuumContext vacuum -> vacuum(vacuum.vacuumOption());
            case RestoreContext restore -> new Upkeep.Restore(moment(restore.asOf()));
            case DescribeHistoryContext history ->
                new Upkeep.History(
                        history.LIMIT() == null
                                ? Integer.MAX_VALUE
                                : (int) Math.min(
                                        Integer.MAX_VALUE,
                                        number(history.INTEGER_LITERAL().getText(), history)));
            case DescribeDetailContext _ -> new Upkeep.Detail();
            case ConvertToDeltaContext convert ->
                new Upkeep.Convert(
                        convert.fields() == null ? null : TypeBuilder.struct(convert.fields()), convert.NO() == null);
            case GenerateManifestContext generate -> new Upkeep.Generate(NameBuilder.name(generate.name()));
            case CloneContext clone -> cloning(clone);
            default -> throw unhandled(statement);
        };
        if (statement instanceof ConvertToDeltaContext convert) {
            return new CatalogCommand.Maintain(NameBuilder.parts(convert.multipartName()), task)
                    .at(origin(convert.multipartName()));
        }
        DeltaTableContext table = statement.getRuleContext(DeltaTableContext.class, 0);
        List<String> name = table.multipartName() == null
                ? Upkeep.atPath(Strings.unquote(table.getText()))
                : NameBuilder.parts(table.multipartName());
        return new CatalogCommand.Maintain(name, task).at(origin(table));
    }

    /// The columns of CLUSTER BY. A member of a struct is written with dots.
    static List<String> clustering(@Nullable ColumnPathsContext columns) {
        return columns == null
                ? List.of()
                : columns.multipartName().stream()
                        .map(name -> String.join(".", NameBuilder.parts(name)))
                        .toList();
    }

    private static Upkeep.Moment moment(AsOfContext asOf) {
        return asOf.value() != null
                ? new Upkeep.Moment.Time(ExpressionBuilder.value(asOf.value()))
                : new Upkeep.Moment.Version(number(ClauseBuilder.version(asOf), asOf));
    }

    private static Upkeep cloning(CloneContext clone) {
        if (clone.REPLACE() != null && clone.ifNotExists() != null) {
            throw error("PARSE_SYNTAX_ERROR", "Write REPLACE or IF NOT EXISTS, not both.", clone.ifNotExists());
        }
        DeltaDefinition.Mode mode = clone.REPLACE() == null
                ? clone.ifNotExists() == null ? DeltaDefinition.Mode.CREATE : DeltaDefinition.Mode.CREATE_IF_NOT_EXISTS
                : clone.CREATE() == null ? DeltaDefinition.Mode.REPLACE : DeltaDefinition.Mode.CREATE_OR_REPLACE;
        return new Upkeep.Clone(
                NameBuilder.parts(clone.multipartName()),
                clone.asOf() == null ? null : moment(clone.asOf()),
                clone.SHALLOW() != null,
                mode,
                ClauseBuilder.location(clone.location()),
                ClauseBuilder.tableProperties(clone.optionList()));
    }

    private static Upkeep vacuum(List<VacuumOptionContext> options) {
        VacuumOptionContext retain = ClauseBuilder.once(options, option -> option.hours == null ? null : option);
        VacuumOptionContext kind =
                ClauseBuilder.once(options, option -> option.LITE() == null && option.FULL() == null ? null : option);
        if (retain != null && !retain.hours.getText().matches("[0-9.]+")) {
            throw error("PARSE_SYNTAX_ERROR", "RETAIN takes a plain number of hours.", retain);
        }
        return new Upkeep.Vacuum(
                retain == null ? null : Double.valueOf(retain.hours.getText()),
                options.stream().anyMatch(option -> option.DRY() != null),
                kind != null && kind.LITE() != null);
    }

    private static List<Upkeep.Partitions> where(@Nullable ExpressionContext condition) {
        return condition == null
                ? List.of()
                : List.of(new Upkeep.Partitions(ExpressionBuilder.expression(condition), Substitute.source(condition)));
    }

    private static long number(String text, ParserRuleContext place) {
        if (!text.matches("\\d{1,18}")) {
            throw error(
                    "PARSE_SYNTAX_ERROR",
                    "Expected a whole number of up to 18 digits, and found '" + text + "'.",
                    place);
        }
        return Long.parseLong(text);
    }
}
