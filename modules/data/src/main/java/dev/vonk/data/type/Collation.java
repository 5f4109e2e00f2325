package dev.vonk.data.type;

import dev.vonk.data.error.VonkException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// How strings compare. Join, group, sort and partition keys take it from their [StringType].
///
/// @param base [#UTF8] for the order of code points, [#UNICODE] for ICU's root order, or one of [#LOCALES]
public record Collation(String base, boolean ignoresCase, boolean ignoresAccents, boolean ignoresTrailingSpaces) {
    public static final String UTF8 = "UTF8";
    public static final String UNICODE = "UNICODE";
    public static final Collation UTF8_BINARY = new Collation(UTF8, false, false, false);
    public static final Collation UTF8_LCASE = new Collation(UTF8, true, false, false);
    /// That of a string made from strings of different collations. It can be shown, but not compared or stored.
    public static final Collation INDETERMINATE = new Collation("null", false, false, false);

    /// The locales that ICU has rules for, listed here so that reading a type does not load ICU.
    public static final List<String> LOCALES = List.of("""
            af am ar ar_SAU as az be bg bn bo br bs bs_Cyrl ca ceb chr cs cy da de de_AUT dsb dz ee el en
            en_USA eo es et fa fa_AFG ff ff_Adlm fi fil fo fr fr_CAN fy ga gl gu ha haw he he_ISR hi hr hsb hu
            hy id id_IDN ig is it ja ka kk kl km kn ko kok ku ky lb lij lkt ln lo lt lv mk ml mn mr ms mt my nb
            nb_NOR ne nl nn no nso om or pa pa_Guru pa_Guru_IND pl ps pt ro ru sa se si sk sl smn sq sr sr_Cyrl
            sr_Cyrl_BIH sr_Cyrl_MNE sr_Cyrl_SRB sr_Latn sr_Latn_BIH sr_Latn_SRB st sv sw ta te th tk tn to tr
            ug uk ur uz vi wae wo xh yi yo zh zh_Hans zh_Hans_CHN zh_Hans_SGP zh_Hant zh_Hant_HKG zh_Hant_MAC
            zh_Hant_TWN zu""".split("[ \n]"));

    /// Reads a name such as `utf8_lcase` or `de_CI_AI_RTRIM`.
    public static Collation named(String name) {
        String rest = name.toUpperCase(Locale.ROOT);
        if (rest.matches("UTF8_(BINARY|LCASE)(_RTRIM)?")) {
            return new Collation(UTF8, rest.contains("LCASE"), false, rest.endsWith("RTRIM"));
        }
        Set<String> modifiers = new HashSet<>();
        for (; rest.matches(".+_([CA][IS]|RTRIM)"); rest = rest.substring(0, rest.lastIndexOf('_'))) {
            modifiers.add(rest.substring(rest.lastIndexOf('_') + 1));
        }
        String base = rest.equals(UNICODE)
                ? UNICODE
                : LOCALES.stream().filter(rest::equalsIgnoreCase).findFirst().orElse(null);
        if (base == null || modifiers.containsAll(Set.of("CI", "CS")) || modifiers.containsAll(Set.of("AI", "AS"))) {
            throw VonkException.analysis(
                    "COLLATION_INVALID_NAME",
                    "There is no collation `" + name + "`. SELECT * FROM collations() lists them.");
        }
        return new Collation(base, modifiers.contains("CI"), modifiers.contains("AI"), modifiers.contains("RTRIM"));
    }

    public String name() {
        String letters = base.equals(UTF8)
                ? (ignoresCase ? "_LCASE" : "_BINARY")
                : (ignoresCase ? "_CI" : "") + (ignoresAccents ? "_AI" : "");
        return base + letters + (ignoresTrailingSpaces ? "_RTRIM" : "");
    }

    public boolean usesIcu() {
        return !base.equals(UTF8);
    }

    /// Whether strings compare as their bytes do.
    public boolean isBinary() {
        return !usesIcu() && !ignoresCase && !ignoresTrailingSpaces;
    }

    // Written out, since the first use of a record's own methods slows start-up, and every query compares types.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Collation that
                && base.equals(that.base)
                && ignoresCase == that.ignoresCase
                && ignoresAccents == that.ignoresAccents
                && ignoresTrailingSpaces == that.ignoresTrailingSpaces;
    }

    @Override
    public int hashCode() {
        return base.hashCode();
    }
}
