package dev.mullion.formats.xml;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/**
 * An XPath that only names children, perhaps by position, and may end in {@code text()} or an attribute. The JDK builds
 * large tables for each evaluation, and such a path needs none.
 */
public final class PlainPath {
    private static final String NAME = "[A-Za-z_][\\w.-]*+";
    private static final Pattern CHILD = Pattern.compile("(" + NAME + ")(?:\\[([1-9]\\d{0,8})])?");
    private static final Pattern LAST = Pattern.compile("text\\(\\)|@(?!xmlns)" + NAME);
    private static final Pattern SUM = Pattern.compile("sum\\((.*)\\)");
    private static final Pattern NUMBER = Pattern.compile("-?(?:\\d++\\.?+\\d*+|\\.\\d++)");
    private static final int ANY_POSITION = 0;

    private record Step(String name, int position) {}

    private final List<Step> steps;
    private final boolean sums;

    private PlainPath(List<Step> steps, boolean sums) {
        this.steps = steps;
        this.sums = sums;
    }

    /** Null if the path is of another kind. For a {@code number}, it may be the argument of {@code sum}. */
    public static @Nullable PlainPath of(String path, boolean number) {
        Matcher sum = SUM.matcher(path);
        boolean sums = number && sum.matches();
        String[] parts = (sums ? sum.group(1) : path).replaceFirst("^/", "").split("/", -1);
        List<Step> steps = new ArrayList<>();
        for (String part : parts) {
            Matcher child = CHILD.matcher(part);
            if (child.matches()) {
                steps.add(new Step(
                        child.group(1), child.group(2) == null ? ANY_POSITION : Integer.parseInt(child.group(2))));
            } else if (steps.size() == parts.length - 1 && LAST.matcher(part).matches()) {
                steps.add(new Step(part, ANY_POSITION));
            } else {
                return null;
            }
        }
        return new PlainPath(steps, sums);
    }

    /** The nodes in their order, in a document that {@link XmlParser#parsePlain} gave. */
    public List<Node> nodes(Document document) {
        List<Node> found = List.of(document);
        for (Step step : steps) {
            List<Node> next = new ArrayList<>();
            found.forEach(parent -> collect(parent, step, next));
            found = next;
        }
        return found;
    }

    public String string(Document document) {
        List<Node> nodes = nodes(document);
        return nodes.isEmpty() ? "" : nodes.getFirst().getTextContent();
    }

    public double number(Document document) {
        if (!sums) {
            return number(string(document));
        }
        double total = 0;
        for (Node node : nodes(document)) {
            total += number(node.getTextContent());
        }
        return total;
    }

    private static double number(String text) {
        String trimmed = text.trim();
        return NUMBER.matcher(trimmed).matches() ? Double.parseDouble(trimmed) : Double.NaN;
    }

    private static void collect(Node parent, Step step, List<Node> found) {
        if (step.name.startsWith("@")) {
            Node attribute =
                    parent instanceof Element element ? element.getAttributeNode(step.name.substring(1)) : null;
            if (attribute != null) {
                found.add(attribute);
            }
            return;
        }
        int position = 0;
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            boolean named = step.name.equals(child instanceof Text ? "text()" : child.getNodeName());
            if (named && (++position == step.position || step.position == ANY_POSITION)) {
                found.add(child);
            }
        }
    }
}
