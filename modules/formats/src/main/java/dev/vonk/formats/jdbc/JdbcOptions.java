package dev.vonk.formats.jdbc;

import dev.vonk.data.Settings;
import dev.vonk.data.ShippedFile;
import dev.vonk.data.error.VonkException;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.libraries.environment.Environment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The options of one read or write. Those that Spark does not know are properties for the driver.
public final class JdbcOptions {
    /// The `predicates` of `spark.read.jdbc` travel as options with this name and their position.
    private static final String PREDICATE = "vonk.predicate.";

    private static final Set<String> OURS = Set.of(("url dbtable query preparequery driver partitioncolumn lowerbound "
                    + "upperbound numpartitions querytimeout fetchsize batchsize isolationlevel sessioninitstatement "
                    + "truncate cascadetruncate createtableoptions createtablecolumntypes customschema tablecomment "
                    + "pushdownpredicate pushdownaggregate pushdownlimit pushdownoffset pushdowntablesample "
                    + "pushdownjoin prefertimestampntz refreshkrb5config hint path")
            .split(" "));

    private final Map<String, String> given;
    private final FileOptions options;

    public JdbcOptions(Map<String, String> given, Settings settings) {
        this.given = given;
        options = new FileOptions(given, settings);
        options.get("keytab", "principal", "connectionProvider").ifPresent(choice -> {
            throw VonkException.unsupported("the JDBC option " + choice.name());
        });
        if (text("url") == null) {
            throw invalid("JDBC needs the option url.");
        } else if (text("dbtable", "").isBlank() == text("query", "").isBlank()) {
            throw invalid("JDBC needs either the option dbtable or the option query, and not both.");
        }
    }

    public static boolean isJdbc(@Nullable String format) {
        return "jdbc".equalsIgnoreCase(format) || "org.apache.spark.sql.jdbc".equalsIgnoreCase(format);
    }

    /// The options with one condition for each partition to read.
    public static Map<String, String> withPredicates(Map<String, String> options, List<String> predicates) {
        Map<String, String> all = new HashMap<>(options);
        for (int i = 0; i < predicates.size(); i++) {
            all.put(PREDICATE + i, predicates.get(i));
        }
        return all;
    }

    public @Nullable String text(String name) {
        return options.get(name).map(FileOptions.Choice::value).orElse(null);
    }

    String text(String name, String usual) {
        return Objects.requireNonNullElse(text(name), usual);
    }

    boolean flag(String name, boolean usual) {
        return options.flag(usual, name);
    }

    public int count(String name, int least, int usual) {
        return options.get(name)
                .map(choice -> {
                    if (choice.number() < least || choice.number() > Integer.MAX_VALUE) {
                        throw choice.invalid("a whole number from " + least);
                    }
                    return (int) choice.number();
                })
                .orElse(usual);
    }

    public Settings settings() {
        return options.settings();
    }

    List<String> predicates() {
        List<String> predicates = new ArrayList<>();
        for (String next; (next = text(PREDICATE + predicates.size())) != null; ) {
            predicates.add(next);
        }
        return predicates;
    }

    Database database() {
        Map<String, String> properties = new HashMap<>(given);
        properties
                .keySet()
                .removeIf(name -> OURS.contains(name.toLowerCase(Locale.ROOT)) || name.startsWith(PREDICATE));
        List<ShippedFile> jars =
                Environment.of(settings()).jars().stream().map(ShippedFile::of).toList();
        return new Database(text("url", ""), properties, text("driver"), jars, count("queryTimeout", 0, 0));
    }

    static VonkException invalid(String reason) {
        return new VonkException(VonkException.Kind.ILLEGAL_ARGUMENT, "INVALID_OPTIONS", reason);
    }
}
