package dev.vonk.connect.translate;

import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.connect.proto.Drop;
import org.apache.spark.connect.proto.Project;
import org.apache.spark.connect.proto.SubqueryAlias;
import org.apache.spark.connect.proto.ToDF;
import org.apache.spark.connect.proto.WithColumns;
import org.apache.spark.connect.proto.WithColumnsRenamed;

/// The verbs that choose, compute and name columns.
final class ColumnVerbs {
    private ColumnVerbs() {}

    static Relation project(Project project, Translation translation) {
        return new Relation.Project(
                project.hasInput() ? translation.relation(project.getInput()) : new Relation.OneRow(),
                translation.expressions.all(project.getExpressionsList()));
    }

    static Relation withColumns(WithColumns with, Translation translation) {
        return new Relation.WithColumns(
                translation.relation(with.getInput()),
                with.getAliasesList().stream()
                        .map(translation.expressions::alias)
                        .toList());
    }

    @SuppressWarnings("deprecation") // Clients before 4.0 send a map.
    static Relation rename(WithColumnsRenamed rename, Translation translation) {
        List<Relation.Rename> renames = new ArrayList<>();
        rename.getRenamesList().forEach(one -> renames.add(new Relation.Rename(one.getColName(), one.getNewColName())));
        if (renames.isEmpty()) {
            rename.getRenameColumnsMapMap().forEach((from, to) -> renames.add(new Relation.Rename(from, to)));
        }
        return new Relation.RenameColumns(translation.relation(rename.getInput()), renames);
    }

    static Relation drop(Drop drop, Translation translation) {
        return new Relation.Drop(
                translation.relation(drop.getInput()),
                drop.getColumnNamesList(),
                translation.expressions.all(drop.getColumnsList()));
    }

    static Relation toDf(ToDF toDf, Translation translation) {
        return new Relation.ToDf(translation.relation(toDf.getInput()), toDf.getColumnNamesList(), null);
    }

    static Relation alias(SubqueryAlias alias, Translation translation) {
        Refusals.refuseIf(alias.getQualifierCount() > 0, "a DataFrame alias with a qualifier");
        return new Relation.Aliased(translation.relation(alias.getInput()), alias.getAlias());
    }
}
