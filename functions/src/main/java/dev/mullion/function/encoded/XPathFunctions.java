package dev.mullion.function.encoded;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.xml.PlainPath;
import dev.mullion.formats.xml.WatchedPath;
import dev.mullion.formats.xml.XmlParser;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Cancellation;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;

/** Evaluates XPath 1.0 on XML text. An empty text or an empty path gives NULL. */
public final class XPathFunctions {
    private static final Condition INVALID_PATH = Condition.INVALID_PARAMETER_VALUE.sub("PATTERN");

    /** A value is an object until the batch ends. */
    private static final int VALUE_BYTES = 32;

    private XPathFunctions() {}

    public static List<FunctionDefinition> definitions() {
        String whole = "Gives the number at an XPath without its fraction, or 0 if there is none.";
        String real = "Gives the number at an XPath, or NaN if there is none.";
        return List.of(
                define(
                        new ArrayType(ScalarType.STRING, true),
                        "Gives the values of the texts and attributes that an XPath finds, and NULL for each element.",
                        "order/n/text()",
                        "xpath"),
                define(
                        ScalarType.STRING,
                        "Gives the text of the first node that an XPath finds.",
                        "order/n",
                        "xpath_string"),
                define(
                        ScalarType.BOOLEAN,
                        "Tells whether an XPath is true, or finds a node.",
                        "order/n > 2",
                        "xpath_boolean"),
                define(ScalarType.SMALLINT, whole, "sum(order/n)", "xpath_short"),
                define(ScalarType.INT, whole, "sum(order/n)", "xpath_int"),
                define(ScalarType.BIGINT, whole, "sum(order/n)", "xpath_long"),
                define(ScalarType.FLOAT, real, "sum(order/n)", "xpath_float"),
                define(ScalarType.DOUBLE, real, "sum(order/n)", "xpath_double", "xpath_number"));
    }

    private static FunctionDefinition define(DataType type, String doc, String path, String... names) {
        return named(names)
                .arguments(2)
                .doc(doc)
                .example(names[0] + "('<order><n>1</n><n>2.5</n></order>', '" + path + "')")
                .scalar(call -> {
                    Expression xml = call.exactly(0, ScalarType.STRING);
                    call.exactly(1, ScalarType.STRING);
                    return call.constant(1, ScalarType.STRING) instanceof String written && !written.isEmpty()
                            ? Call.of(call.name(), type, new Evaluate(written, type), xml)
                            : new Literal(null, type);
                });
    }

    private record Evaluate(String path, DataType type) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            BytesVector texts = Arguments.texts(arguments, Arguments.XML_TEXT);
            XmlParser parser = new XmlParser();
            List<@Nullable Object> results = new ArrayList<>(texts.size());
            long bytes = 0;
            try {
                // A compiled path is not safe for threads.
                WatchedPath compiled = new WatchedPath(path);
                PlainPath plainPath = PlainPath.of(path, type.isNumeric());
                for (int row = 0; row < texts.size(); row++) {
                    String text = texts.isNull(row) ? "" : texts.get(row).toString();
                    Cancellation.checkBeside(text.length());
                    Document plain = plainPath == null ? null : parser.parsePlain(text);
                    if (plainPath != null && plain != null) {
                        results.add(result(plainPath, plain));
                    } else {
                        results.add(text.isEmpty() ? null : result(compiled, text, parser));
                    }
                    bytes += results.getLast() instanceof List<?> values ? (long) VALUE_BYTES * values.size() : 0;
                    BatchLimit.check(bytes, texts.size());
                }
            } catch (XPathExpressionException failure) {
                throw INVALID_PATH.error(
                        "%s cannot use the XPath %s: %s",
                        failures.function(),
                        TextErrors.shown(path),
                        String.valueOf(failure.getMessage()).replaceAll("(?<![\\w.])[\\w.]+Exception: ", ""));
            }
            return Values.toVector(type, results);
        }

        @Override
        public boolean addsNulls() {
            return true;
        }

        private Object result(WatchedPath compiled, String xml, XmlParser parser) throws XPathExpressionException {
            if (!(type instanceof ScalarType scalar)) {
                NodeList nodes = (NodeList) compiled.evaluate(xml, parser, XPathConstants.NODESET);
                List<@Nullable String> values = new ArrayList<>();
                for (int i = 0; i < nodes.getLength(); i++) {
                    values.add(nodes.item(i).getNodeValue());
                }
                return values;
            }
            if (!scalar.isNumeric()) {
                return compiled.evaluate(
                        xml, parser, scalar == ScalarType.STRING ? XPathConstants.STRING : XPathConstants.BOOLEAN);
            }
            return narrowed((Double) compiled.evaluate(xml, parser, XPathConstants.NUMBER));
        }

        private Object result(PlainPath plain, Document xml) {
            if (type instanceof ArrayType) {
                return plain.nodes(xml).stream().map(Node::getNodeValue).toList();
            }
            if (type.isNumeric()) {
                return narrowed(plain.number(xml));
            }
            return type == ScalarType.STRING
                    ? plain.string(xml)
                    : !plain.nodes(xml).isEmpty();
        }

        private Object narrowed(Double number) {
            return switch ((ScalarType) type) {
                case SMALLINT -> (int) number.shortValue();
                case INT -> number.intValue();
                case BIGINT -> number.longValue();
                case FLOAT -> (double) number.floatValue();
                default -> number;
            };
        }
    }
}
