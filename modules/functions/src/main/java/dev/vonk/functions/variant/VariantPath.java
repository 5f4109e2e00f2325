package dev.vonk.functions.variant;

import dev.vonk.data.error.VonkException;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.row.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A path into a variant: `$`, then any of `.name`, `['name']`, `["name"]` and `[0]`.
record VariantPath(List<Step> steps) {
    private static final Pattern STEP =
            Pattern.compile("\\G(?:\\.([^.\\[]+)|\\['([^']*)']|\\[\"([^\"]*)\"]|\\[(\\d{1,9})])");

    /// @param name of an object's member, or null for an array's element
    record Step(@Nullable Text name, int position) {}

    static VariantPath parse(String text) {
        List<Step> steps = new ArrayList<>();
        int end = text.startsWith("$") ? 1 : -1;
        Matcher step = STEP.matcher(text);
        for (step.region(Math.max(end, 0), text.length()); end > 0 && step.find(); end = step.end()) {
            String name = step.group(1) != null ? step.group(1) : step.group(2) != null ? step.group(2) : step.group(3);
            steps.add(
                    name == null ? new Step(null, Integer.parseInt(step.group(4))) : new Step(Formats.textOf(name), 0));
        }
        if (end != text.length()) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "INVALID_VARIANT_GET_PATH",
                    "'" + text + "' is no path into a variant. A path is $, then any of .name, ['name'] and [0].");
        }
        return new VariantPath(steps);
    }

    /// The value that the path leads to from `root`, or -1.
    int follow(VariantReader reader, int root) {
        int at = root;
        for (int i = 0; at >= 0 && i < steps.size(); i++) {
            Step step = steps.get(i);
            Text name = step.name();
            if (reader.kind(at) != (name == null ? VariantReader.Kind.ARRAY : VariantReader.Kind.OBJECT)) {
                return -1;
            }
            at = name != null
                    ? reader.member(at, name)
                    : step.position() < reader.size(at) ? reader.child(at, step.position()) : -1;
        }
        return at;
    }
}
