package dev.mullion.formats.xml;

import dev.mullion.columns.setting.Settings;
import dev.mullion.formats.FormatOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/** The options of XML under Spark's names, and how they turn an element into named members. */
public final class XmlOptions {
    private static final List<String> NAMES = List.of(
            "arrayElementName",
            "attributePrefix",
            "columnNameOfCorruptRecord",
            "dateFormat",
            "excludeAttribute",
            "ignoreSurroundingSpaces",
            "indent",
            "mode",
            "nullValue",
            "rowTag",
            "timeZone",
            "timestampFormat",
            "timestampNTZFormat",
            "valueTag");

    /** A child element, or else the text of an attribute or of the element itself. */
    record Member(String name, @Nullable Element element, String text) {}

    final String attributePrefix;
    final String valueTag;
    final @Nullable String nullValue;
    private final boolean hasAttributes;
    private final boolean trims;

    XmlOptions(FormatOptions options) {
        attributePrefix = options.get("attributePrefix", "_");
        valueTag = options.get("valueTag", "_VALUE");
        nullValue = options.get("nullValue");
        hasAttributes = !options.flag("excludeAttribute", false);
        trims = options.flag("ignoreSurroundingSpaces", true);
    }

    /** Refuses options that XML does not have. */
    public static FormatOptions of(Map<String, String> written, Settings settings) {
        return FormatOptions.of("XML", written, NAMES, settings);
    }

    /** The attributes, and then the children and the texts between them that are not blank. */
    List<Member> members(Element element) {
        List<Member> members = new ArrayList<>();
        if (hasAttributes && element.hasAttributes()) {
            NamedNodeMap attributes = element.getAttributes();
            for (int i = 0; i < attributes.getLength(); i++) {
                Node attribute = attributes.item(i);
                members.add(
                        new Member(attributePrefix + attribute.getNodeName(), null, trimmed(attribute.getNodeValue())));
            }
        }
        StringBuilder text = new StringBuilder();
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child) {
                addText(text, members);
                members.add(new Member(child.getTagName(), child, ""));
            } else if (node instanceof Text part) {
                text.append(part.getData());
            }
        }
        addText(text, members);
        return members;
    }

    /** The text of a member, with any elements inside it as markup. */
    String textOf(Member member) {
        if (member.element == null) {
            return member.text;
        }
        StringBuilder text = new StringBuilder();
        appendContent(member.element, text);
        return trimmed(text.toString());
    }

    private static void appendContent(Element element, StringBuilder out) {
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Text text) {
                out.append(text.getData());
            } else if (node instanceof Element child) {
                out.append('<').append(child.getTagName());
                NamedNodeMap attributes = child.getAttributes();
                for (int i = 0; i < attributes.getLength(); i++) {
                    Node attribute = attributes.item(i);
                    out.append(' ')
                            .append(attribute.getNodeName())
                            .append("=\"")
                            .append(attribute.getNodeValue())
                            .append('"');
                }
                appendContent(child, out.append('>'));
                out.append("</").append(child.getTagName()).append('>');
            }
        }
    }

    private void addText(StringBuilder pending, List<Member> members) {
        String text = pending.toString();
        pending.setLength(0);
        if (!text.isBlank()) {
            members.add(new Member(valueTag, null, trimmed(text)));
        }
    }

    private String trimmed(String text) {
        return trims ? text.trim() : text;
    }
}
