package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.builder.Rules.unsupported;
import static dev.vonk.syntax.grammar.Tokens.origin;
import static dev.vonk.syntax.grammar.Tokens.upperCase;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.syntax.grammar.SqlGrammar.ArrayOfContext;
import dev.vonk.syntax.grammar.SqlGrammar.CollateContext;
import dev.vonk.syntax.grammar.SqlGrammar.FieldsContext;
import dev.vonk.syntax.grammar.SqlGrammar.IntervalOfContext;
import dev.vonk.syntax.grammar.SqlGrammar.MapOfContext;
import dev.vonk.syntax.grammar.SqlGrammar.NamedTypeContext;
import dev.vonk.syntax.grammar.SqlGrammar.StructOfContext;
import dev.vonk.syntax.grammar.SqlGrammar.TimeWithoutZoneContext;
import dev.vonk.syntax.grammar.SqlGrammar.TimestampWithoutZoneContext;
import dev.vonk.syntax.grammar.SqlGrammar.TypeContext;
import dev.vonk.syntax.grammar.SqlGrammar.TypeUnitContext;
import dev.vonk.syntax.grammar.SqlGrammar.WholeSchemaContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

public final class TypeBuilder {
    private static final int DEFAULT_PRECISION = 10;

    /// Whether CHAR(n) and VARCHAR(n) mean STRING, as they do in a cast. Elsewhere they would limit lengths.
    private final boolean inCast;

    private TypeBuilder(boolean inCast) {
        this.inCast = inCast;
    }

    public static DataType type(TypeContext type) {
        return new TypeBuilder(false).build(type);
    }

    public static StructType schema(WholeSchemaContext schema) {
        if (schema.fields() != null) {
            return struct(schema.fields());
        }
        if (type(schema.type()) instanceof StructType struct) {
            return struct;
        }
        throw error("PARSE_SYNTAX_ERROR", "A schema needs a name and a type for each column.", schema.type());
    }

    public static Map<String, DeclaredType> declaredTypes(WholeSchemaContext schema) {
        if (schema.fields() == null) {
            throw error("PARSE_SYNTAX_ERROR", "Give a name and a type for each column.", schema.type());
        }
        Map<String, DeclaredType> types = new LinkedHashMap<>();
        schema.fields().field().forEach(field -> types.put(name(field.name()), declared(field.type())));
        return types;
    }

    static DataType castTarget(TypeContext type) {
        return new TypeBuilder(true).build(type);
    }

    /// The type of a table's column, with the lengths of CHAR and VARCHAR.
    static DeclaredType declared(TypeContext type) {
        DataType seen = castTarget(type);
        List<DeclaredType.Length> lengths = new ArrayList<>();
        collectLengths(type, lengths);
        return new DeclaredType(seen, lengths);
    }

    static StructType struct(FieldsContext fields) {
        return new TypeBuilder(false).fields(fields);
    }

    private DataType build(TypeContext type) {
        return switch (type) {
            case ArrayOfContext array -> new ArrayType(build(array.type()), true);
            case MapOfContext map -> new MapType(build(map.type(0)), build(map.type(1)), true);
            case StructOfContext struct ->
                struct.fields() == null ? new StructType(List.of()) : fields(struct.fields());
            case IntervalOfContext interval ->
                interval.last == null
                        ? new IntervalType(unit(interval.first), unit(interval.first))
                        : IntervalBuilder.range(unit(interval.first), unit(interval.last), interval);
            case TimestampWithoutZoneContext _ -> SimpleType.TIMESTAMP_NTZ;
            case TimeWithoutZoneContext time ->
                time(time.INTEGER_LITERAL() == null ? List.of() : List.of(time.INTEGER_LITERAL()), time);
            case NamedTypeContext named -> named(named);
            default -> throw unhandled(type);
        };
    }

    private StructType fields(FieldsContext fields) {
        return new StructType(fields.field().stream()
                .map(field -> new Field(name(field.name()), build(field.type()), field.NOT() == null)
                        .withComment(ClauseBuilder.text(field.string())))
                .toList());
    }

    private static Unit unit(TypeUnitContext unit) {
        return Unit.valueOf(upperCase(unit.start));
    }

    private DataType named(NamedTypeContext type) {
        String name = upperCase(type.start);
        int sizes = type.INTEGER_LITERAL().size();
        if (type.collate() != null && !name.equals("STRING")) {
            throw name.contains("CHAR")
                    ? unsupported("COLLATE on " + name, type)
                    : error("PARSE_SYNTAX_ERROR", "Syntax error: only STRING takes COLLATE.", type);
        }
        return switch (name) {
            case "DECIMAL", "DEC", "NUMERIC" -> decimal(type);
            case "CHAR", "CHARACTER", "VARCHAR" -> {
                if (sizes != 1) {
                    throw error("DATATYPE_MISSING_SIZE", name + " needs one length, as in " + name + "(10).", type);
                }
                if (!inCast) {
                    throw unsupported(name + " columns", type);
                }
                yield StringType.STRING;
            }
            case "TIME" -> time(type.INTEGER_LITERAL(), type);
            case "ARRAY", "MAP", "STRUCT" ->
                throw error(
                        "INCOMPLETE_TYPE_DEFINITION." + name,
                        name + " needs the types of its parts, between < and >.",
                        type);
            case "GEOMETRY", "GEOGRAPHY" -> throw unsupported("the type " + name, type);
            default -> {
                if (sizes > 0) {
                    throw unknown(type);
                }
                yield plain(name, type);
            }
        };
    }

    private static DataType plain(String name, NamedTypeContext type) {
        return switch (name) {
            case "VOID" -> SimpleType.NULL;
            case "BOOLEAN" -> SimpleType.BOOLEAN;
            case "TINYINT", "BYTE" -> SimpleType.BYTE;
            case "SMALLINT", "SHORT" -> SimpleType.SHORT;
            case "INT", "INTEGER" -> SimpleType.INT;
            case "BIGINT", "LONG" -> SimpleType.LONG;
            case "FLOAT", "REAL" -> SimpleType.FLOAT;
            case "DOUBLE" -> SimpleType.DOUBLE;
            case "VARIANT" -> SimpleType.VARIANT;
            case "DATE" -> SimpleType.DATE;
            case "INTERVAL" -> SimpleType.CALENDAR_INTERVAL;
            case "TIMESTAMP" -> Dialect.get(Setting.TIMESTAMP_TYPE);
            case "TIMESTAMP_LTZ" -> SimpleType.TIMESTAMP;
            case "TIMESTAMP_NTZ" -> SimpleType.TIMESTAMP_NTZ;
            case "STRING" ->
                type.collate() == null
                        ? StringType.STRING
                        : new StringType(Collation.named(collationName(type.collate())));
            case "BINARY" -> SimpleType.BINARY;
            default -> throw unknown(type);
        };
    }

    /// The name without `SYSTEM.BUILTIN`, where all collations live.
    static String collationName(CollateContext collate) {
        return String.join(".", NameBuilder.parts(collate.multipartName()))
                .replaceFirst("(?i)^(system\\.)?builtin\\.", "");
    }

    private static TimeType time(List<TerminalNode> sizes, TypeContext type) {
        if (sizes.size() > 1 || (sizes.size() == 1 && sizes.getFirst().getText().length() > 9)) {
            throw unknown(type);
        }
        return sizes.isEmpty()
                ? TimeType.TIME
                : new TimeType(Integer.parseInt(sizes.getFirst().getText()));
    }

    private static DecimalType decimal(NamedTypeContext type) {
        List<TerminalNode> sizes = type.INTEGER_LITERAL();
        if (sizes.size() > 2) {
            throw unknown(type);
        }
        try {
            return new DecimalType(
                    sizes.isEmpty()
                            ? DEFAULT_PRECISION
                            : Integer.parseInt(sizes.get(0).getText()),
                    sizes.size() < 2 ? 0 : Integer.parseInt(sizes.get(1).getText()));
        } catch (NumberFormatException _) {
            throw unknown(type);
        } catch (VonkException e) {
            throw e.at(origin(type));
        }
    }

    private static VonkException unknown(TypeContext type) {
        return error("UNSUPPORTED_DATATYPE", "There is no type " + type.getText() + ".", type);
    }

    private static void collectLengths(ParseTree tree, List<DeclaredType.Length> lengths) {
        if (tree instanceof NamedTypeContext named && castTarget(named) instanceof StringType) {
            try {
                lengths.add(
                        named.INTEGER_LITERAL().isEmpty()
                                ? DeclaredType.Length.UNLIMITED
                                : new DeclaredType.Length(
                                        Integer.parseInt(
                                                named.INTEGER_LITERAL(0).getText()),
                                        !upperCase(named.start).equals("VARCHAR")));
            } catch (NumberFormatException _) {
                throw error("UNSUPPORTED_DATATYPE", "The length is too great.", named);
            }
        }
        for (int i = 0; i < tree.getChildCount(); i++) {
            collectLengths(tree.getChild(i), lengths);
        }
    }
}
