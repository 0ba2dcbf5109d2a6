package dev.mullion.session;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.JobReport;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.analyzer.CheckedQuery;
import dev.mullion.planner.catalog.FunctionLoader;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.plan.DeepPlans;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** All that a session's statements and DataFrames share. */
public final class SessionState implements AutoCloseable {
    /** Planning recurses through a DataFrame's steps. So many fit any stack, and more get a thread with a large one. */
    private static final int STEPS_ON_CALLERS_STACK = 32;

    private final SessionSettings settings;
    private final Clock clock;
    private final PlanRunner runner;
    private final TemporaryViews views;
    private final Connectors connectors;
    private final Background background;
    private final Caches caches;
    private final Stores stores;
    /** Whether this is the session that made what its siblings share, and that ends it. */
    private final boolean isFirst;

    private volatile boolean closed;

    /** @param ownFunctions loads the classes that implement the API's own interfaces for functions */
    public SessionState(Settings startUp, Clock clock, FunctionLoader ownFunctions) {
        this.clock = clock;
        settings = new SessionSettings(startUp);
        runner = new PlanRunner(clock);
        views = new TemporaryViews();
        connectors = new Connectors();
        background = new Background();
        caches = new Caches(this);
        stores = new Stores(connectors, ownFunctions);
        isFirst = true;
    }

    /** A session with settings and temporary names of its own, which shares all else with {@code other}. */
    public SessionState(SessionState other, Map<String, String> defaults) {
        other.checkOpen();
        clock = other.clock;
        settings = other.settings.sibling(defaults);
        runner = other.runner;
        views = other.views.sibling();
        connectors = other.connectors;
        background = other.background;
        caches = other.caches;
        stores = other.stores;
        isFirst = false;
    }

    public Stores stores() {
        return stores;
    }

    private void checkOpen() {
        runner.checkOpen();
        if (closed) {
            throw new IllegalStateException("The session is closed.");
        }
    }

    public Clock clock() {
        return clock;
    }

    public SessionSettings settings() {
        return settings;
    }

    public PlanRunner runner() {
        return runner;
    }

    public TemporaryViews views() {
        return views;
    }

    public Connectors connectors() {
        return connectors;
    }

    public Background background() {
        return background;
    }

    public Caches caches() {
        return caches;
    }

    /** The settings and the time, as they are now. */
    public BindContext context() {
        checkOpen();
        Settings current = settings.current();
        return new BindContext(current, Zone.of(current.timeZone()), clock.millis() * Micros.PER_MILLISECOND);
    }

    /** The names as they are now, whatever is created or dropped later. */
    public QueryCatalog catalog(BindContext context) {
        return new QueryCatalog(
                this,
                views.snapshot(),
                context.settings(),
                Stores.currentDatabase(context.settings()),
                QueryCatalog.Observer.NONE);
    }

    public Analyzer analyzer(BindContext context) {
        return new Analyzer(catalog(context), context);
    }

    public CheckedQuery check(Relation relation) {
        return check(relation, List.of());
    }

    /** A subquery, which may read the columns of the queries around it. */
    public CheckedQuery check(Relation relation, List<CheckedQuery> around) {
        BindContext context = context();
        return check(context, catalog -> CheckedQuery.of(relation, catalog, context, around));
    }

    /** A query of a table, which is opened for each run. */
    public CheckedQuery check(Supplier<Table> table) {
        BindContext context = context();
        return check(context, catalog -> CheckedQuery.ofTable(table, catalog, context));
    }

    private CheckedQuery check(BindContext context, Function<QueryCatalog, CheckedQuery> check) {
        return Faults.named(() -> ReadViews.narrowing(catalog(context), check));
    }

    /** Plans all the steps of the query, and does {@code work} with the plan. */
    public <T> T withPlan(CheckedQuery query, BiFunction<Plan, BindContext, T> work) {
        return withStackFor(query, () -> {
            BindContext context = context();
            Plan plan = Faults.named(() -> analyzer(context).analyze(query.asInput()));
            return DeepPlans.withStackFor(List.of(plan), () -> work.apply(plan, context));
        });
    }

    public <T> T withStackFor(CheckedQuery query, Supplier<T> work) {
        return query.levels() <= STEPS_ON_CALLERS_STACK ? work.get() : background.call(work);
    }

    /** Runs the writes as one job. */
    public JobReport insert(List<Insertion> insertions, Settings current) {
        JobReport report = runner.insert(insertions, current);
        caches.refresh();
        return report;
    }

    public void createView(String name, boolean global, boolean replace, CheckedQuery query) {
        List<String> parts = SqlParser.parseName(name);
        if (parts.size() > 1) {
            throw Condition.TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS.error(
                    "A temporary view has a name of one part, not %s.", name);
        }
        View view = new View.OfQuery(query.asInput(), context().settings());
        views.create(new Statement.NewView(parts.getFirst(), global, replace, null), view);
        caches.names().removeOutdated();
    }

    @Override
    public void close() {
        closed = true;
        if (isFirst) {
            background.close();
            runner.close();
            stores.close();
        } else {
            // The cache is shared, and no other session could name these views to free their rows.
            views.names(false).forEach(name -> views.find(List.of(name)).ifPresent(caches.names()::remove));
        }
    }
}
