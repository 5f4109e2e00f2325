package dev.vonk.functions.xml;

import dev.vonk.data.error.VonkException;
import dev.vonk.functions.document.Options;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;

/// Parses one record into a small tree, with names and texts as the options ask. DTDs are not read, so no entity can
/// reach outside the record. It belongs to one thread.
final class XmlParser {
    private static final int DEEPEST = 1000;

    sealed interface Node {}

    record Characters(String text) implements Node {}

    /// @param attributes by their names in the document
    record Element(String name, Map<String, String> attributes, List<Node> children) implements Node {
        boolean hasElements() {
            return children.stream().anyMatch(Element.class::isInstance);
        }

        /// Whether it holds at most one value. Text that a comment splits is two, as in Spark.
        boolean isLeaf() {
            return !hasElements() && texts().count() < 2;
        }

        /// The runs of text that are not blank.
        Stream<Node> texts() {
            return children.stream().filter(child -> child instanceof Characters(String text) && !text.isBlank());
        }
    }

    /// An attribute, a child element or a run of text, under the name of its field.
    record Member(String name, Node value) {}

    private final XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    private final String attributePrefix;
    private final String valueTag;
    private final boolean excludesAttributes;
    private final boolean trims;
    private final boolean dropsNamespaces;
    private final @Nullable Validator validator;

    XmlParser(Options options) {
        String schema = options.get("rowValidationXSDPath");
        validator = schema == null ? null : validator(schema);
        attributePrefix = options.get("attributePrefix", "_");
        valueTag = options.get("valueTag", "_VALUE");
        excludesAttributes = options.flag("excludeAttribute", false);
        trims = options.flag("ignoreSurroundingSpaces", true);
        dropsNamespaces = options.flag("ignoreNamespace", false);
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        factory.setProperty("jdk.xml.maxElementDepth", DEEPEST);
    }

    String valueTag() {
        return valueTag;
    }

    /// What follows the outermost element is not looked at.
    Element parse(String record) throws XMLStreamException {
        XMLStreamReader events = factory.createXMLStreamReader(new StringReader(record));
        try {
            while (!events.isStartElement()) {
                events.next();
            }
            Element element = element(events);
            if (validator != null) {
                validator.validate(new StreamSource(new StringReader(record)));
            }
            return element;
        } catch (SAXException | IOException e) {
            throw new XMLStreamException(e.getMessage(), e);
        } finally {
            events.close();
        }
    }

    static String problem(XMLStreamException failure) {
        return String.valueOf(failure.getMessage()).replace('\n', ' ');
    }

    /// Whether an element has nothing but text.
    boolean isText(Element element) {
        return !element.hasElements()
                && (excludesAttributes || element.attributes().isEmpty());
    }

    /// Blank text is no member.
    List<Member> members(Element element) {
        List<Member> members = new ArrayList<>();
        if (!excludesAttributes) {
            element.attributes()
                    .forEach((name, value) ->
                            members.add(new Member(attributePrefix + fieldName(name), new Characters(value))));
        }
        for (Node child : element.children()) {
            if (child instanceof Element inner) {
                members.add(new Member(fieldName(inner.name()), inner));
            } else if (!((Characters) child).text().isBlank()) {
                members.add(new Member(valueTag, child));
            }
        }
        return members;
    }

    /// The text of a node. Elements inside it stay XML.
    String text(Node node) {
        StringBuilder text = new StringBuilder();
        if (node instanceof Element element) {
            element.children().forEach(child -> print(child, text));
        } else {
            print(node, text);
        }
        return trims ? text.toString().trim() : text.toString();
    }

    /// A schema may include local files, and a record nothing at all.
    private static Validator validator(String path) {
        try {
            SchemaFactory schemas = SchemaFactory.newDefaultInstance();
            schemas.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            schemas.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "file");
            Validator validator =
                    schemas.newSchema(new File(path.replaceFirst("^file:", ""))).newValidator();
            validator.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            validator.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
            return validator;
        } catch (SAXException e) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "INVALID_PARAMETER_VALUE",
                    "The option `rowValidationXSDPath` must name a local file with an XML schema: " + e.getMessage(),
                    e);
        }
    }

    private static void print(Node node, StringBuilder out) {
        switch (node) {
            case Characters(String text) -> out.append(text);
            case Element(String name, Map<String, String> attributes, List<Node> children) -> {
                out.append('<').append(name);
                attributes.forEach((key, value) ->
                        out.append(' ').append(key).append("=\"").append(value).append('"'));
                out.append('>');
                children.forEach(child -> print(child, out));
                out.append("</").append(name).append('>');
            }
        }
    }

    private String fieldName(String name) {
        return dropsNamespaces ? name.substring(name.lastIndexOf(':') + 1) : name;
    }

    private static Element element(XMLStreamReader events) throws XMLStreamException {
        Element element = new Element(
                qualified(events.getPrefix(), events.getLocalName()), new LinkedHashMap<>(), new ArrayList<>());
        for (int i = 0; i < events.getAttributeCount(); i++) {
            element.attributes()
                    .put(
                            qualified(events.getAttributePrefix(i), events.getAttributeLocalName(i)),
                            events.getAttributeValue(i));
        }
        while (events.next() != XMLStreamConstants.END_ELEMENT) {
            if (events.isStartElement()) {
                element.children().add(element(events));
            } else if (events.isCharacters()) {
                element.children().add(new Characters(events.getText()));
            }
        }
        return element;
    }

    private static String qualified(@Nullable String prefix, String name) {
        return prefix == null || prefix.isEmpty() ? name : prefix + ":" + name;
    }
}
