package dev.vonk.engine.delta.upkeep;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.delta.action.ActionJson;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.write.Operation;
import dev.vonk.delta.write.Transaction;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.command.Answers;
import dev.vonk.engine.command.CommandContext;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Upkeep;
import java.util.List;
import java.util.Map;

/// Hands each [Upkeep] to the class for its job.
public final class Maintenance {
    private Maintenance() {}

    /// For all but [Upkeep.Convert] and [Upkeep.Clone], which make the table.
    public static Relation run(List<String> name, Upkeep task, CommandContext context) {
        Entry table = context.catalog().require(name);
        if (task instanceof Upkeep.Detail) {
            return Reports.detail(table);
        }
        DeltaLog log = log(table, task);
        return switch (task) {
            case Upkeep.History(int limit) -> Reports.history(log, limit);
            case Upkeep.Vacuum vacuum -> new Vacuum(log, context).run(vacuum);
            case Upkeep.Generate(String mode) -> Manifests.generate(log.snapshot(), mode, context.settings());
            default -> change(log, task, context);
        };
    }

    private static Relation change(DeltaLog log, Upkeep task, CommandContext context) {
        try (TableChange change = TableChange.of(log, Map.of(), context)) {
            return switch (task) {
                case Upkeep.Optimize optimize -> new Optimize(change).run(optimize);
                case Upkeep.Purge(var where) -> new Optimize(change).purge(where);
                case Upkeep.Restore(var moment) -> {
                    synchronized (Vacuum.DELETING) {
                        yield new Restore(change).to(moment);
                    }
                }
                case Upkeep.UpgradeProtocol(int reader, int writer) -> upgrade(change, reader, writer);
                default -> throw new IllegalArgumentException("changes no table: " + task);
            };
        }
    }

    private static Relation upgrade(TableChange change, int reader, int writer) {
        Transaction transaction = change.transaction();
        transaction.upgradeProtocol(reader, writer);
        if (!transaction.protocol().equals(transaction.snapshot().protocol())) {
            var _ = change.commit(
                    Operation.named("UPGRADE PROTOCOL")
                            .with(
                                    "newProtocol",
                                    ActionJson.write(transaction.protocol()).object("protocol")),
                    List.of());
        }
        return Answers.NO_ROWS;
    }

    private static DeltaLog log(Entry table, Upkeep task) {
        if (!DeltaTables.isDelta(table)) {
            throw analysis(
                    task instanceof Upkeep.History ? "DELTA_ONLY_OPERATION" : "DELTA_NOT_A_DELTA_TABLE",
                    table.name().quoted() + " is no Delta table, and this command is for those alone.");
        }
        DeltaLog log = DeltaTables.log(table);
        if (!log.update().exists()) {
            throw analysis("DELTA_MISSING_DELTA_TABLE", "There is no Delta table at " + log.table() + ".");
        }
        return log;
    }

    static long number(FileOptions options, String setting, long fallback) {
        return options.get(TableChange.SETTING + setting)
                .map(FileOptions.Choice::number)
                .orElse(fallback);
    }
}
