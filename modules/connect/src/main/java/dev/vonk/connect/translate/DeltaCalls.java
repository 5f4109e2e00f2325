package dev.vonk.connect.translate;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.DeltaDefinition;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.RowChange;
import dev.vonk.syntax.SqlParser;
import dev.vonk.syntax.Upkeep;
import io.delta.connect.proto.Assignment;
import io.delta.connect.proto.ConvertToDelta;
import io.delta.connect.proto.CreateDeltaTable;
import io.delta.connect.proto.DeltaCommand;
import io.delta.connect.proto.DeltaRelation;
import io.delta.connect.proto.DeltaTable;
import io.delta.connect.proto.MergeIntoTable;
import java.util.ArrayList;
import java.util.List;

/// Delta's extension of the protocol, which the `delta-spark` package speaks. As in Delta's own server, the relations
/// that change a table run as they are translated.
record DeltaCalls(Translation translation) {
    /// Constants, so that asking about them loads none of the extension's classes.
    static final String RELATION = "/delta.connect.DeltaRelation";

    static final String COMMAND = "/delta.connect.DeltaCommand";

    Relation relation(Any packed) {
        DeltaRelation call = unpack(packed, DeltaRelation.parser());
        return switch (call.getRelationTypeCase()) {
            case SCAN -> DeltaTables.rows(name(call.getScan().getTable()), translation.session.catalog());
            case DESCRIBE_HISTORY ->
                run(new Upkeep.History(Integer.MAX_VALUE)
                        .on(name(call.getDescribeHistory().getTable())));
            case DESCRIBE_DETAIL ->
                run(new Upkeep.Detail().on(name(call.getDescribeDetail().getTable())));
            case IS_DELTA_TABLE ->
                LocalData.single(
                        "value",
                        SimpleType.BOOLEAN,
                        DeltaTables.existsAt(call.getIsDeltaTable().getPath(), translation.session.settings()));
            case CONVERT_TO_DELTA -> convert(call.getConvertToDelta());
            case RESTORE_TABLE -> {
                var restore = call.getRestoreTable();
                if (!restore.hasVersion() && !restore.hasTimestamp()) {
                    throw Refusals.invalid("it names no version to restore");
                }
                yield run(new Upkeep.Restore(
                                restore.hasVersion()
                                        ? new Upkeep.Moment.Version(restore.getVersion())
                                        : Upkeep.Moment.Time.of(restore.getTimestamp()))
                        .on(name(restore.getTable())));
            }
            case OPTIMIZE_TABLE -> {
                var optimize = call.getOptimizeTable();
                yield run(Upkeep.Optimize.parse(optimize.getPartitionFiltersList(), optimize.getZorderColumnsList())
                        .on(name(optimize.getTable())));
            }
            case DELETE_FROM_TABLE -> {
                var delete = call.getDeleteFromTable();
                yield run(new RowChange.Delete(
                                translation.relation(delete.getTarget()),
                                delete.hasCondition() ? translation.expressions.one(delete.getCondition()) : null)
                        .command());
            }
            case UPDATE_TABLE -> {
                var update = call.getUpdateTable();
                yield run(new RowChange.Update(
                                translation.relation(update.getTarget()),
                                assignments(update.getAssignmentsList()),
                                update.hasCondition() ? translation.expressions.one(update.getCondition()) : null)
                        .command());
            }
            case MERGE_INTO_TABLE -> merge(call.getMergeIntoTable());
            case RELATIONTYPE_NOT_SET -> throw Refusals.unsupported("Delta relation", call.getRelationTypeCase());
        };
    }

    Command command(Any packed) {
        DeltaCommand call = unpack(packed, DeltaCommand.parser());
        return switch (call.getCommandTypeCase()) {
            case VACUUM_TABLE -> {
                var vacuum = call.getVacuumTable();
                yield new Upkeep.Vacuum(vacuum.hasRetentionHours() ? vacuum.getRetentionHours() : null, false, false)
                        .on(name(vacuum.getTable()));
            }
            case UPGRADE_TABLE_PROTOCOL -> {
                var upgrade = call.getUpgradeTableProtocol();
                yield new Upkeep.UpgradeProtocol(upgrade.getReaderVersion(), upgrade.getWriterVersion())
                        .on(name(upgrade.getTable()));
            }
            case ADD_FEATURE_SUPPORT ->
                Upkeep.addFeature(
                        name(call.getAddFeatureSupport().getTable()),
                        call.getAddFeatureSupport().getFeatureName());
            case GENERATE ->
                new Upkeep.Generate(call.getGenerate().getMode())
                        .on(name(call.getGenerate().getTable()));
            case CREATE_DELTA_TABLE -> create(call.getCreateDeltaTable());
            case CLONE_TABLE -> {
                var clone = call.getCloneTable();
                Upkeep.Moment moment = clone.hasVersion()
                        ? new Upkeep.Moment.Version(clone.getVersion())
                        : clone.hasTimestamp() ? Upkeep.Moment.Time.of(clone.getTimestamp()) : null;
                yield Upkeep.Clone.of(
                        name(clone.getTable()),
                        moment,
                        clone.getTarget(),
                        clone.getIsShallow(),
                        clone.getReplace(),
                        clone.getPropertiesMap());
            }
            case DROP_FEATURE_SUPPORT -> throw VonkException.unsupported("DROP FEATURE");
            case COMMANDTYPE_NOT_SET -> throw Refusals.unsupported("Delta command", call.getCommandTypeCase());
        };
    }

    /// Answers with the name under which the client finds the table afterwards.
    private Relation convert(ConvertToDelta convert) {
        List<String> name = SqlParser.multipartName(convert.getIdentifier());
        StructType partitions = convert.hasPartitionSchemaString()
                ? SqlParser.schema(convert.getPartitionSchemaString())
                : convert.hasPartitionSchemaStruct()
                                && Types.fromProto(convert.getPartitionSchemaStruct()) instanceof StructType struct
                        ? struct
                        : null;
        var _ = run(new Upkeep.Convert(partitions, true).on(name));
        String quoted = Names.quote(Upkeep.Convert.converted(name));
        return LocalData.single("value", StringType.STRING, Bytes.of(quoted));
    }

    private Relation merge(MergeIntoTable merge) {
        List<RowChange.Clause> clauses = new ArrayList<>();
        merge.getMatchedActionsList().forEach(action -> clauses.add(clause(RowChange.Match.MATCHED, action)));
        merge.getNotMatchedActionsList()
                .forEach(action -> clauses.add(clause(RowChange.Match.NOT_MATCHED_BY_TARGET, action)));
        merge.getNotMatchedBySourceActionsList()
                .forEach(action -> clauses.add(clause(RowChange.Match.NOT_MATCHED_BY_SOURCE, action)));
        return run(new RowChange.Merge(
                        translation.relation(merge.getTarget()),
                        translation.relation(merge.getSource()),
                        translation.expressions.one(merge.getCondition()),
                        clauses,
                        merge.getWithSchemaEvolution())
                .command());
    }

    private RowChange.Clause clause(RowChange.Match match, MergeIntoTable.Action action) {
        RowChange.Action kind = switch (action.getActionTypeCase()) {
            case DELETE_ACTION -> RowChange.Action.DELETE;
            case UPDATE_ACTION -> RowChange.Action.UPDATE;
            case UPDATE_STAR_ACTION -> RowChange.Action.UPDATE_ALL;
            case INSERT_ACTION -> RowChange.Action.INSERT;
            case INSERT_STAR_ACTION -> RowChange.Action.INSERT_ALL;
            case ACTIONTYPE_NOT_SET -> throw Refusals.unsupported("action of a merge", action.getActionTypeCase());
        };
        return new RowChange.Clause(
                match,
                action.hasCondition() ? translation.expressions.one(action.getCondition()) : null,
                kind,
                assignments(
                        action.hasInsertAction()
                                ? action.getInsertAction().getAssignmentsList()
                                : action.getUpdateAction().getAssignmentsList()));
    }

    private List<RowChange.Assignment> assignments(List<Assignment> given) {
        return given.stream()
                .map(each -> new RowChange.Assignment(
                        translation.expressions.one(each.getField()), translation.expressions.one(each.getValue())))
                .toList();
    }

    private static Command create(CreateDeltaTable create) {
        DeltaDefinition.Mode mode = switch (create.getMode()) {
            case MODE_CREATE -> DeltaDefinition.Mode.CREATE;
            case MODE_CREATE_IF_NOT_EXISTS -> DeltaDefinition.Mode.CREATE_IF_NOT_EXISTS;
            case MODE_REPLACE -> DeltaDefinition.Mode.REPLACE;
            case MODE_CREATE_OR_REPLACE -> DeltaDefinition.Mode.CREATE_OR_REPLACE;
            case MODE_UNSPECIFIED, UNRECOGNIZED -> throw Refusals.invalid("it does not say how to create the table");
        };
        return new DeltaDefinition(
                        create.hasTableName() ? create.getTableName() : null,
                        create.hasLocation() ? create.getLocation() : null,
                        create.hasComment() ? create.getComment() : null,
                        create.getColumnsList().stream().map(DeltaCalls::column).toList(),
                        create.getPartitioningColumnsList(),
                        create.getClusteringColumnsList(),
                        create.getPropertiesMap())
                .command(mode);
    }

    private static ColumnDefinition column(CreateDeltaTable.Column column) {
        Refusals.refuseIf(column.hasIdentityInfo(), "identity columns");
        return new ColumnDefinition(
                column.getName(),
                column.getDataType().hasUnparsed()
                        ? DeltaDefinition.type(
                                column.getDataType().getUnparsed().getDataTypeString())
                        : DeclaredType.of(Types.fromProto(column.getDataType())),
                column.hasComment() ? column.getComment() : null,
                null,
                !column.getNullable(),
                column.hasGeneratedAlwaysAs() ? column.getGeneratedAlwaysAs() : null);
    }

    private static List<String> name(DeltaTable table) {
        Refusals.refuseIf(
                table.getPath().getHadoopConfCount() > 0,
                "hadoopConf in DeltaTable.forPath (set the same keys in the session)");
        return table.hasPath()
                ? Upkeep.atPath(table.getPath().getPath())
                : SqlParser.multipartName(table.getTableOrViewName());
    }

    private Relation run(Command command) {
        return translation.session.run(command, translation.job);
    }

    private static <T> T unpack(Any packed, Parser<T> parser) {
        try {
            return parser.parseFrom(packed.getValue());
        } catch (InvalidProtocolBufferException e) {
            throw Refusals.invalid("its Delta message is malformed: " + e.getMessage());
        }
    }
}
