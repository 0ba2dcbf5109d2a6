package dev.mullion.command;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.analyzer.CheckedQuery;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.session.Caches;
import dev.mullion.session.Sources;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Caches tables and views by name, and refreshes what is cached. */
record CacheCommands(Commands commands) {
    private static final Pattern LEVEL =
            Pattern.compile("(DISK_ONLY|MEMORY_ONLY|MEMORY_AND_DISK|OFF_HEAP)(_SER|_DESER)?(_[23])?");

    void execute(Command.OnCache command) {
        Caches caches = commands.session.caches();
        switch (command) {
            case Command.Cache cache -> cache(cache);
            case Command.Uncache uncache ->
                Commands.tolerating(
                        CatalogErrors.NO_TABLE,
                        uncache.ifExists(),
                        () -> caches.names().remove(commands.view(uncache.name())));
            case Command.ClearCache clear -> caches.clear();
            case Command.RefreshTable refresh -> {
                View view = commands.view(refresh.name());
                caches.forget(
                        view,
                        Set.copyOf(Sources.filesOf(
                                commands.analyzer().analyze(new Relation.Table(refresh.name(), null))))::contains);
            }
            case Command.RefreshPath refresh -> caches.forgetFilesAt(refresh.path());
        }
    }

    private void cache(Command.Cache cache) {
        String level = "MEMORY_AND_DISK";
        for (Map.Entry<String, String> option : cache.options().entrySet()) {
            Matcher known = LEVEL.matcher(option.getValue().toUpperCase(Locale.ROOT));
            if (!option.getKey().equalsIgnoreCase("storageLevel") || !known.matches()) {
                throw Condition.INVALID_OPTIONS.error(
                        "CACHE takes only the option storageLevel, with a value such as MEMORY_AND_DISK.");
            }
            level = known.group(1);
        }
        if (cache.query() != null) {
            if (cache.name().size() > 1) {
                throw Condition.TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS.error("The name of a temporary view has one part.");
            }
            new ViewCommands(commands)
                    .create(new Statement.CreateView(
                            new Statement.NewView(cache.name().getFirst(), false, false, null), cache.query()));
        }
        Caches caches = commands.session.caches();
        CheckedQuery rows = caches.names().add(commands.session, cache.name(), commands.view(cache.name()), level);
        if (!cache.lazy()) {
            caches.compute(rows);
        }
    }
}
