package dev.vonk.functions.aggregate;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.type.Types;
import dev.vonk.functions.variant.VariantSchemas;
import dev.vonk.plan.expression.AggregateCall;
import java.nio.charset.StandardCharsets;
import java.util.List;

/// `schema_of_variant_agg`: one type for all of a group's variants.
final class VariantSchemaSummary implements Summary {
    static final List<AggregateFunction> FUNCTIONS = List.of(new AggregateFunction(
            List.of("schema_of_variant_agg"),
            "One type for what all the variants hold.",
            "SELECT schema_of_variant_agg(parse_json(x)) FROM VALUES ('{\"a\": 1}'), ('{\"b\": true}') AS t(x)",
            "OBJECT<a: BIGINT, b: BOOLEAN>",
            VariantSchemaSummary::bind,
            call -> new Summaries(call, VariantSchemaSummary::new)));

    private static final int BYTES_PER_FIELD = 100;

    private DataType type = SimpleType.NULL;

    private static AggregateCall bind(Binding use) {
        if (use.only().type() != SimpleType.VARIANT && use.only().type() != SimpleType.NULL) {
            throw use.wrongType(0, "VARIANT");
        }
        return use.call(List.of(use.as(0, SimpleType.VARIANT)), StringType.STRING, false, false);
    }

    @Override
    public void add(FlatVector values, int row) {
        type = VariantSchemas.merge(type, VariantSchemas.typeOf(new Texts(values).at(row)));
    }

    @Override
    public void merge(byte[] state) {
        type = VariantSchemas.merge(type, TypeJson.parse(new String(state, StandardCharsets.UTF_8)));
    }

    @Override
    public byte[] state() {
        return TypeJson.print(type).getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public Object result() {
        return Bytes.of(VariantSchemas.print(type));
    }

    @Override
    public long bytes() {
        return (long) BYTES_PER_FIELD * Types.members(type).size();
    }
}
