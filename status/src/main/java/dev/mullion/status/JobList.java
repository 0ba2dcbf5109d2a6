package dev.mullion.status;

import static j2html.TagCreator.a;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import dev.mullion.engine.watch.WatchedJob;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The first page: the running jobs, and the recent ones. */
final class JobList {
    private static final List<Figure> COLUMNS =
            List.of(Figure.DURATION, Figure.ROWS_READ, Figure.WATERMARK_LAG, Figure.LATE_ROWS, Figure.STATE_SIZE);

    private JobList() {}

    static String of(List<JobRecord> records, boolean isPaused) {
        Map<Boolean, List<WatchedJob>> byRunning = records.stream()
                .map(JobRecord::job)
                .collect(Collectors.partitioningBy(job -> job.state() == WatchedJob.State.RUNNING));
        return Html.page(
                "Jobs",
                "/",
                true,
                isPaused,
                list("Running", byRunning.getOrDefault(true, List.of()), "No job is running."),
                list("Recent", byRunning.getOrDefault(false, List.of()), "No job has ended yet."));
    }

    private static DomContent list(String heading, List<WatchedJob> jobs, String none) {
        DomContent headings = tr(
                th("Job"),
                th("State"),
                th("Started"),
                each(COLUMNS, figure -> th(figure.title).withClass("number")));
        return section(
                h2(heading),
                jobs.isEmpty() ? p(none).withClass("quiet") : table(thead(headings), tbody(each(jobs, JobList::row))));
    }

    private static DomContent row(WatchedJob job) {
        return tr(
                td(a(job.number() + ". " + job.name()).withHref(Html.pathOf(job)))
                        .withClass("name"),
                td(Html.badge(job.state())),
                td(Html.startOf(job)),
                each(COLUMNS, figure -> td(figure.text(figure.of(job))).withClass("number")));
    }
}
