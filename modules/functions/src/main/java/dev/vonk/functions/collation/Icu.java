package dev.vonk.functions.collation;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.text.StringSearch;
import com.ibm.icu.util.ULocale;
import com.ibm.icu.util.VersionInfo;
import dev.vonk.data.type.Collation;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.nio.charset.StandardCharsets;
import java.text.StringCharacterIterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// A collation of the ICU library, for one thread. No other class names ICU, so only queries that need it load it.
final class Icu implements Search {
    private static final Map<Collation, Collator> COLLATORS = new ConcurrentHashMap<>();

    private final RuleBasedCollator collator;
    private final boolean ignoresTrailingSpaces;
    private final RawCollationKey key = new RawCollationKey();
    private final RawCollationKey emptyKey;
    private final LastRead<StringSearch> searches;
    private int matchEnd;

    Icu(Collation collation) {
        collator = (RuleBasedCollator)
                COLLATORS.computeIfAbsent(collation, Icu::collator).cloneAsThawed();
        emptyKey = collator.getRawCollationKey("", null);
        ignoresTrailingSpaces = collation.ignoresTrailingSpaces();
        searches = new LastRead<>(part -> new StringSearch(part, new StringCharacterIterator(" "), collator));
    }

    private static Collator collator(Collation collation) {
        RuleBasedCollator collator = (RuleBasedCollator) Collator.getInstance(locale(collation));
        if (collation.ignoresAccents()) {
            collator.setStrength(Collator.PRIMARY);
            collator.setCaseLevel(!collation.ignoresCase());
        } else if (collation.ignoresCase()) {
            collator.setStrength(Collator.SECONDARY);
        }
        return collator.freeze();
    }

    /// ICU reads a country of three letters too.
    private static ULocale locale(Collation collation) {
        return collation.base().equals(Collation.UNICODE) ? ULocale.ROOT : new ULocale(collation.base());
    }

    static String language(Collation collation) {
        return locale(collation).getDisplayLanguage(ULocale.ENGLISH);
    }

    static String country(Collation collation) {
        return locale(collation).getDisplayCountry(ULocale.ENGLISH);
    }

    static String version() {
        return VersionInfo.ICU_VERSION.toString();
    }

    static String titleCase(String text) {
        return UCharacter.toTitleCase(ULocale.ROOT, text, null);
    }

    void writeKey(TextWriter out, Text text) {
        collator.getRawCollationKey(text.toString(), key);
        // What equals the empty string has an empty key under every collation. Sketches pass over those.
        if (key.compareTo(emptyKey) != 0) {
            out.append(key.bytes, 0, key.size);
        }
    }

    @Override
    public int find(Text text, int from, Text part) {
        if (part.length() == 0 || from >= text.length()) {
            matchEnd = from;
            return part.length() == 0 ? from : -1;
        }
        String rest = new String(text.data(), text.start() + from, text.length() - from, StandardCharsets.UTF_8);
        StringSearch search = searches.of(part);
        search.setTarget(new StringCharacterIterator(rest));
        int found = search.first();
        // A part made of characters that the collation passes over matches nothing.
        if (found == StringSearch.DONE || search.getMatchLength() == 0) {
            return -1;
        }
        matchEnd = text.skip(from, rest.codePointCount(0, found + search.getMatchLength()));
        return text.skip(from, rest.codePointCount(0, found));
    }

    @Override
    public int endOfMatch(Text text, int start, Text part) {
        return find(text, start, part) == start ? matchEnd : -1;
    }

    @Override
    public boolean equal(Text left, Text right) {
        return collator.equals(significant(left).toString(), significant(right).toString());
    }

    @Override
    public boolean ignoresTrailingSpaces() {
        return ignoresTrailingSpaces;
    }
}
