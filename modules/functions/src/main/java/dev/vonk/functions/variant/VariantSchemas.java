package dev.vonk.functions.variant;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.document.Inference;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.ArrayList;
import java.util.List;

/// The types of what variants hold, with structs for objects. Values with no type in common are VARIANT.
public final class VariantSchemas {
    private VariantSchemas() {}

    public static DataType typeOf(Text variant) {
        VariantReader reader = new VariantReader();
        return typeOf(reader, reader.open(variant));
    }

    public static DataType merge(DataType left, DataType right) {
        return Inference.merge(left, right, (_, _) -> SimpleType.VARIANT);
    }

    public static String print(DataType type) {
        return Inference.sql(type, "OBJECT");
    }

    @Scalar(
            names = "schema_of_variant",
            types = "variant -> string",
            about = "The type of what a variant holds.",
            example = "schema_of_variant(parse_json('{\"a\": [1]}')) => OBJECT<a: ARRAY<BIGINT>>")
    static void schemaOf(TextWriter out, Text variant) {
        out.append(print(typeOf(variant)));
    }

    private static DataType typeOf(VariantReader reader, int at) {
        if (reader.kind(at) == VariantReader.Kind.OBJECT) {
            List<Field> fields = new ArrayList<>();
            for (int i = 0; i < reader.size(at); i++) {
                fields.add(new Field(reader.key(at, i).toString(), typeOf(reader, reader.child(at, i)), true));
            }
            return Inference.sorted(fields);
        } else if (reader.kind(at) == VariantReader.Kind.ARRAY) {
            DataType element = SimpleType.NULL;
            for (int i = 0; i < reader.size(at); i++) {
                element = merge(element, typeOf(reader, reader.child(at, i)));
            }
            return new ArrayType(element, true);
        }
        return reader.type(at);
    }
}
