package dev.mullion.connector.files;

import dev.mullion.columns.error.Notices;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Tells a session once of each guess about its files, although it opens a table again for each query. */
final class FormatNotices {
    private static final int MOST_NOTICES = 10;

    /** A server meets new files for as long as it runs. */
    private static final int MOST_REMEMBERED = 10_000;

    private final Set<String> told = ConcurrentHashMap.newKeySet();

    /** @param detected the format of {@code FROM 'path'}, which has no place for the options that notices name */
    void tell(List<String> notices, @Nullable String detected) {
        if (told.size() > MOST_REMEMBERED) {
            told.clear();
        }
        List<String> news = notices.stream().filter(told::add).toList();
        news.stream().limit(MOST_NOTICES).forEach(notice -> Notices.tell("%s", notice));
        if (news.size() > MOST_NOTICES) {
            Notices.tell("%d more notes like these are not shown.", news.size() - MOST_NOTICES);
        }
        if (detected != null && !news.isEmpty()) {
            Notices.tell(
                    "Options go in CREATE TEMP VIEW t USING %s OPTIONS (path '...', %s...), or in read().option().",
                    detected, detected.equals(Extensions.CSV) ? "header true, inferSchema true, " : "");
        }
    }
}
