package dev.mullion.planner.analyzer;

import dev.mullion.columns.setting.Settings;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.time.Zone;
import java.util.List;
import java.util.Optional;

/** A catalog of one view, {@code visits(id, page, ts, who)}, and no connectors. */
final class Visits implements Catalog {
    private static final Settings SETTINGS = Settings.DEFAULTS.with(Settings.TIME_ZONE, "UTC");
    private static final String ROWS = """
            SELECT * FROM VALUES (1, 'home', TIMESTAMP '2024-02-29 10:00:00', struct(30 AS age, 'Ann' AS name))
            AS v(id, page, ts, who)""";

    static Plan analyze(String sql) {
        return new Analyzer(new Visits(), new BindContext(SETTINGS, Zone.UTC, 0)).analyze(parse(sql));
    }

    private static Relation parse(String sql) {
        return ((Statement.Query) SqlParser.parse(sql)).query();
    }

    @Override
    public Optional<View> view(List<String> name) {
        return name.equals(viewNames()) ? Optional.of(new View.OfQuery(parse(ROWS), SETTINGS)) : Optional.empty();
    }

    @Override
    public List<String> viewNames() {
        return List.of("visits");
    }

    @Override
    public boolean hasFormat(String format) {
        return false;
    }

    @Override
    public Table open(TableSpec spec) {
        throw new IllegalArgumentException("no connector reads " + spec);
    }
}
