package dev.vonk.functions.xml;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.document.Documents;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Document;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/// The `xpath` family: an XPath 1.0 expression on an XML text, with the result as the type in the name. An empty text
/// or path gives null. A document with a DTD is refused, so no entity can reach outside it.
final class XPaths {
    private XPaths() {}

    @Scalar(
            names = {
                "xpath",
                "xpath_string",
                "xpath_boolean",
                "xpath_short",
                "xpath_int",
                "xpath_long",
                "xpath_float",
                "xpath_double",
                "xpath_number"
            },
            types = "any, const string",
            about =
                    "What an XPath expression finds in an XML text: for `xpath` the values of all nodes, and otherwise one value of the type in the name.",
            example = "xpath('<a><b>x</b><b>y</b></a>', 'a/b/text()') => [x, y]")
    static Expression bind(Binding call) {
        DataType type = switch (call.name()) {
            case "xpath" -> new ArrayType(StringType.STRING, true);
            case "xpath_string" -> StringType.STRING;
            case "xpath_boolean" -> SimpleType.BOOLEAN;
            case "xpath_short" -> SimpleType.SHORT;
            case "xpath_int" -> SimpleType.INT;
            case "xpath_long" -> SimpleType.LONG;
            case "xpath_float" -> SimpleType.FLOAT;
            default -> SimpleType.DOUBLE;
        };
        Expression xml = Documents.text(call, 0);
        return call.constant(1) instanceof Bytes path && path.array().length > 0
                ? new Binding("evaluate_xpath", List.of(xml, call.argument(1)), call.mode()).declared(type)
                : new Literal(type, null);
    }

    @Scalar(
            names = "evaluate_xpath",
            types = "string, const string -> any",
            nulls = Nulls.STRICT_AND_MORE,
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static Kernel evaluate(Site site) {
        String written = site.constant(1).toString();
        DocumentBuilder parser = parser();
        XPathExpression path;
        try {
            path = XPathFactory.newDefaultInstance().newXPath().compile(written);
        } catch (XPathExpressionException e) {
            throw invalidPath(written, e);
        }
        return (arguments, count, scratch) -> {
            Texts documents = new Texts(arguments.getFirst());
            Sink out = new Sink(site.type(), count, scratch);
            for (int row = 0; row < count; row++) {
                String xml = documents.at(row).toString();
                try {
                    if (!xml.isEmpty()) {
                        set(path, parser.parse(new InputSource(new StringReader(xml))), out, row);
                    }
                } catch (SAXException | IOException e) {
                    throw ParseMode.malformed(xml, String.valueOf(e.getMessage()), "");
                } catch (XPathExpressionException e) {
                    throw invalidPath(written, e);
                }
            }
            return out.build();
        };
    }

    private static void set(XPathExpression path, Document document, Sink out, int row)
            throws XPathExpressionException {
        switch (out.type()) {
            case ArrayType _ -> {
                out.beginList(row);
                for (Node node : path.evaluateExpression(document, XPathNodes.class)) {
                    int element = out.addElement(row);
                    if (node.getNodeValue() != null) {
                        out.elements().setBytes(element, Formats.textOf(node.getNodeValue()));
                    }
                }
            }
            case StringType _ -> out.setBytes(row, Formats.textOf(path.evaluate(document)));
            case SimpleType.BOOLEAN -> out.setLong(row, path.evaluateExpression(document, Boolean.class) ? 1 : 0);
            case SimpleType.SHORT ->
                out.setLong(row, path.evaluateExpression(document, Double.class).shortValue());
            case SimpleType.INT ->
                out.setLong(row, path.evaluateExpression(document, Double.class).intValue());
            case SimpleType.LONG ->
                out.setLong(row, path.evaluateExpression(document, Double.class).longValue());
            case SimpleType.FLOAT ->
                out.setDouble(
                        row, path.evaluateExpression(document, Double.class).floatValue());
            default -> out.setDouble(row, path.evaluateExpression(document, Double.class));
        }
    }

    private static DocumentBuilder parser() {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            // Without a handler, the parser also prints each error.
            parser.setErrorHandler(new DefaultHandler());
            return parser;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("The JDK's XML parser lacks a feature", e);
        }
    }

    private static VonkException invalidPath(String path, XPathExpressionException cause) {
        return new VonkException(
                VonkException.Kind.ILLEGAL_ARGUMENT,
                "INVALID_PARAMETER_VALUE",
                "The XPath '" + path + "' cannot be evaluated: " + cause.getMessage(),
                cause);
    }
}
