package dev.vonk.functions.collation;

import dev.vonk.data.type.Collation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// What the table function `collations` gives.
public final class CollationListing {
    public static final List<String> COLUMNS = List.of(
            "CATALOG",
            "SCHEMA",
            "NAME",
            "LANGUAGE",
            "COUNTRY",
            "ACCENT_SENSITIVITY",
            "CASE_SENSITIVITY",
            "PAD_ATTRIBUTE",
            "ICU_VERSION");

    private CollationListing() {}

    /// A row for each collation, with an empty string where it has no value.
    public static List<List<String>> rows() {
        List<String> names =
                new ArrayList<>(List.of("UTF8_BINARY", "UTF8_LCASE", "UTF8_BINARY_RTRIM", "UTF8_LCASE_RTRIM"));
        Stream.concat(Stream.of(Collation.UNICODE), Collation.LOCALES.stream())
                .forEach(base -> Stream.of(
                                "", "_AI", "_AI_RTRIM", "_CI", "_CI_AI", "_CI_AI_RTRIM", "_CI_RTRIM", "_RTRIM")
                        .forEach(modifiers -> names.add(base + modifiers)));
        return names.stream()
                .map(Collation::named)
                .map(each -> List.of(
                        "SYSTEM",
                        "BUILTIN",
                        each.name(),
                        each.usesIcu() ? Icu.language(each) : "",
                        each.usesIcu() ? Icu.country(each) : "",
                        each.ignoresAccents() ? "ACCENT_INSENSITIVE" : "ACCENT_SENSITIVE",
                        each.ignoresCase() ? "CASE_INSENSITIVE" : "CASE_SENSITIVE",
                        each.ignoresTrailingSpaces() ? "RTRIM" : "NO_PAD",
                        each.usesIcu() ? Icu.version() : ""))
                .toList();
    }
}
