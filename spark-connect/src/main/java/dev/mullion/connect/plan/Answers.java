package dev.mullion.connect.plan;

import dev.mullion.DataFrame;
import dev.mullion.Row;
import dev.mullion.Session;
import java.util.List;

/** The DataFrames in which the client gets what an action has found. */
final class Answers {
    private Answers() {}

    static DataFrame of(Session session, Object value) {
        return session.createDataFrame(List.of(Row.of(value)));
    }
}
