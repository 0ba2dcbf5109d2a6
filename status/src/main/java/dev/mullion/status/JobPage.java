package dev.mullion.status;

import static j2html.TagCreator.dd;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.dt;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.text;

import dev.mullion.engine.watch.WatchedJob;
import j2html.tags.DomContent;
import java.util.List;
import java.util.stream.Stream;

/** The page of one job: its figures, their plots, and its operators. */
final class JobPage {
    private static final List<Figure> PLOTTED_FOR_STREAMS = List.of(
            Figure.WATERMARK_LAG, Figure.LATE_ROWS, Figure.STATE_SIZE, Figure.CHECKPOINTS, Figure.CHECKPOINT_TIME);
    private static final List<Figure> PLOTTED_FOR_BATCH = List.of(Figure.PEAK_MEMORY, Figure.SPILLED);

    private JobPage() {}

    static String of(JobRecord record, boolean isPaused) {
        WatchedJob job = record.job();
        WatchedJob.State state = job.state();
        List<Figure> known = Stream.of(Figure.values())
                .filter(figure -> !Double.isNaN(figure.of(job)))
                .toList();
        return Html.page(
                "Job " + job.number(),
                Html.pathOf(job),
                state == WatchedJob.State.RUNNING,
                isPaused,
                h1(job.number() + ". " + job.name()),
                p(Html.badge(state), text(" Started " + Html.startOf(job))).withClass("quiet"),
                iff(!job.error().isEmpty(), pre(job.error()).withClass("error")),
                dl(each(known, figure -> div(dt(figure.title), dd(figure.text(figure.of(job)))))),
                job.isOnCluster()
                        ? p("Flink's own web page has the other figures of a job on a cluster.")
                        : plots(record),
                h2("Operators"),
                div(OperatorGraph.of(job)).withClass("graph"));
    }

    private static DomContent plots(JobRecord record) {
        List<JobRecord.Sample> samples = record.samples();
        return div(
                        Plot.ofRate("Rows read per second", Figure.ROWS_READ, samples)
                                .draw(),
                        each(
                                record.job().isStream() ? PLOTTED_FOR_STREAMS : PLOTTED_FOR_BATCH,
                                figure -> Plot.of(figure, samples).draw()))
                .withClass("plots");
    }
}
