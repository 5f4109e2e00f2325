package dev.vonk.planner.explain;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.UserCode;
import dev.vonk.data.error.Origin;
import dev.vonk.data.type.DataType;
import dev.vonk.plan.expression.Expression;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A statement as it was parsed. It knows records in general, so a new relation or command needs nothing here. As in
/// Spark, a quote marks what is not yet resolved.
public final class SyntaxOutline {
    private final Function<Relation, Outline> ofQuery;
    private final List<Outline> children = new ArrayList<>();

    private SyntaxOutline(Function<Relation, Outline> ofQuery) {
        this.ofQuery = ofQuery;
    }

    public static Outline of(Relation relation) {
        return switch (relation) {
            case Relation.Tagged tagged -> of(tagged.input());
            case Relation.Pinned pinned -> of(pinned.input());
            case Relation.Named named ->
                Outline.of("'UnresolvedRelation", named.name().toString(), List.of());
            case Relation.Local local ->
                Outline.of("LocalRelation", local.schema().names().toString(), List.of());
            case Relation.Held held ->
                Outline.of("LogicalRDD", held.schema().names().toString(), List.of());
            case Relation.OneRow _ -> Outline.of("OneRowRelation", "", List.of());
            default -> node("'" + relation.getClass().getSimpleName(), relation, SyntaxOutline::of);
        };
    }

    /// One node for a command, above what `ofQuery` makes of each query in it.
    public static Outline of(Command command, Function<Relation, Outline> ofQuery) {
        Object content = switch (command) {
            case Command.OnCatalog onCatalog -> onCatalog.command();
            case Command.OnRows onRows -> onRows.change();
            case Command.Procedural procedural -> procedural.command();
            default -> command;
        };
        String name = switch (content) {
            case CatalogCommand.Insert _, Command.Write _ -> "InsertIntoHadoopFsRelation";
            case CatalogCommand.CreateTable create ->
                "CreateDataSourceTable" + (create.query() == null ? "" : "AsSelect");
            case CatalogCommand.Drop drop -> drop.kind() == CatalogCommand.Kind.VIEW ? "DropView" : "DropTable";
            default -> content.getClass().getSimpleName();
        };
        // The queries of a script or a function mean nothing until it runs.
        return node(name + "Command", content, command instanceof Command.Procedural ? SyntaxOutline::of : ofQuery);
    }

    private static Outline node(String name, Object record, Function<Relation, Outline> ofQuery) {
        SyntaxOutline node = new SyntaxOutline(ofQuery);
        String arguments = node.components(record);
        return Outline.of(name, arguments, node.children);
    }

    /// Without those that are null, false or empty.
    private String components(Object record) {
        StringJoiner texts = new StringJoiner(", ");
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            Object value;
            try {
                value = component.getAccessor().invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("a record of the syntax that is not public", e);
            }
            String text = value instanceof Boolean flag ? (flag ? component.getName() : "") : text(value);
            if (!text.isEmpty()) {
                texts.add(value instanceof Boolean ? text : component.getName() + "=" + text);
            }
        }
        return texts.toString();
    }

    private String text(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case Origin _, UserCode _ -> "";
            case Relation query -> {
                children.add(ofQuery.apply(query));
                yield "";
            }
            case Expr.Name name -> "'" + String.join(".", name.parts());
            case Expr.Literal literal -> ExpressionText.of(new Expression.Literal(literal.type(), literal.value()));
            case Expr.TypedLiteral literal -> literal.type().sql() + " '" + literal.text() + "'";
            case Expr.Star star
            when star.qualifier().isEmpty() && star.except().isEmpty() && star.pattern() == null -> "*";
            case Expr.Alias alias -> text(alias.value()) + " AS " + alias.name();
            case Expr.Call call
            when !call.distinct() && call.filter() == null ->
                call.arguments().size() == 2 && call.name().matches("\\W+|and|or")
                        ? "(" + join(call.arguments(), " " + call.name().toUpperCase(Locale.ROOT) + " ") + ")"
                        : "'" + call.name() + "(" + join(call.arguments(), ", ") + ")";
            case Expr.SortKey key -> text(key.value()) + ExpressionText.direction(key.ascending(), key.nullsFirst());
            case DataType type -> type.sql();
            // Options and properties may hold passwords.
            case Map<?, ?> map -> text(map.keySet());
            case Collection<?> items -> items.isEmpty() ? "" : "[" + join(items, ", ") + "]";
            case Record record -> record.getClass().getSimpleName() + "(" + components(record) + ")";
            default -> value.toString();
        };
    }

    private String join(Collection<?> items, String separator) {
        return items.stream().map(this::text).collect(joining(separator));
    }
}
