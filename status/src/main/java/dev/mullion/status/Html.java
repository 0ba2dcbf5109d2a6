package dev.mullion.status;

import static j2html.TagCreator.a;
import static j2html.TagCreator.body;
import static j2html.TagCreator.document;
import static j2html.TagCreator.head;
import static j2html.TagCreator.header;
import static j2html.TagCreator.html;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.link;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.span;
import static j2html.TagCreator.tag;
import static j2html.TagCreator.title;

import dev.mullion.engine.watch.WatchedJob;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** What the pages share. They have no script, and j2html escapes all their text. */
final class Html {
    private Html() {}

    /** A page that {@code changes} loads itself again, unless its reader has paused it. */
    static String page(String name, String path, boolean changes, boolean isPaused, DomContent... content) {
        return document(html(
                        head(
                                meta().withCharset("utf-8"),
                                meta().withName("viewport").withContent("width=device-width"),
                                iff(
                                        changes && !isPaused,
                                        meta().attr("http-equiv", "refresh").withContent("2")),
                                title(name + " · Mullion"),
                                link().withRel("stylesheet").withHref("/style.css")),
                        body(
                                header(
                                        a("Mullion").withHref("/").withClass("home"),
                                        iff(
                                                changes,
                                                isPaused
                                                        ? a("Resume updates").withHref(path)
                                                        : a("Pause updates").withHref(path + "?paused")),
                                        a("Metrics").withHref("/metrics")),
                                main(content)))
                .withLang("en"));
    }

    static String pathOf(WatchedJob job) {
        return "/jobs/" + job.number();
    }

    static DomContent badge(WatchedJob.State state) {
        return span(word(state)).withClasses("badge", word(state));
    }

    static String word(WatchedJob.State state) {
        return state.name().toLowerCase(Locale.ROOT);
    }

    static String startOf(WatchedJob job) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
                .format(job.start().atZone(ZoneId.systemDefault()));
    }

    /** An element of a drawing, whose attributes are names and values in turn. */
    static ContainerTag<?> shape(String name, Object... attributes) {
        ContainerTag<?> shape = tag(name);
        for (int i = 0; i < attributes.length; i += 2) {
            shape.attr(attributes[i].toString(), attributes[i + 1]);
        }
        return shape;
    }
}
