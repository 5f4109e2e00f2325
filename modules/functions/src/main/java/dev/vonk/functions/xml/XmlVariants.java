package dev.vonk.functions.xml;

import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.variant.VariantBuilder;
import dev.vonk.functions.variant.VariantTexts;
import dev.vonk.functions.xml.XmlParser.Element;
import dev.vonk.functions.xml.XmlParser.Member;
import dev.vonk.functions.xml.XmlParser.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Reads elements as variants: an object if there is more in them than text, with an array for a name that repeats.
final class XmlVariants {
    private final XmlParser parser;
    private final VariantTexts texts;
    private final @Nullable String nullValue;
    private final VariantBuilder builder = new VariantBuilder();

    XmlVariants(XmlParser parser, VariantTexts texts, @Nullable String nullValue) {
        this.parser = parser;
        this.texts = texts;
        this.nullValue = nullValue;
    }

    void read(Node node, Sink out, int row) {
        builder.clear();
        add(node);
        builder.finish(out, row);
    }

    private void add(Node node) {
        if (!(node instanceof Element element) || parser.isText(element)) {
            // Of text that a comment splits, Spark keeps the first part.
            String text = parser.text(
                    node instanceof Element split && !split.isLeaf()
                            ? split.texts().findFirst().orElseThrow()
                            : node);
            texts.addAlone(text.isEmpty() || text.equals(nullValue) ? null : Formats.textOf(text), builder);
            return;
        }
        Map<String, List<Node>> members = new TreeMap<>();
        for (Member member : parser.members(element)) {
            members.computeIfAbsent(member.name(), _ -> new ArrayList<>()).add(member.value());
        }
        int object = builder.open();
        members.forEach((name, values) -> {
            builder.member(name);
            if (values.size() == 1) {
                add(values.getFirst());
            } else {
                int array = builder.open();
                for (Node value : values) {
                    builder.element();
                    add(value);
                }
                var _ = builder.close(array, false);
            }
        });
        var _ = builder.close(object, true);
    }
}
