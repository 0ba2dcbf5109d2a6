package dev.mullion.status;

import static dev.mullion.status.Html.shape;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;

import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A line over a job's running time, in the unit of a figure. */
record Plot(String title, Figure unit, List<Point> points) {
    private static final int WIDTH = 360;
    private static final int HEIGHT = 130;
    private static final int LEFT = 76;
    private static final int RIGHT = WIDTH - 4;
    private static final int TOP = 10;
    private static final int BOTTOM = HEIGHT - 20;

    record Point(double seconds, double value) {}

    static Plot of(Figure figure, List<JobRecord.Sample> samples) {
        return new Plot(
                figure.title,
                figure,
                samples.stream()
                        .map(sample -> new Point(sample.seconds(), sample.of(figure)))
                        .filter(point -> !Double.isNaN(point.value))
                        .toList());
    }

    /** How fast the figure grew. A rate holds from one sample to the next. */
    static Plot ofRate(String title, Figure figure, List<JobRecord.Sample> samples) {
        List<Point> points = new ArrayList<>();
        for (int i = 1; i < samples.size(); i++) {
            JobRecord.Sample from = samples.get(i - 1);
            JobRecord.Sample to = samples.get(i);
            if (to.seconds() > from.seconds()) {
                double rate = (to.of(figure) - from.of(figure)) / (to.seconds() - from.seconds());
                points.addAll(List.of(new Point(from.seconds(), rate), new Point(to.seconds(), rate)));
            }
        }
        return new Plot(title, figure, points);
    }

    DomContent draw() {
        String latest = points.isEmpty() ? "" : unit.text(points.getLast().value);
        return figure(
                figcaption(span(title), strong(latest)),
                shape("svg", "viewBox", "0 0 " + WIDTH + " " + HEIGHT, "role", "img", "aria-label", title)
                        .with(points.isEmpty() ? label(WIDTH / 2, HEIGHT / 2, "middle", "Nothing measured") : line()));
    }

    private DomContent line() {
        DoubleSummaryStatistics values =
                points.stream().mapToDouble(Point::value).summaryStatistics();
        double low = Math.min(0, values.getMin());
        double high = values.getMax() > low ? values.getMax() : low + 1;
        double first = points.getFirst().seconds;
        double last = points.getLast().seconds;
        String path = points.stream()
                .map(point -> String.format(
                        Locale.ROOT,
                        "%.1f,%.1f",
                        last > first ? LEFT + (point.seconds - first) / (last - first) * (RIGHT - LEFT) : RIGHT,
                        BOTTOM - (point.value - low) / (high - low) * (BOTTOM - TOP)))
                .collect(Collectors.joining(" ", "M", points.size() == 1 ? " h0" : ""));
        return each(
                rule(TOP, high),
                rule(BOTTOM, low),
                label(LEFT, HEIGHT - 4, "start", Figure.DURATION.text(first)),
                label(RIGHT, HEIGHT - 4, "end", Figure.DURATION.text(last)),
                shape("path", "class", "line", "d", path));
    }

    private DomContent rule(int y, double value) {
        return each(
                shape("line", "class", "rule", "x1", LEFT, "x2", RIGHT, "y1", y, "y2", y),
                label(LEFT - 6, y + 4, "end", unit.text(value)));
    }

    private static DomContent label(int x, int y, String anchor, String text) {
        return shape("text", "x", x, "y", y, "text-anchor", anchor).withText(text);
    }
}
