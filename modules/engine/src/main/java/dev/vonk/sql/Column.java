package dev.vonk.sql;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression over the columns of a [Dataset]. Where a method takes an `Object`, that is a column or a literal
/// value.
public final class Column {
    private final Expr.SortKey key;

    Column(Expr expr) {
        this(new Expr.SortKey(expr, true, true));
    }

    private Column(Expr.SortKey key) {
        this.key = key;
    }

    Expr expr() {
        return key.value();
    }

    Expr.SortKey sortKey() {
        return key;
    }

    public Column equalTo(@Nullable Object other) {
        return Arguments.call("=", this, other);
    }

    public Column eqNullSafe(@Nullable Object other) {
        return Arguments.call("<=>", this, other);
    }

    public Column gt(@Nullable Object other) {
        return Arguments.call(">", this, other);
    }

    public Column geq(@Nullable Object other) {
        return Arguments.call(">=", this, other);
    }

    public Column lt(@Nullable Object other) {
        return Arguments.call("<", this, other);
    }

    public Column leq(@Nullable Object other) {
        return Arguments.call("<=", this, other);
    }

    public Column plus(@Nullable Object other) {
        return Arguments.call("+", this, other);
    }

    public Column minus(@Nullable Object other) {
        return Arguments.call("-", this, other);
    }

    public Column multiply(@Nullable Object other) {
        return Arguments.call("*", this, other);
    }

    public Column divide(@Nullable Object other) {
        return Arguments.call("/", this, other);
    }

    public Column mod(@Nullable Object other) {
        return Arguments.call("%", this, other);
    }

    public Column bitwiseAND(@Nullable Object other) {
        return Arguments.call("&", this, other);
    }

    public Column bitwiseOR(@Nullable Object other) {
        return Arguments.call("|", this, other);
    }

    public Column bitwiseXOR(@Nullable Object other) {
        return Arguments.call("^", this, other);
    }

    public Column contains(@Nullable Object other) {
        return Arguments.call("contains", this, other);
    }

    public Column startsWith(@Nullable Object other) {
        return Arguments.call("startswith", this, other);
    }

    public Column endsWith(@Nullable Object other) {
        return Arguments.call("endswith", this, other);
    }

    public Column like(@Nullable Object other) {
        return Arguments.call("like", this, other);
    }

    public Column ilike(@Nullable Object other) {
        return Arguments.call("ilike", this, other);
    }

    public Column rlike(@Nullable Object other) {
        return Arguments.call("rlike", this, other);
    }

    public Column and(@Nullable Object other) {
        return Arguments.call("and", this, other);
    }

    public Column or(@Nullable Object other) {
        return Arguments.call("or", this, other);
    }

    public Column notEqual(@Nullable Object other) {
        return Arguments.call("not", equalTo(other));
    }

    public Column between(@Nullable Object lower, @Nullable Object upper) {
        return geq(lower).and(leq(upper));
    }

    public Column isNull() {
        return Arguments.call("isnull", this);
    }

    public Column isNotNull() {
        return Arguments.call("isnotnull", this);
    }

    public Column isNaN() {
        return Arguments.call("isnan", this);
    }

    public Column isin(@Nullable Object... values) {
        return isInCollection(Arrays.asList(values));
    }

    public Column isInCollection(Iterable<? extends @Nullable Object> values) {
        List<Expr> arguments = new ArrayList<>(List.of(expr()));
        values.forEach(value -> arguments.add(Arguments.value(value)));
        return new Column(new Expr.Call("in", arguments, false, null, null));
    }

    public Column substr(Object position, Object length) {
        return Arguments.call("substr", this, position, length);
    }

    public Column getItem(Object index) {
        return new Column(new Expr.Extract(expr(), Arguments.value(index), null));
    }

    public Column getField(String name) {
        return getItem(name);
    }

    public Column withField(String name, Column value) {
        return Arguments.call("update_fields", this, name, value);
    }

    public Column dropFields(String... names) {
        Column rest = this;
        for (String name : names) {
            rest = Arguments.call("update_fields", rest, name);
        }
        return rest;
    }

    /// A further branch of [functions#when].
    public Column when(Column condition, @Nullable Object value) {
        List<Expr.When> branches = new ArrayList<>(openCase().branches());
        branches.add(new Expr.When(condition.expr(), Arguments.value(value)));
        return new Column(new Expr.Case(null, branches, null, null));
    }

    public Column otherwise(@Nullable Object value) {
        return new Column(new Expr.Case(null, openCase().branches(), Arguments.value(value), null));
    }

    public Column cast(DataType type) {
        return new Column(new Expr.Cast(expr(), type, false, null));
    }

    public Column cast(String type) {
        return cast(SqlParser.dataType(type));
    }

    public Column try_cast(String type) {
        return new Column(new Expr.Cast(expr(), SqlParser.dataType(type), true, null));
    }

    public Column alias(String name) {
        return new Column(new Expr.Alias(expr(), name));
    }

    public Column as(String name) {
        return alias(name);
    }

    /// Names the columns of a generator.
    public Column as(String[] names) {
        return new Column(new Expr.MultiAlias(expr(), List.of(names)));
    }

    public Column over(WindowSpec window) {
        return new Column(new Expr.Over(expr(), false, window.spec(), null));
    }

    public Column over() {
        return over(Window.partitionBy());
    }

    public Column asc() {
        return sorted(true, true);
    }

    public Column asc_nulls_last() {
        return sorted(true, false);
    }

    public Column asc_nulls_first() {
        return asc();
    }

    public Column desc() {
        return sorted(false, false);
    }

    public Column desc_nulls_first() {
        return sorted(false, true);
    }

    public Column desc_nulls_last() {
        return desc();
    }

    private Column sorted(boolean ascending, boolean nullsFirst) {
        return new Column(new Expr.SortKey(expr(), ascending, nullsFirst));
    }

    private Expr.Case openCase() {
        if (expr() instanceof Expr.Case choice && choice.otherwise() == null) {
            return choice;
        }
        throw new VonkException(
                VonkException.Kind.ILLEGAL_ARGUMENT,
                "INVALID_PARAMETER_VALUE",
                "`when` and `otherwise` continue a `when` that has no `otherwise` yet.");
    }
}
