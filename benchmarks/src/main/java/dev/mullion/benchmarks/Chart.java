package dev.mullion.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Draws a report's speed-ups as SVG: on a logarithmic axis, a bar from 1x to the right for a win and to the left for a loss. */
final class Chart {
    // Middle tones, which stand out on both white and black pages.
    private static final String INK = "#768390";
    private static final String WIN = "#3987e5";
    private static final String LOSS = "#e0662b";

    private static final int MARGIN = 12;
    private static final int TOP = 56;
    private static final int ROW = 22;
    private static final int BAR = 14;
    private static final int PLOT_WIDTH = 520;

    /** Room beyond the ends of the axis, for the figure at the end of a bar. */
    private static final int FIGURE_WIDTH = 52;

    /** Generous for the font's size, since the reader's own font is used. */
    private static final double LETTER_WIDTH = 7.5;

    /** 1, 2 and 5 times the powers of ten. */
    private static final List<Double> TICKS = IntStream.rangeClosed(-6, 6)
            .boxed()
            .flatMap(power -> IntStream.of(1, 2, 5)
                    .mapToObj(digit -> BigDecimal.valueOf(digit, -power).doubleValue()))
            .toList();

    private final XMLStreamWriter svg;
    private final Report report;
    private final Map<String, Double> speedUps;
    private final List<Double> ticks;
    private final double namesEnd;
    private final int bottom;

    private Chart(XMLStreamWriter svg, Report report) {
        this.svg = svg;
        this.report = report;
        speedUps = report.speedUps();
        DoubleSummaryStatistics range = new DoubleSummaryStatistics();
        range.accept(1);
        speedUps.forEach((query, speedUp) -> range.accept(report.wrong().contains(query) ? 1 : speedUp));
        int first = (int) TICKS.stream().filter(tick -> tick <= range.getMin()).count() - 1;
        int last = (int) TICKS.stream()
                .filter(tick -> tick < Math.max(2, range.getMax()))
                .count();
        ticks = TICKS.subList(Math.max(0, first), Math.min(TICKS.size(), last + 1));
        namesEnd = MARGIN
                + LETTER_WIDTH
                        * speedUps.keySet().stream()
                                .mapToInt(String::length)
                                .max()
                                .orElse(0);
        bottom = TOP + ROW * speedUps.size();
    }

    static void write(Report report, String suite, Path file) throws IOException {
        try (Writer text = Files.newBufferedWriter(file)) {
            XMLStreamWriter svg = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            new Chart(svg, report).draw(suite);
            svg.flush();
        } catch (IOException | XMLStreamException failure) {
            throw new IOException("The chart cannot be written to " + file + ": " + failure, failure);
        }
    }

    private void draw(String suite) throws XMLStreamException {
        String width = number(x(ticks.getLast()) + FIGURE_WIDTH);
        String height = number(bottom + ROW + MARGIN);
        svg.writeStartElement("svg");
        svg.writeDefaultNamespace("http://www.w3.org/2000/svg");
        attributes("width", width, "height", height, "viewBox", "0 0 " + width + " " + height, "role", "img");
        attributes("font-family", "Helvetica, Arial, sans-serif", "font-size", "13", "fill", INK);
        drawHeading(suite);
        for (double tick : ticks) {
            rectangle(x(tick) - 0.5, TOP - 4, 1, bottom - TOP + 8, INK);
            attributes("opacity", tick == 1 ? "1" : "0.2");
            text(
                    x(tick),
                    bottom + ROW,
                    BigDecimal.valueOf(tick).stripTrailingZeros().toPlainString() + "x",
                    "middle");
        }
        int top = TOP;
        for (Map.Entry<String, Double> query : speedUps.entrySet()) {
            drawBar(top, query.getKey(), query.getValue());
            top += ROW;
        }
        svg.writeEndElement();
        svg.writeCharacters("\n");
    }

    private void drawHeading(String suite) throws XMLStreamException {
        List<Engine> peers = report.engines().subList(1, report.engines().size());
        String over = peers.stream().map(Engine::toString).collect(Collectors.joining(" and "));
        text(
                MARGIN,
                20,
                "%s: speed-up of %s over %s"
                        .formatted(suite, report.engines().getFirst(), peers.size() > 1 ? "the best of " + over : over),
                "start",
                "font-size",
                "15",
                "font-weight",
                "bold");
        String mean = report.wrong().isEmpty() ? "Geometric mean " + times(report.meanSpeedUp()) + ". " : "";
        text(MARGIN, 39, mean + "Logarithmic scale; a bar left of 1x is a loss.", "start");
    }

    private void drawBar(int top, String query, double speedUp) throws XMLStreamException {
        int baseline = top + ROW / 2 + 4;
        text(namesEnd, baseline, query, "end");
        if (report.wrong().contains(query)) {
            text(x(1) + 6, baseline, "wrong or failed", "start", "fill", LOSS);
            return;
        }
        boolean wins = speedUp >= 1;
        double end = x(speedUp);
        rectangle(Math.min(x(1), end), top + (ROW - BAR) / 2.0, Math.abs(end - x(1)), BAR, wins ? WIN : LOSS);
        text(wins ? end + 6 : end - 6, baseline, times(speedUp), wins ? "start" : "end");
    }

    private double x(double speedUp) {
        double start = namesEnd + (ticks.getFirst() < 1 ? FIGURE_WIDTH : MARGIN);
        return start + PLOT_WIDTH * Math.log(speedUp / ticks.getFirst()) / Math.log(ticks.getLast() / ticks.getFirst());
    }

    private void rectangle(double x, double y, double width, double height, String color) throws XMLStreamException {
        svg.writeCharacters("\n");
        svg.writeEmptyElement("rect");
        attributes("x", number(x), "y", number(y), "width", number(width), "height", number(height), "fill", color);
    }

    private void text(double x, double y, String text, String anchor, String... style) throws XMLStreamException {
        svg.writeCharacters("\n");
        svg.writeStartElement("text");
        attributes("x", number(x), "y", number(y), "text-anchor", anchor);
        attributes(style);
        svg.writeCharacters(text.replaceAll("\\p{Cntrl}", " ")); // XML has no escape for most of these.
        svg.writeEndElement();
    }

    private void attributes(String... namesAndValues) throws XMLStreamException {
        for (int i = 0; i < namesAndValues.length; i += 2) {
            svg.writeAttribute(namesAndValues[i], namesAndValues[i + 1]);
        }
    }

    private static String times(double speedUp) {
        return String.format(Locale.ROOT, speedUp < 1 ? "%.2fx" : "%.1fx", speedUp);
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
