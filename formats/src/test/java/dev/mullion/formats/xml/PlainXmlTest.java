package dev.mullion.formats.xml;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** What the plain reader and plain paths take, they must read as the JDK does. */
class PlainXmlTest {
    private static final List<String> TEXTS = List.of(
            "",
            "1",
            " 2.5\n",
            "-.5",
            "3.",
            "1e3",
            "+1",
            "-",
            "1-1",
            "\u20031",
            "é数",
            "a &amp; b",
            "&lt;&gt;&quot;&apos;",
            "]]");
    private static final List<String> DAMAGE = List.of(
            "",
            "<",
            ">",
            "/",
            "&",
            "\"",
            "'",
            "=",
            " ",
            "\t",
            "\n",
            "\r",
            "\0",
            "]]>",
            "\uFFFF",
            "\u0085",
            "x:",
            "1",
            "&#65;",
            "<!--c-->",
            " k='1'",
            " xmlns='u'",
            "<b/>");

    private final Random random = new Random(1);
    private final XmlParser parser = new XmlParser();

    @Test
    void takesOnlyValidTextAndBuildsTheSameTree() {
        int taken = 0;
        for (int trial = 0; trial < 10_000; trial++) {
            String whole = pick(List.of("", "\n", "<?xml version=\"1.0\"?>")) + element(2);
            assertThat(parser.parsePlain(whole)).as(whole).isNotNull();
            int at = random.nextInt(whole.length());
            String text = whole.substring(0, at) + pick(DAMAGE) + whole.substring(at + random.nextInt(2));
            Document plain = parser.parsePlain(text);
            if (plain != null) {
                assertThat(plain.isEqualNode(parser.parseFully(text))).as(text).isTrue();
                taken++;
            }
        }
        assertThat(taken).isBetween(500, 9000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a", "/a/b", "a/b[2]", "a/a[1]/b", "a/text()", "a/b/text()", "a/@k", "a/b/@k", "@k", "text()"})
    void findsWhatXPathFinds(String path) throws XPathExpressionException {
        XPathExpression full = XPathFactory.newDefaultInstance().newXPath().compile(path);
        XPathExpression fullSum = XPathFactory.newDefaultInstance().newXPath().compile("sum(" + path + ")");
        PlainPath plain = Objects.requireNonNull(PlainPath.of(path, true));
        PlainPath plainSum = Objects.requireNonNull(PlainPath.of("sum(" + path + ")", true));
        for (int trial = 0; trial < 200; trial++) {
            String text = element(2);
            Document xml = Objects.requireNonNull(parser.parsePlain(text));
            NodeList nodes = (NodeList) full.evaluate(xml, XPathConstants.NODESET);
            assertThat(plain.nodes(xml))
                    .as(text)
                    .isEqualTo(IntStream.range(0, nodes.getLength())
                            .mapToObj(nodes::item)
                            .toList());
            assertThat(plain.string(xml)).as(text).isEqualTo(full.evaluate(xml));
            assertThat((Object) plain.number(xml)).as(text).isEqualTo(full.evaluate(xml, XPathConstants.NUMBER));
            assertThat((Object) plainSum.number(xml)).as(text).isEqualTo(fullSum.evaluate(xml, XPathConstants.NUMBER));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/", "//b", "a//b", "a/", "a/*", "a/.", "a/@k/b", "a/@xmlns", "a[0]", "x:a", "a > 2", "sum(a)"})
    void leavesOtherPathsToTheJdk(String path) {
        assertThat(PlainPath.of(path, false)).isNull();
    }

    private String element(int depth) {
        String name = pick(List.of("a", "a", "b"));
        StringBuilder text = new StringBuilder("<" + name)
                .append(pick(
                        List.of("", " ", " xmlns=\"u\"", " k=\"" + pick(TEXTS).strip() + "\" j='\"'")));
        if (random.nextInt(5) == 0) {
            return text + "/>";
        }
        text.append('>').append(pick(TEXTS));
        for (int children = depth == 0 ? 0 : random.nextInt(4); children > 0; children--) {
            text.append(element(depth - 1)).append(pick(TEXTS));
        }
        return text + "</" + name + ">";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
