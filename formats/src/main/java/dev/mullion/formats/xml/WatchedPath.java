package dev.mullion.formats.xml;

import dev.mullion.columns.error.Condition;
import dev.mullion.formats.Parallel;
import dev.mullion.formats.lines.TextErrors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.jspecify.annotations.Nullable;

/**
 * An XPath for one thread, which can be stopped. The JDK's evaluator calls out only for variables. So where a document is
 * large enough for the path to take long, each step gets a predicate that reads one, and is true.
 */
public final class WatchedPath {
    private static final double SAFE_STEPS = 1e8;
    private static final long FREE_VISITS = 5_000_000;

    /** Going from each node to each other is always allowed, a few times over. */
    private static final long VISITS_PER_PAIR = 4;

    private static final String VARIABLE = "mullion-visit";
    private static final String LITERAL = "'[^']*'|\"[^\"]*\"";
    private static final String NAME = "[\\p{L}_][^\\s/|,=!<>+*:@$'\"()\\[\\]]*+";
    private static final String NODE_TEST = "(?:node|text|comment|processing-instruction)\\s*\\([^)]*\\)|\\*"
            + "|%1$s(?::(?:\\*|%1$s))?+(?!\\s*(?:\\(|::))".formatted(NAME);

    /** A literal, or a step that need not lead down from the node at which its path starts. */
    private static final Pattern STEP =
            Pattern.compile("%s|%s|(?<parent>\\.\\.)|(?<step>(?:/|::)\\s*+(?:%s))".formatted(LITERAL, NAME, NODE_TEST));

    /** The first descent of a path starts from one node only. */
    private static final Pattern WIDENING = Pattern.compile("(?<=[^(,|])//|::|\\.\\.");

    private final String path;
    private final XPathExpression unwatched;
    private final double safeNodes;
    private @Nullable XPathExpression watched;
    private long visitsLeft;

    public WatchedPath(String path) throws XPathExpressionException {
        this.path = path;
        unwatched = XPathFactory.newDefaultInstance().newXPath().compile(path);
        int degree = degree(path.replaceAll(LITERAL, ""));
        safeNodes = degree == 1 ? Double.POSITIVE_INFINITY : Math.pow(SAFE_STEPS, 1.0 / degree);
    }

    /** The result for a text, as an object of the given kind of {@code XPathConstants}. */
    public Object evaluate(String text, XmlParser parser, QName kind) throws XPathExpressionException {
        int nodes = text.length() <= safeNodes ? 0 : XmlParser.countMarks(text);
        if (nodes <= safeNodes) {
            return unwatched.evaluate(parser.parse(text), kind);
        }
        visitsLeft = FREE_VISITS + VISITS_PER_PAIR * nodes * nodes;
        try {
            return watched().evaluate(parser.parse(text), kind);
        } catch (XPathExpressionException failure) {
            // The JDK wraps what the variable throws.
            checkVisits();
            throw failure;
        }
    }

    /** The work in a document of n nodes is about n to this power at most. */
    private static int degree(String path) {
        int degree = 1 + (int) WIDENING.matcher(path).results().count();
        int depth = 0;
        for (int at = 0; at < path.length(); at++) {
            char next = path.charAt(at);
            depth += next == '[' ? 1 : next == ']' ? -1 : 0;
            // In a predicate, a slash may lead back to the root.
            degree += next == '/' && depth > 0 ? 1 : 0;
        }
        return degree;
    }

    private XPathExpression watched() throws XPathExpressionException {
        if (watched == null) {
            // The path as it was written has passed the JDK's limit.
            XPathFactory factory = XPathFactory.newDefaultInstance();
            factory.setProperty("jdk.xml.xpathExprOpLimit", "0");
            XPath compiler = factory.newXPath();
            compiler.setXPathVariableResolver(name -> name.getLocalPart().equals(VARIABLE) ? visit() : null);
            watched = compiler.compile(STEP.matcher(path).replaceAll(found -> {
                String step = found.group("parent") == null ? found.group() : " parent::node()";
                boolean isStep = found.group("parent") != null || found.group("step") != null;
                return Matcher.quoteReplacement(isStep ? step + "[$" + VARIABLE + "]" : step);
            }));
        }
        return watched;
    }

    private boolean visit() {
        visitsLeft--;
        checkVisits();
        return true;
    }

    private void checkVisits() {
        Parallel.checkNotStopped();
        if (visitsLeft < 0) {
            throw Condition.LIMIT_EXCEEDED
                    .error("The XPath %s visits the nodes of one document too often.", TextErrors.shown(path))
                    .hint("Each // or axis inside a predicate, or after another, multiplies the visits.");
        }
    }
}
