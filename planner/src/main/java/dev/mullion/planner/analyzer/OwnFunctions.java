package dev.mullion.planner.analyzer;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;

/** Describes the functions that {@link CallBinder} binds itself, because they see names or make rows. */
final class OwnFunctions {
    private static final String TIMES = " FROM VALUES (TIMESTAMP '2024-02-29 10:07:00') AS visits(time) GROUP BY ";
    private static final String SETS = " FROM VALUES ('home') AS visits(page) GROUP BY ROLLUP (page) ORDER BY page";

    private OwnFunctions() {}

    static List<FunctionDefinition> descriptions() {
        return List.of(
                of(
                        "struct",
                        0,
                        Integer.MAX_VALUE,
                        "Makes a struct whose fields have the names of its arguments.",
                        "struct(1 AS id, 'home' AS page)"),
                of(
                        "grouping",
                        1,
                        1,
                        "Gives 1 in the rows of a ROLLUP, CUBE or GROUPING SETS that are not grouped by the key, and 0 in the others.",
                        "SELECT page, grouping(page)" + SETS),
                of(
                        "grouping_id",
                        0,
                        Integer.MAX_VALUE,
                        "Gives the grouping() of each key as the bits of one number.",
                        "SELECT page, grouping_id()" + SETS),
                of(
                        "input_file_name",
                        0,
                        0,
                        "Gives the URI of the file that the row was read from, or the empty string if there is none.",
                        "input_file_name()"),
                of(
                        "input_file_block_start",
                        0,
                        0,
                        "Gives the file_block_start of the row's _metadata, or -1 if the row is not from a file.",
                        "input_file_block_start()"),
                of(
                        "input_file_block_length",
                        0,
                        0,
                        "Gives the file_block_length of the row's _metadata, or -1 if the row is not from a file.",
                        "input_file_block_length()"),
                of(
                        "window",
                        2,
                        4,
                        "Gives the start and end of each window that a time falls in, from a size, a slide and an offset.",
                        "SELECT window" + TIMES + "window(time, '5 minutes')"),
                of(
                        "session_window",
                        2,
                        2,
                        "As a key of GROUP BY, gives the start and end of a run of rows that ends after a gap.",
                        "SELECT session_window" + TIMES + "session_window(time, '5 minutes')"),
                of(
                        "window_time",
                        1,
                        1,
                        "Gives the last microsecond of a window.",
                        "SELECT window_time(window)" + TIMES + "window(time, '5 minutes')"));
    }

    private static FunctionDefinition of(String name, int least, int most, String doc, String example) {
        return FunctionDefinition.named(name)
                .arguments(least, most)
                .doc(doc)
                .example(example)
                .scalar(call -> {
                    throw new IllegalStateException(name + " is bound by the analyzer");
                });
    }
}
