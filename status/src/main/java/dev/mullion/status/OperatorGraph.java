package dev.mullion.status;

import static dev.mullion.status.Html.shape;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;

import dev.mullion.engine.job.Meter;
import dev.mullion.engine.watch.Figures;
import dev.mullion.engine.watch.WatchedJob;
import dev.mullion.engine.watch.WatchedStep;
import j2html.tags.DomContent;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Draws a job's steps from its sources at the top to its result at the bottom. */
final class OperatorGraph {
    private static final int MOST_STEPS = 500;
    private static final int BOX_WIDTH = 340;
    private static final int BOX_HEIGHT = 66;
    private static final int COLUMN = BOX_WIDTH + 24;
    private static final int ROW = BOX_HEIGHT + 30;

    private final WatchedJob job;
    private final List<WatchedStep> steps;

    /** For each step, how many lie between it and the result on the longest way. */
    private final int[] heights;

    private final int[] columns;
    private final int top;

    private OperatorGraph(WatchedJob job) {
        this.job = job;
        steps = job.steps();
        heights = new int[steps.size()];
        for (int step = steps.size() - 1; step >= 0; step--) {
            for (WatchedStep.Input input : steps.get(step).inputs()) {
                heights[input.step()] = Math.max(heights[input.step()], heights[step] + 1);
            }
        }
        top = IntStream.of(heights).max().orElse(0);
        columns = new int[steps.size()];
        place(steps.size() - 1, 0, new int[top + 1], new BitSet());
    }

    static DomContent of(WatchedJob job) {
        return job.steps().size() > MOST_STEPS
                ? p("The job has %d operators, which are too many to draw."
                        .formatted(job.steps().size()))
                : new OperatorGraph(job).draw();
    }

    /** A step stands above its reader, or in the first column to the right that its row has free. */
    private void place(int step, int readersColumn, int[] freeColumns, BitSet placed) {
        if (!placed.get(step)) {
            placed.set(step);
            columns[step] = Math.max(readersColumn, freeColumns[heights[step]]);
            freeColumns[heights[step]] = columns[step] + 1;
            steps.get(step).inputs().forEach(input -> place(input.step(), columns[step], freeColumns, placed));
        }
    }

    private DomContent draw() {
        List<Integer> all = IntStream.range(0, steps.size()).boxed().toList();
        int width = IntStream.of(columns).max().orElse(0) * COLUMN + BOX_WIDTH;
        return shape("svg", "width", width, "height", top * ROW + BOX_HEIGHT)
                .with(
                        each(all, step -> each(steps.get(step).inputs(), input -> edge(input, step))),
                        each(all, this::box));
    }

    private DomContent edge(WatchedStep.Input input, int reader) {
        int fromX = columns[input.step()] * COLUMN + BOX_WIDTH / 2;
        int fromY = topOf(input.step()) + BOX_HEIGHT;
        int toX = columns[reader] * COLUMN + BOX_WIDTH / 2;
        int toY = topOf(reader);
        String path =
                String.format(Locale.ROOT, "M%d,%d V%d H%d V%d m-4,-5 l4,5 l4,-5", fromX, fromY, toY - 10, toX, toY);
        return each(
                shape("path", "class", "edge", "d", path),
                shape("text", "x", fromX + 8, "y", fromY + 14).withText(input.exchange()));
    }

    private DomContent box(int position) {
        WatchedStep step = steps.get(position);
        return shape(
                        "foreignObject",
                        "x",
                        columns[position] * COLUMN,
                        "y",
                        topOf(position),
                        "width",
                        BOX_WIDTH,
                        "height",
                        BOX_HEIGHT)
                .with(div(
                                strong(step.kind()),
                                div(step.label()).withClass("label"),
                                div(job.isOnCluster() ? "" : figures(step.meter()))
                                        .withClass("quiet"))
                        .withClass("step")
                        .withTitle(step.label()));
    }

    private int topOf(int step) {
        return (top - heights[step]) * ROW;
    }

    private static String figures(Meter meter) {
        StringJoiner text = new StringJoiner(" · ");
        text.add(Figures.count(meter.rows().sum()) + " rows").add(Figures.time(meter.busy()));
        long bytes = Math.max(meter.memory().peakBytes(), meter.stateBytes());
        if (bytes > 0) {
            text.add(Figures.bytes(bytes));
        }
        if (meter.memory().spilledBytes() > 0) {
            text.add(Figures.bytes(meter.memory().spilledBytes()) + " spilled");
        }
        if (meter.lateRows().sum() > 0) {
            text.add(Figures.count(meter.lateRows().sum()) + " late");
        }
        return text.toString();
    }
}
