package dev.vonk.connect.translate;

import dev.vonk.connect.rdd.ClientRdds;
import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StringType;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.connect.proto.HtmlString;
import org.apache.spark.connect.proto.MapPartitions;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.ShowString;
import org.apache.spark.connect.proto.WithRelations;
import org.jspecify.annotations.Nullable;

/// Turns one request's plan into the unresolved plan. This class chooses by the kind of relation; the classes beside
/// it each translate one topic, and come back here for their inputs.
public final class Translation {
    final Session session;
    final ClientState client;
    final Job job;
    final Expressions expressions = new Expressions(this);
    final PythonFunctions python = new PythonFunctions(this);
    final JvmFunctions jvm = new JvmFunctions(this);
    /// The barrier functions that this request names, with their rows.
    final Map<MapPartitions, Relation> barriers = new HashMap<>();

    private final Observations observations = new Observations(this);

    /// What subquery expressions refer to by plan id.
    private final Map<Long, org.apache.spark.connect.proto.Relation> references = new HashMap<>();

    /// Some relations run as they are translated, such as `show`. They do so under `job`.
    public Translation(Session session, ClientState client, Job job) {
        this.session = session;
        this.client = client;
        this.job = job;
    }

    public Relation plan(Plan plan) {
        if (!plan.hasRoot()) {
            throw Refusals.unsupported("plan", plan.getOpTypeCase());
        }
        return SqlParser.under(session.settings(), () -> relation(plan.getRoot()));
    }

    /// Runs a command. SQL and a checkpoint have an answer: the relation that the client uses as their DataFrame.
    public org.apache.spark.connect.proto.@Nullable Relation run(org.apache.spark.connect.proto.Command command) {
        return SqlParser.under(session.settings(), () -> Commands.run(command, this));
    }

    /// Each request runs a barrier function anew, so the cache knows its rows only if later ones are given the
    /// same.
    public void notePersisted(boolean persisted) {
        if (persisted) {
            client.persistedBarriers.putAll(barriers);
        } else {
            client.persistedBarriers.keySet().removeAll(barriers.keySet());
        }
    }

    public Observations observations() {
        return observations;
    }

    public static Relation untagged(Relation relation) {
        return relation instanceof Relation.Tagged tagged ? untagged(tagged.input()) : relation;
    }

    Relation relation(org.apache.spark.connect.proto.Relation relation) {
        Relation translated = translate(relation);
        long planId = relation.getCommon().getPlanId();
        return relation.getCommon().hasPlanId()
                ? new Relation.Tagged(client.pinnedViews().around(translated, planId), planId)
                : translated;
    }

    Relation referenced(long planId) {
        // Taken out meanwhile, so that a plan which refers to itself is an error and not an endless descent.
        org.apache.spark.connect.proto.Relation reference = references.remove(planId);
        if (reference == null) {
            throw Refusals.invalid("a subquery refers to the plan " + planId + ", which it does not hold");
        }
        Relation translated = relation(reference);
        references.put(planId, reference);
        return translated;
    }

    private Relation translate(org.apache.spark.connect.proto.Relation relation) {
        return switch (relation.getRelTypeCase()) {
            case READ -> Sources.read(relation.getRead());
            case PARSE -> Sources.parse(relation.getParse(), this);
            case RANGE -> Sources.range(relation.getRange());
            case UNRESOLVED_TABLE_VALUED_FUNCTION ->
                Sources.tableFunction(relation.getUnresolvedTableValuedFunction(), this);
            case SQL -> SqlText.relation(relation.getSql(), List.of(), this);
            case WITH_RELATIONS -> withRelations(relation.getWithRelations());
            case LOCAL_RELATION -> LocalData.inline(relation.getLocalRelation(), client.uploads());
            case CACHED_LOCAL_RELATION -> LocalData.uploaded(relation.getCachedLocalRelation(), client.uploads());
            case CHUNKED_CACHED_LOCAL_RELATION ->
                LocalData.uploaded(relation.getChunkedCachedLocalRelation(), client.uploads());
            case PROJECT -> ColumnVerbs.project(relation.getProject(), this);
            case WITH_COLUMNS -> ColumnVerbs.withColumns(relation.getWithColumns(), this);
            case WITH_COLUMNS_RENAMED -> ColumnVerbs.rename(relation.getWithColumnsRenamed(), this);
            case DROP -> ColumnVerbs.drop(relation.getDrop(), this);
            case TO_DF -> ColumnVerbs.toDf(relation.getToDf(), this);
            case SUBQUERY_ALIAS -> ColumnVerbs.alias(relation.getSubqueryAlias(), this);
            case FILTER -> RowVerbs.filter(relation.getFilter(), this);
            case SORT -> RowVerbs.sort(relation.getSort(), this);
            case LIMIT -> RowVerbs.limit(relation.getLimit(), this);
            case OFFSET -> RowVerbs.offset(relation.getOffset(), this);
            case DEDUPLICATE -> RowVerbs.deduplicate(relation.getDeduplicate(), this);
            case REPARTITION -> RowVerbs.repartition(relation.getRepartition(), this);
            case REPARTITION_BY_EXPRESSION -> RowVerbs.repartition(relation.getRepartitionByExpression(), this);
            case AGGREGATE -> Grouping.aggregate(relation.getAggregate(), this);
            case UNPIVOT -> Grouping.unpivot(relation.getUnpivot(), this);
            case SAMPLE -> RowVerbs.sample(relation.getSample(), this);
            case LATERAL_JOIN -> Combinations.lateralJoin(relation.getLateralJoin(), this);
            case JOIN -> Combinations.join(relation.getJoin(), this);
            case SET_OP -> Combinations.setOperation(relation.getSetOp(), this);
            case SHOW_STRING -> show(relation.getShowString());
            case CATALOG -> new CatalogCalls(this).answer(relation);
            case HINT -> RowVerbs.hint(relation.getHint(), this);
            case COLLECT_METRICS ->
                observations.observe(
                        relation.getCollectMetrics(), relation.getCommon().getPlanId());
            case CACHED_REMOTE_RELATION ->
                session.checkpoints().get(relation.getCachedRemoteRelation().getRelationId());
            case HTML_STRING -> html(relation.getHtmlString());
            case AS_OF_JOIN -> throw VonkException.unsupported("pandas-on-Spark");
            case WITH_WATERMARK, APPLY_IN_PANDAS_WITH_STATE -> throw VonkException.unsupported("Structured Streaming");
            case ML_RELATION -> throw VonkException.unsupported("MLlib");
            case MAP_PARTITIONS ->
                relation.getMapPartitions().getFunc().hasScalarScalaUdf()
                        ? jvm.map(relation.getMapPartitions())
                        : python.map(relation.getMapPartitions());
            case GROUP_MAP ->
                relation.getGroupMap().getFunc().hasScalarScalaUdf()
                        ? jvm.group(relation.getGroupMap())
                        : python.group(relation.getGroupMap());
            case CO_GROUP_MAP ->
                relation.getCoGroupMap().getFunc().hasScalarScalaUdf()
                        ? jvm.cogroup(relation.getCoGroupMap())
                        : python.cogroup(relation.getCoGroupMap());
            case COMMON_INLINE_USER_DEFINED_TABLE_FUNCTION ->
                python.table(relation.getCommonInlineUserDefinedTableFunction());
            case COMMON_INLINE_USER_DEFINED_DATA_SOURCE -> throw VonkException.unsupported("Python data sources");
            case EXTENSION -> {
                if (relation.getExtension().getTypeUrl().endsWith(ClientRdds.RELATION)) {
                    yield client.rdds(session).frame(relation.getExtension().getValue());
                }
                if (!relation.getExtension().getTypeUrl().endsWith(DeltaCalls.RELATION)) {
                    throw VonkException.unsupported(
                            "the extension " + relation.getExtension().getTypeUrl());
                }
                yield new DeltaCalls(this).relation(relation.getExtension());
            }
            default -> new FrameVerbs(this).translate(relation);
        };
    }

    private Relation withRelations(WithRelations with) {
        if (with.getRoot().hasSql()) {
            return SqlText.relation(with.getRoot().getSql(), with.getReferencesList(), this);
        }
        for (org.apache.spark.connect.proto.Relation reference : with.getReferencesList()) {
            references.put(reference.getCommon().getPlanId(), reference);
        }
        return relation(with.getRoot());
    }

    private Relation html(HtmlString html) {
        String text = session.html(relation(html.getInput()), html.getNumRows(), html.getTruncate(), job);
        return LocalData.single("html_string", StringType.STRING, Bytes.of(text));
    }

    private Relation show(ShowString show) {
        String text =
                session.show(relation(show.getInput()), show.getNumRows(), show.getTruncate(), show.getVertical(), job);
        return LocalData.single("show_string", StringType.STRING, Bytes.of(text));
    }
}
