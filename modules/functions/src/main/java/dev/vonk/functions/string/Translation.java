package dev.vonk.functions.string;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.collation.Search;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// `translate`, and what it knows of its characters.
final class Translation {
    private static final int ASCII = 128;
    private static final byte REMOVED = -1;

    /// Where each ASCII character first stands among those to replace, for as long as the rows repeat those.
    private final LastRead<int[]> last;
    /// What becomes of each ASCII character, if the arguments are constants that keep it ASCII.
    private final byte @Nullable [] bytes;

    private final boolean binary;

    Translation(Site site) {
        last = new LastRead<>(site, 1, Translation::places);
        binary = site.type(0).equals(StringType.STRING);
        bytes = binary
                        && site.call().argument(1) instanceof Literal(var _, Bytes from)
                        && site.call().argument(2) instanceof Literal(var _, Bytes to)
                        && to.toString().chars().allMatch(each -> each < ASCII)
                ? table(places(from.toString()), to.toString())
                : null;
    }

    private static int[] places(String from) {
        List<Integer> codes = from.codePoints().boxed().toList();
        return IntStream.range(0, ASCII).map(codes::indexOf).toArray();
    }

    private static byte[] table(int[] places, String to) {
        byte[] table = new byte[ASCII];
        for (int each = 0; each < ASCII; each++) {
            int place = places[each];
            boolean removed = place >= to.length() || (place >= 0 && to.charAt(place) == 0);
            table[each] = removed ? REMOVED : (byte) (place < 0 ? each : to.charAt(place));
        }
        return table;
    }

    @Scalar(
            names = "translate",
            types = "string, string, string -> string",
            about =
                    "The string with each character of the second replaced by the one at the same place in the third, or removed.",
            example = "translate('Vonk', 'ok', 'i') => Vin")
    static void translate(TextWriter out, Search search, Translation known, Text text, Text from, Text to) {
        if (known.bytes != null && text.isAscii()) {
            translateBytes(out, text, known.bytes);
            return;
        }
        int[] places = known.last.of(from);
        for (int at = 0; at < text.length(); ) {
            int place =
                    known.binary && text.at(at) >= 0 ? places[text.at(at)] : search.placeOfCharacter(text, at, from);
            if (place < 0) {
                out.append(text, at, text.next(at));
                at = text.next(at);
                continue;
            }
            int target = to.skip(0, place);
            // Spark takes NUL to mean no character.
            if (target < to.length() && to.at(target) != 0) {
                out.append(to, target, to.next(target));
            }
            at = known.binary ? text.next(at) : search.endOfCharacter(text, at, from, from.skip(0, place));
        }
    }

    private static void translateBytes(TextWriter out, Text text, byte[] table) {
        int written = out.extend(text.length());
        byte[] target = out.data();
        byte[] source = text.data();
        for (int at = text.start(), end = at + text.length(); at < end; at++) {
            byte changed = table[source[at]];
            target[written] = changed;
            written += 1 + (changed >> 7);
        }
        var _ = out.rewind(written);
    }
}
