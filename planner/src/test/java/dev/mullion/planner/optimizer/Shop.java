package dev.mullion.planner.optimizer;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.time.Zone;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A catalog of three tables of falling size, which have schemas and no rows. */
public final class Shop implements Catalog {
    private static final List<Described> TABLES = List.of(
            table("sales", 1_000_000, "id BIGINT, shop INT, ts TIMESTAMP, n INT, note STRING"),
            table("shops", 5000, "shop_id INT, region INT, name STRING"),
            table("regions", 10, "region_id INT, label STRING"));

    private record Described(String description, StructType schema, long estimatedRows) implements Table {}

    public static Plan analyze(String sql) {
        BindContext context = new BindContext(Settings.DEFAULTS, Zone.UTC, 0);
        return new Analyzer(new Shop(), context).analyze(((Statement.Query) SqlParser.parse(sql)).query());
    }

    private static Described table(String name, long rows, String columns) {
        return new Described(name, SqlParser.parseSchema(columns), rows);
    }

    @Override
    public Optional<View> view(List<String> name) {
        return viewNames().contains(name.getFirst())
                ? Optional.of(new View.OfTable(new TableSpec(name.getFirst(), Map.of(), null)))
                : Optional.empty();
    }

    @Override
    public List<String> viewNames() {
        return TABLES.stream().map(Described::description).toList();
    }

    @Override
    public boolean hasFormat(String format) {
        return false;
    }

    @Override
    public Table open(TableSpec spec) {
        return TABLES.get(viewNames().indexOf(spec.format()));
    }
}
