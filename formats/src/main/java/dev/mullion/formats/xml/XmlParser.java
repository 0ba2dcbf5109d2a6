package dev.mullion.formats.xml;

import dev.mullion.columns.error.Condition;
import dev.mullion.formats.SizeLimit;
import dev.mullion.formats.lines.TextErrors;
import java.io.IOException;
import java.io.StringReader;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Parses one text after another, on one thread. It refuses a DOCTYPE, so no text can name a file or define an entity. */
public final class XmlParser {
    private static final int MAX_DEPTH = 500;

    /** What a tag or an attribute takes in a tree, with the text after it. */
    private static final int MARK_BYTES = 256;

    private static final SizeLimit TREE = new SizeLimit(Long.MAX_VALUE, 4);

    private final DocumentBuilder builder;

    public XmlParser() {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        try {
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            // A deferred tree takes kilobytes of tables, however short the text.
            factory.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);
            // These limits differ between JDKs, and newer ones count each &amp; as an entity.
            factory.setAttribute("jdk.xml.maxElementDepth", MAX_DEPTH);
            factory.setAttribute("jdk.xml.elementAttributeLimit", 10_000);
            factory.setAttribute("jdk.xml.maxGeneralEntitySizeLimit", 0);
            factory.setAttribute("jdk.xml.totalEntitySizeLimit", 0);
            builder = factory.newDocumentBuilder();
        } catch (ParserConfigurationException failure) {
            throw new IllegalStateException(failure);
        }
        // The usual handler also prints each error.
        builder.setErrorHandler(new DefaultHandler());
    }

    public Document parse(String text) {
        Document plain = parsePlain(text);
        return plain == null ? parseFully(text) : plain;
    }

    /** Null unless the text is valid and has only what {@link PlainXml} reads. */
    public @Nullable Document parsePlain(String text) {
        long mostMarks = TREE.bytes() / MARK_BYTES;
        if (text.length() > mostMarks && countMarks(text) > mostMarks) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "An XML text has over %d tags and attributes, and their tree may take at most %s.",
                    mostMarks, TREE);
        }
        Document document = builder.newDocument();
        return PlainXml.read(text, document) ? document : null;
    }

    /** At least the number of tags and attributes. */
    static int countMarks(String text) {
        int marks = 0;
        for (int at = 0; at < text.length(); at++) {
            marks += text.charAt(at) == '<' || text.charAt(at) == '=' ? 1 : 0;
        }
        return marks;
    }

    Document parseFully(String text) {
        try {
            return builder.parse(new InputSource(new StringReader(text)));
        } catch (SAXException | IOException failure) {
            String place = failure instanceof SAXParseException at
                    ? ", line %d, column %d".formatted(at.getLineNumber(), at.getColumnNumber())
                    : "";
            throw TextErrors.MALFORMED.error("%s%s: %s.", TextErrors.shown(text), place, reason(failure));
        }
    }

    private static String reason(Exception failure) {
        String words = String.valueOf(failure.getMessage());
        if (words.contains("disallow-doctype-decl")) {
            return "XML with a DOCTYPE is not read";
        }
        return words.contains("maxElementDepth")
                ? "elements may be nested at most " + MAX_DEPTH + " deep"
                : "this is not valid XML (" + words.replaceFirst("\\.$", "") + ")";
    }
}
