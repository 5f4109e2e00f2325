package dev.vonk.functions.csv;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Guesser;
import dev.vonk.functions.document.Inference;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.document.ValueParser;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Works out the types of CSV columns. A value gets the first of Spark's guesses that reads it, from its column's type
/// so far on.
public final class CsvInference implements Guesser {
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,60}\\.?");
    /// Stands for all decimals among the guesses.
    private static final DataType DECIMAL = new DecimalType(DecimalType.MAX_PRECISION, 0);

    private final List<String> names;
    private final CsvTokenizer tokenizer;
    private final Formats formats;
    private final Text nullValue;
    private final List<DataType> guesses =
            new ArrayList<>(List.of(SimpleType.INT, SimpleType.LONG, DECIMAL, SimpleType.DOUBLE));
    private final ValueParser doubles;
    private final Sink lastDouble = new Sink(SimpleType.DOUBLE, 1, new Scratch());
    private final boolean datesAreTimestamps;
    private final DataType[] types;
    /// For a column whose type has a plain form.
    private final @Nullable ValueParser[] checks;
    /// The columns from here on are strings.
    private int undecided;

    public CsvInference(List<String> names, Options options, Mode mode) {
        this.names = names;
        tokenizer = new CsvTokenizer(options);
        formats = new Formats(options, mode);
        nullValue = Formats.textOf(options.get("nullValue", ""));
        doubles = CsvReader.floating(SimpleType.DOUBLE, formats, options);
        if (options.flag("preferDate", true)) {
            guesses.add(SimpleType.DATE);
        }
        guesses.addAll(List.of(mode.timestampType(), SimpleType.TIMESTAMP, SimpleType.BOOLEAN));
        datesAreTimestamps = options.get("dateFormat", Formats.DATE_PATTERN).equals(Formats.DATE_PATTERN)
                && options.get("timestampFormat") == null;
        types = new DataType[names.size()];
        Arrays.fill(types, SimpleType.NULL);
        checks = new ValueParser[types.length];
        undecided = types.length;
    }

    /// The columns' names, from the first record. Without a header, only the number of its values counts.
    public static List<String> names(List<String> first, Options options, boolean caseSensitive) {
        boolean header = options.flag("header", false);
        Map<String, Integer> uses = caseSensitive ? new HashMap<>() : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        first.forEach(name -> uses.merge(name, 1, Integer::sum));
        List<String> names = new ArrayList<>();
        for (String name : first) {
            boolean unnamed = !header || name.isEmpty() || name.equals(options.get("nullValue"));
            names.add(unnamed ? "_c" + names.size() : uses.getOrDefault(name, 0) > 1 ? name + names.size() : name);
        }
        return names;
    }

    /// For `enforceSchema=false`.
    public static void checkHeader(List<String> header, List<String> names, boolean caseSensitive) {
        boolean same = header.size() == names.size();
        for (int i = 0; same && i < names.size(); i++) {
            same = caseSensitive
                    ? header.get(i).equals(names.get(i))
                    : header.get(i).equalsIgnoreCase(names.get(i));
        }
        if (!same) {
            throw VonkException.execution(
                    "MALFORMED_CSV_RECORD", "The header names " + header + ", but the schema " + names + ".", null);
        }
    }

    @Override
    public @Nullable String add(Text record) {
        tokenizer.open(record);
        for (int column = 0; column < undecided && tokenizer.hasNext(); column++) {
            Text value = tokenizer.next();
            ValueParser check = checks[column];
            if (types[column] != StringType.STRING && (check == null || !check.isPlain(value))) {
                widen(column, value);
            }
        }
        return null;
    }

    @Override
    public StructType found() {
        List<Field> fields = new ArrayList<>();
        names.forEach(name -> fields.add(new Field(name, types[fields.size()], true)));
        return new StructType(fields);
    }

    @Override
    public StructType merge(StructType left, StructType right) {
        List<Field> fields = new ArrayList<>();
        for (Field field : left.fields()) {
            fields.add(new Field(
                    field.name(),
                    wider(field.type(), right.fields().get(fields.size()).type()),
                    true));
        }
        return new StructType(fields);
    }

    @Override
    public StructType settle(StructType found) {
        return Inference.settleFields(found, false);
    }

    private void widen(int column, Text value) {
        DataType known = types[column];
        if (value.length() == 0 || value.sameAs(nullValue)) {
            return;
        }
        DataType type = wider(known, typeOf(value, known));
        if (type != known) {
            types[column] = type;
            checks[column] = type instanceof DecimalType ? null : formats.parser(type);
            while (undecided > 0 && types[undecided - 1] == StringType.STRING) {
                undecided--;
            }
        }
    }

    private DataType typeOf(Text value, DataType known) {
        for (int i = Math.max(0, guesses.indexOf(known instanceof DecimalType ? DECIMAL : known));
                i < guesses.size();
                i++) {
            DataType guess = guesses.get(i);
            if (guess == DECIMAL) {
                String written = value.toString();
                if (INTEGER.matcher(written).matches()) {
                    return Inference.decimal(written);
                }
            } else if (guess == SimpleType.DOUBLE
                    ? doubles.parse(new Text(value.data()).moveTo(value.start(), value.length()), lastDouble, 0)
                    : formats.reads(guess, value)) {
                return guess;
            }
        }
        return StringType.STRING;
    }

    /// Dates join timestamps only if the timestamps' parser takes them.
    private DataType wider(DataType left, DataType right) {
        DataType type = Inference.merge(left, right, (_, _) -> StringType.STRING);
        boolean losesDates = type != SimpleType.DATE && (left == SimpleType.DATE || right == SimpleType.DATE);
        return losesDates && !datesAreTimestamps ? StringType.STRING : type;
    }
}
