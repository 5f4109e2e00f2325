package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.grammar.SqlGrammar.PivotContext;
import dev.vonk.syntax.grammar.SqlGrammar.UnpivotContext;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;

/// PIVOT and UNPIVOT.
final class ReshapingBuilder {
    private ReshapingBuilder() {}

    static Relation pivot(Relation input, PivotContext pivot) {
        List<Expr> columns = (pivot.name() != null
                        ? List.of(pivot.name())
                        : pivot.nameList().name())
                .stream()
                        .<Expr>map(column -> new Expr.Name(List.of(name(column)), null, origin(column)))
                        .toList();
        return new Relation.Pivot(
                input,
                null,
                columns.size() == 1 ? columns.getFirst() : Expr.Call.of("struct", columns.toArray(Expr[]::new)),
                pivot.pivotValue().stream()
                        .map(value -> ExpressionBuilder.selectItem(value.selectItem()))
                        .toList(),
                QueryBuilder.items(pivot.selectItem()));
    }

    static Relation unpivot(Relation input, UnpivotContext unpivot) {
        List<Relation.UnpivotGroup> groups = unpivot.unpivotColumns().stream()
                .map(group -> new Relation.UnpivotGroup(
                        group.multipartName().stream()
                                .<Expr>map(NameBuilder::column)
                                .toList(),
                        group.name() == null ? null : name(group.name())))
                .toList();
        Relation rows = new Relation.Unpivot(
                input,
                null,
                groups,
                name(unpivot.label),
                unpivot.valueName != null ? List.of(name(unpivot.valueName)) : NameBuilder.names(unpivot.nameList()),
                unpivot.INCLUDE() != null);
        ParserRuleContext alias = unpivot.alias != null ? unpivot.alias : unpivot.bareTableAlias();
        return alias == null ? rows : new Relation.Aliased(rows, name(alias));
    }
}
