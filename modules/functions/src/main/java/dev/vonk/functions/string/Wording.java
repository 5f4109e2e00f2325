package dev.vonk.functions.string;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Expression;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/// Functions that judge or disguise what a string says.
final class Wording {
    /// The sound of each letter. Vowels are 0, and H and W, which do not even part equal sounds, are a dash.
    private static final String SOUNDS = "0123012-02245501262301-202";

    private Wording() {}

    @Scalar(
            names = "soundex",
            types = "string -> string",
            about = "The Soundex code of an English word.",
            example = "soundex('Robert') => R163")
    static void soundex(TextWriter out, Text text) {
        if (text.length() == 0 || letter(text.at(0)) < 0) {
            out.append(text);
            return;
        }
        out.append((char) ('A' + letter(text.at(0))));
        char last = SOUNDS.charAt(letter(text.at(0)));
        int missing = 3;
        for (int i = 1; i < text.length() && missing > 0; i++) {
            char sound = letter(text.at(i)) < 0 ? '0' : SOUNDS.charAt(letter(text.at(i)));
            if (sound > '0' && sound != last) {
                out.append(sound);
                missing--;
            }
            last = sound == '-' ? last : sound;
        }
        for (; missing > 0; missing--) {
            out.append('0');
        }
    }

    private static int letter(byte character) {
        int place = (character | 0x20) - 'a';
        return place >= 0 && place < SOUNDS.length() ? place : -1;
    }

    @Scalar(
            names = "luhn_check",
            types = "string -> boolean",
            about = "Whether a string of digits passes the Luhn check, as card numbers do.",
            example = "luhn_check('18') => true")
    static boolean luhnCheck(Text digits) {
        int sum = 0;
        boolean doubled = digits.characters() % 2 == 0;
        for (int at = 0; at < digits.length(); at = digits.next(at), doubled = !doubled) {
            int digit = Character.isDigit(digits.codePoint(at)) ? Character.digit(digits.codePoint(at), 10) : -1;
            if (digit < 0) {
                return false;
            }
            sum = (sum + (doubled ? 2 * digit + digit / 5 : digit)) % 10;
        }
        return digits.length() > 0 && sum == 0;
    }

    @Scalar(
            names = "mask",
            types = "string, const string = 'X', const string = 'x', const string = 'n', const string = null",
            about =
                    "The string with its capitals, small letters, digits and other characters each replaced by one character, or kept where that is NULL.",
            example = "mask('Ab-12') => Xx-nn")
    static Expression bindMask(Binding call) {
        for (int i = 1; i < call.count(); i++) {
            if (call.constant(i) instanceof Bytes given && new Text(given.array()).characters() != 1) {
                throw call.mismatch("INPUT_SIZE_NOT_ONE", "argument " + (i + 1) + " must be one character");
            }
        }
        return call.declared();
    }

    @Scalar(names = "mask", types = "string, string, string, string, string -> string", nulls = Nulls.HANDLED)
    static void mask(Row row, TextWriter out, Text text, Text capital, Text small, Text digit, Text other) {
        if (row.isNull(0)) {
            var _ = row.returnNull();
            return;
        }
        for (int at = 0; at < text.length(); at = text.next(at)) {
            // Spark masks each half of a surrogate pair.
            int halves = Character.charCount(text.codePoint(at));
            int kind = switch (halves == 2 ? Character.SURROGATE : Character.getType(text.codePoint(at))) {
                case Character.UPPERCASE_LETTER -> 1;
                case Character.LOWERCASE_LETTER -> 2;
                case Character.DECIMAL_DIGIT_NUMBER -> 3;
                default -> 4;
            };
            if (row.isNull(kind)) {
                out.append(text, at, text.next(at));
            } else if (halves == 2) {
                out.append(other).append(other);
            } else {
                out.append(kind == 1 ? capital : kind == 2 ? small : kind == 3 ? digit : other);
            }
        }
    }

    @Scalar(
            names = "sentences",
            types = "string, string = '', string = ''",
            about = "The words of each sentence, by the rules of a language and a country.",
            example = "sentences('Hi there. Bye!') => [[Hi, there], [Bye]]")
    static Expression bindSentences(Binding call) {
        return call.declared(new ArrayType(new ArrayType(StringType.STRING, false), false));
    }

    @Scalar(names = "sentences", types = "string, string, string -> array", nulls = Nulls.HANDLED)
    static Kernel sentences(Site site) {
        return (arguments, count, _) -> {
            VectorBuilder out = VectorBuilder.of(site.type(), count);
            for (int row = 0; row < count; row++) {
                Object text = Values.get(StringType.STRING, arguments.get(0), row);
                Object language = Values.get(StringType.STRING, arguments.get(1), row);
                Object country = Values.get(StringType.STRING, arguments.get(2), row);
                Locale locale =
                        language == null ? Locale.US : Locale.of(language.toString(), Objects.toString(country, ""));
                out.appendValue(
                        text == null
                                ? null
                                : pieces(text.toString(), BreakIterator.getSentenceInstance(locale)).stream()
                                        .map(sentence -> words(sentence, locale))
                                        .toList());
            }
            return out.build();
        };
    }

    private static List<Bytes> words(String sentence, Locale locale) {
        return pieces(sentence, BreakIterator.getWordInstance(locale)).stream()
                .filter(word -> Character.isLetterOrDigit(word.charAt(0)))
                .map(Bytes::of)
                .toList();
    }

    private static List<String> pieces(String text, BreakIterator breaks) {
        breaks.setText(text);
        List<String> pieces = new ArrayList<>();
        for (int from = 0; breaks.next() != BreakIterator.DONE; from = breaks.current()) {
            pieces.add(text.substring(from, breaks.current()));
        }
        return pieces;
    }
}
