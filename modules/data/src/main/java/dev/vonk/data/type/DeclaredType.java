package dev.vonk.data.type;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The type of a table's column as it was declared. Queries see CHAR(n) and VARCHAR(n) as STRING, so the lengths stand
/// beside the type.
///
/// @param lengths one for each string in `type`, in the order in which SQL names them; or none, if none is limited
public record DeclaredType(DataType type, List<Length> lengths) {
    /// CHAR(n) if `padded`, and otherwise VARCHAR(n).
    public record Length(int characters, boolean padded) {
        public static final Length UNLIMITED = new Length(-1, false);

        public String sql() {
            return equals(UNLIMITED) ? "STRING" : (padded ? "CHAR(" : "VARCHAR(") + characters + ")";
        }

        private static Length parse(String sql) {
            return sql.equals("STRING")
                    ? UNLIMITED
                    : new Length(Integer.parseInt(sql.replaceAll("\\D", "")), sql.startsWith("CHAR"));
        }
    }

    public DeclaredType {
        lengths = lengths.stream().allMatch(Length.UNLIMITED::equals) ? List.of() : List.copyOf(lengths);
    }

    public static DeclaredType of(DataType type) {
        return new DeclaredType(type, List.of());
    }

    /// The inverse of [#lengthsText].
    public static DeclaredType of(DataType type, String lengths) {
        return lengths.isEmpty()
                ? of(type)
                : new DeclaredType(
                        type, Stream.of(lengths.split(",")).map(Length::parse).toList());
    }

    /// Such as `CHAR(2),STRING`. Empty if no length is limited.
    public String lengthsText() {
        return lengths.stream().map(Length::sql).collect(joining(","));
    }

    /// An array's element, a map's key or value, or a struct's field.
    public DeclaredType member(int position) {
        List<DataType> members = members(type);
        DataType member = members.get(position);
        int before = members.subList(0, position).stream()
                .mapToInt(DeclaredType::strings)
                .sum();
        return lengths.isEmpty()
                ? of(member)
                : new DeclaredType(member, lengths.subList(before, before + strings(member)));
    }

    /// As [DataType#sql()], and valid SQL whatever the fields are called.
    public String sql() {
        return sql(false);
    }

    /// As [#sql()], with the comments of fields.
    public String definition() {
        return sql(true);
    }

    private String sql(boolean comments) {
        return switch (type) {
            case ArrayType _ -> "ARRAY<" + member(0).sql(comments) + ">";
            case MapType _ ->
                "MAP<" + member(0).sql(comments) + ", " + member(1).sql(comments) + ">";
            case StructType struct ->
                IntStream.range(0, struct.fields().size())
                        .mapToObj(i -> {
                            Field field = struct.fields().get(i);
                            String comment = comments ? field.comment() : null;
                            return Names.quoteIfNeeded(field.name()) + ": "
                                    + member(i).sql(comments)
                                    + (comment == null ? "" : " COMMENT " + Names.literal(comment));
                        })
                        .collect(joining(", ", "STRUCT<", ">"));
            default ->
                lengths.isEmpty() || lengths.getFirst().equals(Length.UNLIMITED)
                        ? type.sql()
                        : lengths.getFirst().sql();
        };
    }

    /// As [DataType#simpleName()].
    public String simpleName() {
        if (lengths.isEmpty()) {
            return type.simpleName();
        }
        return switch (type) {
            case ArrayType _ -> "array<" + member(0).simpleName() + ">";
            case MapType _ -> "map<" + member(0).simpleName() + "," + member(1).simpleName() + ">";
            case StructType struct ->
                IntStream.range(0, struct.fields().size())
                        .mapToObj(i ->
                                struct.fields().get(i).name() + ":" + member(i).simpleName())
                        .collect(joining(",", "struct<", ">"));
            default -> sql().toLowerCase(Locale.ROOT);
        };
    }

    private static List<DataType> members(DataType type) {
        return switch (type) {
            case ArrayType array -> List.of(array.element());
            case MapType map -> List.of(map.key(), map.value());
            case StructType struct -> struct.types();
            default -> List.of();
        };
    }

    private static int strings(DataType type) {
        return type instanceof StringType
                ? 1
                : members(type).stream().mapToInt(DeclaredType::strings).sum();
    }
}
