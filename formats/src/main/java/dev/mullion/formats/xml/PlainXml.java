package dev.mullion.formats.xml;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Reads XML of the plainest kind: elements and attributes with ASCII names that have no prefix, and text with the five named entities. The
 * JDK's parser takes longer to start than this takes for a short text. It reads all else, and finds the errors.
 */
final class PlainXml {
    /** Far below the limits of the full parser, so that only it decides on those. */
    private static final int MAX_DEPTH = 100;

    private static final int MAX_ATTRIBUTES = 100;
    private static final int MAX_NAME = 200;

    private static final List<String> ENTITIES = List.of("&amp;", "&lt;", "&gt;", "&quot;", "&apos;");
    private static final String ENTITY_VALUES = "&<>\"'";
    private static final List<String> DECLARATIONS =
            List.of("<?xml version=\"1.0\"?>", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>");

    private final String text;
    private final Document document;
    private int at;

    private PlainXml(String text, Document document) {
        this.text = text;
        this.document = document;
    }

    /** Fills an empty document. False if the text is not plain or not valid, and the document is then of no use. */
    static boolean read(String text, Document into) {
        PlainXml reader = new PlainXml(text, into);
        for (String declaration : DECLARATIONS) {
            if (reader.skip(declaration)) {
                break;
            }
        }
        reader.skipSpace();
        into.setStrictErrorChecking(false);
        if (!reader.skip("<") || !reader.element(into, 1)) {
            return false;
        }
        reader.skipSpace();
        return reader.at == text.length();
    }

    /** From after the first bracket to after the last. */
    private boolean element(Node parent, int depth) {
        String name = name();
        if (name == null || depth > MAX_DEPTH) {
            return false;
        }
        Element element = document.createElement(name);
        parent.appendChild(element);
        for (int count = 0; skipSpace() && peek() != '>' && peek() != '/'; count++) {
            if (count == MAX_ATTRIBUTES || !attribute(element)) {
                return false;
            }
        }
        return skip("/>") || (skip(">") && content(element, depth) && skip(name) && skip(">"));
    }

    private boolean attribute(Element element) {
        String name = name();
        if (name == null || element.hasAttribute(name) || !(skip("=\"") || skip("='"))) {
            return false;
        }
        String value = textUntil(text.charAt(at - 1));
        if (value != null) {
            element.setAttribute(name, value);
        }
        return value != null;
    }

    /** Up to the name in the end tag. */
    private boolean content(Element element, int depth) {
        while (true) {
            String piece = textUntil('<');
            if (piece == null) {
                return false;
            }
            if (!piece.isEmpty()) {
                element.appendChild(document.createTextNode(piece));
            }
            if (skip("/")) {
                return true;
            }
            if (!element(element, depth + 1)) {
                return false;
            }
        }
    }

    /** Moves past {@code end}. XML changes carriage returns, and in attributes all white space, so those are not plain. */
    private @Nullable String textUntil(char end) {
        StringBuilder unescaped = null;
        int start = at;
        for (char next = peek(); next != end; next = peek()) {
            if (next == '&') {
                unescaped = (unescaped == null ? new StringBuilder() : unescaped).append(text, start, at);
                if (!entity(unescaped)) {
                    return null;
                }
                start = at;
            } else if (next < ' '
                    ? end == '<' && (next == '\n' || next == '\t')
                    : next < Character.MIN_SURROGATE && next != '<' && (next != ']' || !text.startsWith("]]>", at))) {
                at++;
            } else {
                return null;
            }
        }
        String last = text.substring(start, at++);
        return unescaped == null ? last : unescaped.append(last).toString();
    }

    private boolean entity(StringBuilder out) {
        for (int i = 0; i < ENTITIES.size(); i++) {
            if (skip(ENTITIES.get(i))) {
                out.append(ENTITY_VALUES.charAt(i));
                return true;
            }
        }
        return false;
    }

    private @Nullable String name() {
        int start = at;
        while (startsName(peek()) || (at > start && continuesName(peek()))) {
            at++;
        }
        return at == start || at - start > MAX_NAME ? null : text.substring(start, at);
    }

    private static boolean startsName(char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
    }

    private static boolean continuesName(char letter) {
        return (letter >= '0' && letter <= '9') || letter == '-' || letter == '.';
    }

    private boolean skipSpace() {
        int start = at;
        while (peek() == ' ' || peek() == '\n' || peek() == '\t') {
            at++;
        }
        return at > start;
    }

    private boolean skip(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    /** At the end, a character that XML does not allow. */
    private char peek() {
        return at < text.length() ? text.charAt(at) : '\0';
    }
}
