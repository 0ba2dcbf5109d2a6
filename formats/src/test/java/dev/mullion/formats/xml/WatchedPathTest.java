package dev.mullion.formats.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CancellationException;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchedPathTest {
    private static final String GROUP = "<b k='1'><c>1</c><c k='..'>2</c><b><c>3</c><!--x--></b></b><div>4</div>";
    private static final String ENDLESS = "count(//*[//*[//*[//*[//*[//*[false()]]]]]])";

    private final XmlParser parser = new XmlParser();

    /** The document is large enough for each of these paths to be watched. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "count(/a//b//c[1])",
                "sum(/a//b//c[last()])",
                "sum(a//b//c[position() = last() - 1])",
                "count(a//c[@k = '..']/../@k)",
                "count(a//b[c = 3]/ancestor::*[1]/c)",
                "name((a//c/preceding-sibling::*[1])[last()])",
                "sum(a//div/following-sibling::b[1]/child::c[2]/text())",
                "count(a//b/..//comment() | a//b/node()) div 2 * count(a/*)",
                "sum(a//div[. div 2 = 2 and ../b/c]) mod 7"
            })
    void watchingChangesNoResult(String path) throws XPathExpressionException {
        String text = "<a>" + GROUP.repeat(40) + "</a>";
        String expected = XPathFactory.newDefaultInstance().newXPath().evaluate(path, parser.parse(text));
        assertThat(expected).isNotIn("", "0", "NaN");
        assertThat(new WatchedPath(path).evaluate(text, parser, XPathConstants.STRING))
                .isEqualTo(expected);
    }

    @Test
    void anEndlessPathCanBeStopped() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(this::evaluateEndless).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void anEndlessPathIsRefused() {
        assertThatThrownBy(this::evaluateEndless).hasMessageContaining("LIMIT_EXCEEDED");
    }

    private void evaluateEndless() throws XPathExpressionException {
        new WatchedPath(ENDLESS).evaluate("<a>" + "<b/>".repeat(100) + "</a>", parser, XPathConstants.STRING);
    }
}
